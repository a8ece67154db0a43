"""The lemmas that an English form may be an inflection of."""

import re

from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.inventory.lemmas import LemmaIndex

# One syllable that ends in one vowel and one consonant, which is doubled before an ending.
_DOUBLES = re.compile(r"(?:qu|[^aeiouy]|^y)*[aeiou][^aeiouwxy]")
_TAKE_ES = ("s", "x", "z", "o", "ch", "sh")
_SUFFIXES = {"ed": "v", "ing": "v", "er": "ar", "est": "ar"}
_ENDINGS = ("s", "men", *_SUFFIXES)


class Morphology:
    def __init__(self, index: LemmaIndex) -> None:
        self._irregular: dict[str, list[str]] = index.meta["irregular"]
        self._irregular_forms = {parse_entry(entry).lemma for entry in self._irregular}

    def bases(self, form: str, parts_of_speech: str) -> dict[str, str]:
        """The form and its lemmas, with the parts of speech that each may have."""
        found = {form: PARTS_OF_SPEECH}
        regular, own = _regular(form) if form.endswith(_ENDINGS) else ((), "")
        if parts_of_speech == PARTS_OF_SPEECH and form not in self._irregular_forms:
            for base in regular:
                found[base] = own
            return found
        for pos in parts_of_speech:
            listed = self._irregular.get(f"{form}.{pos}", [])
            # WordNet lists a word as its own base to say that it only looks inflected.
            for base in [*listed, *regular] if pos in own and form not in listed else listed:
                if base != form:
                    found[base] = found.get(base, "") + pos
        return found


def _regular(form: str) -> tuple[list[str], str]:
    """The lemmas by rule, which need not be in the inventory, and their parts of speech."""
    if form[-1] == "s" and len(form) > 2 and form[-2] != "s":
        if form.endswith("ies"):
            return [form[:-1], f"{form[:-3]}y"], "nv"
        if form[-2] == "e" and form[:-2].endswith(_TAKE_ES):
            return [form[:-1], form[:-2]], "nv"
        return [form[:-1]], "nv"
    for suffix, own in _SUFFIXES.items():
        if form.endswith(suffix) and len(form) > len(suffix) + 1:
            return _stems(form.removesuffix(suffix), suffix), own
    return ([f"{form[:-3]}man"], "n") if form.endswith("men") else ([], "")


def _stems(stem: str, suffix: str) -> list[str]:
    found = [f"{stem}e"]
    if not _DOUBLES.fullmatch(stem) and (suffix == "ing" or not stem.endswith("e")):
        found.append(stem)  # "Taped" is not from "tap", nor "seed" from "see".
    if stem[-1] == stem[-2] and stem[-1] not in "aeiou":
        found.append(stem[:-1])
    if stem.endswith("i") and suffix != "ing":
        found.append(f"{stem[:-1]}y")
    return found
