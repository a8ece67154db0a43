"""The three kinds of class that a context word stands for (O'Hara et al. 2004, section 3).

Context words are not disambiguated, so all their senses count.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.spelling import lemma_spelling
from spacy_wsd.text.stems import stemmer

Related = dict[str, float]


def general_hypernym(index: LemmaIndex, form: str, depth: int) -> int:
    """A hypernym of the word's commonest sense, `depth` from the root for a noun; or -1."""
    entries = index.lookup(form)
    if not entries:
        return -1
    entry = max(entries, key=index.frequency)
    path = index.synsets(entry)[:1]
    while (parents := index.graph.hypernyms.row(path[-1])) and parents[0] not in path:
        path.append(parents[0])
    return path[max(len(path) - (depth if index.pos(entry) == "n" else 1), 0)]


class WordClasses:
    def __init__(self, spec: FeatureSpec, resources: Resources) -> None:
        self.spec, self.resources = spec, resources
        self._known: dict[str, dict[str, Related]] = defaultdict(dict)

    def of(self, kind: str, words: Sequence[str]) -> list[Related]:
        """The classes of each word, with weights. `kind` is one of `RELATIONS`' values."""
        compute: Callable[[list[str]], list[Related]] = getattr(self, f"_{kind}")
        known = self._known[kind]
        if len(known) > Memo.LIMIT // 4:
            known = self._known[kind] = {}
        new = [word for word in words if word not in known]
        known.update(zip(new, compute(new), strict=True))
        return [known[word] for word in words]

    def general_name(self, form: str) -> str:
        """The name of a word's `general_hypernym`, in English."""
        if self.spec.lang != "en":
            return ""
        index = self.resources.index
        synset = general_hypernym(index, lemma_spelling(form), self.spec.class_depth)
        return index.graph.names[synset] if synset >= 0 else ""

    def _synsets(self, word: str) -> list[int]:
        if translations := self.resources.translations:
            return translations.synsets(stemmer(self.spec.lang)(word))
        index = self.resources.index
        return [s for entry in index.lookup(lemma_spelling(word)) for s in index.synsets(entry)]

    def _word(self, words: list[str]) -> list[Related]:
        return [{word: 1.0} for word in words]

    def _hypernym(self, words: list[str]) -> list[Related]:
        graph = self.resources.index.graph
        return [
            {graph.names[above]: 1.0 for synset in synsets for above in graph.ancestry(synset)}
            for synsets in map(self._synsets, words)
        ]

    def _similar(self, words: list[str]) -> list[Related]:
        vectors, spec = self.resources.vectors, self.spec
        rows = [vectors.row(lemma_spelling(word), self.resources.index) for word in words]
        return vectors.neighbours(rows, spec.similar_words, spec.similar_among)

    @cached_property
    def _rarity(self) -> list[float]:
        """The inverse frequency of each entry among the definitions, from 0 to 1."""
        definitions = self.resources.index.definition_entries
        counts = np.bincount(definitions.values)
        return (np.log(definitions.size / (counts + 1)) / np.log(definitions.size)).tolist()

    def _definition(self, words: list[str]) -> list[Related]:
        """A defining word weighs by its rarity and by the share of the senses that it defines."""
        index, found = self.resources.index, []
        for synsets in map(self._synsets, words):
            weights: Related = defaultdict(float)
            for synset in synsets:
                for entry in index.definition_entries.row(synset):
                    weights[index.lemma(entry)] += self._rarity[entry] / len(synsets)
            found.append(dict(weights))
        return found
