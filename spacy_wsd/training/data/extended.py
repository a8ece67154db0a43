"""The inventory that the labels are in: WordNet 3.0, and the senses and groups in `assets/`."""

import hashlib
from pathlib import Path

from spacy_wsd.inventory.additions import read_additions, with_additions
from spacy_wsd.inventory.groups import group_leaders, read_groups, read_marks, with_groups
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.texts import ASSETS

ADDITIONS, GROUPS, MARKED = "added-senses.tsv", "groups.tsv", "offensive.tsv"


def full_inventory(assets: Path = ASSETS, base: LemmaIndex | None = None) -> LemmaIndex:
    """`base`, or else the bundled inventory, with the senses that it lacks."""
    base = base or LemmaIndex.bundled()
    files = ((assets / name).read_text("utf-8-sig") for name in (ADDITIONS, GROUPS, MARKED))
    digest = hashlib.sha256("".join(files).encode()).hexdigest()[:16]
    if base.meta.get("source") == digest:
        return base
    index = with_additions(base, read_additions(assets / ADDITIONS, base))
    leaders = group_leaders(index, read_groups(assets / GROUPS, index))
    return with_groups(index, leaders, read_marks(assets / MARKED, index), digest)
