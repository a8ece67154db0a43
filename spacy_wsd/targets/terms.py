"""Finds a user's own words in text, in any language: by lemma or by a known form."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.parts_of_speech import PROPN

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory.entries import Entry, parse_entry
from spacy_wsd.targets.batch import WORDNET_POS, Targets
from spacy_wsd.targets.given import Marked, given_targets
from spacy_wsd.text.memo import Memo, mix
from spacy_wsd.text.spelling import SEPARATORS, term_spelling
from spacy_wsd.text.tokens import Tokens


def word_key(word: str) -> str:
    """One name for `Java` and `java`. A part of speech, as in `bank.n`, is kept."""
    lemma, pos = parse_entry(word)
    return str(Entry(term_spelling(lemma), pos))


class WordList:
    """Numbers words as they come, by `word_key`."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.keys: list[str] = []
        self.names: list[str] = []  # As each was first written.

    def add(self, word: str) -> int:
        key = word_key(word)
        if key not in self.numbers:
            self.numbers[key] = len(self.keys)
            self.keys.append(key)
            self.names.append(word)
        return self.numbers[key]


class Matching(NamedTuple):
    """Where a word is found. By default that is in any letter case and under any tag."""

    inflections: Collection[str] = ()  # More forms, for a token that has no lemma to go by.
    capitals: Collection[str] = ()  # The forms that count only in capitals, as "US" and "OR".
    tags: Collection[str] = ()  # The universal tags that a single token may have.

    def allows(self, form: str, tokens: Tokens, parts: range) -> bool:
        tag = int(tokens.pos[parts[-1]])
        # Taggers leave the plural of what they take for a name as it is.
        if form in self.inflections and tokens.lemma[parts[-1]] and tag != PROPN:
            return False
        if form in self.capitals:
            count = sum(map(str.isupper, "".join(map(tokens.text, parts))))
            return count >= min(2, len(form))
        return len(parts) > 1 or not self.tags or POS_NAMES[tag] in self.tags


class TermFinder:
    def __init__(self, words: Mapping[str, Mapping[str, Collection[str]]]) -> None:
        """`words` has, by `word_key`, each one's `forms` and any fields of a `Matching`.

        Forms are `term_spelling`s. A target's entry is its word's place in `words`.
        """
        forms = {key: word["forms"] for key, word in words.items()}
        self._matching = [
            Matching(*(word.get(name, ()) for name in Matching._fields)) for word in words.values()
        ]
        self.entries = [parse_entry(key) for key in forms]
        self._by_form: dict[str, list[int]] = {}
        for number, entry in enumerate(self.entries):  # A word's name beats another word's form.
            self._by_form.setdefault(term_spelling(entry.lemma), []).append(number)
        inflections = (own.inflections for own in self._matching)
        for number, spellings in (*enumerate(forms.values()), *enumerate(inflections)):
            for spelling in spellings:
                self._by_form.setdefault(spelling, []).append(number)
        self._prefixes = {form[:n] for form in self._by_form for n in range(1, len(form) + 1)}
        self._starts: Memo[bool] = Memo()
        self._numbers = {key: number for number, key in enumerate(forms)}
        self._by_lemma = {entry.lemma: number for number, entry in enumerate(self.entries)}

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The longest match at each place, without overlaps."""

        def may_start(i: int) -> bool:
            return any(term_spelling(text) in self._prefixes for text in _readings(tokens, i))

        starts, skipped = self._starts.each(mix(tokens.lower, tokens.lemma), may_start), set(taken)
        parts, entries, free = [], [], 0
        for start in np.flatnonzero(starts).tolist():
            match = self._longest(tokens, start) if start >= free else None
            if match and skipped.isdisjoint(range(start, match[0])):
                free, options = match
                parts.append(range(start, free))
                pos = WORDNET_POS.get(int(tokens.pos[start]))
                entries.append(
                    [next((n for n in options if self.entries[n].pos == pos), options[0])]
                )
        return Targets.of(Ragged.of(parts), Ragged.of(entries))

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The gold instances of these words. `art`, `arts` and `art.n` stand for each other."""

        def entries_of(marked: Marked) -> list[int]:
            key = word_key(marked.word)
            lemma, pos = parse_entry(key)
            by_form = self._by_form.get(lemma, ())
            options = (
                self._numbers.get(key),
                self._by_lemma.get(key),
                self._numbers.get(lemma),
                *(n for n in by_form if not pos or self.entries[n].pos in (pos, "")),
            )
            return [number for number in options if number is not None][:1]

        return given_targets(tokens, entries_of, taken)[0]

    def _longest(self, tokens: Tokens, start: int) -> tuple[int, list[int]] | None:
        match, heads = None, [""]
        for i in range(start, tokens.doc_starts[tokens.doc_ids[start] + 1]):
            if i > start and i in tokens.after_blank_lines:
                break
            gap = tokens.gap(i)
            texts = [head + gap + text for head in heads for text in _readings(tokens, i)]
            forms = {t: form for t in texts if (form := term_spelling(t)) in self._prefixes}
            options = [
                number
                for form in forms.values()
                for number in self._by_form.get(form, ())
                if self._matching[number].allows(form, tokens, range(start, i + 1))
            ]
            if options and (i == start or not SEPARATORS.fullmatch(tokens.text(i))):
                match = i + 1, options
            heads = list(forms)
            if not heads:
                break
        return match


def _readings(tokens: Tokens, i: int) -> list[str]:
    form, lemma = tokens.string(tokens.lower, i), tokens.string(tokens.lemma, i).lower()
    return [form, lemma] if lemma and lemma != form else [form]
