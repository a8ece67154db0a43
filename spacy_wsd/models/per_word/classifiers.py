"""One classifier per word, for a user's own senses."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from spacy_wsd.features import selection
from spacy_wsd.features.blocks import Block, KnownColumns
from spacy_wsd.models.answers import Answer, Answers
from spacy_wsd.models.per_word import learners, likeness
from spacy_wsd.models.per_word.contexts import Contexts
from spacy_wsd.models.reasons import Reason, contrast, feature_reason, word_effects
from spacy_wsd.models.words import WordsModel
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens

_CHUNK = 2048  # Targets at a time, which bounds the memory.


class WordClassifier(NamedTuple):
    columns: KnownColumns
    chosen: selection.Selection
    parameters: learners.Parameters  # The learner's, those of `likeness`, and the `synsets`.

    def seeing(self, contexts: Contexts) -> Contexts:
        return contexts.with_synsets(self.parameters.get("synsets"))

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
        """A target's chances add up to that of its having any of these senses."""
        chances: list[np.ndarray] = [np.empty(0)] * targets.size
        fits = np.ones(targets.size)
        contexts = Contexts.read(self.extractor, tokens, targets.parts, threads)
        for entry, rows in targets.by_entry().items():
            model = self.word_model(entry)
            for some in np.split(rows, range(_CHUNK, len(rows), _CHUNK)):
                own = model.seeing(contexts.take(some))
                if not targets.are_given:
                    fits[some] = likeness.chances(model.parameters, likeness.Profiles.of(own))
                scores = model.scores(own).astype(float) * self.learned.meta["sharpness"]
                for row, values in zip(some, softmax(scores, axis=1), strict=True):
                    chances[row] = values * fits[row]
        words = [self.words[entry] for entry in targets.entries.firsts]
        labels, definitions = ([tuple(w[key]) for w in words] for key in ("senses", "definitions"))
        answers = Answers.of_labels(self.lemmas(targets), labels, chances, definitions)
        return answers._replace(declined=np.flatnonzero(fits < 0.5).tolist())

    def reasons(
        self, tokens: Tokens, targets: Targets, row: int, answer: Answer
    ) -> Iterator[Reason]:
        own, sharpness = targets.take(np.array([row])), self.learned.meta["sharpness"]
        model = self.word_model(own.entries.values[0])

        def read(tokens: Tokens) -> Contexts:
            return model.seeing(Contexts.read(self.extractor, tokens, own.parts, None))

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
