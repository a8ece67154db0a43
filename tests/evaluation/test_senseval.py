from collections import Counter, defaultdict
from pathlib import Path

import pytest

from spacy_wsd.corpus.formats.senseval import read_senseval
from spacy_wsd.corpus.keys import Answer, read_key, read_sense_map
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.senseval import GRAINS, score_answers

SENSE_MAP = {
    "3.1": (("3", 2),),
    "3.2": (("3", 2),),
    "3.1a": (("3.1", 2), ("3", 2)),
    "4.2": (("4", 3),),
}


def asset(name):
    path = Path(__file__).parents[2] / "assets" / name
    if not path.exists():
        pytest.skip(f"{name} is not in assets/")
    return path


@pytest.mark.parametrize(
    ("gold", "guess", "expected"),
    [
        ("3", "4", (0, 0, 0)),
        ("3 4", "4", (1, 1, 1)),
        ("3", "3.1a", (0, 1, 1)),
        ("3.1", "3.2", (0, 1, 0)),
        ("3.1a", "3", (0, 1, 0.25)),
        ("3.1 3.2", "3", (0, 1, 1)),
        ("3.1a 4.2", "3.1 4.2", (0.5, 1, 0.75)),
    ],
)
def test_grains(gold, guess, expected):
    answers, key = ({"i": Answer.of("w", senses.split())} for senses in (guess, gold))
    scores = [score_answers(answers, key, sense_map=SENSE_MAP, grain=grain) for grain in GRAINS]
    assert tuple(score.f1 for score in scores) == expected


def test_partial_missing_and_extra_answers():
    key = {name: Answer.of("w", ["a"]) for name in "xy"}
    score = score_answers({"x": Answer("w", {"a": 0.5}), "z": Answer.of("w", ["b"])}, key)
    assert (score.precision, score.recall, score.attempted, score.coverage) == (1, 0.25, 0.5, 0.25)
    assert score_answers({}, {}).f1 == 0


@pytest.mark.parametrize("grain", ["coarse", "rough"])
def test_bad_settings(grain):
    with pytest.raises(InputError, match=grain):
        score_answers({}, {}, grain=grain)


def test_reference_sample_task():
    task = asset("senseval-scoring")
    answers = read_key(task / "sampletask.system.answers")
    score = score_answers(answers, read_key(task / "sampletask.key"))
    assert (score.correct, score.attempted, score.total) == (7.5, 8.5, 19)


def test_reference_first_sense():
    task = asset("raganato2017")
    answers = read_key(task / "Output_Systems_ALL/WNFirstsense.key")
    assert (
        round(100 * score_answers(answers, read_key(task / "ALL/ALL.gold.key.txt")).f1, 1) == 65.2
    )


@pytest.mark.parametrize(
    ("task", "train", "key", "sense_map", "expected"),
    [
        (
            "senseval3-english-ls",
            "EnglishLS.train",
            "EnglishLS.test.key",
            "EnglishLS.sensemap",
            {"fine": 55.2, "coarse": 64.5, "mixed": 61.9},
        ),
        ("senseval2-spanish-ls", "train/training.xml", "test/key", None, {"fine": 47.6}),
    ],
)
def test_reference_most_frequent_sense(task, train, key, sense_map, expected):
    task, counts = asset(task), defaultdict(Counter)
    for passage in read_senseval(task / train):
        counts[passage.mentions[0].word].update(passage.mentions[0].senses)
    key, sense_map = read_key(task / key), sense_map and read_sense_map(task / sense_map)
    answers = {
        name: Answer.of(word, counts[word].most_common(1)[0][:1]) for name, (word, _) in key.items()
    }
    for grain, f1 in expected.items():
        assert (
            round(100 * score_answers(answers, key, sense_map=sense_map, grain=grain).f1, 1) == f1
        )
