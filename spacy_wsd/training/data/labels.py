"""Labels on running text. They are stand-off, so that no outside sentence is kept with them."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.tsv import read_tsv, write_tsv
from spacy_wsd.targets import readings
from spacy_wsd.training.data.texts import ASSETS, Text

NAME, FUNCTION, NONE = NO_SENSE = tuple(readings.NO_SENSE)
TRAINING_FILES = ("written", "semcor", "masc", "oanc")
DEVELOPMENT = "dev"
# A blind second labelling: of the whole development set, and of a sample of the rest.
SECOND_DEVELOPMENT, SECOND_SAMPLE = "dev-second", "sample-second"

Place = tuple[str, int]


class Label(NamedTuple):
    text: str  # Its id.
    start: int  # In characters.
    word: str
    # One of `NO_SENSE`, or `LemmaIndex.sense_label`s. Two senses are equally right, unless one is
    # an expression's: then the other is the sense that the word keeps within it.
    answers: tuple[str, ...]
    batch: str

    @property
    def place(self) -> Place:
        return self.text, self.start


def read_labels(name: str, assets: Path = ASSETS) -> list[Label]:
    path = assets / "labels" / f"{name}.tsv"
    rows = read_tsv(path, Label._fields) if path.exists() else ()
    return [
        Label(text, int(start), word, tuple(answers.split()), batch)
        for _, (text, start, word, answers, batch) in rows
    ]


def training_labels(assets: Path = ASSETS) -> list[Label]:
    return [label for name in TRAINING_FILES for label in read_labels(name, assets)]


def write_labels(name: str, labels: Iterable[Label], assets: Path = ASSETS) -> None:
    """Of two labels for one place, the later counts."""
    latest = {label.place: label for label in labels}
    rows = (label._replace(answers=" ".join(label.answers)) for label in sorted(latest.values()))  # type: ignore[arg-type]
    write_tsv(assets / "labels" / f"{name}.tsv", Label._fields, rows)


def faults(labels: Iterable[Label], texts: Mapping[str, Text], index: LemmaIndex) -> Iterator[str]:
    """What is wrong with each label that no longer fits its text or the inventory."""
    for text, start, word, answers, _ in labels:
        if text not in texts or not texts[text].text.startswith(word, start):
            yield f"{text} does not have {word!r} at {start}."
        for answer in answers:
            if answer not in NO_SENSE and index.find_label(answer) is None:
                yield f"{text} at {start}: the inventory has no sense {answer}."
