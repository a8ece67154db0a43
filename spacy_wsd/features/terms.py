"""Finds a user's own words in text, in any language: by lemma or by a known form, in any case."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.corpus.gold import split_word
from spacy_wsd.features.kinds import WORDNET_POS
from spacy_wsd.features.tokens import Memo, Tokens, mix

# Romanian is typed with a cedilla as often as with its proper comma below.
_SAME = str.maketrans("şţ’", "șț'")
_SEPARATORS = re.compile(r"[\s_\-‐‑]+")


def normalize(text: str) -> str:
    """The spelling under which two words count as the same."""
    return unicodedata.normalize("NFC", text.lower()).translate(_SAME)


def term_key(text: str) -> str:
    """A term with every run of spaces, hyphens or underscores as one space."""
    return _SEPARATORS.sub(" ", normalize(text)).strip() or text


def word_key(word: str) -> str:
    """One name for `Java` and `java`. A part of speech, as in `bank.n`, is kept."""
    lemma, pos = split_word(word)
    return f"{term_key(lemma)}.{pos}" if pos else term_key(lemma)


def spelling(tokens: Tokens, parts: Sequence[int]) -> str:
    """The `term_key` of some words as they stand in the text."""
    return term_key("".join(_gap(tokens, i) + tokens.text(i) for i in parts))


def _gap(tokens: Tokens, i: int) -> str:
    return "" if tokens.offset[i - 1] + tokens.length[i - 1] == tokens.offset[i] else " "


class Occurrences(NamedTuple):
    """Targets in the order of the text, and the word that each is an occurrence of."""

    parts: Ragged
    words: list[str]

    def take(self, rows: Iterable[int]) -> "Occurrences":
        chosen = np.fromiter(rows, int)
        return Occurrences(self.parts.take(chosen), [self.words[i] for i in chosen])

    def by_word(self) -> dict[str, np.ndarray]:
        rows: dict[str, list[int]] = {}
        for i, word in enumerate(self.words):
            rows.setdefault(word, []).append(i)
        return {word: np.array(listed) for word, listed in rows.items()}


class Terms:
    def __init__(self, forms: Mapping[str, Iterable[str]]) -> None:
        """`forms` has, for each word, the `term_key`s that it is also found under."""
        self._words: dict[str, list[str]] = {}
        for word in forms:  # A word's own name comes before another word's form.
            self._words.setdefault(term_key(split_word(word)[0]), []).append(word)
        for word, keys in forms.items():
            for key in keys:
                self._words.setdefault(key, []).append(word)
        self._prefixes = {key[:n] for key in self._words for n in range(1, len(key) + 1)}
        self._starts: Memo[bool] = Memo()

    def find(self, tokens: Tokens) -> Occurrences:
        """The longest match at each place, without overlaps."""

        def may_start(i: int) -> bool:
            return any(term_key(text) in self._prefixes for text in _readings(tokens, i))

        starts = self._starts.each(mix(tokens.lower, tokens.lemma), may_start)
        parts, words, free = [], [], 0
        for start in np.flatnonzero(starts).tolist():
            if start >= free and (match := self._longest(tokens, start)):
                free, options = match
                parts.append(range(start, free))
                pos = WORDNET_POS.get(int(tokens.pos[start]))
                words.append(next((w for w in options if split_word(w)[1] == pos), options[0]))
        return Occurrences(Ragged.of(parts), words)

    def _longest(self, tokens: Tokens, start: int) -> tuple[int, list[str]] | None:
        match, heads = None, [""]
        for i in range(start, tokens.doc_starts[tokens.doc_ids[start] + 1]):
            if i > start and tokens.follows_blank_line(i):
                break
            gap = _gap(tokens, i)
            texts = [head + gap + text for head in heads for text in _readings(tokens, i)]
            keys = {text: key for text in texts if (key := term_key(text)) in self._prefixes}
            options = [word for key in keys.values() for word in self._words.get(key, ())]
            if options and (i == start or not _SEPARATORS.fullmatch(tokens.text(i))):
                match = i + 1, options
            heads = list(keys)
            if not heads:
                break
        return match


def _readings(tokens: Tokens, i: int) -> list[str]:
    form, lemma = tokens.string(tokens.lower, i), tokens.string(tokens.lemma, i).lower()
    return [form, lemma] if lemma and lemma != form else [form]
