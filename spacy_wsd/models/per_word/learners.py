"""The per-word learners. Plain arrays are all that is kept."""

import numpy as np
from scipy import sparse

from spacy_wsd.models.per_word.ridge import RidgeProblem

Parameters = dict[str, np.ndarray]

_SMOOTHING = 0.5
_CONFIDENCE = 0.25  # C4.5's default for pruning.


def fit(learner: str, features: sparse.csr_matrix, shares: np.ndarray) -> Parameters:
    """`shares` has one row per example: its part in each sense."""
    if not features.shape[1] or not has_choice(shares):
        weights = np.zeros((features.shape[1], shares.shape[1]), np.float32)
        return {"weights": weights, "bias": np.log(shares.mean(axis=0) + 1e-6)}
    return {"linear": _linear, "naive_bayes": _naive_bayes, "tree": _tree}[learner](
        features, shares
    )


def scores(parameters: Parameters, features: sparse.csr_matrix) -> np.ndarray:
    """A score per example and sense, of which a softmax at some temperature gives probabilities."""
    if "weights" in parameters:
        return features @ parameters["weights"] + parameters["bias"]
    nodes = np.zeros(features.shape[0], int)
    while len(rows := np.flatnonzero(parameters["children"][nodes, 0] >= 0)):
        values = np.asarray(features[rows, parameters["columns"][nodes[rows]]]).ravel()
        right = values > parameters["thresholds"][nodes[rows]]
        nodes[rows] = parameters["children"][nodes[rows], right.astype(int)]
    return parameters["leaves"][nodes]


def has_choice(shares: np.ndarray) -> bool:
    return int(np.count_nonzero(shares.sum(axis=0))) > 1


def linear_parameters(weights: np.ndarray) -> Parameters:
    """From a `RidgeProblem`'s solution."""
    return {"weights": np.ascontiguousarray(weights[:-1]), "bias": weights[-1]}


def _linear(features: sparse.csr_matrix, shares: np.ndarray) -> Parameters:
    no_dense = np.zeros((len(shares), 0), np.float32)
    return linear_parameters(RidgeProblem(features, no_dense, shares).solve([])[0])


def _one_label_each(shares: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """An example with several senses, as one weighted example per sense."""
    rows, senses = np.nonzero(shares)
    return rows, senses, shares[rows, senses]


def _naive_bayes(features: sparse.csr_matrix, shares: np.ndarray) -> Parameters:
    from sklearn.naive_bayes import MultinomialNB

    rows, senses, weights = _one_label_each(shares)
    model = MultinomialNB(alpha=_SMOOTHING).fit(features[rows], senses, weights)
    result = np.zeros((features.shape[1], shares.shape[1]), np.float32)
    result[:, model.classes_] = model.feature_log_prob_.T
    bias = np.full(shares.shape[1], -1e6)
    bias[model.classes_] = model.class_log_prior_
    return {"weights": result, "bias": bias}


def _tree(features: sparse.csr_matrix, shares: np.ndarray) -> Parameters:
    """An entropy tree with C4.5's error-based pruning, as in Weka's J4.8."""
    from scipy.special import betaincinv
    from sklearn.tree import DecisionTreeClassifier

    rows, senses, weights = _one_label_each(shares)
    model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0)
    tree = model.fit(features[rows], senses, weights).tree_
    sizes = tree.weighted_n_node_samples
    counts = np.zeros((tree.node_count, shares.shape[1]))
    counts[:, model.classes_] = tree.value[:, 0] * sizes[:, None]
    right = counts.max(axis=1)
    errors = sizes * betaincinv(sizes - right + 1, right, 1 - _CONFIDENCE)
    children = np.stack([tree.children_left, tree.children_right], axis=1)
    for node in np.flatnonzero(children[:, 0] >= 0)[::-1]:  # Children come after their parent.
        below = errors[children[node]].sum()
        if errors[node] <= below + 0.1:
            children[node] = -1
        else:
            errors[node] = below
    return {
        "children": children,
        "columns": np.array(tree.feature),
        "thresholds": np.array(tree.threshold),
        "leaves": np.log(counts + 0.5 * shares.mean(axis=0) + 1e-6),
    }
