"""Local collocations: what stands at fixed places around a target.

The templates are defined once. The all-words ranker reads them as hashes, and the per-word
classifiers and `token._.collocations` as strings.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.tokens import Tokens, mix
from spacy_wsd.lexicon.lexicon import Lexicon

# Two words before, the target, two after, and the nearest content word on either side.
SLOTS = ("-2", "-1", "0", "+1", "+2", "left", "right")

# A template's name is a column, a colon and its slots.
WORDS = ("word:0", "word:-2", "word:-1", "word:+1", "word:+2", "word:left", "word:right")
PAIRS = ("word:-2,-1", "word:-1,+1", "word:+1,+2")
CLASSES = ("hypernym:left", "hypernym:right")
STEMS = tuple(f"stem:{slot}" for slot in SLOTS[:5])
TAGS = tuple(f"tag:{slot}" for slot in SLOTS[:5])

_CLASS_DEPTH = 6  # From the root: about the level of "animal", "device" and "food".


def neighbourhood(tokens: Tokens, parts: Ragged) -> np.ndarray:
    """The position in each of `SLOTS` for each target; -1 beyond the sentence."""
    first, last = parts.firsts, parts.lasts
    content = np.concatenate([[-1], np.flatnonzero(tokens.is_content), [len(tokens)]])
    left = content[np.searchsorted(content, first) - 1]
    right = content[np.searchsorted(content, last, "right")]
    slots = np.stack([first - 2, first - 1, first, last + 1, last + 2, left, right], axis=1)
    start, end = tokens.sentence_of(first)
    return np.where((slots >= start[:, None]) & (slots < end[:, None]), slots, -1)


@cache
def parse(template: str) -> tuple[str, list[int]]:
    column, slots = template.split(":")
    return column, [SLOTS.index(slot) for slot in slots.split(",")]


def hashed(templates: Sequence[str], columns: Mapping[str, np.ndarray]) -> np.ndarray:
    """One hash per target and template, from `uint64` columns with one value per slot."""
    keys = []
    for number, (column, slots) in enumerate(map(parse, templates), 1):
        keys.append(mix(*(columns[column][:, slot] for slot in slots), np.uint64(number)))
    return np.stack(keys, axis=1)


def named(templates: Sequence[str], columns: Mapping[str, Sequence[str]]) -> list[str]:
    """One target's features, such as `word:-1=river`, from columns with one value per slot."""
    return [
        f"{template}={' '.join(columns[column][slot] for slot in slots)}"
        for template, (column, slots) in zip(templates, map(parse, templates), strict=True)
    ]


def hypernym_class(lexicon: Lexicon, form: str) -> int:
    """A general hypernym of the word's commonest sense, or -1."""
    entries = lexicon.lookup(form)
    if not entries:
        return -1
    path = [int(lexicon.sense_synsets[lexicon.entry_starts[max(entries, key=lexicon.frequency)]])]
    while (parents := lexicon.hypernyms.row(path[-1])) and parents[0] not in path:
        path.append(parents[0])
    depth = _CLASS_DEPTH if ".n." in lexicon.synsets[path[0]] else 1
    return path[max(len(path) - depth, 0)]
