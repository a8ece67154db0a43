import csv
import os
import random
from functools import cache
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

from spacy_wsd.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

TOPICS = {
    "language": "code compiler developer software server class library program bug backend",
    "island": "volcano ferry rice temple village beach jungle Indonesia monsoon coast",
    "coffee": "cup brew mug espresso breakfast roast barista milk sugar cafe",
}


@cache
def _small():
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def english():
    """Makes pipelines with the small English model's components, and then those given."""

    def make(*factories, **config):
        nlp = spacy.blank("en", vocab=_small().vocab)
        for name in _small().pipe_names:
            nlp.add_pipe(name, source=_small())
        for factory in factories:
            nlp.add_pipe(factory, config=config if factory == factories[-1] else {})
        return nlp

    return make


@pytest.fixture(scope="session", params=["fast", "accurate"])
def nlp(request, english):
    return english("sense_classifier", model=request.param)


@pytest.fixture(scope="session")
def fast(english):
    return english("sense_classifier", model="fast")


def _install_languages(patch):
    folder = str(Path(__file__).parents[1] / "languages")
    patch.syspath_prepend(folder)
    patch.setenv("PYTHONPATH", folder, prepend=os.pathsep)


@pytest.fixture
def languages(monkeypatch):
    """spacy-wsd-languages, for one test. The others run without it, as English users do."""
    _install_languages(monkeypatch)


@pytest.fixture(scope="session")
def spanish():
    nlp = spacy.load("es_core_news_md")
    with pytest.MonkeyPatch.context() as patch:
        _install_languages(patch)
        assert nlp.add_pipe("sense_classifier").ranker
    return nlp


@pytest.fixture(scope="session")
def java_rows():
    """Makes `(text, "Java", sense)` rows whose other words give the sense away."""

    def make(each=15, senses=tuple(TOPICS), seed=0):
        rng = random.Random(seed)
        return [
            (
                "The {} and the {} of Java had {} with {}.".format(
                    *rng.sample(TOPICS[s].split(), 4)
                ),
                "Java",
                s,
            )
            for _ in range(each)
            for s in senses
        ]

    return make


@pytest.fixture(scope="session")
def write_table():
    def write(path, rows, header=("text", "word", "sense")):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *rows])
        return path

    return write


@pytest.fixture(scope="session")
def java_csv(tmp_path_factory, java_rows, write_table):
    return write_table(tmp_path_factory.mktemp("data") / "java.csv", java_rows())


@pytest.fixture
def cli(capsys):
    """Runs a command, checks its exit status, and returns what it printed."""

    def run(*arguments, status=0):
        capsys.readouterr()
        result = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert result == status, printed.err
        return printed

    return run
