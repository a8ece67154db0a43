"""The way to NLTK's WordNet, for what the inventory does not hold: definitions and objects."""

import re
import warnings
from functools import cache, lru_cache
from typing import Any

from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.nltk_corpora import find_corpus, read_corpus_file, unusable

HOW_TO_GET = "Run `spacy-wsd download wordnet` to get WordNet's definitions."

_DATA_FILES = ("data.noun", "data.verb", "data.adj", "data.adv")  # As in `PARTS_OF_SPEECH`.
_HEADER = 2000  # Bytes of licence that open each data file.
_POINTER = re.compile(r"(\S+) (\d{8}) ([nvasr]) [0-9a-f]{4}")
# A gloss is a definition, and then examples in quotes.
_DEFINITION = re.compile(
    r"""(?: \( [^();]* \)                                # A quote in brackets is no example,
          | (?: as\ in | phrase | expression ) \ "[^"]*" # nor is one after these words.
          | (?! [;,] \  (?: as\ in\ )? e\.g\.,? \ " )    # Some examples have a lead-in,
            (?! ; [^;"]* \w "$ ) [^"]                    # and some lack their opening quote.
        )*""",
    re.VERBOSE,
)


@cache
def _data(pos: int) -> bytes:
    """A data file, whole. With no position to share, any thread or process may read it."""
    if find_corpus("wordnet") is None:
        raise InputError(f"NLTK's WordNet data is not installed. {HOW_TO_GET}")
    data = read_corpus_file("wordnet", _DATA_FILES[pos])
    if b"WordNet 3.0 Copyright" not in data[:_HEADER]:
        raise unusable("wordnet", "is not WordNet 3.0")
    return data


def _line(graph: SynsetGraph, synset: int) -> str:
    pos, offset = graph.pos.item(synset), graph.offsets.item(synset)
    data = _data(pos)
    end = data.find(b"\n", offset)
    if end < 0 or not data.startswith(b"%08d " % offset, offset):
        raise unusable("wordnet", f"has no synset at byte {offset} of {_DATA_FILES[pos]}")
    return data[offset:end].decode()


@cache
def is_installed() -> bool:
    """Whether there are definitions to read. Data that is there but will not do is warned of."""
    if find_corpus("wordnet") is None:
        return False
    try:
        _data(PARTS_OF_SPEECH.index("r"))  # The smallest.
    except InputError as error:
        warnings.warn(f"{error} Until then, synonyms stand in for definitions.", stacklevel=2)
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
    _data(PARTS_OF_SPEECH.index("r"))  # Raises unless NLTK has WordNet 3.0.
    return wordnet_domains


def synset_object(graph: SynsetGraph, synset: int) -> Any:
    """The NLTK `Synset`; None for an added sense.

    It is found by offset, as NLTK releases number adjectives differently.
    """
    if graph.is_added(synset):
        return None
    _line(graph, synset)  # NLTK's own errors for missing or damaged data say nothing of use.
    from spacy_wsd.inventory.nltk_reader import shared_reader

    pos = PARTS_OF_SPEECH[graph.pos[synset]]
    return shared_reader().synset_from_pos_and_offset(pos, graph.offsets.item(synset))


def synset_at(graph: SynsetGraph, pos: str, offset: int) -> int | None:
    """The synset at this offset of WordNet 3.0's data. A satellite's `pos` is `a` or `s`."""
    return _places(graph).get((pos.replace("s", "a"), offset))


@lru_cache(maxsize=1)
def _places(graph: SynsetGraph) -> dict[tuple[str, int], int]:
    places = zip(graph.pos.tolist(), graph.offsets.tolist(), strict=True)
    return {
        (PARTS_OF_SPEECH[pos], offset): synset
        for synset, (pos, offset) in enumerate(places)
        if not graph.is_added(synset)
    }


def definition(graph: SynsetGraph, synset: int) -> str:
    """Without the examples and their authors, of which NLTK's `definition()` keeps the debris."""
    if graph.is_added(synset):
        return graph.added[graph.names[synset]]["definition"]
    gloss = _line(graph, synset).partition("|")[2].strip()
    return _DEFINITION.findall(gloss)[0].rstrip(";:, ")


def examples(graph: SynsetGraph, synset: int) -> list[str]:
    if graph.is_added(synset):
        return []
    gloss = _line(graph, synset).partition("|")[2].strip()
    return re.findall('"([^"]+)"', gloss[len(_DEFINITION.findall(gloss)[0]) :])


def pointers(graph: SynsetGraph, synset: int) -> list[tuple[str, int]]:
    """WordNet's links from a synset or its words: the symbol of each, and where it leads."""
    links = _POINTER.findall(
        "" if graph.is_added(synset) else _line(graph, synset).partition("|")[0]
    )
    found = ((symbol, synset_at(graph, pos, int(offset))) for symbol, offset, pos in links)
    return [(symbol, other) for symbol, other in found if other is not None]


def describe(index: LemmaIndex, synset: int) -> str:
    """The definition or, without WordNet's data, the synonyms and the hypernym."""
    if index.graph.is_added(synset) or is_installed():
        return definition(index.graph, synset)
    parents = [f" (a kind of {index.synonyms(p)[0]})" for p in index.graph.hypernyms.row(synset)]
    return ", ".join(index.synonyms(synset)) + "".join(parents[:1])
