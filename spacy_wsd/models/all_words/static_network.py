"""The `fast` model: scores a candidate from collocations and static vectors.

A small network turns the context into a vector, which meets a learned vector for the sense.
Hashed weights add what single collocations say of single senses. Every matrix product is of
whole numbers below 2**24, hence exact in floating point and the same for any batch.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from spacy.strings import get_string_id

from spacy_wsd.arrays import Ragged, rounded
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.targets.readings import Readings
from spacy_wsd.text.tokens import Tokens

_CHUNK = 640  # Words at a time, which bounds the memory.
_SENSE_SALT = np.uint32(0x9E3779B1)


class Inputs(NamedTuple):
    """One row per word."""

    dense: np.ndarray  # Whole numbers: the slots' vectors, the means, and flags.
    keys: np.ndarray  # A hash per template.


def input_reader(
    extractor: Extractor,
    meta: Mapping[str, Any],
    classes: np.ndarray,
    tokens: Tokens,
    positions: np.ndarray,
) -> Callable[[np.ndarray], Inputs]:
    """What gives the inputs of some rows of the positions, such as one of their `chunks`.

    `meta` says how many of the vectors' leading axes are read, which `flags`, and the input for a
    `flag` that is set. `classes` numbers the `general_hypernym` of each row of the vectors.
    """
    static, table = extractor.static, extractor.resources.vectors.table
    rows = static.rows(tokens)
    slots = extractor.templates.positions(tokens, Ragged.singles(positions))
    slot_rows = rows[slots]
    keys = extractor.hashed(tokens, slots, classes[slot_rows])
    keys ^= keys >> np.uint64(32)
    keys = keys.astype(np.uint32, order="C")
    flags = _flags(extractor, meta["flags"], tokens, slots) * np.int8(meta["flag"])

    def read(chosen: np.ndarray) -> Inputs:
        means = static.means(tokens, rows, Ragged.singles(positions[chosen]), meta["mean_width"])
        words = table.take(slot_rows[chosen].T, axis=0)[:, :, : meta["slot_width"]]
        return Inputs(np.concatenate([*words, *means, flags[chosen]], axis=1), keys[chosen])

    return read


def chunks(count: int) -> list[np.ndarray]:
    return [np.arange(start, min(start + _CHUNK, count)) for start in range(0, count, _CHUNK)]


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
        found.append(np.array(wanted, np.uint64)[:, None] == present)
    return np.concatenate(found).T.copy()


def buckets(keys: np.ndarray, senses: Ragged, size: int) -> np.ndarray:
    """Where each template's weight for each candidate is, in a table whose size is a power of 2."""
    # The sum of a key and a salted sense, salted again. Multiplied out, that is one pass fewer.
    places = (keys * _SENSE_SALT).repeat(senses.lengths, axis=0)
    places += (senses.values.astype(np.uint32) * _SENSE_SALT * _SENSE_SALT)[:, None]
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
    ) -> Callable[[np.ndarray], Inputs]:
        return input_reader(
            extractor, self.meta, self.weights["classes"], tokens, readings.positions
        )

    def collocation_weights(self, keys: np.ndarray, senses: Ragged) -> np.ndarray:
        """What each template adds to each candidate, in units of `meta["hashed_scale"]`."""
        table = self.weights["hashed"]
        return table.take(buckets(keys, senses, len(table)))

    def signals(
        self, extractor: Extractor, tokens: Tokens, readings: Readings, threads: int | None
    ) -> dict[str, np.ndarray]:
        read = self.inputs(extractor, tokens, readings)
        synsets = Ragged(readings.senses.starts, readings.synsets)

        def score(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            dense, keys = read(rows)
            run = slice(rows[0], rows[-1] + 1)
            weights = self.collocation_weights(keys, readings.senses.part(run))
            products = self.products("senses", synsets.part(run), self._contexts(dense))
            return np.einsum("ij->i", weights, dtype=np.int16), products

        scores = map(score, chunks(synsets.size))  # Too little work to gain from threads.
        hashed, network = map(np.concatenate, zip(*scores, strict=True))
        return {"collocations": hashed * np.float32(self.meta["hashed_scale"]), "network": network}

    def _contexts(self, dense: np.ndarray) -> np.ndarray:
        """The first hidden units pass straight on, so that a topic needs no training of its own."""
        weights, straight = self.weights, self.meta["straight"]
        hidden = dense @ weights["hidden"]
        hidden *= weights["hidden_scales"]
        active = np.maximum(hidden[:, straight:], np.zeros_like(hidden[0, straight:]))
        # Floats that are not negative are in the order of their bits, which compare faster.
        whole, scales = rounded(active, active.view(np.int32).max(axis=1).view(np.float32))
        contexts = whole @ weights["output"]
        contexts *= weights["output_scales"]
        contexts *= scales[:, None]
        return np.concatenate([hidden[:, :straight], contexts], axis=1)
