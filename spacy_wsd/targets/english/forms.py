"""What a word may mean, judged by its spelling, lemma and part of speech alone."""

import re
import struct
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import PROPN

from spacy_wsd.inventory.lemmas import CAPITALIZED, LOWER, NAME, PERSON, LemmaIndex
from spacy_wsd.targets.batch import WORDNET_POS
from spacy_wsd.text.spelling import lemma_spelling

HYPHENS = frozenset("-‐‑")
PARTICLES = frozenset(
    "about across along apart around aside away back by down in off on out over round through "
    "together up".split()
)
# The words that Title Case may leave in lower case.
_MINOR = frozenset(
    "a an the and but or nor so yet as at by for from in into of off on onto out over per to up "
    "via vs with 's n't".split()
)
_PREFIXES = frozenset("anti co de ex mid multi non post pre pro re semi sub un".split())

_Y_INFLECTED = re.compile("i(ed|er|est)$")

# Flags. `SMALL` is a lower-case word that no headline would have.
CAPITAL, SHOUTED, SMALL, HYPHEN, PARTICLE, NAME_PART, GROUP, PREFIX = (1 << i for i in range(8))

ROW = np.dtype(
    [("entries", "<i4", 2), ("form", "<u4"), ("base", "<u4"), ("cases", "u1"), ("flags", "u1")]
)
_pack = struct.Struct("<iiIIBB").pack


class WordForm(NamedTuple):
    form: str  # Lower-case and without accents, as WordNet spells.
    base: str  # The lemma.
    pos: int
    flags: int
    row: bytes  # One `ROW`, so that a batch's rows join into an array at once.


def short_hash(word: str) -> int:
    """Differs between processes, so it may only rule out: a match is checked on the strings."""
    return hash(word) & 0xFFFFFFFF


def allowed_cases(present: int, *, capital: bool, name: bool, headline: bool) -> int:
    """Which of the `present` ways of writing fit a word.

    A lone surname is rarely its famous bearer, so `PERSON` is left to full names.
    """
    lower, capitalized, names = (1 << case for case in (LOWER, CAPITALIZED, NAME))
    if headline:
        return present & ~(1 << PERSON)
    if name:
        return present & (capitalized | names)
    if capital:
        return present & (lower | capitalized) or present & names
    return present & lower or present & capitalized or present & names


def analyse(index: LemmaIndex, text: str, lemma: str, pos: int, headline: bool) -> WordForm:
    form, base = lemma_spelling(text), lemma_spelling(lemma or text)
    capital = text[0].isupper() or (pos == PROPN and not text.islower())
    name = pos == PROPN and capital
    flags = (
        CAPITAL * text[0].isupper()
        | SHOUTED * (len(text) > 1 and text.isupper())
        | SMALL * (text[0].islower() and form not in _MINOR)
        | HYPHEN * (text in HYPHENS)
        | PARTICLE * (form in PARTICLES)
        | PREFIX * (form in _PREFIXES)
        | NAME_PART * name
    )
    entry, plural, cases = -1, -1, 0
    if pos in WORDNET_POS and len(form) > 1 and form.upper() != form:
        # A name is what it says: "Jobs" and "Adams" are not plurals.
        exact = name and not lemma.islower()
        entry = _entry(index, form, base if lemma else "", WORDNET_POS[pos], exact)
        if entry < 0 and exact:  # But "Americans" is.
            entry = _entry(index, form, "", "n", False)
            entry = entry if entry >= 0 and index.entry_cases[entry] == 1 << CAPITALIZED else -1
    if entry >= 0:
        base = index.lemma(entry)
        plural = index.own_plural(form, entry) if form != base else -1
        present = index.entry_cases[entry]
        if plural >= 0:
            present |= index.entry_cases[plural]
        cases = allowed_cases(present, capital=capital, name=name, headline=headline)
        if name and cases:
            flags = _name_flags(index, entry, flags)
    row = _pack(entry, plural, short_hash(form), short_hash(base), cases, flags)
    return WordForm(form, base, pos, flags, row)


def _entry(index: LemmaIndex, form: str, lemma: str, pos: str, exact: bool) -> int:
    entry = index.entry_ids.get(f"{lemma}.{pos}", -1)
    if exact or (entry >= 0 and lemma == form):
        return entry
    options = index.lookup(form, pos)
    if entry < 0:
        # WordNet's morphology relies on a list for "y" that turns to "i", and the list has gaps.
        if not options and pos in "va":
            options = index.lookup(_Y_INFLECTED.sub("y", form), pos)
        # An inflected noun or verb that was taken for an adjective, as in "three geese fly".
        if not options and pos == "a":
            options = [e for e in index.lookup(form, "nv") if index.lemma(e) != form]
        return max(options, key=index.frequency, default=-1)
    # Of a form's possible lemmas, spaCy may take a far rarer one: "leave" for the noun "leaves",
    # "sol" for "soles", "well" for the adjective "better".
    if entry in options:
        options += index.lookup(form.removesuffix("s"), pos)
        likeliest = max(
            (e for e in options if e == entry or index.lemma(e) != form),
            key=index.frequency,
        )
        if index.frequency(likeliest) > 4 * index.frequency(entry):
            return likeliest
    return entry


def _name_flags(index: LemmaIndex, entry: int, flags: int) -> int:
    senses = [s for s in index.senses(entry) if index.sense_cases[s] != LOWER]
    classes = [index.graph.supersense(index.sense_synsets[sense]) for sense in senses]
    if classes[0] == "noun.time":  # "Tuesday" stands beside a name without being part of it.
        flags &= ~NAME_PART
    return flags | GROUP * ("noun.group" in classes)
