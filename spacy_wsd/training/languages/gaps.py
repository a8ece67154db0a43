"""The meanings that a language's labels leave out, and that a model would therefore not learn."""

import numpy as np

from spacy_wsd.inventory.lemmas import Lexicon
from spacy_wsd.training.data.labelled import Labelled

_FEW = 2  # Labels.


def seldom_meant(words: Labelled) -> list[int]:
    """The leading sense of each such group, in the reviewed entries that have several."""
    index = words.inventory
    assert isinstance(index, Lexicon)
    leaders = np.unique(index.sense_groups)
    entries, uses = index.sense_entries[leaders], np.bincount(index.sense_groups, words.uses)
    has_rivals = np.bincount(entries)[entries] > 1
    return leaders[index.is_reviewed[entries] & has_rivals & (uses[leaders] <= _FEW)].tolist()
