"""Senses as pages on which a writer gives them example sentences, and the sentences as rows."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from spacy_wsd.inventory.lemmas import LemmaIndex, Lexicon
from spacy_wsd.storage.tsv import read_tsv, write_tsv
from spacy_wsd.targets.multilingual.clitics import CLITICS, Clitics
from spacy_wsd.text.spelling import unaccented
from spacy_wsd.training.data.descriptions import describe_sense
from spacy_wsd.training.data.pages import answer_files, write_pages
from spacy_wsd.training.data.texts import ASSETS

KIND = "examples"
_PAGE = 40_000  # Characters. The answers are as long again.
_ENGLISH_SUPPLETIVES = ("be", "go", "eat", "bad", "well")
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
    initials = _verb_initials(index) if isinstance(index, Lexicon) else None
    blocks = (
        partial(_block, index, initials, entry, own) for entry, own in sorted(entries.items())
    )
    return write_pages(blocks, folder, name, KIND, _PAGE)


def _verb_initials(lexicon: Lexicon) -> dict[str, set[str]]:
    """The first letters of each verb's irregular forms. A regular form keeps the infinitive's."""
    clitics, initials = CLITICS.get(lexicon.lang, Clitics()), defaultdict(set)
    for form, infinitives in lexicon.infinitives.items():
        for infinitive in infinitives:
            for verb in (infinitive, *clitics.reflexives(infinitive)):
                initials[verb].add(form[0])
    return initials


def _block(
    index: LemmaIndex,
    initials: Mapping[str, set[str]] | None,
    entry: int,
    wanted: set[int],
    first: int,
) -> tuple[list[str], list[Any]]:
    lines, key = [f"\n{index.entries[entry]}\n"], list[Any]()
    # A batch is checked without its lexicon, so its key holds what `_may_be_form` needs of that.
    others: list[str] = []
    if initials is not None:
        verb = index.lemma(entry).partition("_")[0] if index.pos(entry) == "v" else ""
        others = ["".join(sorted(initials.get(verb, ())))]
    for sense in index.senses(entry):
        if sense in wanted:
            lines.append(f" {first + len(key)} {describe_sense(index, sense, 1)}\n")
            key.append([index.entries[entry], index.sense_label(sense), *others])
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
            if found and all(
                e and _may_be_form(e.text[e.offset :], e.word, *key[row][2:]) for e in found
            ):
                examples += filter(None, found)
            else:
                problems.append(f"{path}: {number.strip()[:20]} needs its own word, in [brackets].")
    return examples, problems


def _may_be_form(text: str, entry: str, initials: str | None = None) -> bool:
    """Catches a wrong number. Only a few irregular forms start with another letter.

    Outside English, `initials` has those letters.
    """
    if initials is None and entry.startswith(_ENGLISH_SUPPLETIVES):
        return True
    return unaccented(text[0]) in map(unaccented, entry[0] + (initials or ""))
