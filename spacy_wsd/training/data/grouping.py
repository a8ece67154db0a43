"""Entries as pages on which a labeller groups their senses, and the answers back as groups."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from spacy_wsd.inventory.groups import GROUP_COLUMNS
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.tsv import write_tsv
from spacy_wsd.training.data.descriptions import describe_sense
from spacy_wsd.training.data.pages import Block, answer_files, write_pages

KIND = "groups"


def write_grouping_batches(
    index: LemmaIndex, entries: Iterable[int], folder: Path, name: str
) -> int:
    """A lemma's entries stand together. One with a single sense is shown, and needs no answer."""
    by_lemma = defaultdict(list)
    for entry in entries:
        by_lemma[index.lemma(entry)].append(entry)

    def block(own: list[int]) -> Block:
        lines, key = ["\n"], []
        for entry in own:
            senses = index.senses(entry)
            lines.append(f"{index.entries[entry]}\n")
            lines += [f" {n} {describe_sense(index, s, 1)}\n" for n, s in enumerate(senses, 1)]
            if len(senses) > 1:
                key.append([index.entries[entry], *map(index.synset_name, index.synsets(entry))])
        return lambda _: (lines, key)

    return write_pages(map(block, by_lemma.values()), folder, name, KIND)


def read_grouping_answers(batch: Path) -> tuple[dict[str, list[list[str]]], list[str]]:
    """Each entry's synsets in groups, and what is missing or wrong in the answer files."""
    groups, problems = {}, []
    for path, text, key in answer_files(batch):
        given = dict(line.partition(":")[::2] for line in text.splitlines())
        for entry, *names in key:
            numbers = [group.split() for group in given.get(entry, "").split("|")]
            wanted = [str(number) for number in range(1, len(names) + 1)]
            if sorted(n for group in numbers for n in group) == sorted(wanted) and all(numbers):
                ordered = sorted(sorted(map(int, group)) for group in numbers)
                groups[entry] = [[names[number - 1] for number in group] for group in ordered]
            else:
                problems.append(f"{path}: {entry} needs each number from 1 to {len(names)} once.")
    return groups, problems


def write_groups(path: Path, groups: Mapping[str, list[list[str]]]) -> None:
    rows = ((entry, " | ".join(map(" ".join, own))) for entry, own in sorted(groups.items()))
    write_tsv(path, GROUP_COLUMNS, rows)
