"""Snowball stems, which stand in for lemmas where a pipeline has none."""

from collections.abc import Callable
from functools import cache, lru_cache

from spacy_wsd.text.spelling import unaccented

_SNOWBALL = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}


@cache
def stemmer(lang: str) -> Callable[[str], str]:
    """Stems lower-case words. In a language that Snowball lacks, a word is its own stem."""
    if lang not in _SNOWBALL:
        return str
    from nltk.stem.snowball import SnowballStemmer

    return lru_cache(maxsize=200_000)(SnowballStemmer(_SNOWBALL[lang]).stem)


def loose_stem(lang: str, word: str) -> str:
    """The same with or without its accents."""
    return unaccented(stemmer(lang)(word))
