"""Senses of our own on top of WordNet 3.0, for meanings and words that it lacks."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import CAPITALIZED, LOWER, LemmaArchive, LemmaIndex
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.storage.archive import pack_ragged, pack_strings
from spacy_wsd.storage.tsv import read_tsv

_NAME = re.compile(r"\S+\.[nvar]\.x\d\d")


class Addition(NamedTuple):
    """A row of the file of added senses."""

    name: str  # Such as `cloud.n.x01`. It is never reused.
    words: list[str]  # The lemmas that gain this sense, in their usual letter case.
    synonyms: list[str]  # Other words for it, which gain nothing.
    hypernym: str  # For an adjective or adverb, the WordNet synset nearest in meaning.
    supersense: str
    oewn: str  # Open English WordNet's id for the same concept, where it has one.
    definition: str

    @property
    def pos(self) -> str:
        return self.name.rsplit(".", 2)[1]

    @property
    def lemmas(self) -> dict[str, int]:
        """Each word as WordNet would spell it, with how it is written."""
        spelled = (
            (w.lower().replace(" ", "_"), LOWER if w.islower() else CAPITALIZED) for w in self.words
        )
        return dict(reversed(list(spelled)))


def read_additions(path: Path, index: LemmaIndex) -> list[Addition]:
    """The senses of a file that this inventory lacks. Those that it has must open the file."""
    additions, names, known = (
        [],
        Counter[str](),
        iter(index.graph.names[index.graph.wordnet_size :]),
    )
    for source, (name, words, synonyms, hypernym, *rest) in read_tsv(path, Addition._fields):
        added = Addition(name, words.split(", "), synonyms.split(", "), hypernym, *rest)
        names[name] += 1
        if expected := next(known, None):
            if name != expected:
                raise InputError(f"{source}: {expected} belongs here. Add senses at the end.")
            continue
        parent = index.find_synset(hypernym)
        if not _NAME.fullmatch(name) or names[name] > 1 or name in index.graph.ids:
            raise InputError(f"{source}: give the sense a new name, such as cloud.n.x01.")
        if parent is None or PARTS_OF_SPEECH[index.graph.pos[parent]] != added.pos:
            raise InputError(f"{source}: {hypernym} is no synset of this part of speech.")
        if added.supersense not in index.graph.meta["supersenses"]:
            raise InputError(f"{source}: {added.supersense} is none of WordNet's supersenses.")
        if not (words and synonyms and added.definition):
            raise InputError(f"{source}: a sense needs words, synonyms and a definition.")
        additions.append(added)
    return additions


def with_additions(index: LemmaIndex, additions: Sequence[Addition]) -> LemmaIndex:
    """The inventory with rows appended, so that every id keeps its meaning."""
    if not additions:
        return index
    graph, entries = index.graph, dict(index.entry_ids)
    senses = [
        (entries.setdefault(f"{lemma}.{added.pos}", len(entries)), synset, case, added.name)
        for synset, added in enumerate(additions, len(graph))
        for lemma, case in added.lemmas.items()
    ]
    owners, synsets, cases, names = zip(*senses, strict=True)
    supersenses, nothing = graph.meta["supersenses"], np.zeros(len(additions), int)
    more = {
        "synsets": pack_strings([added.name for added in additions]),
        "synset_pos": [PARTS_OF_SPEECH.index(added.pos) for added in additions],
        "synset_offset_steps": nothing,
        "synset_supersenses": [supersenses.index(added.supersense) for added in additions],
        **pack_ragged("hypernyms", [[index.find_synset(a.hypernym) or 0] for a in additions]),
        "entries": pack_strings(list(entries)[len(index.entries) :]),
        "sense_entry_steps": np.diff(owners, prepend=index.sense_entries[-1]),
        "sense_synsets": synsets,
        "sense_counts": np.zeros(len(senses), int),
        "sense_cases": cases,
        **dict.fromkeys(("sense_group_steps", "sense_marks"), np.zeros(len(senses), int)),
        "key_tails": pack_strings(names),
        "definition_entries_sizes": nothing,
    }

    def grown(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        return {
            n: np.append(old, np.array(more.get(n, ()), old.dtype)) for n, old in arrays.items()
        }

    described = {a.name: {"definition": a.definition, "synonyms": a.synonyms} for a in additions}
    meta = {"supersenses": supersenses, "added": graph.added | described}
    return LemmaIndex.of(
        LemmaArchive.build(index.meta, grown(index.archive.arrays())),
        SynsetGraph.build(meta, grown(graph.arrays())),
    )
