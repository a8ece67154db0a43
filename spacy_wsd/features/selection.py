"""Chooses collocations from labelled examples, as O'Hara et al. 2004 do (sections 2 and 3)."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from spacy_wsd.features.association import g_squared
from spacy_wsd.features.blocks import Block, Description, KnownColumns
from spacy_wsd.features.specification import RELATIONS, SELECTED

# For a feature with one indicator per sense, the collocations of each sense. For a starred one,
# the collocations in order of G². This is plain JSON.
Selection = dict[str, Any]

_GAIN, _RELATED_GAIN = 0.2, 0.8
_FEWEST, _FEWEST_RELATED = 2, 5
_STARRED = 10


def select(
    features: Collection[str], contexts: Description, shares: np.ndarray, senses: Sequence[str]
) -> Selection:
    """`shares` has one row per context: its part in each sense, adding up to one."""
    selection: Selection = {}
    prior = shares.mean(axis=0)
    for feature in (name for name in SELECTED if name in features):
        kind = RELATIONS[feature]
        if kind in ("similar", "definition"):
            frequent = contexts.sentence.matrix.getnnz(axis=0) >= _FEWEST_RELATED
            counts = (contexts.sentence.matrix.T @ shares) * frequent[:, None]
            counts, names = contexts.links[kind].matrix.T @ counts, contexts.links[kind].names
            gain, eligible = _RELATED_GAIN, counts.sum(axis=1) > 0
        else:
            matrix, names = contexts.classes(kind)
            counts = matrix.T @ shares
            gain, eligible = _GAIN, counts.sum(axis=1) > _FEWEST - 0.5
            if (
                kind == "word"
            ):  # These are saved as they are, so none may be from just one sentence.
                eligible &= _distinct_rows(matrix).getnnz(axis=0) >= _FEWEST
        counts, names = counts[eligible], names[eligible]
        if feature.endswith("*"):
            tables = np.stack([counts, np.maximum(shares.sum(axis=0) - counts, 0)], axis=1)
            order = np.argsort(-g_squared(tables), kind="stable")
            selection[feature] = names[order[:_STARRED]].tolist()
        else:
            posterior = counts / counts.sum(axis=1, keepdims=True)
            chosen = (posterior >= prior * (1 + gain) - 1e-9) & (prior > 0)
            selection[feature] = {s: names[chosen[:, i]].tolist() for i, s in enumerate(senses)}
    return selection


def _distinct_rows(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    rows = np.split(matrix.indices, matrix.indptr[1:-1])
    return matrix[list({columns.tobytes(): row for row, columns in enumerate(rows)}.values())]


def indicators(contexts: Description, feature: str, groups: Sequence[Sequence[str]]) -> np.ndarray:
    """Whether each context has any collocation of each group."""
    members, names = Block.of([dict.fromkeys(group, 1.0) for group in groups])
    present = KnownColumns.of(names).align(contexts.classes(RELATIONS[feature]))
    return (present @ members.T).toarray() > 0


def apply(selection: Selection, contexts: Description) -> Block:
    """The paper's features, each with one column per value."""
    size = contexts.sentence.matrix.shape[0]
    tables, names = [np.zeros((size, 0), bool)], []
    for feature, chosen in selection.items():
        groups = chosen if isinstance(chosen, dict) else {name: [name] for name in chosen}
        present = indicators(contexts, feature, list(groups.values()))
        if feature == "WordColl*":  # One enumerated feature: the best collocation that is there.
            present = np.column_stack([present, np.ones(size, bool)])
            tables.append(present & (present.cumsum(axis=1) == 1))
            names += [f"{feature}={name.partition('=')[2]}" for name in (*groups, "")]
        else:
            tables += [present, ~present]
            names += [f"{feature}[{name}]={value}" for value in ("yes", "no") for name in groups]
    return Block(sparse.csr_matrix(np.hstack(tables), dtype=np.float32), np.array(names, object))
