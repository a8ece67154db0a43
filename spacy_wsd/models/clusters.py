"""A word's clusters: fitted on a sample of its contexts, and assigned to new occurrences."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.ngrams import Bags, WordFilter
from spacy_wsd.features.terms import Occurrences
from spacy_wsd.features.tokens import Tokens, mix
from spacy_wsd.models import clustering
from spacy_wsd.models.cluster_settings import COUNTED, ClusterSettings
from spacy_wsd.models.clustering import Vectors
from spacy_wsd.models.resources import Resources
from spacy_wsd.models.space import Space
from spacy_wsd.models.word_archive import WordArchive
from spacy_wsd.storage import Archive

# The length of each kind of vector within a context's, and the mean cosine above which the
# bundled encoder's groups are one sense. Chosen on Senseval-3's training data.
LENGTHS = {"counts": 0.5, "near": 0.6, "sentence": 0.5, "wide": 0.7, "neighbours": 0.8}
LENGTHS |= {"states": 1.0, "contexts": 0.7, "topics": 0.1}
APART = 0.72
_MEMORY = 12  # Words to each side by which a context of the sample is known again.


class Vectorizer:
    def __init__(
        self,
        settings: ClusterSettings,
        stop_words: Collection[str],
        resources: Resources,
        lengths: Mapping[str, float] = LENGTHS,
    ) -> None:
        self.settings, self.resources, self.lengths = settings, resources, lengths
        self.features: Sequence[str] = settings.features or ()
        self.counted = [feature for feature in self.features if feature in COUNTED]
        self.filter = WordFilter(stop_words, settings.longer_than)

    def bags(self, tokens: Tokens, parts: Ragged) -> Bags:
        return Bags.of(tokens, self.filter.keys(tokens), parts, self.settings.scope)

    def dense(self, tokens: Tokens, parts: Ragged) -> np.ndarray:
        found = self.resources.dense(self.features, tokens, parts)
        empty = np.zeros((len(parts.lengths), 0), np.float32)
        return np.hstack([empty, *(self.lengths[name] * rows for name, rows in found.items())])

    def vectors(self, space: Space | None, bags: Bags | None, dense: np.ndarray) -> Vectors:
        """Counted features first, then the dense ones."""
        vectors: Vectors = dense
        if space is not None and bags is not None:
            vectors = space.transform(bags, self.counted, self.settings)
            if dense.shape[1]:
                counts = clustering.scaled(vectors, self.lengths["counts"])
                vectors = sparse.hstack([counts, sparse.csr_matrix(dense)], "csr")
        return clustering.scaled(vectors, 1) if self.settings.similarity == "cosine" else vectors


def signatures(tokens: Tokens, parts: Ragged) -> np.ndarray:
    """A hash of the words around each target."""
    start, end = tokens.doc_of(parts.firsts)
    places = parts.firsts + np.arange(-_MEMORY, _MEMORY + 1)[:, None]
    inside = (places >= start) & (places < end)
    return mix(*(tokens.orth[places * inside] * inside))


class WordClusters(NamedTuple):
    space: Space | None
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
            space = Space(arrays["vocabulary"], arrays["weights"], projection)
        return cls(space, *(arrays[name] for name in cls._fields[1:]))

    def likeness(self, vectors: Vectors, measure: str) -> np.ndarray:
        """Each vector's similarity to each cluster: for cosine, the mean over its members."""
        if sparse.issparse(vectors):
            products = vectors @ self.centroids
        else:  # A matrix product's rounding would depend on the other rows.
            products = np.einsum("ij,jk->ik", vectors, self.centroids)
        return clustering.similarity(measure, products, clustering.squares(vectors), self.squares)

    def assign(self, vectors: Vectors, measure: str, known_as: np.ndarray) -> np.ndarray:
        """A context with no features goes to the largest cluster."""
        places = np.searchsorted(self.signatures, known_as) % len(self.signatures)
        nearest = self.likeness(vectors, measure).argmax(axis=1)
        return np.where(self.signatures[places] == known_as, self.labels[places], nearest)


class ClusterModels(WordArchive[WordClusters]):
    """Each word also has its `clusters`, described."""

    def _restore(self, word: dict[str, Any], arrays: dict[str, np.ndarray]) -> WordClusters:
        return WordClusters.of(arrays)


class Assigner:
    """Fitted clusters with the resources that they read."""

    def __init__(self, archives: Mapping[str, Archive], threads: int | None) -> None:
        self.models: ClusterModels = archives["clusters"]  # type: ignore[assignment]
        meta, resources = self.models.meta, Resources(archives, threads)
        settings = ClusterSettings(**meta["settings"])
        self.vectorizer = Vectorizer(settings, meta["stop_words"], resources, meta["lengths"])

    def assign(self, tokens: Tokens, found: Occurrences) -> list[str]:
        ids, reader = [""] * len(found.words), self.vectorizer
        if not ids:
            return ids
        dense, known_as = reader.dense(tokens, found.parts), signatures(tokens, found.parts)
        keys = reader.filter.keys(tokens) if reader.counted else None
        for key, rows in found.by_word().items():
            model, bags = self.models.model(key), None
            if keys is not None:
                bags = Bags.of(tokens, keys, found.parts.take(rows), reader.settings.scope)
            vectors = reader.vectors(model.space, bags, dense[rows])
            labels = model.assign(vectors, reader.settings.similarity, known_as[rows])
            for row, label in zip(rows.tolist(), labels.tolist(), strict=True):
                ids[row] = self.models.words[key]["clusters"][label]["id"]
        return ids
