"""Fitted clusters, which new occurrences are assigned to."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.blocks import Matrix, rescale, squared_lengths
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.ngrams import ContextWords
from spacy_wsd.models.answers import Answers
from spacy_wsd.models.induction import partitions
from spacy_wsd.models.induction.count_space import CountSpace
from spacy_wsd.models.induction.settings import ClusterSettings
from spacy_wsd.models.words import WordsModel
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.memo import mix
from spacy_wsd.text.tokens import Tokens


def dense_vectors(
    extractor: Extractor, tokens: Tokens, parts: Ragged, threads: int | None
) -> np.ndarray:
    found = extractor.dense(tokens, parts, threads)
    return np.hstack([np.zeros((parts.size, 0), np.float32), *found.values()])


def context_vectors(
    extractor: Extractor,
    settings: ClusterSettings,
    space: CountSpace | None,
    words: ContextWords | None,
    dense: np.ndarray,
) -> Matrix:
    """Counted features first, then the dense ones."""
    vectors: Matrix = dense
    if space is not None and words is not None:
        vectors = space.transform(words, settings)
        if dense.shape[1]:
            counts = rescale(vectors, extractor.spec.lengths["counts"])
            vectors = sparse.hstack([counts, sparse.csr_matrix(dense)], "csr")
    return rescale(vectors, 1) if settings.similarity == "cosine" else vectors


def signatures(tokens: Tokens, positions: np.ndarray, reach: int) -> np.ndarray:
    """A hash of the words within `reach` of each position, by which a context is known again."""
    start, end = tokens.doc_of(positions)
    places = positions + np.arange(-reach, reach + 1)[:, None]
    inside = (places >= start) & (places < end)
    return mix(*(tokens.orth[places * inside] * inside))


class WordClusters(NamedTuple):
    space: CountSpace | None
    centroids: np.ndarray  # One column per cluster, the largest first.
    squares: np.ndarray  # The mean squared length of each cluster's vectors.
    # A linkage's clusters need not be the nearest centroid's, so the sample keeps its own labels.
    signatures: np.ndarray
    labels: np.ndarray

    def arrays(self) -> dict[str, np.ndarray]:
        found = {name: getattr(self, name) for name in self._fields[1:]}
        if self.space is not None:
            found |= {"vocabulary": self.space.vocabulary, "weights": self.space.weights}
            if (projection := self.space.projection) is not None:
                found |= {name: getattr(projection, name) for name in ("data", "indices", "indptr")}
                found["shape"] = np.array(projection.shape)
        return found

    @classmethod
    def of(cls, arrays: Mapping[str, np.ndarray]) -> "WordClusters":
        space = projection = None
        if "shape" in arrays:
            parts = tuple(arrays[name] for name in ("data", "indices", "indptr"))
            projection = sparse.csr_matrix(parts, tuple(arrays["shape"]))
        if "vocabulary" in arrays:
            space = CountSpace(arrays["vocabulary"], arrays["weights"], projection)
        return cls(space, *(arrays[name] for name in cls._fields[1:]))

    def likeness(self, vectors: Matrix, measure: str) -> np.ndarray:
        """Each vector's similarity to each cluster: for cosine, the mean over its members."""
        if sparse.issparse(vectors):
            products = vectors @ self.centroids
        else:  # A matrix product's rounding would depend on the other rows.
            products = np.einsum("ij,jk->ik", vectors, self.centroids)
        return partitions.similarity(measure, products, squared_lengths(vectors), self.squares)

    def assign(self, vectors: Matrix, measure: str, known_as: np.ndarray) -> np.ndarray:
        """A context with no features goes to the largest cluster."""
        places = np.searchsorted(self.signatures, known_as) % len(self.signatures)
        nearest = self.likeness(vectors, measure).argmax(axis=1)
        return np.where(self.signatures[places] == known_as, self.labels[places], nearest)


class ClusterArchive(Archive):
    """Each word also has its `clusters`, described."""

    kind = "clusters"


class ClusterAssigner(WordsModel[WordClusters]):
    archive_type = ClusterArchive

    @cached_property
    def settings(self) -> ClusterSettings:
        return ClusterSettings(**self.learned.meta["settings"])

    def _restore(self, word: dict[str, Any], arrays: dict[str, np.ndarray]) -> WordClusters:
        return WordClusters.of(arrays)

    def answer(self, tokens: Tokens, targets: Targets, threads: int | None) -> Answers:
        extractor, settings = self.extractor, self.settings
        ids: list[tuple[str, ...]] = [()] * targets.size
        dense = dense_vectors(extractor, tokens, targets.parts, threads)
        known_as = signatures(tokens, targets.parts.firsts, self.learned.meta["signature_reach"])
        keys = extractor.word_filter.keys(tokens) if settings.counted else None
        for entry, rows in targets.by_entry().items():
            model, words = self.word_model(entry), None
            if keys is not None:
                words = ContextWords.of(
                    tokens, keys, targets.parts.take(rows), extractor.spec.scope
                )
            vectors = context_vectors(extractor, settings, model.space, words, dense[rows])
            labels = model.assign(vectors, settings.similarity, known_as[rows])
            for row, label in zip(rows.tolist(), labels.tolist(), strict=True):
                ids[row] = (self.words[entry]["clusters"][label]["id"],)
        return Answers.of_labels(self.lemmas(targets), ids, [np.ones(targets.size)])
