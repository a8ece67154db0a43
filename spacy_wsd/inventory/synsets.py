"""The concepts, which all languages share.

A synset's id is its row. Rows are only ever appended, so an id means the same in every release.
"""

from functools import cached_property
from typing import Any

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.storage.archive import Archive


class SynsetGraph(Archive):
    kind = "synsets"

    def __len__(self) -> int:
        return len(self.pos)

    @cached_property
    def names(self) -> list[str]:
        """As NLTK 3.5 has them. `LemmaIndex.synset_name` gives the name that users see."""
        return self.strings("synsets")

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self.names)), strict=True))

    @cached_property
    def pos(self) -> np.ndarray:
        """Each synset's index in `PARTS_OF_SPEECH`."""
        return self.array("synset_pos")

    @cached_property
    def offsets(self) -> np.ndarray:
        """Each synset's place in WordNet 3.0's data files."""
        return np.cumsum(self.array("synset_offset_steps"))

    @cached_property
    def interlingual_numbers(self) -> np.ndarray:
        """Of WordNet's own synsets. The index counts adjectives, adverbs, verbs and then nouns."""
        size = self.wordnet_size
        turns = np.array(["arvn".index(pos) for pos in PARTS_OF_SPEECH])[self.pos[:size]]
        return np.argsort(np.lexsort([self.offsets[:size], turns])) + 1

    @cached_property
    def supersenses(self) -> np.ndarray:
        """Each synset's index in `meta["supersenses"]`."""
        return self.array("synset_supersenses")

    @cached_property
    def hypernyms(self) -> Ragged:
        return self.ragged("hypernyms")

    @property
    def added(self) -> dict[str, dict[str, Any]]:
        """The `definition` and `synonyms` of each synset that WordNet 3.0 lacks, by its name."""
        return self.meta.get("added", {})

    @cached_property
    def wordnet_size(self) -> int:
        """WordNet's own synsets come first."""
        return len(self) - len(self.added)

    def is_added(self, synset: int) -> bool:
        return synset >= self.wordnet_size

    def supersense(self, synset: int) -> str:
        return self.meta["supersenses"][self.supersenses[synset]]

    def ancestry(self, synset: int) -> list[int]:
        """The synset and all that is above it, nearest first."""
        found = [synset]
        for node in found:
            found.extend(parent for parent in self.hypernyms.row(node) if parent not in found)
        return found
