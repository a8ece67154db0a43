"""Compiles WordNet 3.0, read through spacy-wordnet, into a synset graph and its English index."""

import re
from collections import defaultdict
from contextlib import closing
from typing import Any

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.parts_of_speech import ADJ, ADV, NOUN, VERB

from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, entry_of_key, parse_entry
from spacy_wsd.inventory.lemmas import CAPITALIZED, LOWER, NAME, PERSON, LemmaArchive, LemmaIndex
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.storage.archive import pack_ragged, pack_strings

# The detachment rules of WordNet's morphology, as inflected ending and base ending.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
# Words that frame a definition and say nothing of its subject.
_FRAMING = {"especially", "usually", "typically", "etc", "having", "relating", "characterized"}


def compile_wordnet() -> LemmaIndex:
    source = wordnet.spacy_wordnet()
    parts = [source.spacy2wordnet_pos(pos) for pos in (NOUN, VERB, ADJ, ADV)]
    synsets = [synset for pos in parts for synset in source.wn.all_synsets(pos)]
    return _compile_index(source.wn, synsets, _compile_graph(synsets))


def _compile_graph(synsets: list[Any]) -> SynsetGraph:
    ids = {synset.name(): i for i, synset in enumerate(synsets)}
    supersenses = sorted({synset.lexname() for synset in synsets})
    above = [sorted(ids[h.name()] for h in s.hypernyms() + s.instance_hypernyms()) for s in synsets]
    arrays = {
        "synsets": pack_strings(list(ids)),
        "synset_pos": np.array([PARTS_OF_SPEECH.index(_pos(s)) for s in synsets], np.uint8),
        "synset_offset_steps": np.diff([s.offset() for s in synsets], prepend=0).astype(np.int32),
        "synset_supersenses": np.array([supersenses.index(s.lexname()) for s in synsets], np.uint8),
        **pack_ragged("hypernyms", above),
    }
    return SynsetGraph.build({"supersenses": supersenses}, arrays)


def _compile_index(wn: Any, synsets: list[Any], graph: SynsetGraph) -> LemmaIndex:
    # The sense index is the authority on keys, order and counts.
    by_offset = {(_pos(synset), synset.offset()): i for i, synset in enumerate(synsets)}
    senses = defaultdict(list)
    for key, offset, rank, count in _rows(wn, "index.sense"):
        entry = parse_entry(entry_of_key(key))
        synset = by_offset[entry.pos, int(offset)]
        case = _case(synsets[synset], entry.lemma)
        senses[str(entry)].append((int(rank), synset, int(count), case, key.partition("%")[2]))
    entries = sorted(senses)
    owners, _, sense_synsets, counts, cases, tails = zip(
        *((i, *sense) for i, entry in enumerate(entries) for sense in sorted(senses[entry])),
        strict=True,
    )

    irregular: dict[str, list[str]] = {}
    for pos, name in zip(PARTS_OF_SPEECH, ("noun", "verb", "adj", "adv"), strict=True):
        for form, *bases in _rows(wn, f"{name}.exc"):
            irregular.setdefault(f"{form}.{pos}", []).extend(bases)
    endings = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
    meta = {"lang": "en", "irregular": irregular, "endings": endings}
    arrays = {
        "entries": pack_strings(entries),
        "sense_entry_steps": np.diff(owners, prepend=0).astype(np.int32),
        "sense_synsets": np.array(sense_synsets, np.int32),
        "sense_counts": np.array(counts, np.int32),
        "sense_cases": np.array(cases, np.uint8),
        "key_tails": pack_strings(tails),
    }
    draft = LemmaIndex(LemmaArchive.build(meta, arrays), graph)
    defining = [sorted(set(content_entries(draft, synset.definition()))) for synset in synsets]
    arrays |= pack_ragged("definition_entries", defining)
    return LemmaIndex.of(LemmaArchive.build(meta, arrays), graph)


def content_entries(index: LemmaIndex, text: str) -> list[int]:
    """The most frequent entry for each content word of an untagged text."""
    words = re.findall(r"[a-z]{3,}", text.lower())
    found = (index.lookup(w) for w in words if w not in STOP_WORDS and w not in _FRAMING)
    return [max(entries, key=index.frequency) for entries in found if entries]


def _rows(wn: Any, name: str) -> list[list[str]]:
    with closing(wn.open(name)) as file:
        return [line.split() for line in file.read().splitlines()]


def _pos(synset: Any) -> str:
    return synset.pos().replace("s", "a")


def _case(synset: Any, lemma: str) -> int:
    if synset.instance_hypernyms():
        if synset.lexname() == "noun.person":
            return PERSON
        if lemma not in synset.lemma_names():
            return NAME
    return LOWER if lemma in synset.lemma_names() else CAPITALIZED
