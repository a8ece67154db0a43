"""Questions as pages for a labeller to read, and the answers back as labels.

A page shows no earlier label and no prediction.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.descriptions import describe_sense
from spacy_wsd.training.data.labels import FUNCTION, NAME, NONE, Label
from spacy_wsd.training.data.pages import answer_files, write_pages
from spacy_wsd.training.data.pool import Question

FIRST, SECOND = "labels", "second labels"  # The kinds of batch.
_BLOCK = 120  # Questions under one list of senses.
_CODES = {"N": NAME, "F": FUNCTION, "0": NONE}
_ANSWER = re.compile(r"(\d+):(\S+)")
_POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


def write_batches(
    index: LemmaIndex, questions: Iterable[Question], folder: Path, name: str, kind: str = FIRST
) -> int:
    rng, by_topic = random.Random(name), defaultdict(list)
    for question in questions:
        by_topic[question.topic].append(question)
    blocks = []
    for own in by_topic.values():
        rng.shuffle(own)
        count = -(-len(own) // _BLOCK)
        blocks += [own[i::count] for i in range(count)]
    return write_pages((partial(_block, index, block) for block in blocks), folder, name, kind)


def _block(index: LemmaIndex, block: Sequence[Question], first: int) -> tuple[list[str], list[Any]]:
    """The lines of one word's senses and contexts, and what each question's answer may be."""
    entries: dict[int, list[int]] = defaultdict(list)
    for sense in sorted({sense for question in block for sense in question.senses}):
        entries[index.sense_entries.item(sense)].append(sense)

    def is_expression(entry: int) -> bool:
        return not re.fullmatch(r"[^_-]+", index.lemma(entry))

    lines, numbers = [f"\n=== {block[0].topic.replace('_', ' ')}\n"], dict[int, int]()
    for entry in sorted(entries, key=lambda e: (is_expression(e), -index.frequency(e), e)):
        lines.append(f"{index.lemma(entry).replace('_', ' ')}, {_POS_NAMES[index.pos(entry)]}:\n")
        for sense in entries[entry]:
            numbers[sense] = len(numbers) + 1
            examples = 2 if len(block) > 3 and len(entries[entry]) > 1 else 1
            lines.append(f" s{numbers[sense]} {describe_sense(index, sense, examples)}\n")
    key = []
    for number, (text, start, word, _, senses, context) in enumerate(block, first):
        own = dict.fromkeys(index.sense_entries[senses].tolist())
        hints = dict.fromkeys(index.lemma(e).replace("_", " ") for e in own if is_expression(e))
        lines.append(f"{number}: {context}{''.join(f'  {{{hint}?}}' for hint in hints)}\n")
        key.append([text, start, word, {numbers[s]: index.sense_label(s) for s in senses}])
    return lines, key


def read_answers(batch: Path) -> tuple[list[Label], list[str]]:
    """The labels of a batch's answer files, and what is missing or wrong in them."""
    labels, problems = [], []
    for path, written, key in answer_files(batch):
        given = dict(_ANSWER.findall(written))
        missing = [str(n) for n in range(1, len(key) + 1) if str(n) not in given]
        if missing:
            problems.append(f"{path} lacks {len(missing)} answers: {' '.join(missing[:40])}")
        for number, (text, start, word, senses) in enumerate(key, 1):
            if answer := given.get(str(number)):
                try:
                    labels.append(
                        Label(text, start, word, tuple(_decode(answer, senses)), batch.name)
                    )
                except KeyError:
                    problems.append(
                        f"{path}: {number}:{answer} is not possible for {word!r} there. It may be "
                        f"N, F, 0, or one or two of {_listed(senses)}."
                    )
    return labels, problems


def _decode(answer: str, senses: dict[str, str]) -> Iterator[str]:
    codes = list(dict.fromkeys(answer.upper().replace("S", "").strip(",").split(",")))
    if len(codes) > 2:
        raise KeyError(answer)
    return map(({**senses, **_CODES} if len(codes) == 1 else senses).__getitem__, codes)


def _listed(senses: dict[str, str]) -> str:
    return " ".join(sorted(senses, key=int))
