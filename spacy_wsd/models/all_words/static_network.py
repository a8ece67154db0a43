"""The `fast` model: scores a candidate from collocations and static vectors.

A small network turns the context into a vector, which meets a learned vector for the sense.
Hashed weights add what single collocations say of single senses. Every matrix product is of
whole numbers below 2**24, hence exact in floating point and the same for any batch.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from spacy.strings import get_string_id

from spacy_wsd.arrays import Ragged, quantize
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.targets.readings import Readings
from spacy_wsd.text.tokens import Tokens

FLAG = 8  # The input for a flag that is set, which is of the size of the others.
_CHUNK = 512  # Words at a time, which bounds the memory.
_SENSE_SALT = np.uint32(0x9E3779B1)


class Inputs(NamedTuple):
    """One row per word."""

    dense: np.ndarray  # Whole numbers: the slots' vectors, the means, and flags.
    keys: np.ndarray  # A hash per template.


def read_inputs(
    extractor: Extractor,
    meta: Mapping[str, Any],
    classes: np.ndarray,
    tokens: Tokens,
    positions: np.ndarray,
) -> Iterator[tuple[np.ndarray, Inputs]]:
    """Some rows of the positions with their inputs, in turn.

    `meta` says how many of the vectors' leading axes are read, and which `flags`. `classes` has a
    number for the `general_hypernym` of each row of the vectors.
    """
    static, table = extractor.static, extractor.resources.vectors.table
    rows, slots = (
        static.rows(tokens),
        extractor.templates.positions(tokens, Ragged.singles(positions)),
    )
    keys = extractor.hashed(tokens, slots, classes[rows[slots]])
    keys = (keys ^ keys >> np.uint64(32)).astype(np.uint32)
    flags = _flags(extractor, meta["flags"], tokens, slots)
    for start in range(0, len(positions), _CHUNK):
        chosen = np.arange(start, min(start + _CHUNK, len(positions)))
        means = static.means(tokens, rows, Ragged.singles(positions[chosen]), meta["mean_width"])
        words = table[rows[slots[chosen]], : meta["slot_width"]].reshape(len(chosen), -1)
        yield chosen, Inputs(np.hstack([words, *means, flags[chosen]]), keys[chosen])


def _flags(
    extractor: Extractor, flags: Mapping[str, list[str]], tokens: Tokens, slots: np.ndarray
) -> np.ndarray:
    """Whether a slot has each listed value. A key is a column and a slot, as in a template."""
    columns = {"pos": tokens.pos, "tag": tokens.tag, "capitals": tokens.capitals + 1}
    found = []
    for template, values in flags.items():
        column, slot = template.split(":")
        own = slots[:, extractor.spec.slots.index(slot)]
        wanted = [int(v) + 1 if column == "capitals" else get_string_id(v) for v in values]
        present = (columns[column][own] * (own >= 0)).astype(np.uint64)
        found.append(present[:, None] == np.array(wanted, np.uint64))
    return np.hstack(found) * np.int8(FLAG)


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
        self, extractor: Extractor, tokens: Tokens, readings: Readings
    ) -> Iterator[tuple[np.ndarray, Inputs]]:
        return read_inputs(
            extractor, self.meta, self.weights["classes"], tokens, readings.positions
        )

    def collocation_weights(self, keys: np.ndarray, senses: Ragged) -> np.ndarray:
        """What each template adds to each candidate, in units of `meta["hashed_scale"]`."""
        table = self.weights["hashed"]
        return table.take(buckets(keys, senses, len(table)))

    def signals(
        self, extractor: Extractor, tokens: Tokens, readings: Readings, threads: int | None
    ) -> dict[str, np.ndarray]:
        contexts, hashed = [], []
        for rows, inputs in self.inputs(extractor, tokens, readings):
            contexts.append(self._contexts(inputs.dense))
            weights = self.collocation_weights(inputs.keys, readings.senses.take(rows))
            hashed.append(np.einsum("ij->i", weights, dtype=np.int16))
        synsets = Ragged(readings.senses.starts, readings.synsets)
        return {
            "collocations": np.concatenate(hashed) * np.float32(self.meta["hashed_scale"]),
            "network": self.products("senses", synsets, np.concatenate(contexts)),
        }

    def _contexts(self, dense: np.ndarray) -> np.ndarray:
        """The first hidden units pass straight on, so that a topic needs no training of its own."""
        weights, straight = self.weights, self.meta["straight"]
        hidden = dense @ weights["hidden"]
        hidden *= weights["hidden_scales"]
        whole, scales = quantize(np.maximum(hidden[:, straight:], 0))
        contexts = whole.astype(np.float32) @ weights["output"] * weights["output_scales"]
        return np.hstack([hidden[:, :straight], contexts * scales[:, None]])
