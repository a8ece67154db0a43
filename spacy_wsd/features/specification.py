"""Which features a model reads, and every setting that shapes them.

A model saves its specification, so the defaults here only ever affect new models.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from spacy_wsd.arrays import unit

# Two words before, the target, two after, and the nearest content word on either side.
_SLOTS = ["-2", "-1", "0", "+1", "+2", "left", "right"]
# A template is a column, a colon and its slots.
LOCAL_TEMPLATES = {
    "form": ["word:0"],
    "stems": [f"stem:{slot}" for slot in _SLOTS[:5]],
    "pos": [f"tag:{slot}" for slot in _SLOTS[:5]],
    "local": [
        *("word:0", "word:-2", "word:-1", "word:+1", "word:+2", "word:left", "word:right"),
        *("word:-2,-1", "word:-1,+1", "word:+1,+2", "hypernym:left", "hypernym:right"),
    ],
}
# The collocations that O'Hara et al. choose from labelled examples, under the paper's names.
SELECTED = ("WordColl", "WordColl*", "HyperColl", "HyperColl*", "SimilarColl", "DictColl")
# What each feature replaces the sentence's words with.
RELATIONS = {
    **dict.fromkeys(("WordColl", "WordColl*"), "word"),
    **dict.fromkeys(("hypernyms", "HyperColl", "HyperColl*"), "hypernym"),
    **dict.fromkeys(("similar", "SimilarColl"), "similar"),
    **dict.fromkeys(("definitions", "DictColl"), "definition"),
}
COLLOCATIONS = (*LOCAL_TEMPLATES, "words", "hypernyms", "similar", "definitions")
DENSE = ("vectors", "encoder")
# The feature that each dense view of a context is part of.
VIEWS = {
    **dict.fromkeys(("near", "sentence", "wide", "neighbours"), "vectors"),
    **dict.fromkeys(("states", "contexts", "topics", "synsets"), "encoder"),
}


@dataclass(frozen=True)
class FeatureSpec:
    names: list[str]
    lang: str
    # The length to which each block of features is brought. Without any, none is scaled.
    lengths: dict[str, float] = field(default_factory=dict)
    # The views by which a use is compared with a word's examples, and the share of each.
    likeness: dict[str, float] = field(default_factory=dict)

    slots: list[str] = field(default_factory=lambda: _SLOTS)
    templates: dict[str, list[str]] = field(default_factory=lambda: LOCAL_TEMPLATES)
    longest_sentence: int = 80  # Words.
    near: int = 5  # Words to each side.
    wide: int = 60
    nearness: float = 0.35  # A word weighs its distance to the minus of this power.

    class_depth: int = 6  # From the root: about the level of "animal", "device" and "food".
    similar_words: int = 12
    similar_among: int = 15_000  # The most frequent words.

    # Static vectors.
    neighbour_weights: dict[str, int] = field(
        default_factory=lambda: {"-1": 5, "0": 7, "+1": 5, "left": 4, "right": 4}
    )
    neighbour_width: int = 80  # Leading axes.
    mean_length: int = 256  # Of a context's mean vector, before it is rounded.

    # The encoder, in word pieces. Neighbouring sentences share a window up to this size; at 1,
    # a sentence reads the same in an example and in a document.
    window: int = 1
    word_pieces: int = 6  # The rest of a longer word is left out, so that a sentence fits 512.
    topic_reach: int = 20

    # Counted words and pairs.
    scope: int = 50  # Tokens to each side.
    longer_than: int = 0  # Letters.
    stop_words: list[str] = field(default_factory=list)

    def scaled(self, views: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        """Each view's rows at their length."""
        return [self.lengths.get(name, 1) * unit(rows) for name, rows in views.items()]

    def reads(self, feature: str) -> bool:
        return feature in self.names or any(VIEWS[view] == feature for view in self.likeness)
