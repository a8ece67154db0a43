"""Every reading that a word may have, from its spelling and the pipeline's lemma and tag.

As in English, this only proposes. Lemmatizers miss often, so verbs are also looked up by
their forms, and a stem is the last resort.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import AUX, PROPN, X

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import Lexicon
from spacy_wsd.targets.batch import ANY_CASE, NO_PERSON, WORDNET_POS, Targets
from spacy_wsd.targets.finder import Finder
from spacy_wsd.targets.multilingual.clitics import CLITICS, Clitics
from spacy_wsd.targets.multilingual.conjugations import Conjugations
from spacy_wsd.text.inflections import masculines, singulars
from spacy_wsd.text.memo import Memo, mix
from spacy_wsd.text.spelling import lexicon_spelling, visible
from spacy_wsd.text.stems import loose_stem
from spacy_wsd.text.tokens import Tokens

_JOINTS = re.compile(r"[_\-‐‑']+|(?<=[\u4e00-\u9fff])(?=[\u4e00-\u9fff])")
_POS = {**WORDNET_POS, AUX: "v"}
_LONGEST = 8  # Tokens of an expression.
_BEFORE = 4  # Tokens by which a reflexive pronoun may precede its verb: "se lo va a comer".


class _Word(NamedTuple):
    """What follows from one spelling, lemma and tag."""

    keys: list[str]  # Its spellings within an expression; none for a joint.
    entries: list[int]
    cases: int
    # The same two for the reflexive verb, which count only beside a pronoun.
    reflexive_keys: list[str]
    reflexive_entries: list[int]
    has_pronoun: bool  # It is a reflexive pronoun, or one is attached to it.


def _key(lemma: str) -> str:
    """Without what a tokenizer may cut at: spaces, hyphens, apostrophes, and Chinese anywhere."""
    return _JOINTS.sub("_", lemma).strip("_")


class MultilingualFinder(Finder):
    index: Lexicon

    def __init__(self, index: Lexicon) -> None:
        self.index, self._clitics = index, CLITICS.get(index.lang, Clitics())
        self._words: Memo[_Word] = Memo()
        self._expressions: dict[str, list[int]] = defaultdict(list)
        self._prefixes: set[str] = set()
        for entry, name in enumerate(index.entries):
            if _JOINTS.search(name):
                self._expressions[key := _key(index.lemma(entry))].append(entry)
                while key := key.rpartition("_")[0]:
                    self._prefixes.add(key)

    @cached_property
    def _by_stem(self) -> dict[str, list[int]]:
        index, found = self.index, defaultdict(list)
        for entry, lemma in enumerate(index.lemmas(np.arange(len(index.entries)))):
            if lemma.isalpha():
                found[loose_stem(index.lang, lemma)].append(entry)
        return found

    @cached_property
    def _conjugations(self) -> Conjugations:
        verbs = np.flatnonzero(self.index.entry_pos == PARTS_OF_SPEECH.index("v"))
        return Conjugations(self.index.lang, self.index.lemmas(verbs))

    def spelling(self, lemma: str) -> str:
        return lexicon_spelling(lemma)

    def entries(self, lemma: str) -> list[int]:
        return self._entries([self.spelling(lemma)])

    def _entries(self, lemmas: Iterable[str]) -> list[int]:
        found: list[int | None] = []
        for lemma in lemmas:
            found += [self.index.entry_ids.get(f"{lemma}.{pos}") for pos in PARTS_OF_SPEECH]
            found += self._expressions.get(_key(lemma), ())
        return [entry for entry in dict.fromkeys(found) if entry is not None]

    def _infinitives(self, forms: list[str], by_rule: bool) -> list[str]:
        """Those that the lexicon lists and then, `by_rule`, those of regular verbs."""
        found = [own for form in forms for own in self.index.infinitives.get(form, ())]
        if by_rule:
            found += [own for form in forms for own in self._conjugations.infinitives(form)]
        return found

    def _declined(self, form: str, if_plural: list[str], pos: str) -> list[int]:
        """The nouns and adjectives that a form may be of, whatever the lemmatizer took it for."""
        index, names = self.index, list[str]()
        if pos in ("", "n", "a") and f"{form}.n" not in index.entry_ids:  # Not "moi" for "mois".
            names += [f"{own}.n" for own in if_plural]
        if pos in ("", "a", "v"):
            bases = [base for own in (form, *if_plural) for base in masculines(own, index.lang)]
            names += [f"{own}.a" for own in (*if_plural, *bases)]
        return [index.entry_ids[name] for name in names if name in index.entry_ids]

    def _is_verb(self, form: str) -> bool:
        return f"{form}.v" in self.index.entry_ids or bool(self._infinitives([form], by_rule=True))

    def readings(self, tokens: Tokens, positions: list[int]) -> list[int]:
        if len(positions) > 1:
            return self.entries(tokens.spelling(positions))
        return self._analyse(tokens, positions[0], is_first=True).entries

    def propose(self, tokens: Tokens) -> Targets:
        starts, ends = (own.tolist() for own in tokens.sentence_of(np.arange(len(tokens))))
        firsts = np.arange(len(tokens)) == starts
        words = self._words.each(
            mix(tokens.orth, tokens.lemma, tokens.pos, firsts),
            lambda i: self._analyse(tokens, i, firsts.item(i)),
        )
        parts: list[range] = []
        entries, cases = [], []
        for i, word in enumerate(words):
            keys, own = word.keys, word.entries
            near = words[max(starts[i], i - _BEFORE) : min(ends[i], i + 2)]
            if word.reflexive_keys and any(other.has_pronoun for other in near):
                keys, own = word.reflexive_keys + keys, word.reflexive_entries + own
            if own:
                parts.append(range(i, i + 1))
                entries.append(own)
                cases.append(word.cases)
            if not self._prefixes.isdisjoint(keys):
                for last, listed in self._extended(tokens, words, keys, range(i + 1, ends[i])):
                    parts.append(range(i, last + 1))
                    entries.append(listed)
                    cases.append(ANY_CASE)
        return Targets(Ragged.of(parts), Ragged.of(entries), np.array(cases, np.uint8))

    def _extended(
        self, tokens: Tokens, words: list[_Word], heads: list[str], rest: range
    ) -> Iterator[tuple[int, list[int]]]:
        """The last position and the entries of each expression that begins with one of `heads`."""
        for i in rest[:_LONGEST]:
            if i in tokens.after_blank_lines or not words[i].keys and tokens.gap(i):
                return
            if words[i].keys:
                heads = [
                    f"{h}_{key}" for h in heads if h in self._prefixes for key in words[i].keys
                ]
                if not heads:
                    return
                if found := [entry for head in heads for entry in self._expressions.get(head, ())]:
                    yield i, list(dict.fromkeys(found))

    def _analyse(self, tokens: Tokens, i: int, is_first: bool) -> _Word:
        index, text, tag = self.index, visible(tokens.text(i)), tokens.pos.item(i)
        form, pos = lexicon_spelling(text), _POS.get(tag, "")
        # A lemmatizer lists a verb's pronouns after it.
        lemma = lexicon_spelling(tokens.string(tokens.lemma, i).partition(" ")[0])
        lemmas, has_pronoun = [lemma or form, form], self._clitics.is_reflexive(form)
        if_plural = singulars(form, index.lang)
        if not lemma:
            lemmas += if_plural
        is_open = bool(pos) or tag == X or not tag and tokens.is_content.item(i)
        is_open &= len(_key(lemmas[0])) > 1 or form.isalpha() and not form.isascii()  # Not "l'".
        entries = self._entries(lemmas) if is_open else []
        spellings = [form] * is_open
        # Taggers take many an imperative for a noun or a name.
        if may_be_verb := is_open and (pos == "v" or not tag or not entries):
            bare, is_attached = self._clitics.split(form, self._is_verb)
            spellings, has_pronoun = spellings + bare, has_pronoun or is_attached
        is_name = tag in (PROPN, X) and not is_first and not text.islower()
        by_rule = may_be_verb and not is_name and not any(index.pos(e) == "v" for e in entries)
        infinitives = self._infinitives(spellings, by_rule)
        entries += [e for e in self._entries(infinitives) if index.pos(e) == "v"]
        if is_open and not is_name:
            entries += self._declined(form, if_plural, pos)
        if is_open and tag not in (PROPN, X) and all(index.pos(e) != pos for e in entries):
            # A participle may be tagged as either.
            allowed = {"": PARTS_OF_SPEECH, "a": "av", "v": "va"}.get(pos, pos)
            # A plural may lose more than its singular: "nervi" of "nerviosas".
            stems = (loose_stem(index.lang, own) for own in (form, *if_plural))
            stemmed = (entry for stem in stems for entry in self._by_stem.get(stem, ()))
            entries += [e for e in stemmed if index.pos(e) in allowed]
        cases = NO_PERSON if text.islower() else ANY_CASE
        entries = [entry for entry in dict.fromkeys(entries) if index.entry_cases[entry] & cases]
        verbs = [index.lemma(entry) for entry in entries if index.pos(entry) == "v"]
        reflexives = [
            spelled
            for infinitive in dict.fromkeys([*verbs, *infinitives, *lemmas[: pos == "v"]])
            for spelled in self._clitics.reflexives(infinitive)
        ]
        reflexive_entries = [e for e in self._entries(reflexives) if e not in entries]
        keys = list(dict.fromkeys(filter(None, map(_key, [*lemmas, *verbs]))))
        return _Word(
            keys, entries, cases, list(map(_key, reflexives)), reflexive_entries, has_pronoun
        )
