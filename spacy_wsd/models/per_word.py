"""One classifier per word, for a user's own senses."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from spacy_wsd.arrays import Ragged
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import Block
from spacy_wsd.features.collocations import Description, Extractor
from spacy_wsd.features.terms import Occurrences
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.models import learners
from spacy_wsd.models.resources import Resources
from spacy_wsd.models.word_archive import WordArchive
from spacy_wsd.storage import Archive

# The length that the linear learner gives each kind of feature, chosen by cross-validation on
# Senseval-3's training data.
LENGTHS = {
    "local": 1.25,
    "words": 1.15,
    "hypernyms": 0.5,
    "similar": 0.4,
    "definitions": 0.35,
    "near": 0.6,
    "sentence": 0.55,
    "wide": 1.0,
    "neighbours": 1.0,
    "states": 2.7,
    "contexts": 1.4,
    "topics": 0.5,
}


class Contexts(NamedTuple):
    """What a learner sees of some targets: fixed features, and the source of selected ones."""

    fixed: Block
    description: Description | None

    def take(self, rows: np.ndarray) -> "Contexts":
        return Contexts(self.fixed.take(rows), self.description and self.description.take(rows))

    def features(self, chosen: selection.Selection) -> Block:
        if self.description is None:
            return self.fixed
        return Block.join([self.fixed, selection.apply(chosen, self.description)])


class ContextReader:
    def __init__(
        self,
        features: Sequence[str],
        learner: str,
        lang: str,
        resources: Resources,
        lengths: dict[str, float] = LENGTHS,
    ) -> None:
        self.features, self.learner, self.lengths = features, learner, lengths
        self.resources = resources
        self.extractor = Extractor(features, lang, resources.relations)

    def read(self, tokens: Tokens, parts: Ragged, defining: np.ndarray | None = None) -> Contexts:
        """`defining` marks the rows that are definitions, whose word order says nothing."""
        description = self.extractor.describe(tokens, parts)
        if defining is not None:
            matrix = description.local.matrix
            matrix.data[np.repeat(defining, np.diff(matrix.indptr))] = 0
            matrix.eliminate_zeros()
        blocks = description.blocks(self.features)
        dense = self.resources.dense(self.features, tokens, parts)
        blocks |= {name: Block.dense(rows, f"vector:{name}:") for name, rows in dense.items()}
        if self.learner == "linear":
            blocks = {name: block.scaled(self.lengths[name]) for name, block in blocks.items()}
        selects = any(feature in selection.SELECTED for feature in self.features)
        return Contexts(Block.join(list(blocks.values())), description if selects else None)


class WordModel(NamedTuple):
    columns: dict[str, int]
    chosen: selection.Selection
    parameters: learners.Parameters

    @classmethod
    def fit(
        cls, reader: ContextReader, contexts: Contexts, shares: np.ndarray, senses: Sequence[str]
    ) -> "WordModel":
        chosen = {}
        if contexts.description is not None:
            chosen = selection.select(reader.features, contexts.description, shares, senses)
        matrix, names = contexts.features(chosen)
        columns = dict(zip(names, range(len(names)), strict=True))
        return cls(columns, chosen, learners.fit(reader.learner, matrix, shares))

    def scores(self, contexts: Contexts) -> np.ndarray:
        return learners.scores(
            self.parameters, contexts.features(self.chosen).aligned(self.columns)
        )


class WordModels(WordArchive[WordModel]):
    """Each word also has its `senses`, their `definitions` and its `chosen` collocations."""

    def _restore(self, word: dict[str, Any], arrays: dict[str, np.ndarray]) -> WordModel:
        names = json.loads(arrays.pop("names").tobytes())
        return WordModel(dict(zip(names, range(len(names)), strict=True)), word["chosen"], arrays)


class PerWord:
    """Trained models with the resources that they read."""

    def __init__(self, archives: Mapping[str, Archive], threads: int | None) -> None:
        self.models: WordModels = archives["words"]  # type: ignore[assignment]
        meta, resources = self.models.meta, Resources(archives, threads)
        self.reader = ContextReader(
            meta["features"], meta["learner"], meta["lang"], resources, meta["lengths"]
        )

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores.astype(float) * self.models.meta["sharpness"], axis=-1)

    def classify(self, tokens: Tokens, found: Occurrences) -> list[np.ndarray]:
        """For each occurrence, the probability of each of its word's senses."""
        results: list[np.ndarray] = [np.empty(0)] * len(found.words)
        if results:
            contexts = self.reader.read(tokens, found.parts)
            for key, rows in found.by_word().items():
                scores = self.models.model(key).scores(contexts.take(rows))
                for row, chances in zip(rows, self.probabilities(scores), strict=True):
                    results[row] = chances
        return results
