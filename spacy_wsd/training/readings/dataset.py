"""Labelled words in windows of word pieces, as batches for the network."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from spacy_wsd.arrays import offsets
from spacy_wsd.training.data.pool import Pool
from spacy_wsd.training.encoder.batches import SPEC
from spacy_wsd.training.readings.candidates import NONE_ID, Counts, candidates_of, letter_case
from spacy_wsd.training.readings.network import ReadingBatch

_MASKED = 0.04  # The share of unlabelled words that training hides.


class ReadingSet:
    def __init__(
        self, pool: Pool, answers: Mapping[int, list[int]], *, natural: bool = True
    ) -> None:
        self.pool, self.natural, self.table = pool, natural, candidates_of(pool, answers)

    def prepare(self, counts: Counts, tokenizer: Any, *, counted: bool) -> None:
        """Work out the candidates' features, and the pieces of the sentences that have any."""
        tokens, self.tokenizer = self.pool.tokens, tokenizer
        self.features = counts.features(self.table, counted=counted, natural=self.natural)

        @cache
        def split(word: str) -> tuple[list[int], int]:
            pieces = tokenizer.encode(word[:100], add_special_tokens=False)[: SPEC.word_pieces]
            return pieces or [tokenizer.unk_token_id], letter_case(word)

        sentences, starts = (
            np.unique(tokens.sentence_ids[self.table.positions]),
            tokens.sentence_starts,
        )
        self.sentences = [range(starts[i], starts[i + 1]) for i in sentences.tolist()]
        self.words = {i: split(tokens.text(i)) for sentence in self.sentences for i in sentence}
        self._sizes = [sum(len(self.words[i][0]) for i in sentence) for sentence in self.sentences]

    def plan(self, budget: int, rng: np.random.Generator | None = None) -> list[list[range]]:
        """One epoch's batches of windows. With `rng`, their sizes vary, as users' texts do."""
        docs, windows, most = self.pool.tokens.doc_ids, list[tuple[int, range]](), 0
        for sentence, size in zip(self.sentences, self._sizes, strict=True):
            held, last = windows[-1] if windows else (0, range(-1, -1))
            follows = last.stop == sentence.start and docs[last.start] == docs[sentence.start]
            if follows and held + size <= most:
                windows[-1] = held + size, range(last.start, sentence.stop)
            else:
                windows.append((size, sentence))
                most = (
                    SPEC.window
                    if rng is None
                    else int(rng.choice([0, 56, SPEC.window, SPEC.window]))
                )
        if rng is not None:
            windows = [windows[i] for i in rng.permutation(len(windows))]
        batches: list[list[range]] = [[]]
        for size, window in sorted(windows, key=lambda pair: pair[0]):
            if batches[-1] and (len(batches[-1]) + 1) * (size + 2) > budget:
                batches.append([])
            batches[-1].append(window)
        return batches

    def batch(
        self, windows: list[range], rng: np.random.Generator | None = None
    ) -> tuple[ReadingBatch, np.ndarray]:
        """The batch, and where each of its candidates is in `table`."""
        table, tokenizer, breaks = self.table, self.tokenizer, self.pool.tokens.follows_space
        rows, extents, pieces, shapes = list[int](), [], [], []
        for number, window in enumerate(windows):
            own = range(*np.searchsorted(table.positions, [window.start, window.stop]))
            labelled = table.positions[own.start : own.stop] - window.start
            words = [self.words[i][0] for i in window]
            if rng is not None:
                for i in np.setdiff1d(np.flatnonzero(rng.random(len(window)) < _MASKED), labelled):
                    words[i] = [tokenizer.mask_token_id]
            kinds = [self.words[i][1] + 3 * breaks[i] for i in window]
            pieces.append(
                [tokenizer.cls_token_id, *(p for w in words for p in w), tokenizer.sep_token_id]
            )
            shapes.append([0, *(kind for kind, w in zip(kinds, words, strict=True) for _ in w), 0])
            bounds = list(pairwise((offsets(list(map(len, words))) + 1).tolist()))
            extents += [(number, *bounds[i]) for i in labelled]
            rows += own
        lengths = np.array(list(map(len, pieces)))
        is_piece = np.arange(lengths.max()) < lengths[:, None]
        grids = np.zeros((2, *is_piece.shape), np.int64)
        grids[0][is_piece], grids[1][is_piece] = np.concatenate(pieces), np.concatenate(shapes)
        pooling = np.zeros((len(rows), *is_piece.shape), np.float32)
        for weights, (number, start, end) in zip(pooling, extents, strict=True):
            weights[number, start:end] = 1 / (end - start)

        starts, sizes = (
            table.senses.starts[rows],
            table.senses.starts[1:][rows] - table.senses.starts[rows],
        )
        possible = np.arange(sizes.max()) < sizes[:, None]
        places = (starts[:, None] + np.arange(sizes.max())) * possible
        senses = table.senses.values[places]
        return ReadingBatch(
            grids[0],
            grids[1],
            is_piece,
            pooling.reshape(len(rows), -1),
            np.where(senses < 0, senses, self.pool.index.sense_synsets[senses]),
            self.features[places],
            possible,
            table.right[places] & possible,
            table.kept[places] & possible,
            (table.spans[places] == 1) & (senses >= 0),
        ), places

    def with_hidden_groups(
        self, batch: ReadingBatch, places: np.ndarray, groups: np.ndarray, hide: np.ndarray
    ) -> ReadingBatch:
        """For the words in `hide`, the right group is taken away, so that no sense fits."""
        senses = self.table.senses.values[places]
        answers = np.where(batch.right & batch.is_own, groups[senses], -1).max(axis=1)
        hidden = (hide & (answers >= 0))[:, None]
        gone = hidden & (senses >= 0) & ((groups[senses] == answers[:, None]) | batch.right)
        right = np.where(hidden, (senses == NONE_ID) & batch.possible, batch.right)
        return batch._replace(possible=batch.possible & ~gone, right=right)
