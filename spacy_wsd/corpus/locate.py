"""Where a word is in a text that does not mark it."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.text.spelling import caseless, unaccented

Place = tuple[int, int]

# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean do not end a word with a space.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")


def find_word(text: str, word: str) -> list[Place]:
    """Where the word is as written, in any letter case, or else where its other forms are."""
    lemma, _ = parse_entry(word)
    if _UNSPACED.search(lemma):
        return [match.span() for match in re.finditer(re.escape(lemma), text, re.IGNORECASE)]
    return _find(text, lemma, str.__eq__) or find_forms(text, word)


def find_forms(text: str, word: str) -> list[Place]:
    """Where the word is, with or without its accents and English inflections."""
    lemma, pos = parse_entry(word)
    return _find(text, lemma, lambda form, base: _is_form(unaccented(form), unaccented(base), pos))


def split_words(text: str) -> list[Place]:
    """Words and single signs. Hyphens and underscores separate, as spaces do."""
    return [match.span() for match in _words().finditer(text)]


def cuts_word(text: str, place: Place) -> bool:
    """Whether a span starts or ends between two letters of one word."""
    edges = (text[offset - 1 : offset + 1] for offset in place if 0 < offset < len(text))
    return any(edge.isalpha() and not _UNSPACED.search(edge) for edge in edges)


def _find(text: str, lemma: str, matches: Callable[[str, str], bool]) -> list[Place]:
    parts = [caseless(lemma[a:b]) for a, b in split_words(lemma)]
    places = split_words(text)
    forms = [caseless(text[a:b]) for a, b in places]
    return [
        (places[i][0], places[i + len(parts) - 1][1])
        for i in range(len(forms) - len(parts) + 1 if parts else 0)
        if matches(forms[i], parts[0]) and all(map(matches, forms[i : i + len(parts)], parts))
    ]


@cache
def _words() -> re.Pattern[str]:
    # `\w` leaves out combining marks, which Indic scripts and decomposed accents are full of.
    marks = "".join(c for c in map(chr, range(1 << 16)) if unicodedata.category(c)[0] == "M")
    return re.compile(rf"(?:[^\W_]|[{marks}])+|[^\s_\-\u2010\u2011]")


@lru_cache(maxsize=1 << 14)
def _is_form(form: str, base: str, pos: str) -> bool:
    if form == base:
        return True
    index = LemmaIndex.bundled()
    # Only the word's own parts of speech: "banker" is not a comparative of "bank".
    known = pos or [p for p in PARTS_OF_SPEECH if f"{base}.{p}" in index.entry_ids] or "nv"
    return any(base in index.base_forms(form, p) for p in known)
