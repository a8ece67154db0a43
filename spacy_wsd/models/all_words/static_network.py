"""The `fast` model: scores a candidate from collocations and static vectors.

A small network turns the context into a vector, which meets a learned vector for the sense.
Hashed weights add what single collocations say of single senses, and the topic compares the
sentence with what WordNet says about the sense and its relatives. Every matrix product is of
whole numbers below 2**24, hence exact in floating point and the same for any batch.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, quantize
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens

SIGNALS = ("collocations", "network", "near_topic", "sentence_topic", "wide_topic")
TAG_ROWS = 32  # spaCy's ids for the parts of speech differ in their last five bits.

_CHUNK = 512  # Targets at a time, which bounds the memory.
_SENSE_SALT = np.uint32(0x9E3779B1)


class Inputs(NamedTuple):
    """One row per target."""

    dense: np.ndarray
    symbols: np.ndarray  # Rows for each slot's part of speech, and for the entry's.
    keys: np.ndarray  # A hash per template.
    topics: np.ndarray  # The near words, the sentence and the wide context.

    def take(self, rows: np.ndarray) -> "Inputs":
        return Inputs(self.dense[rows], self.symbols[rows], self.keys[rows], self.topics[:, rows])


def read_inputs(
    extractor: Extractor,
    meta: Mapping[str, Any],
    classes: np.ndarray,
    tokens: Tokens,
    targets: Targets,
    chunk: int = _CHUNK,
) -> Iterator[tuple[np.ndarray, Inputs]]:
    """Some rows of the targets with their inputs, in turn.

    `meta` says how many of the vectors' leading axes are read, and `classes` has a number for the
    `general_hypernym` of each row of the vectors.
    """
    static, resources = extractor.static, extractor.resources
    rows, positions = static.rows(tokens), extractor.templates.positions(tokens, targets.parts)
    entry_pos = resources.index.entry_pos[targets.entries.firsts].astype(np.int64)
    for start in range(0, targets.size, chunk):
        chosen = np.arange(start, min(start + chunk, targets.size))
        slots = positions[chosen]
        parts = targets.parts.take(chosen) if targets.size > chunk else targets.parts
        slot_rows, means = rows[slots], static.means(tokens, rows, parts)
        words = resources.vectors.table[slot_rows, : meta["slot_width"]].reshape(len(slots), -1)
        tags = (tokens.pos[slots] * (slots >= 0)).astype(np.int64) % TAG_ROWS
        symbols = np.column_stack([tags, entry_pos[chosen]])
        symbols += TAG_ROWS * np.arange(symbols.shape[1])
        keys = extractor.hashed(tokens, slots, classes[slot_rows])
        keys = (keys ^ keys >> np.uint64(32)).astype(np.uint32)
        dense = np.hstack([words, *means[..., : meta["mean_width"]]])
        yield chosen, Inputs(dense, symbols, keys, means)


def buckets(keys: np.ndarray, senses: Ragged, size: int) -> np.ndarray:
    """Where each template's weight for each candidate is, in a table whose size is a power of 2."""
    places = keys.repeat(senses.lengths, axis=0)
    places += (senses.values.astype(np.uint32) * _SENSE_SALT)[:, None]
    places *= _SENSE_SALT
    return np.right_shift(places, np.uint32(33 - size.bit_length()), out=places)


class StaticNetwork(Scorer):
    kind = "fast"

    @cached_property
    def weights(self) -> dict[str, np.ndarray]:
        weights = self.arrays()
        for name in ("hidden", "output"):
            weights[name] = weights[name].T.astype(np.float32)
        weights["classes"] = weights["classes"].astype(np.uint64)
        return weights

    def inputs(
        self, extractor: Extractor, tokens: Tokens, targets: Targets
    ) -> Iterator[tuple[np.ndarray, Inputs]]:
        return read_inputs(extractor, self.meta, self.weights["classes"], tokens, targets)

    def collocation_weights(self, keys: np.ndarray, senses: Ragged) -> np.ndarray:
        """What each template adds to each candidate, in units of `meta["hashed_scale"]`."""
        table = self.weights["hashed"]
        return table.take(buckets(keys, senses, len(table)))

    def signals(
        self,
        extractor: Extractor,
        tokens: Tokens,
        targets: Targets,
        senses: Ragged,
        rows: Ragged,
        threads: int | None,
    ) -> dict[str, np.ndarray]:
        chunks = []
        for chosen, inputs in self.inputs(extractor, tokens, targets):
            some = (senses.take(chosen), rows.take(chosen)) if targets.size > _CHUNK else None
            chunks.append(self._signals(inputs, *(some or (senses, rows)), extractor))
        return dict(zip(SIGNALS, np.concatenate(chunks, axis=1), strict=True))

    def _signals(
        self, inputs: Inputs, senses: Ragged, rows: Ragged, extractor: Extractor
    ) -> np.ndarray:
        weights = self.weights
        hidden = inputs.dense @ weights["hidden"]
        hidden *= weights["hidden_scales"]
        for column in inputs.symbols.T:
            hidden += weights["symbols"].take(column, axis=0)
        whole, scales = quantize(np.maximum(hidden, 0, out=hidden))
        context = whole.astype(np.float32) @ weights["output"] * weights["output_scales"]
        context *= scales[:, None]
        hashed = self.collocation_weights(inputs.keys, senses).sum(axis=1, dtype=np.int32)
        learned = self.products("senses", rows, context[None])
        topics = self.products("topics", rows, inputs.topics) / extractor.spec.mean_length
        return np.vstack([hashed * np.float32(self.meta["hashed_scale"]), learned, topics])
