"""A user's labelled examples, sorted by word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.corpus.gold import Instance
from spacy_wsd.errors import InputError
from spacy_wsd.features.targets import marked
from spacy_wsd.features.terms import Occurrences, spelling, word_key
from spacy_wsd.features.tokens import Tokens

NO_LABELS = (
    "The training data has no sense labels. Give a table with a `sense` column, a key file, an "
    "inventory, or Docs with spans in doc.spans['gold_senses']."
)


class WordExamples(NamedTuple):
    name: str  # As the user first wrote it.
    rows: np.ndarray  # Of the occurrences.
    senses: list[str]  # The most frequent first.
    shares: np.ndarray  # One row per example: its part in each sense, adding up to one.
    forms: list[str]


def word_of(tokens: Tokens, parts: Sequence[int], instance: Instance) -> str:
    """The instance's word or, where the data names none, its lemma or text."""
    lemma = tokens.string(tokens.lemma, parts[0]) if len(parts) == 1 else ""
    return instance.word or lemma or spelling(tokens, parts)


def gather_examples(tokens: Tokens) -> tuple[Occurrences, dict[str, WordExamples]]:
    """The gold instances that have an answer."""
    found = [(parts, instance) for parts, instance in marked(tokens) if instance.senses]
    if not found:
        raise InputError(NO_LABELS)
    names = [word_of(tokens, *pair) for pair in found]
    occurrences = Occurrences(Ragged.of([parts for parts, _ in found]), list(map(word_key, names)))
    words = {}
    for key, rows in occurrences.by_word().items():
        answers = [found[row][1].senses for row in rows]
        columns = {sense: i for i, sense in enumerate(sorted({s for a in answers for s in a}))}
        shares = np.zeros((len(rows), len(columns)))
        for share, answer in zip(shares, answers, strict=True):
            share[[columns[sense] for sense in answer]] = 1 / len(answer)
        order = np.argsort(-shares.sum(axis=0), kind="stable")
        senses = np.array(list(columns), object)[order].tolist()
        forms = sorted({spelling(tokens, found[row][0]) for row in rows})
        words[key] = WordExamples(names[rows[0]], rows, senses, shares[:, order], forms)
    return occurrences, words
