"""All that the bundled models learn from: texts, with answers for some of their words."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_wsd.errors import InputError
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.readings import NO_SENSE
from spacy_wsd.training.data import outside
from spacy_wsd.training.data.labels import TRAINING_FILES, Label, read_labels
from spacy_wsd.training.data.texts import corpus_of, read_texts
from spacy_wsd.training.data.writing import read_examples

# Where answers come from. Of two for one word, the earlier source counts. "recased" has some of
# the "labels" again, in capitals, in Title Case or in lower case. "translations" has some in
# other languages, and "native" has examples that were written in those. Passages that were written
# in those count as "labels".
SOURCES = "labels recased translations semcor masc glosses examples wordnet native".split()
LABELS, RECASED, TRANSLATIONS, SEMCOR, MASC, GLOSSES, EXAMPLES, WORDNET, NATIVE = range(9)

_RECASINGS: list[Callable[[str], str]] = [
    str.upper,
    str.lower,
    lambda text: re.sub(r"(?<![\w'’])[a-z]", lambda match: match.group().upper(), text),
]
_PARAGRAPH = re.compile(".+")
_RECASED_EVERY = 24  # Of this many passages, one is recased in each way.
_NEIGHBOURS = 3  # Examples of one word stay together in runs of this many.


class Mark(NamedTuple):
    start: int  # In characters.
    answers: Sequence[int]  # Synsets, or `NO_SENSE`.
    source: int


class Lesson(NamedTuple):
    name: str  # Parts and copies of a text have its name.
    text: str
    marks: list[Mark]


def _mark(index: LemmaIndex, start: int, answers: Iterable[str], source: int) -> Mark:
    def synset(answer: str) -> int | None:
        sense = index.find_label(answer)
        return index.find_synset(answer) if sense is None else index.sense_synsets.item(sense)

    found = (NO_SENSE.get(answer) or synset(answer) for answer in answers)
    return Mark(start, [number for number in found if number is not None], source)


def labelled_texts(
    index: LemmaIndex, labels: Iterable[Label], assets: Path, source: int = LABELS
) -> list[Lesson]:
    """The texts of these labels. A corpus that is not there is left out, and named."""
    marks: dict[str, list[Mark]] = defaultdict(list)
    for label in labels:
        marks[label.text].append(_mark(index, label.start, label.answers, source))
    lessons = []
    for corpus in sorted(set(map(corpus_of, marks))):
        texts = or_nothing(corpus, lambda: read_texts(corpus, assets).values())  # noqa: B023
        lessons += [Lesson(t.id, t.text, marks[t.id]) for t in texts if t.id in marks]
    return lessons


def or_nothing(name: str, read: Callable[[], Iterable]) -> list:
    try:
        return list(read())
    except InputError as error:
        print(f"Going on without {name}. {error}", flush=True)
        return []


def all_lessons(index: LemmaIndex, assets: Path, sources: Iterable[str]) -> list[Lesson]:
    wanted = set(sources)
    labels = [label for name in TRAINING_FILES for label in read_labels(name, assets)]
    ours = labelled_texts(index, labels, assets)
    lessons = {lesson.name: lesson for lesson in ours}
    sentences: list[Lesson] = []

    def read(source: int, reader: Callable[[], Iterable[outside.Tagged]]) -> Iterator[Lesson]:
        for name, text, tags in (
            or_nothing(SOURCES[source], reader) if SOURCES[source] in wanted else ()
        ):
            yield Lesson(name, text, [_mark(index, start, keys, source) for start, keys in tags])

    recased = list(_recased(ours)) if "recased" in wanted else []
    for lesson in read(SEMCOR, outside.semcor):
        lessons.setdefault(lesson.name, lesson._replace(marks=[])).marks.extend(lesson.marks)
    for lesson in read(MASC, lambda: outside.masc(assets)):
        if lesson.name in lessons:  # Not, then, one of the development set.
            lessons[lesson.name].marks.extend(lesson.marks)
    sentences += read(GLOSSES, lambda: outside.glosses(assets))
    sentences += written_examples(index, assets, EXAMPLES) if "examples" in wanted else []
    sentences += _mixed(list(read(WORDNET, lambda: outside.wordnet_examples(index))))
    parts = [part for lesson in lessons.values() for part in without_bare_paragraphs(lesson)]
    return parts + recased + sentences


def written_examples(index: LemmaIndex, assets: Path, source: int) -> list[Lesson]:
    rows = sorted(read_examples(assets))
    return _mixed(
        [Lesson(e.word, e.text, [_mark(index, e.offset, [e.sense], source)]) for e in rows]
    )


def _mixed(examples: list[Lesson]) -> list[Lesson]:
    """Next to an example is one of the same word, often in another sense, or any other."""

    def luck(lesson: Lesson) -> int:
        return zlib.crc32(lesson.text.encode())

    ordered = sorted(examples, key=lambda lesson: (lesson.name, luck(lesson)))
    runs = [ordered[i : i + _NEIGHBOURS] for i in range(0, len(ordered), _NEIGHBOURS)]
    return [lesson for run in sorted(runs, key=lambda run: luck(run[0])) for lesson in run]


def _recased(lessons: Iterable[Lesson]) -> Iterator[Lesson]:
    for name, text, marks in lessons:
        draw = zlib.crc32(name.encode()) % _RECASED_EVERY
        is_drawn = corpus_of(name) == "written" and draw < len(_RECASINGS)
        if is_drawn and len(changed := _RECASINGS[draw](text)) == len(text):
            yield Lesson(name, changed, [mark._replace(source=RECASED) for mark in marks])


def without_bare_paragraphs(lesson: Lesson) -> Iterable[Lesson]:
    """OANC's texts are long and have few marks, so this spares reading most of them."""
    return marked_parts(lesson, _PARAGRAPH) if corpus_of(lesson.name) == "oanc" else [lesson]


def marked_parts(lesson: Lesson, pattern: re.Pattern[str]) -> Iterator[Lesson]:
    """The pattern's matches that have marks."""
    waiting = sorted(lesson.marks, reverse=True)
    for part in pattern.finditer(lesson.text):
        own = []
        while waiting and waiting[-1].start < part.end():
            mark = waiting.pop()
            own.append(mark._replace(start=mark.start - part.start()))
        if own:
            yield Lesson(lesson.name, part.group(), own)


def joined(name: str, lessons: Iterable[Lesson], gap: str = "") -> Lesson:
    texts, marks, start = [], [], 0
    for _, text, own in lessons:
        texts.append(text)
        marks += [mark._replace(start=mark.start + start) for mark in own]
        start += len(text) + len(gap)
    return Lesson(name, gap.join(texts), marks)
