"""The parts of speech and the entities that a user set on purpose, which the model must obey.

A tagger sets a fine tag, and the part of speech that goes with it. So a part of speech is the
user's where the tag is empty or contradicts it, or where it came in the user's file. An entity is
the user's where it has an id, or where there is no tag.
"""

import numpy as np
from spacy.parts_of_speech import X
from spacy.strings import get_string_id

from spacy_wsd.arrays import distinct
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LOWER, LemmaIndex
from spacy_wsd.models.all_words.opinions import MINOR, NAMES, PLACES, PROPER, UNTAGGED, tags_of
from spacy_wsd.targets.finders import finder_for
from spacy_wsd.targets.readings import NONE, OWN, Readings
from spacy_wsd.text.tokens import Tokens

FROM_FILE = "spacy_wsd.pos_from_file"  # In `doc.user_data`: the indices of such tokens.

# In the order of `tags_of`.
_FINE_TAGS = [
    "NN NNS",
    "VB VBD VBG VBN VBP VBZ",
    "JJ JJR JJS",
    "RB RBR RBS",
    "NNP NNPS",
    "",
    "IN CD DT UH FW RP MD CC PRP",
]
_USUAL = {
    get_string_id(tag): own for own, listed in enumerate(_FINE_TAGS) for tag in listed.split()
}


def _set_tags(tokens: Tokens, positions: np.ndarray) -> np.ndarray:
    """As `tags_of`, but `UNTAGGED` for a tagger's opinion."""
    tags, fine = tags_of(tokens, positions), tokens.tag[positions]
    places, which = distinct(fine)
    usual = np.array([_USUAL.get(tag, -1) for tag in fine[places].tolist()], int)[which]
    contradicts = (usual >= 0) & (tags != usual) & ((tags <= PROPER) | (tokens.pos[positions] == X))
    is_users = (fine == 0) | contradicts
    listed = ((i, doc.user_data.get(FROM_FILE)) for i, doc in enumerate(tokens.docs))
    is_users |= np.isin(positions, [p for i, own in listed if own for p in tokens.locate(i, own)])
    return np.where(is_users, tags, UNTAGGED)


def obeyed(
    index: LemmaIndex, tokens: Tokens, readings: Readings, chances: np.ndarray
) -> np.ndarray:
    """The probabilities, with none left for a sense that the user has ruled out."""
    positions = readings.positions
    tags = _set_tags(tokens, positions)
    is_users = (tokens.entity_id[positions] > 0) | (tokens.tag[positions] == 0)
    entities = tokens.entity[positions] * is_users
    if (tags == UNTAGGED).all() and not entities.any():
        return chances
    senses, owners = readings.senses, readings.senses.owners
    tag, own = tags[owners], (readings.extents == OWN) & (senses.values >= 0)
    ordinary = (index.sense_cases.take(senses.values, mode="clip") == LOWER) & (senses.values >= 0)
    name, place = (np.isin(entities, labels)[owners] for labels in (NAMES, PLACES))
    silenced = (name | place) & ordinary | own & (name | (tag == PROPER) & ordinary)
    silenced |= own & (tag > PROPER) & (tag <= MINOR)

    # A content word's other readings leave their share to those with its part of speech.
    bound = (tag < len(PARTS_OF_SPEECH)) & ~(name | place) & (readings.extents == OWN)
    fits = bound & own & (index.graph.pos[readings.synsets] == tag)
    lemmas = np.full(senses.size, -1)
    for row in np.flatnonzero(senses.any(fits) & (tokens.lemma[positions] > 0)).tolist():
        lemma = finder_for(index).spelling(tokens.string(tokens.lemma, positions[row]))
        lemmas[row] = index.entry_ids.get(f"{lemma}.{PARTS_OF_SPEECH[tags[row]]}", -1)
    named = fits & (readings.entries == lemmas[owners])
    fits &= named | ~senses.any(named)[owners]
    shared = bound & (senses.values != NONE)
    chances = chances.astype(np.float64)
    scales = senses.sums(chances * shared) / np.maximum(senses.sums(chances * fits), 1e-300)
    return np.where(silenced, 0, np.where(shared, fits * chances * scales[owners], chances))
