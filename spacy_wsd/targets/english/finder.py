"""Finds the WordNet targets of tagged English text."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from spacy.parts_of_speech import NOUN, PROPN
from spacy.symbols import ORG, PERSON

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.batch import WORDNET_POS, Targets
from spacy_wsd.targets.english import headlines
from spacy_wsd.targets.english.expressions import Expressions, Match
from spacy_wsd.targets.english.forms import GROUP, HYPHEN, NAME_PART, PREFIX, ROW, WordForm, analyse
from spacy_wsd.targets.given import Marked, given_targets
from spacy_wsd.text.memo import Memo, mix
from spacy_wsd.text.spelling import lemma_spelling
from spacy_wsd.text.tokens import Tokens


class EnglishFinder:
    """A target's entries are its lemma's and, for a plural with senses of its own, the plural's."""

    def __init__(self, index: LemmaIndex) -> None:
        self.index = index
        self.expressions = Expressions(index)
        self._forms: Memo[WordForm] = Memo()

    def entries(self, lemma: str, parts_of_speech: str = PARTS_OF_SPEECH) -> list[int]:
        found = (self.expressions.entry(lemma_spelling(lemma), pos) for pos in parts_of_speech)
        return [entry for entry in found if entry is not None]

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The gold instances whose word is in WordNet. The tagger fills in a missing POS."""

        def entries_of(marked: Marked) -> list[int]:
            lemma, pos = parse_entry(marked.word)
            tagged = WORDNET_POS.get(int(tokens.pos[marked.positions[-1]]), "")
            return self.entries(lemma, pos or tagged + PARTS_OF_SPEECH)[:1]

        return given_targets(tokens, entries_of, taken)[0]

    def read(self, tokens: Tokens) -> tuple[list[WordForm], np.ndarray, np.ndarray]:
        """Each word's form, the same as an array of `ROW`, and whether it is in a headline."""
        index = self.index

        def plain(i: int) -> WordForm:
            lemma = tokens.string(tokens.lemma, i)
            return analyse(index, tokens.text(i), lemma, tokens.pos.item(i), False)

        sequence = self._forms.each(mix(tokens.orth, tokens.lemma, tokens.pos), plain)
        rows = _rows(sequence)
        headline = headlines.in_headline(tokens, rows["flags"])
        if headline.any():
            for i in np.flatnonzero(headline).tolist():
                pos = headlines.guess_pos(
                    index, sequence[i], *headlines.neighbours(sequence, tokens, i)
                )
                lemma = tokens.string(tokens.lemma, i)
                # A lemmatizer leaves a capitalized word as it is, which says nothing of its lemma.
                lemma = lemma if lemma.islower() or pos == sequence[i].pos != NOUN else ""
                sequence[i] = _in_headline(index, tokens.text(i), lemma, pos)
            rows = _rows(sequence)
        return sequence, rows, headline

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The targets that have no word in `taken`."""
        taken = set(taken)
        sequence, rows, headline = self.read(tokens)
        free = np.ones(len(tokens), bool)
        matches: list[Match] = []
        for match in self.expressions.find(tokens, sequence, rows, headline):
            if taken.isdisjoint(match.parts) and self.expressions.accepts(match):
                taken.update(match.parts)
                matches.append(match)
        free[list(taken)] = False

        singles = np.flatnonzero(free & (rows["cases"] > 0) & ~_excluded(tokens, rows["flags"]))
        pairs = rows["entries"][singles]
        entries = Ragged(offsets((pairs >= 0).sum(axis=1)), pairs[pairs >= 0])
        words = Targets(Ragged.singles(singles), entries, rows["cases"][singles])
        if not matches:
            return words
        expressions = Targets(
            Ragged.of([match.parts for match in matches]),
            Ragged.singles(np.array([match.entry for match in matches])),
            np.array([match.cases for match in matches], np.uint8),
        )
        return Targets.merge([words, expressions])


finder_for = lru_cache(maxsize=2)(EnglishFinder)


@lru_cache(maxsize=50_000)
def _in_headline(index: LemmaIndex, text: str, lemma: str, pos: int) -> WordForm:
    return analyse(index, text, lemma, pos, pos != PROPN)


def _rows(sequence: list[WordForm]) -> np.ndarray:
    return np.frombuffer(b"".join([kind.row for kind in sequence]), ROW)


def _excluded(tokens: Tokens, flags: np.ndarray) -> np.ndarray:
    """Pieces of a longer name or word, and names of people and firms that WordNet lacks."""
    name = flags & NAME_PART > 0
    linked = tokens.sentence_ids[1:] == tokens.sentence_ids[:-1]
    pairs = name[1:] & name[:-1] & linked
    result = name & ((tokens.entity == PERSON) | (tokens.entity == ORG) & (flags & GROUP == 0))
    result[1:] |= pairs
    result[:-1] |= pairs | ((flags[:-1] & PREFIX > 0) & (flags[1:] & HYPHEN > 0) & linked)
    return result
