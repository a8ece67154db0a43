"""The inventory that the labels are in: WordNet 3.0, and the senses and groups in `assets/`."""

from pathlib import Path

import numpy as np

from spacy_wsd.inventory.additions import read_additions, with_additions
from spacy_wsd.inventory.groups import group_leaders, read_groups
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.texts import ASSETS

ADDITIONS, GROUPS, MARKED = "added-senses.tsv", "groups.tsv", "offensive.tsv"


def full_inventory(assets: Path = ASSETS) -> LemmaIndex:
    wordnet = LemmaIndex.bundled()
    return with_additions(wordnet, read_additions(assets / ADDITIONS, wordnet))


def meaning_groups(index: LemmaIndex, assets: Path = ASSETS) -> np.ndarray:
    """The leading sense of each sense's group."""
    return group_leaders(index, read_groups(assets / GROUPS, index))
