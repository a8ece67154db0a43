"""Fitted clusters, which new occurrences are assigned to."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.features.blocks import Matrix, rescale, squared_lengths
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.ngrams import ContextWords
from spacy_wsd.models.answers import Answers
from spacy_wsd.models.induction import partitions
from spacy_wsd.models.induction.count_space import CountSpace
from spacy_wsd.models.induction.profiles import SenseProfile
from spacy_wsd.models.induction.settings import ClusterSettings
from spacy_wsd.models.words import WordsModel
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.memo import mix
from spacy_wsd.text.tokens import Tokens


def dense_vectors(
    extractor: Extractor, found: dict[str, np.ndarray], profile: SenseProfile | None, size: int
) -> np.ndarray:
    """From the extractor's `dense` vectors for `size` contexts of one word."""
    blocks = [np.zeros((size, 0), np.float32), *extractor.spec.scaled(found)]
    if profile is not None:
        blocks.append(profile.vectors(found["contexts"], extractor.spec.lengths))
    return np.hstack(blocks)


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
    profile: SenseProfile | None
    centroids: np.ndarray  # One column per cluster, the largest first.
    squares: np.ndarray  # The mean squared length of each cluster's vectors.
    # A linkage's clusters need not be the nearest centroid's, so the sample keeps its own labels.
    signatures: np.ndarray
    labels: np.ndarray
    floors: np.ndarray  # The score that an occurrence needs for each cluster.

    def arrays(self) -> dict[str, np.ndarray]:
        found = {name: getattr(self, name) for name in self._fields[2:]}
        if self.profile is not None:
            found |= self.profile._asdict()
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
        profile = None
        if "sense_vectors" in arrays:
            profile = SenseProfile(*(arrays[name] for name in SenseProfile._fields))
        # Format 1 gave every occurrence a cluster.
        arrays = {"floors": np.zeros(len(arrays["squares"])), **arrays}
        return cls(space, profile, *(arrays[name] for name in cls._fields[2:]))

    def likeness(self, vectors: Matrix, measure: str) -> np.ndarray:
        """Each vector's similarity to each cluster: for cosine, the mean over its members."""
        if sparse.issparse(vectors):
            products = vectors @ self.centroids
        else:  # A matrix product's rounding would depend on the other rows.
            products = np.einsum("ij,jk->ik", vectors, self.centroids)
        return partitions.similarity(measure, products, squared_lengths(vectors), self.squares)

    def nearest(self, vectors: Matrix, measure: str, known_as: np.ndarray) -> np.ndarray:
        """For a context with no features, it is the largest cluster."""
        places = np.searchsorted(self.signatures, known_as) % len(self.signatures)
        nearest = self.likeness(vectors, measure).argmax(axis=1)
        return np.where(self.signatures[places] == known_as, self.labels[places], nearest)

    def scores(self, vectors: Matrix, labels: np.ndarray) -> np.ndarray:
        """Each vector's mean cosine with the members of its cluster, from 0 to 1."""
        return self.likeness(vectors, "cosine")[np.arange(len(labels)), labels].clip(0, 1)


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

    def assign(
        self, tokens: Tokens, targets: Targets, threads: int | None
    ) -> tuple[list[str], np.ndarray]:
        """Each target's cluster and score. One far from them all has "", unless it is given."""
        extractor, settings = self.extractor, self.settings
        ids, scores = [""] * targets.size, np.zeros(targets.size)
        found = extractor.dense(tokens, targets.parts, threads)
        known_as = signatures(tokens, targets.parts.firsts, self.learned.meta["signature_reach"])
        keys = extractor.word_filter.keys(tokens) if settings.counted else None
        for entry, rows in targets.by_entry().items():
            model, words = self.word_model(entry), None
            if keys is not None:
                words = ContextWords.of(
                    tokens, keys, targets.parts.take(rows), extractor.spec.scope
                )
            own = {name: block[rows] for name, block in found.items()}
            dense = dense_vectors(extractor, own, model.profile, len(rows))
            vectors = context_vectors(extractor, settings, model.space, words, dense)
            labels = model.nearest(vectors, settings.similarity, known_as[rows])
            cosines = model.scores(vectors, labels)
            near = (cosines >= model.floors[labels]) | targets.are_given
            scores[rows] = cosines * near
            for row, label in zip(rows[near].tolist(), labels[near].tolist(), strict=True):
                ids[row] = self.words[entry]["clusters"][label]["id"]
        return ids, scores

    def answer(self, tokens: Tokens, targets: Targets, threads: int | None) -> Answers:
        ids, scores = self.assign(tokens, targets, threads)
        rows = np.flatnonzero(list(map(bool, ids)))
        near = targets.take(rows)
        answers = Answers.of_labels(self.lemmas(near), [(i,) for i in ids if i], [scores[rows]])
        return answers._replace(rows=rows, entries=near.entries.firsts)
