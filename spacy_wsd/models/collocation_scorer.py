"""The `fast` model: scores a candidate from collocations and static vectors.

A small network turns the context into a vector, which meets a learned vector for the sense.
Hashed weights add what single collocations say of single senses, and the topic compares the
sentence with what WordNet says about the sense and its relatives. Every matrix product is of
whole numbers below 2**24, hence exact in floating point and the same for any batch.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, quantize
from spacy_wsd.features import local
from spacy_wsd.features.static import NORM, StaticContext
from spacy_wsd.features.targets import Targets
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.storage import Archive

TEMPLATES = (*local.WORDS, *local.PAIRS, *local.CLASSES, "pos:-1", "pos:+1")
HASH_BITS = 21
SLOT_WIDTH, MEAN_WIDTH = 56, 96  # How many of the vectors' leading axes the network reads.
SYMBOLS = 32 * len(local.SLOTS) + 4  # Each slot's part of speech, and the entry's.

_IN_CACHE = 256  # Candidates whose vectors fit a processor's cache together.
_SENSE_SALT = np.uint32(0x9E3779B1)


class Inputs(NamedTuple):
    """One row per target."""

    dense: np.ndarray
    symbols: np.ndarray
    keys: np.ndarray  # A hash per template.
    topics: np.ndarray  # The near words, the sentence and the wide context.

    def take(self, rows: np.ndarray) -> "Inputs":
        return Inputs(self.dense[rows], self.symbols[rows], self.keys[rows], self.topics[:, rows])


def read_inputs(
    static: StaticContext,
    classes: np.ndarray,
    tokens: Tokens,
    rows: np.ndarray,
    slots: np.ndarray,
    targets: Targets,
) -> Inputs:
    """`classes` has the `hypernym_class` of each row of the vectors."""
    slot_rows, inside = rows[slots], slots >= 0
    means = static.means(tokens, rows, targets.parts)
    words = static.vectors.table[slot_rows, :SLOT_WIDTH].reshape(len(slots), -1)
    pos = tokens.pos[slots] * inside
    columns = {"word": tokens.lower[slots] * inside, "pos": pos, "hypernym": classes[slot_rows]}
    symbols = np.column_stack(
        [
            (pos.astype(np.int64) & 31) + 32 * np.arange(len(local.SLOTS)),
            static.lexicon.entry_pos[targets.entries[:, 0]].astype(np.int64) + SYMBOLS - 4,
        ]
    )
    keys = local.hashed(TEMPLATES, columns)
    keys = (keys ^ keys >> np.uint64(32)).astype(np.uint32)
    return Inputs(np.hstack([words, *means[..., :MEAN_WIDTH]]), symbols, keys, means)


def buckets(keys: np.ndarray, senses: Ragged) -> np.ndarray:
    """Where the weight of each template for each candidate is kept."""
    places = keys.repeat(senses.lengths, axis=0)
    places += (senses.values.astype(np.uint32) * _SENSE_SALT)[:, None]
    places *= _SENSE_SALT
    return np.right_shift(places, np.uint32(32 - HASH_BITS), out=places)


def synset_rows(lexicon: Lexicon) -> np.ndarray:
    """Each sense's row in a table of the ambiguous synsets. The others share row 0."""
    rows = np.zeros(len(lexicon.synset_supersenses), np.int32)
    rows[lexicon.ambiguous_synsets] = np.arange(len(lexicon.ambiguous_synsets))
    return rows[lexicon.sense_synsets]


def sense_products(
    weights: dict[str, np.ndarray], name: str, rows: Ragged, contexts: np.ndarray
) -> np.ndarray:
    """The product of each candidate's row in a quantized table with its target's contexts."""
    table, scales = weights[name].take(rows.values, axis=0), weights[f"{name}_scales"]
    owners, products = rows.owners, np.empty((len(contexts), len(table)), np.float32)
    for start in range(0, len(table), _IN_CACHE):
        part = slice(start, start + _IN_CACHE)
        own = contexts.take(owners[part], axis=1)
        np.einsum("ij,kij->ki", table[part].astype(np.float32), own, out=products[:, part])
    return products * scales.take(rows.values)


class CollocationScorer(Archive):
    SIGNALS = ("collocations", "network", "near_topic", "sentence_topic", "wide_topic")

    @cached_property
    def weights(self) -> dict[str, np.ndarray]:
        weights = self.arrays()
        for name in ("hidden", "output"):
            weights[name] = weights[name].T.astype(np.float32)
        weights["classes"] = weights["classes"].astype(np.uint64)
        return weights

    def collocation_weights(self, keys: np.ndarray, senses: Ragged) -> np.ndarray:
        """What each template adds to each candidate, in units of `meta["hashed_scale"]`."""
        return self.weights["hashed"].take(buckets(keys, senses))

    def signals(self, inputs: Inputs, senses: Ragged, rows: Ragged) -> list[np.ndarray]:
        weights = self.weights
        hidden = inputs.dense @ weights["hidden"]
        hidden *= weights["hidden_scales"]
        for column in inputs.symbols.T:
            hidden += weights["symbols"].take(column, axis=0)
        whole, scales = quantize(np.maximum(hidden, 0, out=hidden))
        context = whole.astype(np.float32) @ weights["output"] * weights["output_scales"]
        context *= scales[:, None]
        hashed = self.collocation_weights(inputs.keys, senses).sum(axis=1, dtype=np.int32)
        (learned,) = sense_products(weights, "senses", rows, context[None])
        topics = sense_products(weights, "topics", rows, inputs.topics) / NORM
        return [hashed * np.float32(self.meta["hashed_scale"]), learned, *topics]
