"""Words in windows of word pieces, as batches for the network."""

import hashlib
from collections.abc import Mapping
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, argmax, offsets, ranges, sizes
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

_UNREAD = UNLABELLED + 1  # In place of a sentence's source.

Plan = list[Ragged]  # Batches of windows of sentences.


class Taught(NamedTuple):
    """A teacher's answers."""

    scores: np.ndarray  # Per candidate.
    contexts: np.ndarray  # Per content word, whether or not it has candidates.


class Batch(NamedTuple):
    # A row per window, padded with zeros.
    pieces: np.ndarray
    shapes: np.ndarray
    is_piece: np.ndarray
    # A row per content word. Those that have candidates come first.
    own_pieces: Ragged  # Places in the flattened windows.
    content_rows: np.ndarray  # In the dataset.
    sources: np.ndarray  # Of those that have candidates.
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
    taught: Taught | None


class Dataset:
    def __init__(self, words: Labelled, counts: Counts, tokenizer: Any, *, counted: bool) -> None:
        """Where the `words` were `counted`, each one's own text is left out of its counts."""
        tokens, readings = words.tokens, words.readings
        self.words, self.right = words, words.right
        self.taught: Taught | None = None
        texts = texts_of(words) if counted else None
        self.of_senses = counts.of_senses(readings.senses.values, texts)
        self.of_forms = counts.of_forms(form_keys(tokens, readings), texts)
        self.kinds = kinds_of(words.inventory, readings)

        self.rows = np.full(len(tokens), -1)
        self.rows[readings.positions] = np.arange(len(readings.positions))
        is_content = tokens.is_content | (self.rows >= 0)
        self.content_rows = np.where(is_content, is_content.cumsum() - 1, -1)
        self.sentence_sources = _best_sources(words)
        self._split(tokenizer)

    def _split(self, tokenizer: Any) -> None:
        tokens, self.tokenizer = self.words.tokens, tokenizer
        _, firsts, self.spellings = np.unique(tokens.orth, return_index=True, return_inverse=True)
        split = tokenizer([tokens.text(i)[:100] for i in firsts], add_special_tokens=False)
        unknown = [tokenizer.unk_token_id]
        pieces = [row[: SPEC.word_pieces] or unknown for row in split["input_ids"]]
        self.pieces = Ragged.of([*pieces, [tokenizer.mask_token_id]])
        self.sizes = sizes(offsets(self.pieces.lengths[self.spellings])[tokens.sentence_starts])

    def split_by(self, tokenizer: Any) -> "Dataset":
        other = copy(self)
        other._split(tokenizer)
        return other

    def with_teacher(self, taught: Taught) -> "Dataset":
        """Where a word has no label, the teacher's choice is the one whose group may be hidden."""
        other, starts = copy(self), self.words.readings.senses.starts
        other.taught, other.right = taught, self.right.copy()
        other.right[argmax(taught.scores, starts)[self.words.sources == UNLABELLED]] = True
        return other

    @property
    def digest(self) -> str:
        """Changes with the words, their candidates or their labels."""
        words = self.words
        arrays = (words.tokens.orth, words.readings.senses.values, words.right)
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()

    def plan(self, passes: Mapping[str, float], budget: int, rng: np.random.Generator) -> Plan:
        """Each sentence is read as often as the best source of its labels, evenly over the plan."""
        best, epochs = self.sentence_sources, int(np.ceil(max(passes.values())))
        shares = np.array([*(passes.get(s, 0) for s in (*SOURCES, "unlabelled")), 0])[best] / epochs
        loose = (best >= EXAMPLES) & (best < UNLABELLED)
        phases, plan = rng.random(len(best) // _RUN + 1).repeat(_RUN)[: len(best)], []
        for epoch in range(epochs):
            due = np.floor(phases + (epoch + 1) * shares) > np.floor(phases + epoch * shares)
            windows = self._windows(np.flatnonzero(due), loose, rng)
            parts = np.array_split(rng.permutation(windows.size), windows.size // _SORTED + 1)
            batches = [b for part in parts for b in self._batches(windows.take(part), budget)]
            plan += [batches[i] for i in rng.permutation(len(batches))]
        return plan

    def in_order(self, budget: int) -> Plan:
        """Every sentence that may be read, in the windows of a finished model."""
        read = np.flatnonzero(self.sentence_sources != _UNREAD)
        return self._batches(self._windows(read, np.zeros(len(self.sizes), bool), None), budget)

    def _windows(
        self, sentences: np.ndarray, loose: np.ndarray, rng: np.random.Generator | None
    ) -> Ragged:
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
        return Ragged(np.array([*cuts, len(sentences)]), sentences)

    def _batches(self, windows: Ragged, budget: int) -> Plan:
        lengths = windows.sums(self.sizes[windows.values]) + 2
        order, cuts = np.argsort(lengths, kind="stable"), [0]
        for i, length in enumerate(lengths[order].tolist()):
            if i > cuts[-1] and (i - cuts[-1] + 1) * length > budget:
                cuts.append(i)
        return [windows.take(rows) for rows in np.split(order, cuts[1:]) if len(rows)]

    def batch(self, windows: Ragged, rng: np.random.Generator | None = None) -> Batch:
        words, tokenizer, sentences = self.words, self.tokenizer, windows.values
        starts = words.tokens.sentence_starts
        words_in = starts[sentences + 1] - starts[sentences]
        positions = ranges(starts[sentences], words_in)
        turns = (np.arange(len(sentences)) - windows.starts[windows.owners]).repeat(words_in)
        rows, spellings = self.rows[positions], self.spellings[positions]
        if rng is not None:
            masked = rng.random(len(rows)) < np.where(rows < 0, _MASKED, _MASKED_TARGETS)
            spellings[masked] = self.pieces.size - 1
        pieces = self.pieces.take(spellings)
        lengths = sizes(pieces.starts[offsets(words_in)[windows.starts]])
        columns = np.arange(lengths.max() + 2)
        inner = (columns > 0) & (columns <= lengths[:, None])
        ids, shapes = np.zeros((2, *inner.shape), np.int64)
        ids[inner] = pieces.values
        shapes[inner] = shapes_of(words.tokens, positions, turns).repeat(pieces.lengths)
        ids[:, 0], ids[range(len(ids)), lengths + 1] = (
            tokenizer.cls_token_id,
            tokenizer.sep_token_id,
        )
        content_rows = self.content_rows[positions]
        read = np.flatnonzero(rows >= 0), np.flatnonzero((rows < 0) & (content_rows >= 0))
        own_pieces = Ragged(pieces.starts, np.flatnonzero(inner)).take(np.concatenate(read))
        content_rows, taught = content_rows[np.concatenate(read)], self.taught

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
            content_rows=content_rows,
            sources=words.sources[rows],
            places=Ragged(offsets(counts), places),
            synsets=readings.synsets[places],
            kinds=self.kinds[places],
            capitals=words.tokens.capitals[readings.positions[rows]].repeat(counts),
            of_senses=self.of_senses[places],
            of_forms=self.of_forms[places],
            possible=np.ones(len(places), bool),
            right=self.right[places],
            kept=words.kept[places],
            is_own=(readings.extents[places] == OWN) & ((senses >= 0) | (senses == NONE)),
            taught=taught and Taught(taught.scores[places], taught.contexts[content_rows]),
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


def _best_sources(words: Labelled) -> np.ndarray:
    """By sentence. Of a labelled text, only those with a label are known to be in no test text."""
    tokens = words.tokens
    best = np.full(len(tokens.sentence_starts) - 1, UNLABELLED)
    np.minimum.at(best, tokens.sentence_ids[words.readings.positions], words.sources)
    docs = tokens.doc_ids[tokens.sentence_starts[:-1]]
    return np.where((best == UNLABELLED) & np.isin(docs, docs[best != UNLABELLED]), _UNREAD, best)
