"""The vector space of counted features: which to count, and how to weigh and project them."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.features.association import association
from spacy_wsd.features.ngrams import PAIRS, ContextWords, pair_keys
from spacy_wsd.models.induction.settings import ClusterSettings


class _Pairs(NamedTuple):
    keys: np.ndarray
    first: np.ndarray
    second: np.ndarray
    scores: np.ndarray


def _best(counts: np.ndarray, scores: np.ndarray, settings: ClusterSettings) -> np.ndarray:
    kept = np.flatnonzero(counts >= settings.min_frequency)
    return np.sort(kept[np.argsort(-scores[kept], kind="stable")][: settings.max_rank])


def _choose_pairs(contexts: ContextWords, kind: str, settings: ClusterSettings) -> _Pairs:
    _, first, second = contexts.pairs(kind, settings.window)
    keys, at, counts = np.unique(
        pair_keys(kind, first, second), return_index=True, return_counts=True
    )
    scores = counts.astype(float)
    if settings.association and len(keys):
        # A target co-occurrence is judged among all co-occurrences: alone, its table has no spread.
        if kind == "target_cooccurrences":
            _, a, b = contexts.with_target_marked().pairs("cooccurrences", settings.window)
        else:
            a, b = first, second
        if kind != "bigrams":  # Either word may have stood in either place.
            a = b = np.concatenate([a, b])
        margins = _counts_of(first[at], a), _counts_of(second[at], b)
        scores = association(settings.association, counts, *margins, len(a))
    strong = scores >= (-np.inf if settings.min_score is None else settings.min_score)
    kept = _best(counts * strong, scores, settings)
    return _Pairs(keys[kept], first[at[kept]], second[at[kept]], scores[kept])


def _counts_of(words: np.ndarray, among: np.ndarray) -> np.ndarray:
    among = np.sort(among)
    return np.searchsorted(among, words, "right") - np.searchsorted(among, words)


def _count(
    owners: np.ndarray, keys: np.ndarray, size: int, vocabulary: np.ndarray
) -> sparse.csr_matrix:
    columns = np.searchsorted(vocabulary, keys)
    known = np.append(vocabulary, np.uint64(0))[columns] == keys
    ones = np.ones(known.sum(), np.float32)
    return sparse.csr_matrix((ones, (owners[known], columns[known])), (size, len(vocabulary)))


class CountSpace(NamedTuple):
    vocabulary: np.ndarray  # Sorted hashes.
    weights: np.ndarray
    projection: sparse.csr_matrix | None  # Second order, SVD, or both.

    @classmethod
    def learn(cls, contexts: ContextWords, settings: ClusterSettings) -> "CountSpace":
        kinds = settings.counted
        words, counts = np.unique(contexts.keys[contexts.unigrams()], return_counts=True)
        words = words[_best(counts, counts, settings)] if "unigrams" in kinds else words[:0]
        pairs = {kind: _choose_pairs(contexts, kind, settings) for kind in kinds if kind in PAIRS}
        if settings.order == 1:
            keys = [words, *(chosen.keys for chosen in pairs.values())]
        else:
            keys = [
                words,
                *(side for chosen in pairs.values() for side in (chosen.first, chosen.second)),
            ]
        vocabulary = np.unique(np.concatenate(keys))
        space = cls(vocabulary, np.ones(len(vocabulary), np.float32), None)
        matrix = space.transform(contexts, settings)
        if settings.weighting == "tfidf":
            weights = np.log((contexts.size + 1) / (matrix.getnnz(axis=0) + 0.5)).astype(np.float32)
            space, matrix = space._replace(weights=weights), matrix.multiply(weights).tocsr()
        if not len(vocabulary):
            return space

        projection = None
        if settings.order == 2:
            # A word's vector is the words that it pairs with and, for unigrams, its contexts.
            blocks = [_word_vectors(vocabulary, kind, chosen) for kind, chosen in pairs.items()]
            matrix = projection = sparse.hstack(
                [*blocks, *[matrix.T] * ("unigrams" in kinds)], "csr"
            )
        if settings.svd and settings.svd < min(matrix.shape):
            from sklearn.utils.extmath import randomized_svd

            left, strengths, right = randomized_svd(
                matrix, settings.svd, random_state=settings.seed
            )
            projection = sparse.csr_matrix(left * strengths if settings.order == 2 else right.T)
        return space._replace(projection=projection)

    def transform(self, contexts: ContextWords, settings: ClusterSettings) -> sparse.csr_matrix:
        kinds, found = settings.counted, []
        if "unigrams" in kinds or settings.order == 2:
            words = contexts.unigrams()
            found.append((contexts.owners[words], contexts.keys[words]))
        for kind in (kind for kind in kinds if kind in PAIRS and settings.order == 1):
            owners, first, second = contexts.pairs(kind, settings.window)
            found.append((owners, pair_keys(kind, first, second)))
        owners, keys = map(np.concatenate, zip(*found, strict=True))
        matrix = _count(owners, keys, contexts.size, self.vocabulary)
        if settings.weighting != "frequency":
            matrix.data[:] = 1
        matrix.data *= self.weights[matrix.indices]
        if self.projection is None:
            return matrix
        if settings.order == 2:  # The average of the words' vectors.
            totals = matrix @ np.ones(matrix.shape[1], np.float32)
            matrix.data /= np.repeat(totals, np.diff(matrix.indptr))
        return (matrix @ self.projection).astype(np.float32)


def _word_vectors(vocabulary: np.ndarray, kind: str, pairs: _Pairs) -> sparse.csr_matrix:
    places = np.searchsorted(vocabulary, pairs.first), np.searchsorted(vocabulary, pairs.second)
    matrix = sparse.csr_matrix((np.maximum(pairs.scores, 0), places), (len(vocabulary),) * 2)
    return matrix if kind == "bigrams" else matrix + matrix.T
