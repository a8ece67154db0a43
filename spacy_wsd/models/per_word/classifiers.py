"""One classifier per word, for a user's own senses."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from spacy_wsd.arrays import Ragged
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import Block, Description, KnownColumns, rescale
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.models.answers import Answer, Answers
from spacy_wsd.models.per_word import learners
from spacy_wsd.models.reasons import Reason, contrast, feature_reason, word_effects
from spacy_wsd.models.words import WordsModel
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens

_CHUNK = 2048  # Targets at a time, which bounds the memory.


class Contexts(NamedTuple):
    """What a learner sees of some targets."""

    spec: FeatureSpec
    description: Description
    dense: np.ndarray
    dense_names: np.ndarray

    @classmethod
    def read(
        cls, extractor: Extractor, tokens: Tokens, parts: Ragged, threads: int | None
    ) -> "Contexts":
        found = extractor.dense(tokens, parts, threads)
        names = [f"vector:{n}:{i}" for n, rows in found.items() for i in range(rows.shape[1])]
        dense = np.hstack([np.zeros((parts.size, 0), np.float32), *found.values()])
        found.clear()
        return cls(
            extractor.spec, extractor.describe(tokens, parts), dense, np.array(names, object)
        )

    def take(self, rows: np.ndarray) -> "Contexts":
        if len(rows) == len(self.dense):
            return self
        return self._replace(description=self.description.take(rows), dense=self.dense[rows])

    def named(self) -> Block:
        """The named features that need no training."""
        blocks = self.description.blocks(self.spec.names)
        if lengths := self.spec.lengths:
            blocks = {n: Block(rescale(b.matrix, lengths[n]), b.names) for n, b in blocks.items()}
        return Block.join(list(blocks.values()))

    def features(self, chosen: selection.Selection) -> Block:
        dense = Block(sparse.csr_matrix(self.dense), self.dense_names)
        return Block.join([self.named(), dense, selection.apply(chosen, self.description)])


class WordClassifier(NamedTuple):
    columns: KnownColumns
    chosen: selection.Selection
    parameters: learners.Parameters

    def scores(self, contexts: Contexts) -> np.ndarray:
        return learners.scores(self.parameters, self.columns.align(contexts.features(self.chosen)))


class ClassifierArchive(Archive):
    """Each word also has its `senses`, their `definitions` and its `chosen` collocations."""

    kind = "words"


class WordClassifiers(WordsModel[WordClassifier]):
    archive_type = ClassifierArchive

    def _restore(self, word: dict[str, Any], arrays: dict[str, np.ndarray]) -> WordClassifier:
        return WordClassifier(KnownColumns(arrays.pop("hashes")), word["chosen"], arrays)

    def answer(self, tokens: Tokens, targets: Targets, threads: int | None) -> Answers:
        chances: list[np.ndarray] = [np.empty(0)] * targets.size
        contexts = Contexts.read(self.extractor, tokens, targets.parts, threads)
        for entry, rows in targets.by_entry().items():
            for some in np.split(rows, range(_CHUNK, len(rows), _CHUNK)):
                scores = self.word_model(entry).scores(contexts.take(some)).astype(float)
                sharpened = softmax(scores * self.learned.meta["sharpness"], axis=1)
                for row, values in zip(some, sharpened, strict=True):
                    chances[row] = values
        words = [self.words[entry] for entry in targets.entries.firsts]
        labels, definitions = ([tuple(w[key]) for w in words] for key in ("senses", "definitions"))
        return Answers.of_labels(self.lemmas(targets), labels, chances, definitions)

    def reasons(
        self, tokens: Tokens, targets: Targets, row: int, answer: Answer
    ) -> Iterator[Reason]:
        own, sharpness = targets.take(np.array([row])), self.learned.meta["sharpness"]
        model = self.word_model(own.entries.values[0])

        def read(tokens: Tokens) -> Contexts:
            return Contexts.read(self.extractor, tokens, own.parts, None)

        def scores(block: Block) -> np.ndarray:
            return learners.scores(model.parameters, model.columns.align(block)) * sharpness

        matrix, names = read(tokens).features(model.chosen)
        (whole,) = scores(Block(matrix, names))
        signs = contrast(whole)
        # An axis of a dense vector means nothing to a reader; the context words account for those.
        named = np.flatnonzero([not names[i].startswith("vector:") for i in matrix.indices])
        copies = matrix[np.zeros(len(named), int)]
        copies.data[copies.indptr[:-1] + named] = 0
        effects = (whole - scores(Block(copies, names))) @ signs
        yield from map(feature_reason, names[matrix.indices[named]], effects)
        yield from word_effects(
            tokens,
            own.parts.row(0),
            self.extractor.spec.wide,
            lambda changed: float(signs @ model.scores(read(changed))[0]) * sharpness,
        )
