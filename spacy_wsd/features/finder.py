"""Finds the WordNet targets of tagged English text."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from spacy.parts_of_speech import NOUN, PROPN
from spacy.symbols import ORG, PERSON

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.corpus.gold import split_word
from spacy_wsd.errors import InputError
from spacy_wsd.features import headlines
from spacy_wsd.features.examples import word_of
from spacy_wsd.features.expressions import Expressions, Match
from spacy_wsd.features.kinds import (
    GROUP,
    HYPHEN,
    NAME_PART,
    PREFIX,
    ROW,
    WORDNET_POS,
    Kind,
    analyse,
    fold,
)
from spacy_wsd.features.targets import Targets, given_targets, marked
from spacy_wsd.features.tokens import Memo, Tokens, mix
from spacy_wsd.lexicon.lexicon import PARTS_OF_SPEECH, Lexicon


class Finder:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.expressions = Expressions(lexicon)
        self._kinds: Memo[Kind] = Memo()
        self._last: tuple[object, Targets] | None = None

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The targets that have no word in `taken`.

        Components that see the same batch in turn share one search.
        """
        last, key = self._last, (tokens.fingerprint(), frozenset(taken))
        if last is None or last[0] != key:
            last = self._last = key, self._search(tokens, set(key[1]))
        return last[1]

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The gold instances whose word is in WordNet. The tagger fills in a missing POS."""
        parts, entries, skipped = [], [], set(taken)
        for positions, instance in marked(tokens):
            lemma, pos = split_word(word_of(tokens, positions, instance))
            order = pos or WORDNET_POS.get(int(tokens.pos[positions[-1]]), "") + PARTS_OF_SPEECH
            found = (self.expressions.entry(fold(lemma), option) for option in order)
            entry = next((e for e in found if e is not None), None)
            if entry is not None and skipped.isdisjoint(positions):
                parts.append(positions)
                entries.append([entry])
        return given_targets(parts, entries)

    def read(self, tokens: Tokens) -> tuple[list[Kind], np.ndarray, np.ndarray]:
        """Each word's kind, the same as an array of `ROW`, and whether it is in a headline."""
        require_tags(tokens)
        lexicon = self.lexicon

        def plain(i: int) -> Kind:
            lemma = tokens.string(tokens.lemma, i)
            return analyse(lexicon, tokens.text(i), lemma, tokens.pos.item(i), False)

        kinds = self._kinds.each(mix(tokens.orth, tokens.lemma, tokens.pos), plain)
        rows = _rows(kinds)
        headline = headlines.in_headline(tokens, rows["flags"])
        if headline.any():
            for i in np.flatnonzero(headline).tolist():
                pos = headlines.guess_pos(
                    lexicon, kinds[i], *headlines.neighbours(kinds, tokens, i)
                )
                lemma = tokens.string(tokens.lemma, i)
                # A lemmatizer leaves a capitalized word as it is, which says nothing of its lemma.
                lemma = lemma if lemma.islower() or pos == kinds[i].pos != NOUN else ""
                kinds[i] = _in_headline(lexicon, tokens.text(i), lemma, pos)
            rows = _rows(kinds)
        return kinds, rows, headline

    def _search(self, tokens: Tokens, taken: set[int]) -> Targets:
        kinds, rows, headline = self.read(tokens)
        free = np.ones(len(tokens), bool)
        matches: list[Match] = []
        for match in self.expressions.find(tokens, kinds, rows, headline):
            if taken.isdisjoint(match.parts) and self.expressions.accepts(match):
                taken.update(match.parts)
                matches.append(match)
        free[list(taken)] = False

        singles = np.flatnonzero(free & (rows["cases"] > 0) & ~_excluded(tokens, rows["flags"]))
        parts = Ragged.of([match.parts for match in matches])
        found = np.array([(m.entry, -1, m.cases) for m in matches], np.int32).reshape(-1, 3)
        lengths = np.concatenate([np.ones(len(singles), int), parts.lengths])
        targets = Targets(
            Ragged(offsets(lengths), np.concatenate([singles, parts.values])),
            np.concatenate([rows["entries"][singles], found[:, :2]]),
            np.concatenate([rows["cases"][singles], found[:, 2].astype(np.uint8)]),
        )
        return targets.take(np.argsort(targets.parts.firsts)) if matches else targets


@lru_cache(maxsize=2)
def finder_for(lexicon: Lexicon) -> Finder:
    return Finder(lexicon)


@lru_cache(maxsize=50_000)
def _in_headline(lexicon: Lexicon, text: str, lemma: str, pos: int) -> Kind:
    return analyse(lexicon, text, lemma, pos, pos != PROPN)


def _rows(kinds: list[Kind]) -> np.ndarray:
    return np.frombuffer(b"".join([kind.row for kind in kinds]), ROW)


def _excluded(tokens: Tokens, flags: np.ndarray) -> np.ndarray:
    """Pieces of a longer name or word, and names of people and firms that WordNet lacks."""
    name = flags & NAME_PART > 0
    linked = tokens.sentence_ids[1:] == tokens.sentence_ids[:-1]
    pairs = name[1:] & name[:-1] & linked
    result = name & ((tokens.entity == PERSON) | (tokens.entity == ORG) & (flags & GROUP == 0))
    result[1:] |= pairs
    result[:-1] |= pairs | ((flags[:-1] & PREFIX > 0) & (flags[1:] & HYPHEN > 0) & linked)
    return result


def require_tags(tokens: Tokens) -> None:
    tagged = np.bincount(tokens.doc_ids, tokens.pos > 0, len(tokens.docs))
    if ((tagged == 0) & (np.diff(tokens.doc_starts) > 0)).any():
        raise InputError(
            "WordNet senses need parts of speech, and this text has none. Add the component "
            "last to a pipeline with a tagger and an attribute ruler, such as en_core_web_sm, "
            "or set token.pos_ yourself. Without a tagger, leave `model` unset and "
            "train on your own senses."
        )
