"""A user's labelled examples, sorted by word."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.targets.batch import WORDNET_POS, Targets
from spacy_wsd.targets.given import Marked, given_targets
from spacy_wsd.targets.terms import WordList
from spacy_wsd.text.inflections import inflections
from spacy_wsd.text.spelling import term_spelling
from spacy_wsd.text.tokens import Tokens

_FEW = 5  # Examples, which are too few for a word of their own.
NO_LABELS = (
    "The training data has no sense labels. Give a table with a `sense` column, a key file, an "
    "inventory, or Docs with spans in doc.spans['gold_senses']."
)


class WordExamples(NamedTuple):
    name: str  # As the user first wrote it.
    rows: np.ndarray  # Of the targets.
    senses: list[str]  # The most frequent first.
    shares: np.ndarray  # One row per example: its part in each sense, adding up to one.
    marks: list[Marked]


def gather_examples(
    tokens: Tokens, lang: str = "", defined: Collection[str] = ()
) -> tuple[Targets, dict[str, WordExamples]]:
    """The gold instances that have an answer, and each word's share of them by `word_key`.

    A word that is `defined`, by its key, is never taken for an inflection of another.
    """
    seen = WordList()
    targets, found = given_targets(
        tokens, lambda m: [seen.add(m.word)] if m.instance.senses else []
    )
    if not found:
        raise InputError(NO_LABELS)
    marks = {n: [found[row] for row in rows] for n, rows in targets.by_entry().items()}
    numbers = _joined_words(tokens, seen, marks, lang, defined)
    targets = targets._replace(entries=Ragged.singles(numbers[targets.entries.firsts]))
    words = {}
    for number, rows in targets.by_entry().items():
        answers = [found[row].instance.senses for row in rows]
        columns = {sense: i for i, sense in enumerate(sorted({s for a in answers for s in a}))}
        shares = np.zeros((len(rows), len(columns)))
        for share, answer in zip(shares, answers, strict=True):
            share[[columns[sense] for sense in answer]] = 1 / len(answer)
        order = np.argsort(-shares.sum(axis=0), kind="stable")
        senses = np.array(list(columns), object)[order].tolist()
        words[seen.keys[number]] = WordExamples(
            seen.names[number], rows, senses, shares[:, order], [found[row] for row in rows]
        )
    return targets, words


def _joined_words(
    tokens: Tokens,
    seen: WordList,
    marks: Mapping[int, Sequence[Marked]],
    lang: str,
    defined: Collection[str],
) -> np.ndarray:
    """For each word, the one that its examples are of: `bank.n` for `bank`, and for `banks`."""
    entries = list(map(parse_entry, seen.keys))
    by_lemma, by_form = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
    for number, entry in enumerate(entries):
        by_lemma[entry.lemma].add(number)
        for form in inflections(entry, lang):
            by_form[form].add(number)
    # Labels such as `1` and `b` mean something else under each word.
    labels = {
        number: {s for m in own for s in m.instance.senses if len(s) > 2 and not s.isdigit()}
        for number, own in marks.items()
    }
    joined = np.arange(len(entries))
    for number, (lemma, pos) in enumerate(entries):
        own = marks[number]
        tags = {WORDNET_POS.get(int(tokens.pos[marked.positions[-1]])) for marked in own} - {None}
        options = set() if pos else by_lemma[lemma] - {number}
        options = {base for base in options if not tags or entries[base].pos in tags}
        if not options and seen.keys[number] not in defined:
            tagged = {_lemma_of(tokens, marked, lemma) for marked in own} - {lemma}
            is_stray = len(own) < _FEW and not seen.names[number].isupper()
            options = {
                base
                for base in by_form[lemma].union(*(by_lemma[other] for other in tagged))
                if not pos or entries[base].pos in (pos, "")
                if labels[base] & labels[number] or is_stray and len(own) < len(marks[base])
            }
        options = {base for base in options if labels[base] & labels[number]} or options
        if len(options) == 1:
            joined[joined == number] = joined[options.pop()]
    return joined


def _lemma_of(tokens: Tokens, marked: Marked, form: str) -> str:
    """The tagger's, if the instance is one token that is spelled so."""
    first, *others = marked.positions
    is_so = not others and tokens.spelling([first]) == form
    return term_spelling(tokens.string(tokens.lemma, first)) if is_so else form
