"""Compiles WordNet 3.0, read through spacy-wordnet, into a `Lexicon`."""

import re
from collections import defaultdict
from contextlib import closing
from typing import Any

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.parts_of_speech import ADJ, ADV, NOUN, VERB

from spacy_wsd.arrays import Ragged
from spacy_wsd.lexicon import wordnet
from spacy_wsd.lexicon.lexicon import CAPITALIZED, LOWER, NAME, PARTS_OF_SPEECH, PERSON, Lexicon
from spacy_wsd.storage import pack_strings

# Words that frame a definition and say nothing of its subject.
_FRAMING = {"especially", "usually", "typically", "etc", "having", "relating", "characterized"}


def compile_lexicon() -> Lexicon:
    source = wordnet.spacy_wordnet()
    wn = source.wn
    parts = [source.spacy2wordnet_pos(pos) for pos in (NOUN, VERB, ADJ, ADV)]
    synsets = [synset for pos in parts for synset in wn.all_synsets(pos)]
    ids = {synset.name(): i for i, synset in enumerate(synsets)}
    supersenses = sorted({synset.lexname() for synset in synsets})

    # The sense index is the authority on keys, order and counts.
    by_offset = {(_pos(synset), synset.offset()): synset for synset in synsets}
    senses = defaultdict(list)
    for key, offset, rank, count in _rows(wn, "index.sense"):
        lemma, tail = key.split("%")
        pos = "nvara"[int(tail[0]) - 1]
        synset = by_offset[pos, int(offset)]
        senses[f"{lemma}.{pos}"].append(
            (int(rank), ids[synset.name()], int(count), _case(synset, lemma), tail)
        )
    entries = sorted(senses)
    _, sense_synsets, counts, cases, tails = zip(
        *(sense for entry in entries for sense in sorted(senses[entry])), strict=True
    )

    irregular: dict[str, list[str]] = {}
    for pos, name in zip(PARTS_OF_SPEECH, ("noun", "verb", "adj", "adv"), strict=True):
        for form, *bases in _rows(wn, f"{name}.exc"):
            irregular.setdefault(f"{form}.{pos}", []).extend(bases)

    meta = {"supersenses": supersenses, "irregular": irregular, "overruled": []}
    arrays = {
        "entries": pack_strings(entries),
        "entry_sizes": np.array([len(senses[entry]) for entry in entries], np.uint8),
        "sense_synsets": np.array(sense_synsets, np.int32),
        "sense_counts": np.array(counts, np.int32),
        "sense_cases": np.array(cases, np.uint8),
        "key_tails": pack_strings(tails),
        "synsets": pack_strings(list(ids)),
        "synset_pos": np.array([PARTS_OF_SPEECH.index(_pos(s)) for s in synsets], np.uint8),
        "synset_offset_steps": np.diff([s.offset() for s in synsets], prepend=0).astype(np.int32),
        "synset_supersenses": np.array([supersenses.index(s.lexname()) for s in synsets], np.uint8),
        **_ragged(
            "hypernyms",
            [
                sorted(ids[h.name()] for h in s.hypernyms() + s.instance_hypernyms())
                for s in synsets
            ],
        ),
    }
    draft = Lexicon.build(meta, arrays)
    defining = [sorted(set(content_entries(draft, synset.definition()))) for synset in synsets]
    arrays |= _ragged("definition_entries", defining)
    arrays["ambiguous_synset_steps"] = np.diff(_ambiguous(draft), prepend=0).astype(np.uint16)
    return Lexicon.build(meta, arrays)


def _ambiguous(lexicon: Lexicon) -> np.ndarray:
    competes = np.diff(lexicon.entry_starts) > 1
    for plural, name in enumerate(lexicon.entries):
        if name.endswith("s.n"):
            for singular in lexicon.lookup(name[:-2], "n"):
                if lexicon.own_plural(name[:-2], singular) >= 0:
                    competes[[plural, singular]] = True
    return np.unique(lexicon.sense_synsets[competes[lexicon.sense_entries]])


def content_entries(lexicon: Lexicon, text: str) -> list[int]:
    """The most frequent entry for each content word of an untagged text."""
    words = re.findall(r"[a-z]{3,}", text.lower())
    found = (lexicon.lookup(w) for w in words if w not in STOP_WORDS and w not in _FRAMING)
    return [max(entries, key=lexicon.frequency) for entries in found if entries]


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


def _ragged(name: str, rows: list[list[int]]) -> dict[str, np.ndarray]:
    ragged = Ragged.of(rows)
    return {name: ragged.values, f"{name}_sizes": ragged.lengths.astype(np.uint8)}
