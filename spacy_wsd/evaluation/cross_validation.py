"""The table that training prints: each word's cross-validated score beside its baseline."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_wsd.models.per_word.training import FOLDS, HeldOut
from spacy_wsd.tables import format_table, percent


class WordScore(NamedTuple):
    word: str
    examples: int  # Those that could be held out.
    senses: int
    accuracy: float | None
    baseline: float | None  # The most frequent sense.
    confusions: list[tuple[str, str, int]]  # (right, chosen, times), commonest first.


def word_score(result: HeldOut) -> WordScore:
    size, senses = len(result.right), result.senses
    if not size:
        return WordScore(result.name, 0, len(senses), None, None, [])
    chosen, hits = result.scores.argmax(axis=1), result.hits
    pairs = Counter(zip(result.right.argmax(axis=1)[~hits], chosen[~hits], strict=True))
    confusions = [(senses[a], senses[b], n) for (a, b), n in pairs.most_common(3)]
    baseline = float(result.right.mean(axis=0).max())
    return WordScore(result.name, size, len(senses), float(hits.mean()), baseline, confusions)


def format_scores(scores: Sequence[WordScore], features: Sequence[str]) -> str:
    rows = [
        [
            score.word,
            score.examples,
            score.senses,
            percent(score.accuracy),
            percent(score.baseline),
            ", ".join(f"{a} -> {b} ({n})" for a, b, n in score.confusions[:2])
            if score.examples
            else "too few examples to hold any out",
        ]
        for score in scores
    ]
    if total := sum(score.examples for score in scores):
        means = sum(
            s.examples * np.array([s.accuracy or 0, s.baseline or 0]) for s in scores
        ) / np.full(2, total)
        rows.append(["all", total, "", *map(percent, means), ""])
    header = ["word", "examples", "senses", "accuracy", "most frequent", "confusions"]
    title = f"{FOLDS}-fold cross-validation, with the features {', '.join(features)}"
    return f"{title}\n{format_table(header, rows)}"
