"""WordNet's multiword expressions in running text: inflected, hyphenated or separated."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import ADJ, ADP, ADV, AUX, DET, NOUN, NUM, PART, PRON, PROPN, VERB
from spacy.strings import get_string_id

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.inventory.lemmas import LOWER, PERSON, LemmaIndex
from spacy_wsd.targets.batch import WORDNET_POS
from spacy_wsd.targets.english.forms import (
    CAPITAL,
    HYPHEN,
    PARTICLE,
    WordForm,
    allowed_cases,
    short_hash,
)
from spacy_wsd.text.tokens import Tokens

_TABLE = (1 << 23) - 1
_LONGEST = 9  # In tokens.
_LONGEST_OBJECT = 5  # Between a verb and its particle.
_NOMINAL = {NOUN, PROPN}
_IN_NOUN_PHRASE = {DET, ADJ, NOUN, PROPN, PRON, NUM}
_RP, _VBG, _VBN = map(get_string_id, ("RP", "VBG", "VBN"))


class Match(NamedTuple):
    parts: list[int]
    entry: int
    cases: int
    plausible: bool  # The verdict of the grammatical rules.


def _join(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first * np.uint32(0x9E3779B1) + second


class Expressions:
    def __init__(self, index: LemmaIndex) -> None:
        self.index, ids = index, index.entry_ids
        self._ids = ids
        names = [name for name in index.entries if "_" in name or "-" in name]
        # As the tokenizer cuts them, with one separator.
        spelled = "\n".join(names).replace("-", "_").replace("'s_", "_'s_").split("\n")
        self._respelled = {
            new: ids[old] for new, old in zip(spelled, names, strict=True) if new != old
        }
        lemmas = [name.rpartition(".")[0] for name in spelled]
        self._lemmas = set(lemmas)
        self._prefixes: set[str] = set()
        for lemma in lemmas:
            while "_" in (lemma := lemma.rpartition("_")[0]):
                self._prefixes.add(lemma)
        # Marks each expression's first three words, or its only two, to rule most places out.
        words = np.fromiter(map(short_hash, "_".join(lemmas).split("_")), np.uint32)
        rows = Ragged(offsets([lemma.count("_") + 1 for lemma in lemmas]), words)
        pairs, long = _join(rows.firsts, words[rows.starts[:-1] + 1]), rows.lengths > 2
        self._openings = np.zeros(_TABLE + 1, bool)
        self._openings[pairs[~long] & _TABLE] = True
        self._openings[_join(pairs[long], words[rows.starts[:-1][long] + 2]) & _TABLE] = True
        # Where SemCor shows the rules to be wrong more often than right.
        self._overruled = {(ids[name], verdict) for name, verdict in index.meta["overruled"]}

    def accepts(self, match: Match) -> bool:
        return match.plausible != ((match.entry, match.plausible) in self._overruled)

    def find(
        self, tokens: Tokens, sequence: Sequence[WordForm], rows: np.ndarray, headline: np.ndarray
    ) -> Iterator[Match]:
        """Every match, accepted or not: first the contiguous ones, leftmost and longest first."""
        ends = tokens.sentence_of(np.arange(len(tokens)))[1]
        forms, bases = rows["form"], rows["base"]
        joins = np.zeros(len(tokens), bool)
        joins[1:-1] = (
            (rows["flags"][1:-1] & HYPHEN > 0)
            & (tokens.offset[:-2] + tokens.length[:-2] == tokens.offset[1:-1])
            & (tokens.offset[1:-1] + 1 == tokens.offset[2:])
        )
        starts = np.append(joins[1:], False)
        starts[:-2] |= joins[2:]
        for first, last in ((forms, forms), (forms, bases), (bases, forms)):
            starts[:-1] |= self._openings.take(_join(first[:-1], last[1:]) & _TABLE)
            starts[:-2] |= self._openings.take(
                _join(_join(first[:-2], forms[1:-1]), last[2:]) & _TABLE
            )
        found = np.flatnonzero(starts)
        joined, tags = joins.tolist(), tokens.tag
        for i, end, loud in zip(
            found.tolist(), ends[found].tolist(), headline[found].tolist(), strict=True
        ):
            yield from self._at(sequence, joined, tags, i, end, loud)

        found = np.flatnonzero(rows["flags"] & PARTICLE)
        for i, start, end in zip(found.tolist(), *tokens.sentence_of(found), strict=True):
            after = sequence[i + 1] if i + 1 < end else None
            if sequence[i - 1].pos in _IN_NOUN_PHRASE and (tags[i] == _RP or _ends_phrase(after)):
                yield from self._separated(sequence, i, start)

    def entry(self, lemma: str, pos: str) -> int | None:
        name = f"{lemma}.{pos}"
        return self._ids.get(name) or self._respelled.get(name)

    def _at(
        self,
        sequence: Sequence[WordForm],
        joined: list[bool],
        tags: np.ndarray,
        start: int,
        end: int,
        headline: bool,
    ) -> list[Match]:
        """The expressions that begin at `start`, longest first."""
        first, found = sequence[start], list[Match]()
        words, rest, hyphens = [first], "", 0
        for i in range(start + 1, min(end, start + _LONGEST)):
            if joined[i]:
                hyphens += 1
                continue
            last = sequence[i]
            words.append(last)
            hyphenated = hyphens == len(words) - 1
            plural = f"{first.form}{rest}_{last.base}"
            rest = f"{rest}_{last.form}"
            written, inflected = first.form + rest, first.base + rest
            after = sequence[i + 1] if i + 1 < end else None
            if hyphenated:
                own = WORDNET_POS.get(last.pos, "a")
                order = "an" if after and after.pos in _NOMINAL else f"{own}nar"
                known = [s for s in (plural, written, inflected) if s in self._lemmas]
                spellings = [*known, plural.replace("_", "")]
                options = [(lemma, pos) for pos in order for lemma in spellings]
            elif self._lemmas.isdisjoint((written, plural, inflected)):
                options = []
            else:
                options = [(inflected, "v")] if first.pos == VERB else []
                options += [(plural, "n"), (written, "n"), (written, "r"), (written, "a")]
                options += [(inflected, "n")] if first.pos == NOUN else []
            matches = []
            for lemma, pos in options:
                entry = self.entry(lemma, pos)
                if entry is not None and (cases := self._cases(entry, words, headline)):
                    fits = hyphenated or _plausible(pos, words, after, tags[start], tags[i])
                    matches.append(Match(list(range(start, i + 1)), entry, cases, fits))
            found[:0] = matches
            if written not in self._prefixes and inflected not in self._prefixes:
                break
        return found

    def _cases(self, entry: int, words: list[WordForm], headline: bool) -> int:
        present = self.index.entry_cases[entry]
        capitals = [word for word in words if word.flags & CAPITAL]
        if not capitals and all(word.pos != PROPN for word in words):
            return present & 1 << LOWER  # A white house is not the White House.
        name = len(capitals) > 1 and all(word.pos == PROPN for word in (words[0], words[-1]))
        cases = allowed_cases(present, capital=bool(capitals), name=name, headline=headline)
        return cases | (present & 1 << PERSON if len(capitals) > 1 else 0)

    def _separated(
        self, sequence: Sequence[WordForm], particle: int, start: int
    ) -> Iterator[Match]:
        """A phrasal verb around its object: "turn the radio off"."""
        for i in range(particle - 2, max(start, particle - _LONGEST_OBJECT - 1) - 1, -1):
            if sequence[i].pos == VERB:
                entry = self.entry(f"{sequence[i].base}_{sequence[particle].form}", "v")
                if entry is not None:
                    yield Match([i, particle], entry, self.index.entry_cases[entry], True)
            if sequence[i].pos not in _IN_NOUN_PHRASE and sequence[i].pos != PART:
                return


def _ends_phrase(after: WordForm | None) -> bool:
    """Whether the word before `after` has no object, and so is no preposition."""
    return after is None or not (
        after.pos in _IN_NOUN_PHRASE
        or after.pos in (VERB, ADV, PART)
        or after.form in ("of", "to", '"', "'", "“", "$")
        or after.flags & HYPHEN
    )


def _plausible(
    pos: str, words: list[WordForm], after: WordForm | None, first_tag: int, tag: int
) -> bool:
    first, last = words[0], words[-1]
    if pos == "v":
        if last.flags & PARTICLE and len(words) == 2:  # "Sleep in" is not in "sleep in a bed".
            return tag == _RP or last.pos == ADV or _ends_phrase(after)
        return last.pos not in (PRON, DET, PART) and not _modifies(last, after)
    if pos == "n":
        finite = first.pos == VERB and first_tag not in (_VBG, _VBN)
        opens = first.pos in (DET, ADP, PRON, AUX) and last.pos != PROPN
        closes = last.pos in _NOMINAL or (first.pos in _NOMINAL and last.pos in (ADJ, NUM))
        return closes and not finite and not opens
    if not any(word.pos in WORDNET_POS for word in words) or last.pos in (PRON, DET, ADP):
        return False
    return first.pos != VERB and (first.pos != ADP if pos == "a" else not _modifies(last, after))


def _modifies(word: WordForm, after: WordForm | None) -> bool:
    """Whether a word leans on the next, as in "for good reasons"."""
    return word.pos in (ADJ, NOUN, NUM) and after is not None and after.pos in (*_NOMINAL, ADJ)
