"""The `fast` model's loss on one step's targets, and its gradients, worked out by hand."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.training.mixture import cross_entropy


class Step(NamedTuple):
    # A row per target.
    dense: np.ndarray
    symbols: np.ndarray
    starts: np.ndarray  # Each target's share of the rest, which have a row per candidate.
    topics: np.ndarray
    classes: sparse.csr_matrix
    buckets: np.ndarray
    given: np.ndarray  # The part of the score that is not learned.
    right: np.ndarray


class Gradient(NamedTuple):
    """For some rows of a table of weights. It is zero for the others."""

    rows: np.ndarray | slice
    values: np.ndarray


def backpropagate(
    w: Mapping[str, np.ndarray], step: Step, keep: Callable[[tuple[int, ...]], np.ndarray]
) -> tuple[float, float, dict[str, Gradient]]:
    """The network's loss, that of the hashed weights, and the gradients of their sum.

    Each learns alone: the hashed weights would memorize, and leave the network nothing.
    `keep` draws a dropout mask of a shape.
    """
    dense = step.dense * keep(step.dense.shape)
    hidden = dense @ w["hidden"] + w["symbols"][step.symbols].sum(axis=1)
    gate = (hidden > 0) * keep(hidden.shape)
    hidden *= gate
    context = (hidden @ w["output"]).repeat(np.diff(step.starts), axis=0)
    classes = step.classes.copy()
    classes.data *= keep(classes.data.shape)
    vectors = step.topics @ w["projection"] + classes @ w["rows"]
    (loss, d_scores), (hashed_loss, d_hashed) = (
        cross_entropy(step.given + learned.sum(axis=1), step.starts, step.right)
        for learned in (vectors * context, w["hashed"][step.buckets, 0])
    )

    d_scores, d_hashed = (d.astype(hidden.dtype)[:, None] for d in (d_scores, d_hashed))
    d_vectors = d_scores * context
    d_context = np.add.reduceat(d_scores * vectors, step.starts[:-1])
    d_hidden = d_context @ w["output"].T * gate
    gradients = {
        "output": Gradient(slice(None), hidden.T @ d_context),
        "hidden": Gradient(slice(None), dense.T @ d_hidden),
        "projection": Gradient(slice(None), step.topics.T @ d_vectors),
        "rows": _scatter(classes.data, classes.indices, classes.indptr, d_vectors),
        "symbols": _scatter_evenly(step.symbols, d_hidden),
        "hashed": _scatter_evenly(step.buckets, d_hashed),
    }
    return loss, hashed_loss, gradients


def _scatter(
    shares: np.ndarray, used: np.ndarray, starts: np.ndarray, slopes: np.ndarray
) -> Gradient:
    """Pass on each row of `slopes` to the rows of a table that it was a weighted sum of."""
    rows, columns = np.unique(used, return_inverse=True)
    sums = sparse.csr_matrix((shares, columns, starts), (len(slopes), len(rows)))
    return Gradient(rows, sums.T @ slopes)


def _scatter_evenly(used: np.ndarray, slopes: np.ndarray) -> Gradient:
    starts = np.arange(0, used.size + 1, used.shape[1])
    return _scatter(np.ones(used.size, np.float32), used.ravel(), starts, slopes)
