"""The way to NLTK's WordNet, for what the lexicon does not hold: definitions and objects."""

import warnings
from functools import cache
from typing import Any

from spacy_wsd.errors import InputError
from spacy_wsd.lexicon.lexicon import Lexicon

HOW_TO_GET = "Run `spacy-wsd download wordnet` to get WordNet's definitions."


@cache
def reader() -> Any:
    """NLTK's WordNet 3.0 reader."""
    from nltk.corpus import wordnet

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About the multilingual data, which is optional.
            version = wordnet.get_version()
    except LookupError as error:
        raise InputError(f"NLTK's WordNet data is not installed. {HOW_TO_GET}") from error
    if version != "3.0":
        raise InputError(f"NLTK's `wordnet` is version {version}, not 3.0. {HOW_TO_GET}")
    return wordnet


@cache
def is_installed() -> bool:
    try:
        reader()
    except InputError:
        return False
    return True


def spacy_wordnet() -> Any:
    """spacy-wordnet's module of WordNet access, part-of-speech and language mappings."""
    try:
        from spacy_wordnet import wordnet_domains
    except ImportError as error:
        raise InputError(
            "Reading WordNet needs spacy-wordnet. Install spacy-wsd with its `wordnet` extra."
        ) from error
    reader()
    return wordnet_domains


def synset_object(lexicon: Lexicon, synset: int) -> Any:
    """The NLTK `Synset`. Found by offset, as NLTK releases number adjectives differently."""
    pos = lexicon.synsets[synset].rsplit(".", 2)[1].replace("s", "a")
    return reader().synset_from_pos_and_offset(pos, int(lexicon.synset_offsets[synset]))


def describe(lexicon: Lexicon, synset: int) -> str:
    """The definition or, without WordNet's data, the synonyms and the hypernym."""
    if is_installed():
        return synset_object(lexicon, synset).definition()
    parents = [f" (a kind of {lexicon.synonyms(p)[0]})" for p in lexicon.hypernyms.row(synset)]
    return ", ".join(lexicon.synonyms(synset)) + "".join(parents[:1])
