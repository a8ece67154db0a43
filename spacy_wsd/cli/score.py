"""`spacy-wsd score`."""

from collections.abc import Mapping
from pathlib import Path

from spacy_wsd.corpus.keys import read_key, read_sense_map
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.senseval import Score, score_answers
from spacy_wsd.tables import format_table, percent


def run(answers: Path, key: Path, sensemap: Path | None, grain: str) -> None:
    given, gold = read_key(answers), read_key(key)
    if given.keys().isdisjoint(gold):
        raise InputError(
            f"{answers} answers no instance of {key}. Check that they belong together."
        )
    sense_map = read_sense_map(sensemap) if sensemap else None
    print(format_scores({grain: score_answers(given, gold, sense_map=sense_map, grain=grain)}))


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
