"""How well clusters match gold senses. Every measure comes from the table of their counts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import fsum
from typing import Any, NamedTuple

import numpy as np

from spacy_wsd.corpus.keys import Answer
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.senseval import harmonic_mean, ratio

# A cluster for each instance; None or "" for one that was left unclustered.
Clusters = Sequence[Hashable]


class Confusion(NamedTuple):
    clusters: list[Any]
    senses: list[str]
    counts: np.ndarray  # A row per cluster and a column per sense.
    mapping: dict[Any, str]  # The one-to-one mapping that gets most instances right.


class ClusterScore(NamedTuple):
    """Fractions from 0 to 1. The first three are SenseClusters' measures."""

    precision: float
    recall: float
    f1: float
    paired_f: float
    v_measure: float
    b_cubed: float
    clusters: float  # A mean, in a score over several words.
    instances: int

    @property
    def geometric_mean(self) -> float:
        """Of paired F, which favours few clusters, and V-measure, which favours many."""
        return (self.paired_f * self.v_measure) ** 0.5


def confusion_matrix(senses: Sequence[str], clusters: Clusters) -> Confusion:
    from scipy.optimize import linear_sum_assignment

    cells = Counter(pair for pair in _pairs(senses, clusters) if _is_cluster(pair[0]))
    # Sorted, so that the order of the instances cannot break a tie between mappings.
    names = sorted({cluster for cluster, _ in cells}, key=lambda c: (len(str(c)), str(c)))
    labels = sorted(set(senses))
    row, column = ({name: i for i, name in enumerate(axis)} for axis in (names, labels))
    counts = np.zeros((len(names), len(labels)), np.int64)
    for (cluster, sense), count in cells.items():
        counts[row[cluster], column[sense]] = count
    best = zip(*linear_sum_assignment(counts, maximize=True), strict=True)
    mapping = {names[i]: labels[j] for i, j in best}
    return Confusion(names, labels, counts, mapping)


def score_clusters(senses: Sequence[str], clusters: Clusters) -> ClusterScore:
    """One word's score. In all but SenseClusters' measures, the unclustered are one cluster."""
    names, labels, counts, mapping = confusion_matrix(senses, clusters)
    mapped = [(counts[i], mapping[name]) for i, name in enumerate(names) if name in mapping]
    right = sum(int(row[labels.index(sense)]) for row, sense in mapped)
    precision = ratio(right, sum(int(row.sum()) for row, _ in mapped))
    recall = ratio(right, len(senses))

    pairs = [(c if _is_cluster(c) else None, s) for c, s in _pairs(senses, clusters)]
    cells, sizes, totals = Counter(pairs), Counter(c for c, _ in pairs), Counter(senses)
    return ClusterScore(
        precision,
        recall,
        harmonic_mean(precision, recall),
        _paired_f(cells, sizes, totals),
        _v_measure(pairs) if pairs else 0.0,
        _b_cubed(cells, sizes, totals),
        len(names),
        len(senses),
    )


def score_one_cluster(senses: Sequence[str]) -> ClusterScore:
    """The baseline that puts all of a word's instances together."""
    return score_clusters(senses, [0] * len(senses))


def by_word(
    answers: Mapping[str, Answer] | None, key: Mapping[str, Answer]
) -> dict[str, tuple[list[str], list[str]]]:
    """Each word's senses and clusters, by the best label of each. No answers are one cluster."""
    words: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for name, gold in key.items():
        if gold.senses:
            senses, clusters = words[gold.word]
            senses.append(gold.best)
            clusters.append(
                "all" if answers is None else answers[name].best if name in answers else ""
            )
    return dict(sorted(words.items()))


def score_words(
    answers: Mapping[str, Answer] | None, key: Mapping[str, Answer]
) -> dict[str, ClusterScore]:
    return {word: score_clusters(*both) for word, both in by_word(answers, key).items()}


def aggregate(scores: Iterable[ClusterScore]) -> ClusterScore:
    """Means weighted by each word's instances, as SemEval-2010 takes them."""
    words = list(scores)
    total = sum(word.instances for word in words)
    means = [ratio(fsum(word[i] * word.instances for word in words), total) for i in range(6)]
    clusters = ratio(sum(word.clusters for word in words), len(words))
    return ClusterScore._make([*means, clusters, total])


def _pairs(senses: Sequence[str], clusters: Clusters) -> Iterable[tuple[Hashable, str]]:
    if len(senses) != len(clusters):
        raise InputError(f"There are {len(senses)} senses but {len(clusters)} cluster labels.")
    return zip(clusters, senses, strict=True)


def _is_cluster(label: Hashable) -> bool:
    return label is not None and label != ""


def _paired_f(cells: Counter, sizes: Counter, totals: Counter) -> float:
    def pairs(groups: Counter) -> int:
        return sum(n * (n - 1) // 2 for n in groups.values())

    # An instance that is alone counts as a pair with itself. SemEval-2010's scores need that.
    alone = sum(sizes[cluster] == totals[sense] == 1 for cluster, sense in cells)
    possible = sum(pairs(groups) + [*groups.values()].count(1) for groups in (sizes, totals))
    return ratio(2 * (pairs(cells) + alone), possible)


def _v_measure(pairs: list[tuple[Hashable, str]]) -> float:
    from sklearn.metrics import v_measure_score

    clusters, senses = ([str(label) for label in side] for side in zip(*pairs, strict=True))
    # scikit-learn gives 1 to one cluster of one sense, and SemEval-2010 gives 0.
    return float(v_measure_score(senses, clusters)) if len(set(clusters)) > 1 else 0.0


def _b_cubed(cells: Counter, sizes: Counter, totals: Counter) -> float:
    precision = fsum(n * n / sizes[cluster] for (cluster, _), n in cells.items())
    recall = fsum(n * n / totals[sense] for (_, sense), n in cells.items())
    return ratio(harmonic_mean(precision, recall), cells.total())
