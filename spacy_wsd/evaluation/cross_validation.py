"""The table that training prints: each word's cross-validated score beside its baseline."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from spacy_wsd.evaluation.answers import Judged
from spacy_wsd.evaluation.mistakes import Mistake, find_mistakes
from spacy_wsd.models.per_word.training import FOLDS, HeldOut
from spacy_wsd.tables import format_table, percent


class WordScore(NamedTuple):
    word: str
    examples: int  # Those that could be held out.
    senses: int
    accuracy: float | None  # None too where there is one sense, and so no choice.
    baseline: float | None  # The most frequent sense.
    confusions: list[tuple[str, str, int]]  # (right, chosen, times), commonest first.
    kept: float | None  # The share that fits some sense. None if every use is taken to.
    errors: list[Mistake]


def word_score(result: HeldOut) -> WordScore:
    size, senses = len(result.right), result.senses
    if not size:
        return WordScore(result.name, 0, len(senses), None, None, [], None, [])
    chosen, hits = result.scores.argmax(axis=1), result.hits
    pairs = Counter(zip(result.right.argmax(axis=1)[~hits], chosen[~hits], strict=True))
    confusions = [(senses[a], senses[b], n) for (a, b), n in pairs.most_common(3)]
    accuracy = float(hits.mean()) if senses[1:] else None
    baseline = float(result.right.mean(axis=0).max()) if senses[1:] else None
    kept = None if result.fits is None else float((result.fits >= 0.5).mean())
    errors = _mistakes(result)
    return WordScore(result.name, size, len(senses), accuracy, baseline, confusions, kept, errors)


def _mistakes(result: HeldOut) -> list[Mistake]:
    """A wrong choice shows as one, even where the example would have been left alone."""
    fits = np.where(result.hits, 1.0 if result.fits is None else result.fits, 1.0)
    scores = softmax(result.scores, axis=1).max(axis=1) * fits
    labels = np.where(fits < 0.5, "", np.array(result.senses, object)[result.scores.argmax(axis=1)])
    rows = zip(result.instances, labels, scores.tolist(), strict=False)
    return find_mistakes((doc, Judged(one, label, score)) for (doc, one), label, score in rows)


def format_scores(scores: Sequence[WordScore], features: Sequence[str]) -> str:
    def mean(name: str) -> str:
        pairs = [(value, s.examples) for s in scores if (value := getattr(s, name)) is not None]
        total = sum(size for _, size in pairs)
        return percent(sum(value * size for value, size in pairs) / total if total else None)

    shares = ("accuracy", "baseline", "kept")
    rows = [
        [s.word, s.examples, s.senses, *(percent(getattr(s, name)) for name in shares), _remark(s)]
        for s in scores
    ]
    if total := sum(score.examples for score in scores):
        rows.append(["all", total, "", *map(mean, shares), ""])
    header = ["word", "examples", "senses", "accuracy", "most frequent", "kept", "confusions"]
    title = f"{FOLDS}-fold cross-validation, with the features {', '.join(features)}"
    return f"{title}\n{format_table(header, rows)}"


def _remark(score: WordScore) -> str:
    if not score.examples:
        return "too few examples to hold any out"
    if score.senses == 1:
        return "one sense, so no accuracy; try it on other uses of the word"
    return ", ".join(f"{a} -> {b} ({n})" for a, b, n in score.confusions[:2])
