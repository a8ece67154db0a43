"""Every reading that an English word may have, from its spelling and its neighbours' alone.

Rules only propose here, so they err on the side of too much. Which reading is meant, if any, is
for a labeller or a model to decide.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.batch import ANY_CASE, NO_PERSON, Targets
from spacy_wsd.targets.english.morphology import Morphology
from spacy_wsd.targets.finder import Finder
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.spelling import lemma_spelling, visible
from spacy_wsd.text.tokens import Tokens

# Words that are entries only by accident ("a" the vitamin, "who" the organization), unless they
# are in capitals, or whose senses as adverbs are too rare to look for.
_FUNCTION_WORDS = frozenset(
    "a an the i he she it we us me you they them him her his its our my your their who whose "
    "this that these those and or nor but if as at by in on of to for from with into onto no not "
    "n't ca wo sha gon na ta oh ah ha hi ho um uh eh hm la de el le al et etc vs mr mrs dr mr. "
    "mrs. ms. dr. an any some all each every both either neither another".split()
)
_VERBS_ONLY = frozenset("is are was were be been has had does did".split())
_PARTICLES = frozenset("apart aside away back down forward off out together up".split())
# These are more often prepositions, so they are no particle before a determiner.
_PREPOSITIONS = frozenset("about across along around by in on over round through".split())
_DETERMINERS = frozenset("a an the my your his her its our their this these those".split())
_MOVABLE = _PARTICLES | _PREPOSITIONS
_ENDS_OBJECT = _MOVABLE | set("to for with at from but because if when".split())
# What WordNet's idioms write in place of a pronoun.
_PLACEHOLDERS = {
    **dict.fromkeys("my your his her its our their".split(), "one_'s"),
    **dict.fromkeys(
        "myself yourself himself herself itself ourselves themselves".split(), "oneself"
    ),
}
_HYPHENS = frozenset("-‐‑")
_BREAKS_TEXT = "-‐‑\u00ad"
_BREAKS = frozenset(_BREAKS_TEXT)
_NOTHING: set[str] = set()
# What a word may do in an expression, besides being one of its words.
_HYPHEN, _PARTICLE = 1, 2
_ROLES = dict.fromkeys(_HYPHENS, _HYPHEN) | dict.fromkeys(_MOVABLE, _PARTICLE)
_LONGEST, _LONGEST_OBJECT = 9, 4  # Tokens of an expression, and between a verb and its particle.


@dataclass(slots=True)
class _Word:
    """What follows from one spelling."""

    form: str
    entries: tuple[int, ...]
    cases: int
    bases: dict[str, str]  # The form and its lemmas, with the parts of speech that each may have.
    spellings: dict[str, str]  # The same within an expression, where "her" may be "one's".
    followers: set[str]  # The second words of the expressions that it may begin.
    visible: str  # Without its invisible characters, if it has any.


def _as_tokens(lemma: str) -> str:
    """An expression as the tokenizer cuts it, with one separator."""
    if "'" in lemma:
        lemma = lemma.replace("someone's", "one's").replace("'s_", "_'s_")
    return lemma.replace("-", "_").replace("/", "_/_")


@cache
def _endings(own: str, allowed: str) -> list[str]:
    """What follows a lemma in the names of its entries."""
    return [f".{pos}" for pos in dict.fromkeys(own) if pos in allowed]


class Proposer(Finder):
    def __init__(self, index: LemmaIndex) -> None:
        self.index, self._morphology = index, Morphology(index)
        self._words: Memo[_Word] = Memo()
        cases = np.frombuffer(index.entry_cases, np.uint8)
        self._persons = set(np.flatnonzero(cases & NO_PERSON == 0).tolist())  # And nothing else.
        self._expressions: dict[str, list[int]] = defaultdict(list)
        self._prefixes: set[str] = set()
        self._followers: dict[str, set[str]] = defaultdict(set)
        self._solid: dict[str, str] = {}
        for entry, name in enumerate(index.entries):
            if "_" in name or "-" in name or "/" in name:
                lemma = _as_tokens(index.lemma(entry))
                self._expressions[lemma].append(entry)
                first, second, *rest = lemma.split("_")
                self._followers[first].add(second)
                if not rest:
                    self._solid[first + second] = lemma
                while rest and "_" in (lemma := lemma.rpartition("_")[0]):
                    self._prefixes.add(lemma)

    def spelling(self, lemma: str) -> str:
        return lemma_spelling(lemma)

    def entries(self, lemma: str) -> list[int]:
        lemma = self.spelling(lemma)
        exact = self._entries({lemma: PARTS_OF_SPEECH}, PARTS_OF_SPEECH)
        return list(dict.fromkeys([*exact, *self._expressions.get(_as_tokens(lemma), ())]))

    @staticmethod
    def is_function_word(text: str) -> bool:
        return text.lower() in _FUNCTION_WORDS

    def propose(self, tokens: Tokens) -> Targets:
        words, which = self._read(tokens)
        listed = Ragged.of([word.entries for word in words])
        found: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for parts, entry in self._all_expressions(tokens, words, which):
            if entry not in found[parts]:
                found[parts].append(entry)
        is_word = listed.lengths[which] > 0
        for parts, whole in self.broken_words(tokens).items():
            is_word[list(parts)] = False
            found[parts] = list(dict.fromkeys([*self._analyse(whole).entries, *found[parts]]))
        positions = np.flatnonzero(is_word)
        cases, own = np.array([word.cases for word in words], np.uint8), which[positions]
        singles = Targets(Ragged.singles(positions), listed.take(own), cases[own])
        if not found:
            return singles
        return Targets.merge(
            [singles, Targets.of(Ragged.of([*found]), Ragged.of([*found.values()]))]
        )

    def mended(self, tokens: Tokens) -> Tokens:
        """Without invisible characters, and with a broken word whole at its last part."""
        read, which = self._read(tokens)
        words: dict[int, str] = {}
        if any(spellings := [word.visible for word in read]):
            words = {i: spellings[own] for i, own in enumerate(which.tolist()) if spellings[own]}
        for parts, whole in self.broken_words(tokens).items():
            words |= {**dict.fromkeys(parts, ""), parts[-1]: whole}
        return tokens.respelled(words) if words else tokens

    def broken_words(self, tokens: Tokens) -> dict[tuple[int, ...], str]:
        """The words that a hyphen breaks at a line end: the positions of each, and its spelling."""
        found = {}
        for last in np.flatnonzero(tokens.follows_space).tolist():
            if tokens.text(last - 1)[-1:] in _BREAKS and tokens.text(last).isalpha():
                first = last - 1 - (len(tokens.text(last - 1)) == 1)
                joins = first >= 0 and tokens.doc_ids[first] == tokens.doc_ids[last]
                if joins and (first == last - 1 or not tokens.gap(last - 1)):
                    stem = tokens.text(first).rstrip(_BREAKS_TEXT)
                    whole, is_near = stem + tokens.text(last), last not in tokens.after_blank_lines
                    if stem[-1:].isalpha() and is_near and self._analyse(whole).entries:
                        found[tuple(range(first, last + 1))] = whole
        return found

    def _read(self, tokens: Tokens) -> tuple[list[_Word], np.ndarray]:
        return tokens.by_string(tokens.orth, self._words, self._analyse)

    def _analyse(self, written: str) -> _Word:
        text = visible(written)
        form = lemma_spelling(text)
        parts_of_speech = "v" if form in _VERBS_ONLY else PARTS_OF_SPEECH
        bases = self._morphology.bases(form, parts_of_speech)
        is_function = form in _FUNCTION_WORDS and not text.isupper()
        cases, entries = NO_PERSON if text.islower() else ANY_CASE, []
        if len(form) > 1 and form.upper() != form and not is_function:
            entries = self._entries(bases, parts_of_speech) or self._other_spellings(form, bases)
            if cases != ANY_CASE and not self._persons.isdisjoint(entries):
                entries = [entry for entry in entries if entry not in self._persons]
        followers = _NOTHING
        for base in bases:
            if own := self._followers.get(base):
                followers = followers | own if followers else own
        spellings = bases
        if placeholder := _PLACEHOLDERS.get(form):
            bases[placeholder.partition("_")[0]] = ""
            spellings = {**bases, placeholder: PARTS_OF_SPEECH}
        return _Word(
            form, tuple(entries), cases, bases, spellings, followers, text * (text != written)
        )

    def _entries(self, bases: dict[str, str], parts_of_speech: str) -> list[int]:
        ids, found = self.index.entry_ids, []
        for base, own in bases.items():
            for ending in _endings(own, parts_of_speech):
                if (entry := ids.get(base + ending)) is not None:
                    found.append(entry)
        return found

    def _other_spellings(self, form: str, bases: dict[str, str]) -> list[int]:
        """Without a stop that the tokenizer kept on the word, or as two words."""
        if form.endswith(".") and (
            bare := self._entries({form[:-1]: PARTS_OF_SPEECH}, PARTS_OF_SPEECH)
        ):
            return bare
        found: list[int] = []
        for base, allowed in bases.items():
            if lemma := self._solid.get(base):
                found += [e for e in self._expressions[lemma] if self.index.pos(e) in allowed]
        return found

    def _all_expressions(
        self, tokens: Tokens, read: list[_Word], which: np.ndarray
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        roles = np.array([_ROLES.get(word.form, 0) for word in read], np.int8)[which]
        words = np.fromiter(read, object, len(read))[which].tolist()
        apart = bytes([a.followers.isdisjoint(b.bases) for a, b in pairwise(words)])
        may_join = ~np.frombuffer(apart, bool) | (roles[1:] == _HYPHEN)
        starts = (may_join | (roles[1:] == _PARTICLE)).nonzero()[0]
        columns = starts, tokens.sentence_of(starts)[1], may_join[starts], roles[starts + 1]
        for i, end, joins, role in zip(*(column.tolist() for column in columns), strict=True):
            if joins:
                yield from self._contiguous(tokens, words, i, end)
            if role == _HYPHEN:
                yield from self._written_solid(tokens, words, i, end)
            elif role == _PARTICLE:
                yield from self._separated(tokens, words, i + 1, end)

    def _contiguous(
        self, tokens: Tokens, words: list[_Word], start: int, end: int
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """Either the first word is inflected ("gave up") or the last is ("interest rates")."""
        heads: Iterable[tuple[str, str]] = words[start].bases.items()
        for i in range(start + 1, min(end, start + _LONGEST)):
            word = words[i]
            if word.form in _HYPHENS and not tokens.gap(i):
                continue
            if i in tokens.after_blank_lines:
                return
            longer = []
            for head, allowed in heads:
                for spelling, own in word.spellings.items():
                    lemma, is_plain = f"{head}_{spelling}", own == PARTS_OF_SPEECH
                    if lemma in self._expressions and (is_plain or allowed == PARTS_OF_SPEECH):
                        for entry in self._expressions[lemma]:
                            if self.index.pos(entry) in (allowed if is_plain else own):
                                yield tuple(range(start, i + 1)), entry
                    if is_plain and lemma in self._prefixes:
                        longer.append((lemma, allowed))
            if not (heads := longer):
                return

    def _written_solid(
        self, tokens: Tokens, words: list[_Word], start: int, end: int
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """One word with a hyphen in it, as in "co-operate"."""
        last = start + 2
        if last >= end or tokens.gap(start + 1) or tokens.gap(last):
            return
        if (solid := words[start].form + words[last].form).isalpha():
            for entry in self._analyse(solid).entries:
                yield (start, start + 1, last), entry

    def _separated(
        self, tokens: Tokens, words: Sequence[_Word], particle: int, end: int
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """A phrasal verb around its object: "turn the radio off"."""
        form = words[particle].form
        after = words[particle + 1].form if particle + 1 < end else ""
        if particle >= end or after in _HYPHENS or form in _PREPOSITIONS and after in _DETERMINERS:
            return
        start = tokens.sentence_starts.item(tokens.sentence_ids.item(particle))
        first = max(start, particle - _LONGEST_OBJECT - 1)
        for i in range(particle - 2, first - 1, -1):
            if tokens.is_punct[i + 1] or words[i + 1].form in _ENDS_OBJECT:
                return
            if not tokens.after_blank_lines.isdisjoint((i + 1, particle)):
                return
            for base, allowed in words[i].bases.items():
                entry = self.index.entry_ids.get(f"{base}_{form}.v") if "v" in allowed else None
                if entry is not None and base != "be":
                    yield (i, particle), entry
