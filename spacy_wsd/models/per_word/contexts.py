"""What a learner sees of some targets."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from spacy_wsd.arrays import Ragged
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import Block, Description, rescale
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.specification import VIEWS, FeatureSpec
from spacy_wsd.text.tokens import Tokens


class Contexts(NamedTuple):
    spec: FeatureSpec
    description: Description
    views: dict[str, np.ndarray]  # Dense vectors, a row per target.
    logits: np.ndarray  # For each of the word's synsets, once `with_synsets` has given them.

    @classmethod
    def read(
        cls, extractor: Extractor, tokens: Tokens, parts: Ragged, threads: int | None
    ) -> "Contexts":
        views = extractor.dense(tokens, parts, threads)
        no_logits = np.zeros((parts.size, 0), np.float32)
        return cls(extractor.spec, extractor.describe(tokens, parts), views, no_logits)

    @property
    def size(self) -> int:
        return len(self.logits)

    def take(self, rows: np.ndarray) -> "Contexts":
        if len(rows) == self.size:
            return self
        views = {name: view[rows] for name, view in self.views.items()}
        return Contexts(self.spec, self.description.take(rows), views, self.logits[rows])

    def with_synsets(self, vectors: np.ndarray | None) -> "Contexts":
        """With one more view: how well each of these vectors for the word's synsets fits."""
        if vectors is None:
            return self
        # Not a matrix product, whose rounding would depend on the other rows.
        logits = np.einsum("ij,kj->ik", self.views["contexts"], vectors)
        views = {**self.views, "synsets": softmax(logits, axis=1)}
        return self._replace(views=views, logits=logits)

    def named(self) -> Block:
        """The named features that need no training."""
        blocks = self.description.blocks(self.spec.names)
        if lengths := self.spec.lengths:
            blocks = {n: Block(rescale(b.matrix, lengths[n]), b.names) for n, b in blocks.items()}
        return Block.join(list(blocks.values()))

    def dense(self) -> tuple[np.ndarray, np.ndarray]:
        """The views that are features, side by side, and a name for each axis."""
        own = {n: rows for n, rows in self.views.items() if VIEWS[n] in self.spec.names}
        names = [f"vector:{n}:{i}" for n, rows in own.items() for i in range(rows.shape[1])]
        blocks = [np.zeros((self.size, 0), np.float32), *self.spec.scaled(own)]
        return np.hstack(blocks), np.array(names, object)

    def features(self, chosen: selection.Selection) -> Block:
        matrix, names = self.dense()
        dense = Block(sparse.csr_matrix(matrix), names)
        return Block.join([self.named(), dense, selection.apply(chosen, self.description)])
