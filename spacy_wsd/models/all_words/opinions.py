"""What a pipeline's tags and entities say of each candidate. They are signals, and no verdict.

Each signal is a table by the class of the word and the class of the candidate, so that all of
them together cost one look-up.
"""

from functools import cache

import numpy as np
from spacy import parts_of_speech as upos
from spacy.strings import get_string_id

from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LOWER, LemmaIndex
from spacy_wsd.models.all_words.prior import CASES, KINDS
from spacy_wsd.targets.readings import FUNCTION, NAME, NONE, Readings
from spacy_wsd.text.tokens import Tokens

# A word's tag, as an index in `PARTS_OF_SPEECH` or one of these.
PROPER, AUXILIARY, MINOR, UNTAGGED = range(len(PARTS_OF_SPEECH), len(PARTS_OF_SPEECH) + 4)
_TAGS = np.full(max(upos.IDS.values()) + 1, MINOR)
_TAGS[[upos.NOUN, upos.VERB, upos.ADJ, upos.ADV, upos.PROPN, upos.AUX]] = range(MINOR)
_TAGS[0] = UNTAGGED


def _hashes(labels: str) -> np.ndarray:
    return np.array(list(map(get_string_id, labels.split())), np.uint64)


NAMES, PLACES = _hashes("PERSON PER ORG PRODUCT WORK_OF_ART FAC EVENT"), _hashes("GPE LOC")


# The signals that are the pipeline's. The others only say what kind a candidate is.
OPINIONS = ("tag", "tagged as a name", "tagged as a function word", "entity")


def tags_of(tokens: Tokens, positions: np.ndarray) -> np.ndarray:
    return _TAGS[tokens.pos[positions]]


def classes_of(
    index: LemmaIndex, tokens: Tokens, readings: Readings, kinds: np.ndarray
) -> np.ndarray:
    """Each candidate's place in the `tables`. `kinds` are the prior's."""
    is_name = (tokens.entity[readings.positions, None] == NAMES).any(axis=1)
    words = tags_of(tokens, readings.positions) * 2 + is_name
    places = words.repeat(readings.senses.lengths) * KINDS + kinds
    places = places * len(PARTS_OF_SPEECH) + index.graph.pos[readings.synsets]
    return places * 2 + (readings.synsets >= index.graph.wordnet_size)


@cache
def tables() -> dict[str, np.ndarray]:
    """By name, whether each signal holds for each of `classes_of`."""
    shape = (UNTAGGED + 1, 2, KINDS, len(PARTS_OF_SPEECH), 2)
    tag, entity, kind, pos, added = np.indices(shape).reshape(len(shape), -1)
    name, function, none = (kind == KINDS + number for number in (NAME, FUNCTION, NONE))
    is_sense = ~(name | function | none)
    own, capitalized = kind < CASES, is_sense & (kind % CASES != LOWER)
    as_tagged = np.select(
        [tag == PROPER, tag == AUXILIARY], list(map(PARTS_OF_SPEECH.index, "nv")), tag
    )
    return {
        "name": name,
        "function word": function,
        "no sense": none,
        "expression": is_sense & ~own,
        "added sense": is_sense & (added == 1),
        "tag": own & (pos == as_tagged),
        "tagged as a name": (tag == PROPER) & (name | capitalized),
        "tagged as a function word": function & ((tag == MINOR) | (tag == AUXILIARY)),
        "entity": name & (entity == 1),
    }


def is_tagged(classes: np.ndarray) -> np.ndarray:
    return classes < UNTAGGED * len(tables()["tag"]) // (UNTAGGED + 1)
