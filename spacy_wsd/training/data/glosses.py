"""What WordNet says about each synset, as training material for the sense side of a ranker."""

from functools import cached_property

import numpy as np
from scipy import sparse

from spacy_wsd.arrays import Ragged, unit
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex

# WordNet's pointers to similar and derived words, verb groups, attributes, entailments, causes,
# topics, wholes and parts.
_LINKS = frozenset(r"& ^ $ = * > ;c #p #m #s %p %m + \ ".split())
ANCESTOR_LEVELS = 4


def _means(rows: Ragged, width: int) -> sparse.csr_matrix:
    """The matrix that averages, for each row, the rows of another matrix that it names."""
    weights = np.repeat(1 / np.maximum(rows.lengths, 1), rows.lengths).astype(np.float32)
    return sparse.csr_matrix((weights, rows.values, rows.starts), (len(rows.lengths), width))


class Glosses:
    def __init__(self, index: LemmaIndex) -> None:
        self.index = index
        self.size = len(index.graph.names)

    def sense_text(self, synset: int) -> str:
        """The synonyms and the definition."""
        names = ", ".join(self.index.synonyms(synset)[:4])
        return f"{names}: {wordnet.definition(self.index.graph, synset)}"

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
        pointers = (wordnet.pointers(self.index.graph, synset) for synset in range(self.size))
        rows = [sorted({other for link, other in own if link in _LINKS}) for own in pointers]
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
        return sparse.hstack([total + self.related, _means(supersenses, width)], "csr", np.float32)
