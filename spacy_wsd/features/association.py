"""How strongly two words attract each other, from the counts of a 2×2 table."""

import numpy as np
from scipy.special import xlogy


def g_squared(table: np.ndarray) -> np.ndarray:
    """The log-likelihood ratio statistic of each contingency table in the last two axes."""
    return 2 * xlogy(table, table / _expected(table)).sum(axis=(-2, -1))


def _expected(table: np.ndarray) -> np.ndarray:
    rows, columns = table.sum(axis=-1, keepdims=True), table.sum(axis=-2, keepdims=True)
    return np.maximum(rows * columns / rows.sum(axis=-2, keepdims=True), 1e-12)


def association(
    measure: str, both: np.ndarray, first: np.ndarray, second: np.ndarray | float, total: float
) -> np.ndarray:
    """`both` counts the pair; `first` and `second` count all pairs with that word in that place."""
    cells = np.broadcast_arrays(both, first - both, second - both, total - first - second + both)
    table = np.maximum(np.stack(cells, axis=1), 0).reshape(-1, 2, 2).astype(float)
    expected = _expected(table)
    match measure:
        case "log_likelihood":
            return g_squared(table)
        case "pmi":
            return np.log2(both / expected[:, 0, 0])
        case "dice":
            return 2 * both / (first + second)
        case "chi_squared":
            return ((table - expected) ** 2 / expected).sum(axis=(1, 2))
        case "t_score":
            return (both - expected[:, 0, 0]) / np.sqrt(both)
    from scipy.stats import hypergeom

    # Fisher's exact test, as -log10 of the chance of meeting at least this often.
    return -np.log10(np.maximum(hypergeom.sf(both - 1, total, first, second), 1e-300))
