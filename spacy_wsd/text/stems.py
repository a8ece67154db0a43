"""Snowball stems, which stand in for lemmas where a pipeline has none."""

from collections.abc import Callable
from functools import cache, lru_cache

import Stemmer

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
    """NLTK's, whose stems trained models hold. In a language that it lacks, a word is its own."""
    if lang not in _SNOWBALL:
        return str
    from nltk.stem.snowball import SnowballStemmer

    return lru_cache(maxsize=200_000)(SnowballStemmer(_SNOWBALL[lang]).stem)


@cache
def _lexicon_stemmer(lang: str) -> Callable[[bytes], bytes]:
    if lang == "ca":  # Its stems are so short that most matches are other words.
        return bytes
    try:
        return Stemmer.Stemmer("no" if lang in ("nb", "nn") else lang, 0).stemWord
    except KeyError:
        return bytes


def loose_stem(lang: str, word: str) -> str:
    """The same with or without its accents. Importing NLTK would take a second and 190 MB."""
    return unaccented(_lexicon_stemmer(lang)(word.encode(errors="replace")).decode())
