"""`spacy-wsd score`."""

import warnings
from collections.abc import Mapping
from pathlib import Path

from spacy_wsd.corpus.ids import KeyMatcher
from spacy_wsd.corpus.keys import read_key, read_sense_map
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.senseval import Score, score_answers
from spacy_wsd.tables import format_table, percent


def run(answers: Path, key: Path, sensemap: Path | None, grain: str) -> None:
    # As written, since a key from elsewhere does not say which `_` was a space.
    given, gold = read_key(answers, respell=False), read_key(key, respell=False)
    matcher = KeyMatcher(given, answers)
    matched = {filed: answer for filed in gold if (answer := matcher.answer(filed))}
    if not matched:
        raise InputError(
            f"{answers} answers no instance of {key}. Check that they belong together."
        )
    sense_map = read_sense_map(sensemap) if sensemap else None
    score = score_answers(matched, gold, sense_map=sense_map, grain=grain)
    print(format_scores({grain: score}))
    ours, theirs = ([s for one in file.values() for s in one.senses] for file in (given, gold))
    if ours and theirs and not score.correct and set(ours).isdisjoint(theirs):
        warnings.warn(
            f"No sense in {answers}, such as {ours[0]!r}, is anywhere in {key}, which has "
            f"{theirs[0]!r}. They seem to be of different inventories.",
            stacklevel=2,
        )


def format_scores(scores: Mapping[str, Score]) -> str:
    header = ["", "precision", "recall", "F1", "attempted", "right of attempted of all"]
    rows = [
        [
            name,
            *map(percent, (*score[:3], score.coverage)),
            f"{round(score.correct, 2):.10g} of {round(score.attempted, 2):.10g} of {score.total}",
        ]
        for name, score in scores.items()
    ]
    return format_table(header, rows)
