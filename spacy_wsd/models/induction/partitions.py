"""Clusters context vectors, and chooses how many clusters there are. Arrays in, labels out."""

import warnings
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from spacy_wsd.features.blocks import Matrix, gram
from spacy_wsd.models.induction.settings import LINKAGES, ClusterSettings

_REFERENCES, _GAP_REFERENCES = 3, 10
_STRAY_SHARE = 0.02
# A small group is often a few odd uses of a common sense, so it must be further apart than a large
# one: by `_SINGLE` over the number of its contexts, and by at least `_RARE` if it has less than
# `_RARE_SHARE` of them all. Chosen on Senseval-3's training data.
_SINGLE, _RARE, _RARE_SHARE = 0.24, 0.14, 0.04
_SAME = 0.99  # The cosine above which two contexts are one sentence, repeated.


def dense(matrix: Matrix) -> np.ndarray:
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)


def centred(products: np.ndarray) -> np.ndarray:
    """The dot products of the same vectors, less their mean."""
    products = products - products.mean(axis=0)
    return products - products.mean(axis=1, keepdims=True)


def similarity(measure: str, products: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """From dot products and squared lengths. On binary vectors these are the set measures."""
    a = a[:, None]
    divisors: dict[str, Callable[[], Any]] = {
        "cosine": lambda: np.sqrt(a * b),
        "jaccard": lambda: a + b - products,
        "dice": lambda: (a + b) / 2,
        "overlap": lambda: np.minimum(a, b),
        "matching": lambda: 1,
    }
    return products / np.maximum(divisors[measure](), 1e-9)


def members(labels: np.ndarray) -> sparse.csr_matrix:
    """The matrix that adds up each cluster's rows."""
    return sparse.csr_matrix((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))


class Partitions:
    """One method's clustering of some vectors, for any number of clusters."""

    def __init__(self, vectors: Matrix, settings: ClusterSettings) -> None:
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import squareform

        self.vectors, self.settings = vectors, settings
        self.products = gram(vectors)
        if settings.method in LINKAGES:
            lengths = self.products.diagonal()
            alike = similarity(settings.similarity, self.products, lengths, lengths)
            distances = squareform(max(alike.max(), 1) - alike, checks=False)
            self.tree = linkage(distances.astype(float).round(5), settings.method)

    def labels(self, count: int) -> np.ndarray:
        """At most `count` clusters: identical contexts are never parted."""
        size = len(self.products)
        if count == 1:
            return np.zeros(size, int)
        if self.settings.method in LINKAGES:
            from scipy.cluster.hierarchy import fcluster

            # By the order of the merges, since equal heights would make a cut fall short.
            same = np.count_nonzero(self.tree[:, 2] == 0)
            steps = np.column_stack([self.tree[:, :2], np.arange(1, size), self.tree[:, 3]])
            return fcluster(steps, max(size - count, same), "distance") - 1
        from sklearn.cluster import BisectingKMeans, KMeans

        kind = KMeans if self.settings.method == "kmeans" else BisectingKMeans
        distinct = len(np.unique(self.products.round(4), axis=0))
        model = kind(min(count, distinct), n_init=5, random_state=self.settings.seed)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About finding fewer clusters than were asked for.
            return np.unique(model.fit_predict(self.vectors), return_inverse=True)[1]

    @cached_property
    def cosines(self) -> np.ndarray:
        """Between the contexts, whichever measure forms the clusters."""
        lengths = self.products.diagonal()
        return similarity("cosine", self.products, lengths, lengths)

    def mean_cosines(self, labels: np.ndarray) -> np.ndarray:
        """Between the members of each pair of clusters."""
        adding, sizes = members(labels), np.bincount(labels)
        return adding @ (adding @ self.cosines).T / np.outer(sizes, sizes)

    def cohesion(self, count: int) -> tuple[float, float]:
        """CLUTO's criterion I2, and the sum of squares within the clusters."""
        adding = members(self.labels(count))
        totals = np.maximum((adding @ (adding @ self.products).T).diagonal(), 0)
        within = self.products.trace() - (totals / adding.getnnz(axis=1)).sum()
        return float(np.sqrt(totals).sum()), max(float(within), 1e-3)


def cluster(
    vectors: Matrix,
    settings: ClusterSettings,
    reference: Callable[[], Matrix],
    apart: float | None,
) -> np.ndarray:
    """A label per vector.

    `reference` draws vectors like these with no senses among them. `apart`, where the vectors'
    scale is known, is the mean cosine above which two groups are surely one sense. They are also
    one if they are more alike than two of the contexts usually are.
    """
    size = vectors.shape[0]
    if size < 2:
        return np.zeros(size, int)
    found, rule = Partitions(vectors, settings), settings.clusters
    most = min(settings.max_clusters, size - 1)
    if isinstance(rule, int):
        return found.labels(min(rule, size))
    if rule == "gap":
        return found.labels(_gap(found, [reference() for _ in range(_GAP_REFERENCES)], most))
    if rule != "auto":
        return found.labels(_pk(found, rule, most))
    if apart is not None:
        return _without_crumbs(found, _parted(found, apart), apart)
    directions = _dimensions(found.products, [reference() for _ in range(_REFERENCES)])
    return _sizeable(found, min(settings.max_clusters, directions + 1))


def _pk(found: Partitions, rule: str, most: int) -> int:
    """Pedersen and Kulkarni's rules: the k that is closest above one plus the deviation."""
    scores = np.array([found.cohesion(k)[0] for k in range(1, most + 2)])
    ratios = (
        scores[1:-1] / scores[:-2]
        if rule == "pk2"
        else 2 * scores[1:-1] / (scores[:-2] + scores[2:])
    )
    above = np.flatnonzero(ratios > 1 + ratios.std() + 1e-6) if len(ratios) else np.zeros(0, int)
    return int(above[ratios[above].argmin()]) + 2 if len(above) else 1


def _gap(found: Partitions, references: list[Matrix], most: int) -> int:
    """Tibshirani's rule: the first k whose gap is within a standard error of the next one's."""
    every = [found, *(Partitions(vectors, found.settings) for vectors in references)]
    spreads = np.log([[one.cohesion(k)[1] for k in range(1, most + 2)] for one in every])
    gaps = spreads[1:].mean(axis=0) - spreads[0]
    errors = spreads[1:].std(axis=0) * np.sqrt(1 + 1 / len(references))
    enough = np.flatnonzero(gaps[:-1] >= gaps[1:] - errors[1:] - 1e-6)
    return int(enough[0]) + 1 if len(enough) else most


def _dimensions(products: np.ndarray, references: list[Matrix]) -> int:
    """Horn's parallel analysis: in how many directions the contexts vary more than by chance."""

    def spectrum(products: np.ndarray) -> np.ndarray:
        step = -(-len(products) // 600)  # The leading directions show in a sample too.
        return np.linalg.eigvalsh(centred(products[::step, ::step]))[::-1]

    chance = max(spectrum(gram(vectors))[0] for vectors in references)
    return int(np.count_nonzero(spectrum(products) > 1.05 * chance + 1e-3))


def _parted(found: Partitions, apart: float) -> np.ndarray:
    """The most groups of which no two are more alike than `apart`, or than the usual pair."""
    size, level = len(found.products), min(apart, found.cosines.mean())

    def is_too_fine(count: int) -> bool:
        labels = found.labels(count)
        if labels.max() < count - 1:
            return True
        return bool(found.mean_cosines(labels)[np.triu_indices(count, 1)].max() > level)

    most = size if found.settings.method in LINKAGES else min(size, found.settings.max_clusters)
    return found.labels(1 + bisect_left(range(2, most + 1), True, key=is_too_fine))


def _without_crumbs(found: Partitions, labels: np.ndarray, apart: float) -> np.ndarray:
    """From the smallest up, a group that is too near to a larger one for its size joins it."""
    sizes = np.bincount(labels)
    distinct = np.bincount(labels, 1 / np.count_nonzero(found.cosines > _SAME, axis=1))
    totals = found.mean_cosines(labels) * np.outer(sizes, sizes)
    while len(left := np.flatnonzero(sizes)) > 1:
        left = left[np.argsort(sizes[left], kind="stable")]
        own = sizes[left]
        alike = totals[np.ix_(left, left)] / np.outer(own, own)
        alike[np.tril_indices(len(left))] = -np.inf  # Only a larger group can be the host.
        margins = np.maximum(_SINGLE / distinct[left], _RARE * (own < _RARE_SHARE * len(labels)))
        is_crumb = alike.max(axis=1) >= apart - margins
        if not is_crumb.any() and len(left) <= found.settings.max_clusters:
            break
        row = is_crumb.argmax()
        crumb, host = left[row], left[alike[row].argmax()]
        labels = np.where(labels == crumb, host, labels)
        for sums in (totals, totals.T, sizes, distinct):
            sums[host] += sums[crumb]
        sizes[crumb] = 0
    return labels


def _sizeable(found: Partitions, most: int) -> np.ndarray:
    """Up to `most` clusters, not counting strays, which join the cluster that is most like them."""
    size, linked = len(found.products), found.settings.method in LINKAGES
    smallest = max(2, round(_STRAY_SHARE * size)) if size > 6 else 1
    labels = found.labels(1)
    for count in range(2, min(size, 12 * most if linked else most) + 1):
        finer = found.labels(count)
        sizeable = np.count_nonzero(np.bincount(finer) >= smallest)
        if finer.max() < count - 1 or sizeable > most:
            break
        labels = finer
        if sizeable == most:
            break
    sizes = np.bincount(labels)
    large = np.argsort(-sizes, kind="stable")[
        : np.clip(np.count_nonzero(sizes >= smallest), 1, most)
    ]
    nearest = large[(members(labels)[large] @ found.products / sizes[large, None]).argmax(axis=0)]
    return np.where(np.isin(labels, large), labels, nearest)
