"""The lemmas that an English form may be an inflection of."""

import re
from collections.abc import Sequence

from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.inventory.lemmas import LemmaIndex

# One syllable that ends in one vowel and one consonant, which is doubled before an ending.
_DOUBLES = re.compile(r"(?:qu|[^aeiouy]|^y)*[aeiou][^aeiouwxy]")
_TAKES_ES = re.compile(r".*(?:[sxzo]|[cs]h)")
_SUFFIXES = {"v": ("ed", "ing"), "a": ("er", "est"), "r": ("er", "est"), "n": ()}
_ENDINGS = ("s", "men", "ed", "ing", "er", "est")


class Morphology:
    def __init__(self, index: LemmaIndex) -> None:
        self._irregular: dict[str, list[str]] = index.meta["irregular"]
        self._irregular_forms = {parse_entry(entry).lemma for entry in self._irregular}

    def bases(self, form: str, parts_of_speech: str) -> dict[str, str]:
        """The form and its lemmas, with the parts of speech that each may have."""
        found = {form: PARTS_OF_SPEECH}
        if form.endswith(_ENDINGS) or form in self._irregular_forms:
            for pos in parts_of_speech:
                for base in _inflected_from(form, pos, self._irregular.get(f"{form}.{pos}", ())):
                    found[base] = found.get(base, "") + pos
        return found


def _inflected_from(form: str, pos: str, irregular: Sequence[str]) -> list[str]:
    """The lemmas other than the form itself. They need not be in the inventory."""
    bases = list(irregular)
    if form in bases:  # WordNet lists a word as its own base to say that it only looks inflected.
        return [base for base in bases if base != form]
    if pos in "nv" and len(form) > 2 and form.endswith("s") and not form.endswith("ss"):
        bases.append(form[:-1])
        if form.endswith("ies"):
            bases.append(f"{form[:-3]}y")
        elif form.endswith("es") and _TAKES_ES.fullmatch(form[:-2]):
            bases.append(form[:-2])
    if pos == "n" and form.endswith("men"):
        bases.append(f"{form[:-3]}man")
    for suffix in _SUFFIXES[pos]:
        if form.endswith(suffix) and len(form) > len(suffix) + 1:
            bases += _stems(form.removesuffix(suffix), suffix)
    return bases


def _stems(stem: str, suffix: str) -> list[str]:
    found = [f"{stem}e"]
    if not _DOUBLES.fullmatch(stem) and (suffix == "ing" or not stem.endswith("e")):
        found.append(stem)  # "Taped" is not from "tap", nor "seed" from "see".
    if stem[-1] == stem[-2] and stem[-1] not in "aeiou":
        found.append(stem[:-1])
    if stem.endswith("i") and suffix != "ing":
        found.append(f"{stem[:-1]}y")
    return found
