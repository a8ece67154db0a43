"""The all-words ranker: one softmax over a target's candidates, from a few weighted signals."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, softmax, unit
from spacy_wsd.features import local
from spacy_wsd.features.static import static_context_for
from spacy_wsd.features.targets import Targets, candidates
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.vectors import Vectors
from spacy_wsd.models.collocation_scorer import (
    CollocationScorer,
    Inputs,
    read_inputs,
    sense_products,
    synset_rows,
)
from spacy_wsd.models.encoder import Encoder
from spacy_wsd.storage import Archive, bundled

_CHUNK = 512  # Targets at a time, which bounds the memory.


class EncoderScorer(Archive):
    """What `accurate` adds: a sense vector and a topic vector per synset, for the encoder."""

    SIGNALS = ("encoder", "encoder_topic")

    @cached_property
    def weights(self) -> dict[str, np.ndarray]:
        return self.arrays()

    def signals(self, contexts: np.ndarray, topics: np.ndarray, rows: Ragged) -> list[np.ndarray]:
        return [
            *sense_products(self.weights, "senses", rows, contexts[None]),
            *sense_products(self.weights, "topics", rows, unit(topics)[None]),
        ]


FAST: dict[str, type[Archive]] = {"lexicon": Lexicon, "vectors": Vectors, "fast": CollocationScorer}
MODELS = {"fast": FAST, "accurate": {**FAST, "encoder": Encoder, "accurate": EncoderScorer}}


class Ranking(NamedTuple):
    senses: Ragged
    probabilities: np.ndarray


class Ranker:
    def __init__(self, archives: Mapping[str, Archive], threads: int | None = None) -> None:
        self.archives, self.threads = dict(archives), threads
        self.lexicon: Lexicon = archives["lexicon"]  # type: ignore[assignment]
        self.vectors: Vectors = archives["vectors"]  # type: ignore[assignment]
        self.fast: CollocationScorer = archives["fast"]  # type: ignore[assignment]
        self.encoder: Encoder = archives.get("encoder")  # type: ignore[assignment]
        self.accurate: EncoderScorer | None = archives.get("accurate")  # type: ignore[assignment]

    @classmethod
    def bundled(cls, name: str, threads: int | None = None) -> "Ranker":
        return cls({part: bundled(kind, part) for part, kind in MODELS[name].items()}, threads)

    def __reduce__(self) -> tuple[type, tuple[dict[str, Archive], int | None]]:
        return Ranker, (self.archives, self.threads)

    @property
    def signal_names(self) -> tuple[str, ...]:
        more = self.accurate.SIGNALS if self.accurate else ()
        return (
            "prior",
            "plural",
            *self.fast.SIGNALS,
            *more,
            *(f"document_{s}" for s in self._shared),
        )

    @property
    def _shared(self) -> tuple[str, ...]:
        """The signals that a word's occurrences in a document pool: it tends to keep one sense."""
        return ("sentence_topic", "encoder_topic") if self.accurate else ("sentence_topic",)

    @cached_property
    def mixture(self) -> np.ndarray:
        """The weight of each signal for each part of speech."""
        return np.array((self.accurate or self.fast).meta["mixture"])

    @cached_property
    def _rows(self) -> np.ndarray:
        return synset_rows(self.lexicon)

    def rank(self, tokens: Tokens, targets: Targets) -> Ranking:
        senses = candidates(self.lexicon, targets)
        probabilities = np.ones(len(senses.values), np.float32)
        ambiguous = senses.lengths > 1
        if ambiguous.any():
            rows = np.flatnonzero(ambiguous)
            rivals = senses.take(rows)
            scores = self.contributions(tokens, targets.take(rows), rivals).sum(axis=1)
            probabilities[ambiguous[senses.owners]] = softmax(scores, rivals.starts)
        return Ranking(senses, probabilities)

    def contributions(self, tokens: Tokens, targets: Targets, senses: Ragged) -> np.ndarray:
        """What each signal adds to each candidate's score."""
        pos = self.lexicon.entry_pos[targets.entries[:, 0]]
        return self.signals(tokens, targets, senses) * self.mixture[pos[senses.owners]]

    def signals(self, tokens: Tokens, targets: Targets, senses: Ragged) -> np.ndarray:
        """One row per candidate, with the columns `signal_names`."""
        encoded = self.accurate and self.encoder.encode(tokens, targets.parts, self.threads)
        chunks = []
        for chosen, inputs in self.inputs(tokens, targets):
            some = senses.take(chosen)
            rows = Ragged(some.starts, self._rows[some.values])
            columns = self.fast.signals(inputs, some, rows)
            if self.accurate and encoded:
                columns += self.accurate.signals(
                    encoded.contexts[chosen], encoded.topics[chosen], rows
                )
            chunks.append(np.stack(columns, axis=1))
        plural = self.lexicon.sense_entries[senses.values] == targets.entries[senses.owners, 1]
        prior = self.lexicon.log_prior(senses.values)
        own = np.column_stack([prior, plural, np.concatenate(chunks)])
        docs = tokens.doc_ids[targets.parts.firsts][senses.owners]
        _, groups, sizes = np.unique(docs << 32 | senses.values, False, True, True)
        columns = [own[:, self.signal_names.index(name)] for name in self._shared]
        return np.column_stack([own, *((np.bincount(groups, c) / sizes)[groups] for c in columns)])

    def inputs(self, tokens: Tokens, targets: Targets) -> Iterator[tuple[np.ndarray, Inputs]]:
        """The collocation scorer's inputs, a chunk of targets at a time."""
        static, classes = (
            static_context_for(self.vectors, self.lexicon),
            self.fast.weights["classes"],
        )
        rows, slots = static.rows(tokens), local.neighbourhood(tokens, targets.parts)
        for start in range(0, targets.size, _CHUNK):
            chosen = np.arange(start, min(start + _CHUNK, targets.size))
            some = targets.take(chosen) if targets.size > _CHUNK else targets
            yield chosen, read_inputs(static, classes, tokens, rows, slots[chosen], some)
