"""What WordNet says about each synset, as training material for the sense side of a ranker."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from spacy_wsd.arrays import Ragged, unit
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex

_LINKS = (
    "similar_tos also_sees verb_groups attributes entailments causes topic_domains "
    "part_holonyms member_holonyms substance_holonyms part_meronyms member_meronyms"
).split()
ANCESTOR_LEVELS = 4


def _means(rows: Ragged, width: int) -> sparse.csr_matrix:
    """The matrix that averages, for each row, the rows of another matrix that it names."""
    weights = np.repeat(1 / np.maximum(rows.lengths, 1), rows.lengths).astype(np.float32)
    return sparse.csr_matrix((weights, rows.values, rows.starts), (len(rows.lengths), width))


class Glosses:
    def __init__(self, index: LemmaIndex) -> None:
        self.index = index
        self.size = len(index.graph.names)

    @cached_property
    def objects(self) -> list[Any]:
        return [wordnet.synset_object(self.index.graph, i) for i in range(self.size)]

    def definition(self, synset: int) -> str:
        return wordnet.definition(self.index.graph, synset)

    def sense_text(self, synset: int) -> str:
        """The synonyms and the definition."""
        names = ", ".join(self.objects[synset].lemma_names()[:4]).replace("_", " ")
        return f"{names}: {self.definition(synset)}"

    def topic_text(self, synset: int) -> str:
        """The definition with the names of classes above it, and no ambiguous synonym."""
        index, source = self.index, self.objects[synset]
        names = [
            index.sense_lemma(sense)
            for sense in index.synset_senses.row(synset)
            if len(index.senses(index.sense_entries[sense])) == 1
        ][:2]
        above = [self.objects[parent] for parent in index.graph.ancestry(synset)[1:3]]
        names += [other.lemma_names()[0] for other in above + source.topic_domains()]
        return f"{self.definition(synset)}; {', '.join(names)}".replace("_", " ")

    def example_text(self, synset: int) -> str:
        """The examples, without the synset's own words."""
        own = {name.lower() for name in self.objects[synset].lemma_names()}
        words = "; ".join(self.objects[synset].examples()).split()
        bases = (
            {w, *self.index.base_forms(w, "n"), *self.index.base_forms(w, "v")}
            for w in (word.lower().strip(".,;:!?") for word in words)
        )
        return " ".join(
            word for word, forms in zip(words, bases, strict=True) if own.isdisjoint(forms)
        )

    @cached_property
    def parents(self) -> sparse.csr_matrix:
        return _means(self.index.graph.hypernyms, self.size)

    @cached_property
    def children(self) -> sparse.csr_matrix:
        links = self.parents.T.tocsr()
        return _means(Ragged(links.indptr, links.indices), self.size)

    @cached_property
    def related(self) -> sparse.csr_matrix:
        """Averages over the synsets linked in any way but by hypernymy or antonymy."""
        graph, rows = self.index.graph, []
        for synset in self.objects:
            linked = [other for link in _LINKS for other in getattr(synset, link)()]
            for lemma in synset.lemmas():
                forms = lemma.derivationally_related_forms() + lemma.pertainyms()
                linked += [form.synset() for form in forms]
            found = {wordnet.synset_at(graph, other.pos(), other.offset()) for other in linked}
            rows.append(sorted(other for other in found if other is not None))
        return _means(Ragged.of(rows), self.size)

    def spread(self, vectors: np.ndarray) -> np.ndarray:
        """Blend each synset's unit vector with its relatives', which say what it leaves out."""
        relatives = 0.5 * self.parents + 0.8 * self.children + 0.8 * self.related
        return unit(vectors + relatives @ unit(vectors + 0.5 * relatives @ vectors))

    @cached_property
    def classes(self) -> sparse.csr_matrix:
        """The weight of each class in each synset: itself, what is above and beside it.

        This is O'Hara's class idea on the sense side. A sense vector sums one learned row per
        class, so a sense with no example of its own inherits from its relatives.
        """
        level = total = sparse.identity(self.size, np.float32, "csr")
        for _ in range(ANCESTOR_LEVELS):
            level = 0.8 * level @ self.parents
            total = total + level
        supersenses = Ragged(np.arange(self.size + 1), self.index.graph.supersenses)
        width = len(self.index.graph.meta["supersenses"])
        return sparse.hstack([total + self.related, _means(supersenses, width)], "csr")
