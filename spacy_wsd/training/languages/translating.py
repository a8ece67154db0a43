"""Labelled English passages as pages to translate, and their labels carried to the translations."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from spacy_wsd.training.data.labels import FUNCTION, NONE, Label, read_labels
from spacy_wsd.training.data.pages import answer_files, write_pages
from spacy_wsd.training.data.texts import read_texts

KIND = "translations"
_PAGE = 13_000  # Characters. All of it has to be written again.
_DENSE = 0.4  # Labels a word, below which a passage is not worth translating.
_CODES = {"F": [FUNCTION], "0": [NONE]}
_HEADING = re.compile(r"^=== *(\d+) *$", re.MULTILINE)
_MARK = re.compile(r"((?:\w|[-'’·](?=\w))+)?\|(\d+|F)(?:\{[^{}]*\})?")
_ELIDED = re.compile(r"\w{1,5}['’](?=[aeiouhyàâéèêíîóòôú])", re.IGNORECASE)  # As in "l'eau".


class Translation(NamedTuple):
    text: str
    marks: list[tuple[int, str, Sequence[str]]]  # Each word's start, the word, and its answers.


def write_translation_batches(count: int, assets: Path, folder: Path, name: str) -> int:
    """Passages with about `count` labels in all, drawn by the round's `name`."""
    texts, labels = read_texts("written", assets), defaultdict(list)
    for label in read_labels("written", assets):
        if label.answers[0] not in (FUNCTION, NONE):
            labels[label.text].append(label)
    dense = [n for n, own in labels.items() if len(own) >= _DENSE * len(texts[n].text.split())]
    random.Random(name).shuffle(dense)
    blocks = []
    while dense and count > 0:
        own = labels[chosen := dense.pop()]
        blocks.append(partial(_block, texts[chosen].text, own))
        count -= len(own)
    return write_pages(blocks, folder, name, KIND, _PAGE)


def _block(text: str, labels: Sequence[Label], number: int) -> tuple[list[str], list[Any]]:
    text = text.replace("|", "/")
    for mark, (_, start, word, answers, _) in reversed(list(enumerate(labels, 1))):
        lemmas = [answer.partition("%")[0] for answer in answers]
        is_idiom = all(re.search("[_-]", lemma) for lemma in lemmas)
        hint = f"{{{lemmas[0].replace('_', ' ')}}}" if is_idiom else ""
        text = f"{text[: start + len(word)]}|{mark}{hint}{text[start + len(word) :]}"
    return [f"=== {number}\n{text}\n"], [[label.answers for label in labels]]


def read_translations(batch: Path) -> tuple[list[Translation], list[str]]:
    """A batch's translations, and what is missing or wrong in them."""
    found, problems = [], []
    for path, written, key in answer_files(batch):
        _, *parts = _HEADING.split(written)
        given = dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
        for number, answers in enumerate(key, 1):
            if not (marked := given.get(str(number))):
                problems.append(f"{path} lacks passage {number}.")
                continue
            try:
                found.append(_unmarked(marked, {str(n): a for n, a in enumerate(answers, 1)}))
            except KeyError as error:
                problems.append(f"{path}: passage {number} has no word {error}.")
    return found, problems


def _unmarked(marked: str, answers: dict[str, Sequence[str]]) -> Translation:
    text, marks, done = "", [], 0
    for match in _MARK.finditer(marked):
        text, word = text + marked[done : match.start()], (match[1] or "").replace("_", " ")
        cut = len(elided[0]) if (elided := _ELIDED.match(word)) else 0
        if word:
            marks.append((len(text) + cut, word[cut:], (answers | _CODES)[match[2]]))
        text, done = text + word, match.end()
    return Translation(text + marked[done:], marks)
