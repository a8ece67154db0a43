"""Moves a finished batch's answers into `assets/`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.inventory.groups import GROUP_COLUMNS
from spacy_wsd.storage.tsv import read_tsv
from spacy_wsd.training.data import grouping, labels, sheets, writing
from spacy_wsd.training.data.extended import GROUPS
from spacy_wsd.training.data.pages import kind_of
from spacy_wsd.training.data.rounds import development_texts
from spacy_wsd.training.data.texts import corpus_of
from spacy_wsd.training.languages import reviewing, translating

_READERS = {
    sheets.FIRST: sheets.read_answers,
    sheets.SECOND: sheets.read_answers,
    grouping.KIND: grouping.read_grouping_answers,
    writing.KIND: writing.read_written,
    translating.KIND: translating.read_translations,
    reviewing.KIND: reviewing.read_review_answers,
}


def problems_of(batch: Path) -> list[str]:
    return _READERS[kind_of(batch)](batch)[1]


def check_complete(batches: Sequence[Path]) -> None:
    if problems := [problem for batch in batches for problem in problems_of(batch)]:
        raise InputError("\n".join(problems))


def collect(batches: Sequence[Path], assets: Path) -> None:
    """Nothing is written unless every batch is complete. A label replaces one for the same word."""
    check_complete(batches)
    of_kind = defaultdict(list)
    for batch in batches:
        of_kind[kind_of(batch)].append(batch)
    if of_kind[sheets.FIRST] or of_kind[sheets.SECOND]:
        _collect_labels(of_kind[sheets.FIRST], of_kind[sheets.SECOND], assets)
    if of_kind[grouping.KIND]:
        rows = read_tsv(assets / GROUPS, GROUP_COLUMNS) if (assets / GROUPS).exists() else ()
        groups = {entry: list(map(str.split, listed.split("|"))) for _, (entry, listed) in rows}
        for batch in of_kind[grouping.KIND]:
            groups |= grouping.read_grouping_answers(batch)[0]
        grouping.write_groups(assets / GROUPS, groups)
    for batch in of_kind[writing.KIND]:
        writing.collect_examples(batch, assets)


def _collect_labels(firsts: Sequence[Path], seconds: Sequence[Path], assets: Path) -> None:
    development, files = {text.id for text in development_texts(assets)}, defaultdict(list)
    for batch in (*firsts, *seconds):
        for label in sheets.read_answers(batch)[0]:
            if label.text in development:
                name = labels.SECOND_DEVELOPMENT if batch in seconds else labels.DEVELOPMENT
            else:
                name = labels.SECOND_SAMPLE if batch in seconds else corpus_of(label.text)
            files[name].append(label)
    for name, new in files.items():
        labels.write_labels(name, labels.read_labels(name, assets) + new, assets)
