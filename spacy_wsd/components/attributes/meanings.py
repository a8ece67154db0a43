"""What the installed inventory says of a sense. None of it needs NLTK's data.

A synset's number is the same in every release, so this holds for a Doc of any.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from spacy_wsd.errors import InputError
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.answers import Wording

_SYNSET_NAME = re.compile(r".+\.[nvasr]\.x?\d+")
_SYNSET_ID = re.compile(r"(\d{8})-([nvasr])")


def find_synset(label: str) -> int | None:
    """The synset that a label names or gives the id of, if any."""
    if match := _SYNSET_ID.fullmatch(label):
        return wordnet.synset_at(LemmaIndex.bundled().graph, match[2], int(match[1]))
    return LemmaIndex.bundled().find_synset(label) if _SYNSET_NAME.fullmatch(label) else None


def known(synset: int) -> int:
    if synset >= len(LemmaIndex.bundled().graph):
        raise InputError("This Doc has a sense that a later release added. Upgrade spacy-wsd.")
    return synset


@cache
def synset_name(synset: int) -> str:
    return LemmaIndex.bundled().synset_name(known(synset))


class Meaning(NamedTuple):
    """The defaults are those of a sense that is not in the inventory."""

    key: str = ""
    id: str = ""
    ili: str = ""
    group: str = ""
    supersense: str = ""
    synonyms: tuple[str, ...] = ()  # Without the lemma itself.
    hypernyms: tuple[str, ...] = ()  # All that is above it, nearest first.
    offensive: bool = False
    members: frozenset[int] = frozenset()  # The synsets of its group.


@lru_cache(maxsize=50_000)
def meaning_of(lemma: str, synset: int) -> Meaning:
    index = LemmaIndex.bundled()
    graph, sense = index.graph, index.find_sense(lemma, known(synset))
    own = lemma.replace("_", " ")
    meaning = Meaning(
        group=synset_name(synset),
        supersense=graph.supersense(synset),
        synonyms=tuple(word for word in index.synonyms(synset) if word != own),
        hypernyms=tuple(map(synset_name, graph.ancestry(synset)[1:])),
        members=frozenset([synset]),
    )
    if not graph.is_added(synset):
        place = f"{graph.offsets.item(synset):08}-{PARTS_OF_SPEECH[graph.pos.item(synset)]}"
        meaning = meaning._replace(id=place, ili=f"i{graph.interlingual_numbers.item(synset)}")
    if sense is None:  # A user may give a word any synset.
        return meaning
    group = index.group_synsets(sense)
    return meaning._replace(
        key=index.sense_key(sense),
        group=synset_name(group[0]),
        offensive=index.is_offensive.item(sense),
        members=frozenset(group),
    )


def worded_meaning(synset: int, wording: Wording) -> Meaning:
    """In another language. Of a synset outside the `wording`'s group, only what all share."""
    meaning = meaning_of("", synset)._replace(synonyms=(), group="")
    if synset not in wording.group:
        return meaning
    return meaning._replace(
        group=synset_name(wording.group[0]),
        synonyms=tuple(wording.synonyms),
        offensive=wording.offensive,
        members=frozenset(wording.group),
    )
