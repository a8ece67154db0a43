"""The words that `fast` learns from, with the probabilities that it should give them."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.training.data.labelled import UNLABELLED, Labelled, read_lessons
from spacy_wsd.training.data.lessons import (
    EXAMPLES,
    GLOSSES,
    RECASED,
    Lesson,
    all_lessons,
    joined,
    marked_parts,
    or_nothing,
)
from spacy_wsd.training.data.texts import Pipe, read_texts

_SENTENCE = re.compile(r""".+?(?:(?<=[a-z)"']{2})[.!?]["')]*\s+|\n\s*\n|$)""", re.DOTALL)
_PART = 600_000  # Characters that are read at a time.
_UNTAGGED_EVERY = 12  # One lesson in this many gets no tags, as some users' texts have none.


class Taught(NamedTuple):
    words: Labelled
    wanted: np.ndarray  # Per candidate.


def unlabelled_lessons(assets: Path, characters: int) -> list[Lesson]:
    """Paragraphs of OANC, drawn evenly."""
    texts = or_nothing("unlabelled text", lambda: read_texts("oanc", assets).values())
    lessons = [Lesson(text.id, part, []) for text in texts for part in text.text.split("\n\n")]
    share = characters / max(sum(len(lesson.text) for lesson in lessons), 1)
    return [lesson for lesson in lessons if zlib.crc32(lesson.text.encode()) < share * 2**32]


def labelled_lessons(index: LemmaIndex, assets: Path, sources: Iterable[str]) -> list[Lesson]:
    """Some examples are joined to the one before, so that a clear sentence keeps its sense."""
    lessons: list[Lesson] = []
    for whole in all_lessons(index, assets, sources):
        lesson = joined(whole.name, marked_parts(whole, _SENTENCE))  # Spares tagging the rest.
        is_example = lesson.marks[0].source == EXAMPLES and zlib.crc32(lesson.text.encode()) % 3
        if is_example and lessons and lessons[-1].marks[0].source == EXAMPLES:
            before = lessons.pop()
            lesson = joined(before.name, [before, lesson], " ")
        lessons.append(lesson)
    return lessons


def taught(teacher: Ranker, lessons: Sequence[Lesson], tagger: Pipe) -> Iterator[Taught]:
    """A label counts with the teacher's opinion, and a word without one has that alone."""
    parts = np.cumsum([len(lesson.text) for lesson in lessons]) // _PART
    for part in np.unique(parts):
        some = [lessons[i] for i in np.flatnonzero(parts == part).tolist()]
        for pipe, own in ((None, some[::_UNTAGGED_EVERY]), (tagger, _others(some))):
            if own:
                words = _checked(read_lessons(teacher.index, own, pipe), own)
                yield Taught(
                    words, _wanted(words, teacher.probabilities(words.tokens, words.readings))
                )


def _checked(words: Labelled, lessons: Sequence[Lesson]) -> Labelled:
    """Of a labelled text, only the sentences with a label are known to be in no test text."""
    tokens, positions = words.tokens, words.readings.positions
    sentences, is_bare = tokens.sentence_ids[positions], np.array([not le.marks for le in lessons])
    has_label = np.isin(sentences, sentences[words.sources != UNLABELLED])
    return words.take(np.flatnonzero(has_label | is_bare[tokens.doc_ids[positions]]))


def _others(lessons: list[Lesson]) -> list[Lesson]:
    return [lesson for i, lesson in enumerate(lessons) if i % _UNTAGGED_EVERY]


def _wanted(words: Labelled, chances: np.ndarray) -> np.ndarray:
    senses, sources = words.readings.senses, words.sources
    right = (chances + 1e-6) * words.right
    right /= np.maximum(senses.sums(right), 1e-9).repeat(senses.lengths)
    is_others = (sources > RECASED) & (sources <= GLOSSES)
    trust = np.select([sources == UNLABELLED, is_others], [0, 0.2], 0.6).repeat(senses.lengths)
    return trust * right + (1 - trust) * chances
