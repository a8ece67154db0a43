"""Every reading that an English word may have, from its spelling and its neighbours' alone.

Rules only propose here, so they err on the side of too much. Which reading is meant, if any, is
for a labeller or a model to decide.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.inventory.lemmas import PERSON, LemmaIndex
from spacy_wsd.targets.batch import ANY_CASE, Targets
from spacy_wsd.targets.english.morphology import inflected_from
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.spelling import lemma_spelling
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
_ENDS_OBJECT = _PARTICLES | _PREPOSITIONS | set("to for with at from but because if when".split())
# What WordNet's idioms write in place of a pronoun.
_PLACEHOLDERS = {
    **dict.fromkeys("my your his her its our their".split(), "one_'s"),
    **dict.fromkeys(
        "myself yourself himself herself itself ourselves themselves".split(), "oneself"
    ),
}
_HYPHENS = frozenset("-‐‑")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
_LONGEST, _LONGEST_OBJECT = 9, 4  # Tokens of an expression, and between a verb and its particle.


class _Word(NamedTuple):
    """What follows from one spelling."""

    form: str
    entries: list[int]
    cases: int
    bases: dict[str, str]  # The form and its lemmas, with the parts of speech that each may have.
    followers: frozenset[str]  # The second words of the expressions that it may begin.


class Proposals(NamedTuple):
    words: Targets  # One token each, with all its entries.
    expressions: Targets  # Several tokens each, with one entry. They may overlap.


class Proposer:
    def __init__(self, index: LemmaIndex) -> None:
        self.index = index
        self._words: Memo[_Word] = Memo()
        self._expressions: dict[str, list[int]] = defaultdict(list)
        self._prefixes: set[str] = set()
        self._followers: dict[str, set[str]] = defaultdict(set)
        self._solid: dict[str, str] = {}
        for entry, name in enumerate(index.entries):
            if "_" in name or "-" in name:
                # As the tokenizer cuts them, with one separator.
                lemma = parse_entry(name).lemma.replace("-", "_").replace("'s_", "_'s_")
                self._expressions[lemma].append(entry)
                first, second, *rest = lemma.split("_")
                self._followers[first].add(second)
                if not rest:
                    self._solid[first + second] = lemma
                while "_" in (lemma := lemma.rpartition("_")[0]):
                    self._prefixes.add(lemma)

    def propose(self, tokens: Tokens) -> Proposals:
        words = self._words.each(tokens.orth, lambda i: self._analyse(tokens.text(i)))
        positions = [i for i, word in enumerate(words) if word.entries]
        singles = Targets(
            Ragged.singles(np.array(positions, int)),
            Ragged.of([words[i].entries for i in positions]),
            np.array([words[i].cases for i in positions], np.uint8),
        )
        found = sorted(set(self._all_expressions(tokens, words)))
        parts = Ragged.of([positions for positions, _ in found])
        return Proposals(singles, Targets.of(parts, Ragged.of([[entry] for _, entry in found])))

    def _analyse(self, text: str) -> _Word:
        text = _INVISIBLE.sub("", text)
        form, index = lemma_spelling(text), self.index
        bases = {form: PARTS_OF_SPEECH}
        for pos in "v" if form in _VERBS_ONLY else PARTS_OF_SPEECH:
            for base in inflected_from(index, form, pos):
                bases[base] = bases.get(base, "") + pos
        entries = []
        is_function = form in _FUNCTION_WORDS and not text.isupper()
        if len(form) > 1 and form.upper() != form and not is_function:
            entries = self._entries(bases, "v" if form in _VERBS_ONLY else PARTS_OF_SPEECH)
            if not entries and form.endswith("."):  # The tokenizer may keep a stop on a word.
                entries = self._entries({form[:-1]: PARTS_OF_SPEECH}, PARTS_OF_SPEECH)
            entries = entries or [
                entry
                for base, allowed in bases.items()
                for entry in self._expressions.get(self._solid.get(base, ""), ())
                if index.pos(entry) in allowed
            ]
        cases = ANY_CASE & ~(1 << PERSON) if text.islower() else ANY_CASE
        entries = [entry for entry in entries if index.entry_cases[entry] & cases]
        followers = frozenset().union(*(self._followers.get(base, ()) for base in bases))
        if form in _PLACEHOLDERS:
            bases[_PLACEHOLDERS[form].partition("_")[0]] = ""
        return _Word(form, entries, cases, bases, followers)

    def _entries(self, bases: dict[str, str], parts_of_speech: str) -> list[int]:
        names = (f"{b}.{pos}" for b, own in bases.items() for pos in own if pos in parts_of_speech)
        found = (self.index.entry_ids.get(name) for name in dict.fromkeys(names))
        return [entry for entry in found if entry is not None]

    def _all_expressions(
        self, tokens: Tokens, words: list[_Word]
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        ends = tokens.sentence_of(np.arange(len(tokens)))[1].tolist()
        for i, (word, following) in enumerate(zip(words, words[1:], strict=False)):
            if following.form in _HYPHENS or word.form[-1:] in _HYPHENS:
                yield from self._written_solid(tokens, words, i)
            if following.form in _HYPHENS or not word.followers.isdisjoint(following.bases):
                yield from self._contiguous(tokens, words, i, ends[i])
            if following.form in _PARTICLES or following.form in _PREPOSITIONS:
                yield from self._separated(tokens, words, i + 1, ends[i])

    def _contiguous(
        self, tokens: Tokens, words: list[_Word], start: int, end: int
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """Either the first word is inflected ("gave up") or the last is ("interest rates")."""
        heads = list(words[start].bases.items())
        for i in range(start + 1, min(end, start + _LONGEST)):
            if words[i].form in _HYPHENS and not tokens.gap(i):
                continue
            if tokens.follows_blank_line(i):
                return
            spellings = {
                **words[i].bases,
                _PLACEHOLDERS.get(words[i].form, words[i].form): PARTS_OF_SPEECH,
            }
            longer = []
            for head, allowed in heads:
                for spelling, own in spellings.items():
                    lemma, is_plain = f"{head}_{spelling}", own == PARTS_OF_SPEECH
                    if is_plain or allowed == PARTS_OF_SPEECH:
                        for entry in self._expressions.get(lemma, ()):
                            if self.index.pos(entry) in (allowed if is_plain else own):
                                yield tuple(range(start, i + 1)), entry
                    if is_plain and lemma in self._prefixes:
                        longer.append((lemma, allowed))
            if not (heads := longer):
                return

    def _written_solid(
        self, tokens: Tokens, words: list[_Word], start: int
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """One word with a hyphen in it: "e-mail", or a word that is broken at a line end."""
        apart = words[start + 1].form in _HYPHENS
        first, last = words[start].form.rstrip("-‐‑"), start + 1 + apart
        if last >= tokens.doc_starts[tokens.doc_ids[start] + 1] or tokens.follows_blank_line(last):
            return
        touches = not (apart and tokens.gap(start + 1))
        continues = not tokens.gap(last) or tokens.follows_space[last]
        if touches and continues and first.isalpha() and words[last].form.isalpha():
            for entry in self._analyse(first + words[last].form).entries:
                yield tuple(range(start, last + 1)), entry

    def _separated(
        self, tokens: Tokens, words: Sequence[_Word], particle: int, end: int
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """A phrasal verb around its object: "turn the radio off"."""
        form = words[particle].form
        after = words[particle + 1].form if particle + 1 < end else ""
        if particle >= end or after in _HYPHENS or form in _PREPOSITIONS and after in _DETERMINERS:
            return
        first = max(int(tokens.sentence_of(particle)[0]), particle - _LONGEST_OBJECT - 1)
        for i in range(particle - 2, first - 1, -1):
            if tokens.is_punct[i + 1] or words[i + 1].form in _ENDS_OBJECT:
                return
            for base, allowed in words[i].bases.items():
                entry = self.index.entry_ids.get(f"{base}_{form}.v") if "v" in allowed else None
                if entry is not None and base != "be":
                    yield (i, particle), entry
