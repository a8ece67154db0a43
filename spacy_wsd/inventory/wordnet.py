"""The way to NLTK's WordNet, for what the inventory does not hold: definitions and objects."""

import warnings
from functools import cache
from typing import Any

from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.inventory.synsets import SynsetGraph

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


def synset_object(graph: SynsetGraph, synset: int) -> Any:
    """The NLTK `Synset`. Found by offset, as NLTK releases number adjectives differently."""
    pos = PARTS_OF_SPEECH[graph.pos[synset]]
    return reader().synset_from_pos_and_offset(pos, int(graph.offsets[synset]))


def describe(index: LemmaIndex, synset: int) -> str:
    """The definition or, without WordNet's data, the synonyms and the hypernym."""
    if index.graph.is_added(synset):
        return index.graph.added[index.graph.names[synset]]["definition"]
    if is_installed():
        return synset_object(index.graph, synset).definition()
    parents = [f" (a kind of {index.synonyms(p)[0]})" for p in index.graph.hypernyms.row(synset)]
    return ", ".join(index.synonyms(synset)) + "".join(parents[:1])
