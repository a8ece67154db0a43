"""A user's labelled examples, sorted by word."""

from typing import NamedTuple

import numpy as np

from spacy_wsd.errors import InputError
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.given import given_targets
from spacy_wsd.targets.terms import WordList
from spacy_wsd.text.tokens import Tokens

NO_LABELS = (
    "The training data has no sense labels. Give a table with a `sense` column, a key file, an "
    "inventory, or Docs with spans in doc.spans['gold_senses']."
)


class WordExamples(NamedTuple):
    name: str  # As the user first wrote it.
    rows: np.ndarray  # Of the targets.
    senses: list[str]  # The most frequent first.
    shares: np.ndarray  # One row per example: its part in each sense, adding up to one.
    forms: list[str]


def gather_examples(tokens: Tokens) -> tuple[Targets, dict[str, WordExamples]]:
    """The gold instances that have an answer, and each word's share of them by `word_key`."""
    seen = WordList()
    targets, found = given_targets(
        tokens, lambda m: [seen.add(m.word)] if m.instance.senses else []
    )
    if not found:
        raise InputError(NO_LABELS)
    words = {}
    for number, rows in targets.by_entry().items():
        answers = [found[row].instance.senses for row in rows]
        columns = {sense: i for i, sense in enumerate(sorted({s for a in answers for s in a}))}
        shares = np.zeros((len(rows), len(columns)))
        for share, answer in zip(shares, answers, strict=True):
            share[[columns[sense] for sense in answer]] = 1 / len(answer)
        order = np.argsort(-shares.sum(axis=0), kind="stable")
        senses = np.array(list(columns), object)[order].tolist()
        forms = sorted({tokens.spelling(found[row].positions) for row in rows})
        words[seen.keys[number]] = WordExamples(
            seen.names[number], rows, senses, shares[:, order], forms
        )
    return targets, words
