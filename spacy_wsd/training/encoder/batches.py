"""Labelled words in windows of word pieces, as batches for the network."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, offsets, ranges, sizes
from spacy_wsd.features.encoder.runtime import shapes_of
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.models.all_words.prior import form_keys, kinds_of
from spacy_wsd.targets.readings import NONE, OWN
from spacy_wsd.training.data.labelled import UNLABELLED, Labelled
from spacy_wsd.training.data.lessons import EXAMPLES, SOURCES
from spacy_wsd.training.encoder.counts import Counts, texts_of

SPEC = FeatureSpec(["encoder"], "en", window=96)
_MASKED, _MASKED_TARGETS = 0.05, 0.02  # The shares of unlabelled and labelled words to hide.
_WINDOWS = (0, 0, 48, SPEC.window, SPEC.window)  # In pieces. At 0, a sentence is read alone.
_STRANGERS = 0.3  # The share of texts that may share a window with the one before.
_RUN = 6  # Sentences that are drawn for an epoch together.
_SORTED = 2000  # Windows that are sorted by length together, to spare padding.

Plan = list[list[np.ndarray]]  # Batches of windows of sentences.


class Batch(NamedTuple):
    # A row per window, padded with zeros.
    pieces: np.ndarray
    shapes: np.ndarray
    is_piece: np.ndarray
    # A row per word.
    own_pieces: Ragged  # Places in the flattened windows.
    sources: np.ndarray
    # A value per candidate.
    places: Ragged  # In the dataset.
    synsets: np.ndarray
    kinds: np.ndarray
    capitals: np.ndarray
    of_senses: np.ndarray
    of_forms: np.ndarray
    possible: np.ndarray
    right: np.ndarray
    kept: np.ndarray
    is_own: np.ndarray  # Of the word alone: one of its senses, or that none fits.


class Dataset:
    def __init__(self, words: Labelled, counts: Counts, tokenizer: Any, *, counted: bool) -> None:
        """Where the `words` were `counted`, each one's own text is left out of its counts."""
        tokens, readings = words.tokens, words.readings
        self.words, self.tokenizer = words, tokenizer
        texts = texts_of(words) if counted else None
        self.of_senses = counts.of_senses(readings.senses.values, texts)
        self.of_forms = counts.of_forms(form_keys(tokens, readings), texts)
        self.kinds = kinds_of(words.inventory, readings)

        _, firsts, self.spellings = np.unique(tokens.orth, return_index=True, return_inverse=True)
        split = tokenizer([tokens.text(i)[:100] for i in firsts], add_special_tokens=False)
        unknown = [tokenizer.unk_token_id]
        pieces = [row[: SPEC.word_pieces] or unknown for row in split["input_ids"]]
        self.pieces = Ragged.of([*pieces, [tokenizer.mask_token_id]])
        self.sizes = sizes(offsets(self.pieces.lengths[self.spellings])[tokens.sentence_starts])
        self.rows = np.full(len(tokens), -1)
        self.rows[readings.positions] = np.arange(len(readings.positions))

    @property
    def digest(self) -> str:
        """Changes with the words, their candidates or their labels."""
        words = self.words
        arrays = (words.tokens.orth, words.readings.senses.values, words.right)
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()

    def plan(self, passes: Mapping[str, float], budget: int, rng: np.random.Generator) -> Plan:
        """Each sentence is read as often as the best source of its labels, evenly over the plan."""
        words, epochs = self.words, int(np.ceil(max(passes.values())))
        best = np.full(len(self.sizes), UNLABELLED)
        np.minimum.at(best, words.tokens.sentence_ids[words.readings.positions], words.sources)
        shares = np.array([*(passes.get(source, 0) for source in SOURCES), 0])[best] / epochs
        phases, plan = rng.random(len(best) // _RUN + 1).repeat(_RUN)[: len(best)], []
        for epoch in range(epochs):
            due = np.floor(phases + (epoch + 1) * shares) > np.floor(phases + epoch * shares)
            windows = self._windows(np.flatnonzero(due), best >= EXAMPLES, rng)
            order = rng.permutation(len(windows))
            parts = np.array_split(order, len(order) // _SORTED + 1)
            batches = [
                b for part in parts for b in self._batches([windows[i] for i in part], budget)
            ]
            plan += [batches[i] for i in rng.permutation(len(batches))]
        return plan

    def in_order(self, budget: int) -> Plan:
        """Every sentence that has a word, in the windows of a finished model."""
        asked = np.unique(self.words.tokens.sentence_ids[self.words.readings.positions])
        return self._batches(self._windows(asked, np.zeros(len(self.sizes), bool), None), budget)

    def _windows(
        self, sentences: np.ndarray, loose: np.ndarray, rng: np.random.Generator | None
    ) -> list[np.ndarray]:
        """In training, `loose` sentences join others, so that a clear one keeps its sense."""
        docs = self.words.tokens.doc_ids[self.words.tokens.sentence_starts[sentences]]
        follows = np.diff(docs) == 0
        if rng is not None:
            follows |= loose[sentences[1:]] & loose[sentences[:-1]]
            follows |= rng.random(len(follows)) < _STRANGERS
        follows = [False, *follows.tolist()]
        limits = np.full(len(docs), SPEC.window) if rng is None else rng.choice(_WINDOWS, len(docs))
        cuts, room = [], 0
        for i, size in enumerate(self.sizes[sentences].tolist()):
            if size > room or not follows[i]:
                cuts.append(i)
                room = limits.item(i)
            room -= size
        return np.split(sentences, cuts[1:])

    def _batches(self, windows: list[np.ndarray], budget: int) -> Plan:
        lengths = [self.sizes[window].sum() + 2 for window in windows]
        batches: Plan = [[]]
        for i in np.argsort(lengths, kind="stable"):
            if batches[-1] and (len(batches[-1]) + 1) * lengths[i] > budget:
                batches.append([])
            batches[-1].append(windows[i])
        return batches

    def batch(self, windows: list[np.ndarray], rng: np.random.Generator | None = None) -> Batch:
        words, tokenizer, sentences = self.words, self.tokenizer, np.concatenate(windows)
        starts = words.tokens.sentence_starts
        words_in = starts[sentences + 1] - starts[sentences]
        positions = ranges(starts[sentences], words_in)
        turns = np.concatenate([np.arange(len(window)) for window in windows]).repeat(words_in)
        rows, spellings = self.rows[positions], self.spellings[positions]
        if rng is not None:
            masked = rng.random(len(rows)) < np.where(rows < 0, _MASKED, _MASKED_TARGETS)
            spellings[masked] = self.pieces.size - 1
        pieces = self.pieces.take(spellings)
        ends = np.cumsum([(starts[window + 1] - starts[window]).sum() for window in windows])
        lengths = np.diff(pieces.starts[ends], prepend=0)
        columns = np.arange(lengths.max() + 2)
        inner = (columns > 0) & (columns <= lengths[:, None])
        ids, shapes = np.zeros((2, *inner.shape), np.int64)
        ids[inner] = pieces.values
        shapes[inner] = shapes_of(words.tokens, positions, turns).repeat(pieces.lengths)
        ids[:, 0], ids[range(len(ids)), lengths + 1] = (
            tokenizer.cls_token_id,
            tokenizer.sep_token_id,
        )
        own_pieces = Ragged(pieces.starts, np.flatnonzero(inner)).take(np.flatnonzero(rows >= 0))

        rows, readings = rows[rows >= 0], words.readings
        places = readings.senses.places(rows)
        counts, senses = (
            readings.senses.starts[rows + 1] - readings.senses.starts[rows],
            readings.senses.values[places],
        )
        return Batch(
            pieces=ids,
            shapes=shapes,
            is_piece=columns <= lengths[:, None] + 1,
            own_pieces=own_pieces,
            sources=words.sources[rows],
            places=Ragged(offsets(counts), places),
            synsets=readings.synsets[places],
            kinds=self.kinds[places],
            capitals=words.tokens.capitals[readings.positions[rows]].repeat(counts),
            of_senses=self.of_senses[places],
            of_forms=self.of_forms[places],
            possible=np.ones(len(places), bool),
            right=words.right[places],
            kept=words.kept[places],
            is_own=(readings.extents[places] == OWN) & ((senses >= 0) | (senses == NONE)),
        )

    def with_hidden_groups(self, batch: Batch, hide: np.ndarray) -> Batch:
        """For the words in `hide`, the right group is taken away, so that no sense fits."""
        senses, owners = self.words.readings.senses.values[batch.places.values], batch.places.owners
        groups = np.where(senses < 0, -1, self.words.inventory.sense_groups[senses])
        meant = np.where(batch.right & batch.is_own, groups, -1)
        meant = np.maximum.reduceat(meant, batch.places.starts[:-1])
        hidden = (hide & (meant >= 0))[owners]
        gone = hidden & ((groups == meant[owners]) | batch.right) & (senses >= 0)
        return batch._replace(possible=~gone, right=np.where(hidden, senses == NONE, batch.right))
