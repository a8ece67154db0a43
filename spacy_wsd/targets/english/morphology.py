"""The lemmas that an English form may be an inflection of."""

import re

from spacy_wsd.inventory.lemmas import LemmaIndex

# One syllable that ends in one vowel and one consonant, which is doubled before an ending.
_DOUBLES = re.compile(r"(?:qu|[^aeiouy]|^y)*[aeiou][^aeiouwxy]")
_TAKES_ES = re.compile(r".*(?:[sxzo]|[cs]h)")
_SUFFIXES = {"v": ("ed", "ing"), "a": ("er", "est"), "r": ("er", "est"), "n": ()}


def inflected_from(index: LemmaIndex, form: str, pos: str) -> list[str]:
    """The lemmas other than the form itself. They need not be in the inventory."""
    bases = list(index.meta["irregular"].get(f"{form}.{pos}", ()))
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
