"""The three kinds of class that a context word stands for (O'Hara et al. 2004, section 3).

Context words are not disambiguated, so all their senses count.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from spacy_wsd.features.kinds import fold
from spacy_wsd.features.tokens import Memo
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.translations import Translations
from spacy_wsd.lexicon.vectors import Vectors

KINDS = ("hypernym", "similar", "definition")
_SIMILAR_WORDS = 12

Related = dict[str, float]


class Relations:
    def __init__(
        self, lexicon: Lexicon, vectors: Vectors | None, translations: Translations | None
    ) -> None:
        self.lexicon, self.vectors, self.translations = lexicon, vectors, translations
        self._known: dict[str, dict[str, Related]] = {kind: {} for kind in KINDS}

    def of(self, kind: str, words: Sequence[str]) -> list[Related]:
        """The classes of each word, with weights."""
        compute: Callable[[list[str]], list[Related]] = getattr(self, f"_{kind}")
        known = self._known[kind]
        if len(known) > Memo.LIMIT // 4:
            known = self._known[kind] = {}
        new = [word for word in words if word not in known]
        known.update(zip(new, compute(new), strict=True))
        return [known[word] for word in words]

    def _synsets(self, word: str) -> list[int]:
        if self.translations:
            return self.translations.synsets(word)
        lexicon = self.lexicon
        senses = [sense for entry in lexicon.lookup(fold(word)) for sense in lexicon.senses(entry)]
        return lexicon.sense_synsets[senses].tolist()

    def _hypernym(self, words: list[str]) -> list[Related]:
        names, parents = self.lexicon.synsets, self.lexicon.hypernyms
        found = []
        for word in words:
            ancestry = level = set(self._synsets(word))
            while level := {p for node in level for p in parents.row(node)} - ancestry:
                ancestry = ancestry | level
            found.append({names[synset]: 1.0 for synset in ancestry})
        return found

    def _similar(self, words: list[str]) -> list[Related]:
        assert self.vectors is not None
        rows = [self.vectors.row(fold(word), self.lexicon) for word in words]
        return self.vectors.neighbours(rows, _SIMILAR_WORDS)

    @cached_property
    def _rarity(self) -> list[float]:
        """The inverse frequency of each entry among the definitions, from 0 to 1."""
        size = len(self.lexicon.synsets)
        counts = np.bincount(self.lexicon.definition_entries.values)
        return (np.log(size / (counts + 1)) / np.log(size)).tolist()

    def _definition(self, words: list[str]) -> list[Related]:
        """A defining word weighs by its rarity and by the share of the senses that it defines."""
        found = []
        for synsets in map(self._synsets, words):
            weights: Related = defaultdict(float)
            for synset in synsets:
                for entry in self.lexicon.definition_entries.row(synset):
                    weights[self.lexicon.entries[entry][:-2]] += self._rarity[entry] / len(synsets)
            found.append(dict(weights))
        return found
