"""Meaning groups: the senses of an entry that a learner's dictionary would give as one."""

from pathlib import Path

import numpy as np

from spacy_wsd.errors import InputError
from spacy_wsd.inventory.lemmas import LemmaArchive, LemmaIndex
from spacy_wsd.storage.tsv import read_tsv

GROUP_COLUMNS, MARK_COLUMNS = ("entry", "groups"), ("sense", "mark")
MARKS = ("slur", "obscene")


def read_groups(path: Path, index: LemmaIndex) -> dict[int, list[list[int]]]:
    """The senses of each listed entry, in groups. A file has synsets' names, with `|` between."""
    found = {}
    for source, (name, listed) in read_tsv(path, GROUP_COLUMNS):
        entry = index.entry_ids.get(name)
        senses = [] if entry is None else index.senses(entry)
        by_name = {index.synset_name(index.sense_synsets.item(sense)): sense for sense in senses}
        groups = [group.split() for group in listed.split("|")]
        if entry is None or sorted(n for group in groups for n in group) != sorted(by_name):
            raise InputError(f"{source}: name each sense of {name} once: {' '.join(by_name)}.")
        found[entry] = [[by_name[n] for n in group] for group in groups]
    return found


def group_leaders(index: LemmaIndex, listed: dict[int, list[list[int]]]) -> np.ndarray:
    """For each sense, the first of its group in WordNet's order. A rule groups unlisted entries."""
    leaders = np.arange(len(index.sense_synsets))
    for entry in np.flatnonzero(index.entry_senses.lengths > 1).tolist():
        for group in listed.get(entry) or group_by_rule(index, entry):
            leaders[group] = min(group)
    return leaders


def group_by_rule(index: LemmaIndex, entry: int) -> list[list[int]]:
    """Senses of one supersense are together if they share a hypernym or another word."""
    graph, groups = index.graph, list[list[int]]()

    def traits(sense: int) -> set[object]:
        synset = index.sense_synsets.item(sense)
        words = set(index.sense_entries[index.synset_senses.row(synset)].tolist()) - {entry}
        shared = [synset, *graph.hypernyms.row(synset), *(index.entries[word] for word in words)]
        return {(graph.supersense(synset), trait) for trait in shared}

    for sense in index.senses(entry):
        own = traits(sense)
        if group := next((group for group in groups if own & traits(group[0])), None):
            group.append(sense)
        else:
            groups.append([sense])
    return groups


def with_groups(
    index: LemmaIndex, leaders: np.ndarray, marks: dict[int, str], source: str
) -> LemmaIndex:
    """The inventory with these `group_leaders` and offensive senses, and their `source`."""
    marked = np.zeros(len(leaders), np.uint8)
    marked[list(marks)] = [MARKS.index(mark) + 1 for mark in marks.values()]
    steps = (np.arange(len(leaders)) - leaders).astype(np.int32)
    arrays = index.archive.arrays() | {"sense_group_steps": steps, "sense_marks": marked}
    return LemmaIndex.of(LemmaArchive.build(index.meta | {"source": source}, arrays), index.graph)


def read_marks(path: Path, index: LemmaIndex) -> dict[int, str]:
    """The senses that are slurs or obscenities, each with one of `MARKS`."""
    marks = {}
    for source, (label, mark) in read_tsv(path, MARK_COLUMNS):
        sense = index.find_label(label)
        if sense is None or mark not in MARKS:
            raise InputError(f"{source}: expected a sense key, and {' or '.join(MARKS)}.")
        marks[sense] = mark
    return marks
