"""The `fast` model's loss on one step's words, and its gradients, worked out by hand."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.arrays import Ragged, softmax

_SLIGHT = 0.01  # A smaller slope moves no hashed weight, which keeps their table sparse.


class Step(NamedTuple):
    dense: np.ndarray  # A row per word.
    # A row for each synset that is a candidate in this step.
    topics: np.ndarray
    classes: sparse.csr_matrix
    candidates: Ragged  # Those rows, for each word. The rest has a row per candidate.
    buckets: np.ndarray
    given: np.ndarray  # The part of the score that is not learned.
    wanted: np.ndarray  # Probabilities.


class Gradient(NamedTuple):
    """For some rows of a table of weights. It is zero for the others."""

    rows: np.ndarray | slice
    values: np.ndarray


def sense_vectors(
    w: Mapping[str, np.ndarray], topics: np.ndarray, classes: sparse.csr_matrix
) -> np.ndarray:
    return topics @ w["projection"] + classes @ w["rows"]


def backpropagate(
    w: Mapping[str, np.ndarray], step: Step, keep: Callable[[tuple[int, ...]], np.ndarray]
) -> tuple[float, dict[str, Gradient]]:
    """The summed cross-entropy, and its gradients. `keep` draws a dropout mask of a shape."""
    (starts, columns), straight = step.candidates, w["hidden"].shape[1] - len(w["output"])
    hidden = step.dense @ w["hidden"]
    gate = (hidden[:, straight:] > 0) * keep((len(hidden), len(w["output"])))
    active = hidden[:, straight:] * gate
    contexts = np.hstack([hidden[:, :straight], active @ w["output"]])
    vectors = sense_vectors(w, step.topics, step.classes)
    products = np.einsum("ij,ij->i", vectors[columns], contexts[step.candidates.owners])
    # Whole templates are dropped for the step, or the hashed weights would leave the network idle.
    used = keep(step.buckets.shape[1:])
    chances = softmax(step.given + products + w["hashed"][step.buckets, 0] @ used, starts)
    loss = -float(step.wanted @ np.log(chances + 1e-12))

    slopes = (chances - step.wanted).astype(hidden.dtype)
    pairs = sparse.csr_matrix((slopes, columns, starts), (len(hidden), len(vectors)))
    d_contexts, d_vectors = pairs @ vectors, pairs.T @ contexts
    d_active = d_contexts[:, straight:] @ w["output"].T * gate
    d_hidden = np.hstack([d_contexts[:, :straight], d_active])
    moved = np.flatnonzero(abs(slopes) > _SLIGHT)
    rows, places = np.unique(step.classes.indices, return_inverse=True)
    classes = sparse.csr_matrix(
        (step.classes.data, places, step.classes.indptr), (len(vectors), len(rows))
    )
    buckets, places = np.unique(step.buckets[moved].ravel(), return_inverse=True)
    d_hashed = np.bincount(places, np.outer(slopes[moved], used).ravel())
    return loss, {
        "hidden": Gradient(slice(None), step.dense.T @ d_hidden),
        "output": Gradient(slice(None), active.T @ d_contexts[:, straight:]),
        "projection": Gradient(slice(None), step.topics.T @ d_vectors),
        "rows": Gradient(rows, classes.T @ d_vectors),
        "hashed": Gradient(buckets, d_hashed[:, None].astype(hidden.dtype)),
    }
