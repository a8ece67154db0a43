"""Senses as pages on which a writer gives them example sentences, and the sentences as rows."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.tsv import read_tsv, write_tsv
from spacy_wsd.text.spelling import unaccented
from spacy_wsd.training.data.descriptions import describe_sense
from spacy_wsd.training.data.pages import answer_files, write_pages
from spacy_wsd.training.data.texts import ASSETS

KIND = "examples"
_PAGE = 40_000  # Characters. The answers are as long again.
_MARKED = re.compile(r"\[([^\[\]]+)\]")


class WrittenExample(NamedTuple):
    """A row of a file in `assets/examples`, which is a table that `read_corpus` reads too."""

    word: str  # The entry.
    sense: str  # Its `LemmaIndex.sense_label`.
    offset: int
    end: int
    text: str


def marked_example(entry: str, label: str, sentence: str) -> WrittenExample | None:
    """From a sentence with the word in [brackets]. Of a separated verb, the first part counts."""
    sentence = " ".join(sentence.split())
    if match := _MARKED.search(sentence):
        return WrittenExample(
            entry, label, match.start(), match.end() - 2, _MARKED.sub(r"\1", sentence)
        )
    return None


def read_examples(assets: Path = ASSETS) -> Iterator[WrittenExample]:
    for path in sorted((assets / "examples").glob("*.tsv")):
        for _, (word, sense, offset, end, text) in read_tsv(path, WrittenExample._fields):
            yield WrittenExample(word, sense, int(offset), int(end), text)


def collect_examples(batch: Path, folder: Path) -> None:
    """Saves a batch's examples where `read_examples(folder)` finds them."""
    path = folder / "examples" / f"{batch.name}.tsv"
    write_tsv(path, WrittenExample._fields, sorted(set(read_written(batch)[0])))


def write_example_batches(
    index: LemmaIndex, wanted: Collection[int], folder: Path, name: str
) -> int:
    """The `wanted` senses are numbered. Their entries' other senses are shown for contrast."""
    entries = defaultdict(set)
    for sense in wanted:
        entries[index.sense_entries.item(sense)].add(sense)
    blocks = (partial(_block, index, entry, own) for entry, own in sorted(entries.items()))
    return write_pages(blocks, folder, name, KIND, _PAGE)


def _block(
    index: LemmaIndex, entry: int, wanted: set[int], first: int
) -> tuple[list[str], list[Any]]:
    lines, key = [f"\n{index.entries[entry]}\n"], list[Any]()
    for sense in index.senses(entry):
        if sense in wanted:
            lines.append(f" {first + len(key)} {describe_sense(index, sense, 1)}\n")
            key.append([index.entries[entry], index.sense_label(sense)])
        else:
            lines.append(f" - {describe_sense(index, sense, 0)[:70]}\n")
    return lines, key


def read_written(batch: Path) -> tuple[list[WrittenExample], list[str]]:
    """The examples in a batch's answer files, and what is wrong in them."""
    examples, problems = list[WrittenExample](), []
    for path, written, key in answer_files(batch):
        if not written:
            problems.append(f"{path} is missing.")
        for number, *sentences in (
            line.split("|") for line in written.splitlines() if line.strip()
        ):
            row = int(number) - 1 if number.strip().isdigit() else -1
            found = (
                [marked_example(key[row][0], key[row][1], s) for s in sentences]
                if 0 <= row < len(key)
                else []
            )
            if found and all(e and _may_be_form(e.text[e.offset :], e.word) for e in found):
                examples += filter(None, found)
            else:
                problems.append(f"{path}: {number.strip()[:20]} needs its own word, in [brackets].")
    return examples, problems


def _may_be_form(text: str, entry: str) -> bool:
    """Catches a wrong number. Only a few irregular forms start with another letter."""
    return unaccented(text[0]) == unaccented(entry[0]) or entry.startswith(
        ("be", "go", "eat", "bad", "well")
    )
