"""When two spellings are one word. Each rule here builds on the one before and forgives more."""

import re
import unicodedata

# Romanian is typed with a cedilla as often as with its proper comma below.
_SAME = str.maketrans("şţ’", "șț'")
_ACCENTS = re.compile("[\u0300-\u036f]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
# Dictionaries write ligatures, and the vowel points of Hebrew and Arabic. Text often does not.
_POINTS = [*range(0x591, 0x5BE), 0x5BF, 0x5C1, 0x5C2, 0x5C7, 0x640, *range(0x64B, 0x653), 0x670]
_AS_TYPED = {**dict.fromkeys(_POINTS, ""), ord("œ"): "oe", ord("ŀ"): "l·", ord("_"): " "}
SEPARATORS = re.compile(r"[\s_\-‐‑]+")


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def normalize(text: str) -> str:
    """In lower case, and in one Unicode form. Features are spelled so."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text.lower()).translate(_SAME)


def caseless(text: str) -> str:
    """Also with `ß` as `ss` and ligatures apart, for finding a word that a user typed."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", normalize(text).casefold())


def unaccented(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENTS.sub("", caseless(text))


def lemma_spelling(text: str) -> str:
    """As WordNet spells: without accents, and with underscores for spaces."""
    return unaccented(text).replace(" ", "_")


def lexicon_spelling(text: str) -> str:
    """As other languages' lexicons spell, in which an accent tells words apart."""
    return "_".join(normalize(visible(text)).translate(_AS_TYPED).split())


def term_spelling(text: str) -> str:
    """As a user's terms are kept: each run of spaces, hyphens or underscores is one space."""
    return SEPARATORS.sub(" ", normalize(text)).strip() or text
