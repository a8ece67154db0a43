"""`collocation_featurizer`: finds the targets and describes their context."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_wsd.arrays import Ragged
from spacy_wsd.components import records
from spacy_wsd.components.base import Component, Prediction, State
from spacy_wsd.components.collocations import recipe
from spacy_wsd.corpus.gold import GOLD
from spacy_wsd.errors import InputError, check_some
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import Block
from spacy_wsd.features.catalogue import COLLOCATIONS, SELECTED
from spacy_wsd.features.collocations import Extractor
from spacy_wsd.features.examples import NO_LABELS, gather_examples
from spacy_wsd.features.finder import finder_for
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.models.resources import Resources
from spacy_wsd.models.word_archive import WordArchive


class CollocationFeaturizer(Component):
    """Untrained, it describes every content word. Trained, it describes the words that it was
    trained on, and adds the collocations that it chose for their senses."""

    record = records.COLLOCATIONS

    def __init__(
        self,
        nlp: Language,
        name: str = "collocation_featurizer",
        *,
        features: Sequence[str] | None = None,
    ) -> None:
        super().__init__(nlp, name)
        self.features = [*COLLOCATIONS, *SELECTED] if features is None else features
        check_some("features", self.features, [*COLLOCATIONS, *SELECTED])

    @cached_property
    def _resources(self) -> Resources:
        if self.state:
            return Resources(self.state["own"])
        if self.lang != "en":
            return Resources({})
        return Resources.gather(
            [*self.features, "local"], "en"
        )  # Finding targets needs the lexicon.

    def saved_state(self) -> State:
        return {"own": self._resources.archives}

    @property
    def collocations(self) -> dict[str, selection.Selection]:
        """By word and feature: each sense's collocations, or those of a starred feature."""
        return {w["name"]: w["chosen"] for w in self._words.words.values()} if self._words else {}

    @property
    def _words(self) -> Any:
        return self.state.get("own", {}).get("selection")

    @cached_property
    def _extractor(self) -> Extractor:
        return self._extractor_for(self._resources)

    def _extractor_for(self, resources: Resources) -> Extractor:
        lang = self.lang
        return Extractor(resources.usable(self.features, lang), lang, resources.relations)

    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        tokens, resources = Tokens(docs), self._resources
        if self._words:
            return [self._describe(tokens)]
        if self.lang == "en":
            parts = finder_for(resources.lexicon).find(tokens).parts
        else:
            content = np.flatnonzero(tokens.is_content)
            parts = Ragged(np.arange(len(content) + 1), content)
        payload = recipe(self.features, self.lang, resources)
        return [Prediction(tokens, parts, [payload] * len(parts.lengths))]

    def _describe(self, tokens: Tokens) -> Prediction:
        found, extractor = self._words.occurrences(tokens), self._extractor
        payloads: list[dict[str, float]] = [{}] * len(found.words)
        contexts = extractor.describe(tokens, found.parts)
        for key, rows in found.by_word().items():
            own = contexts.take(rows)
            chosen = selection.apply(self._words.words[key]["chosen"], own)
            block = Block.join([*own.blocks(extractor.features).values(), chosen])
            for i, row in enumerate(rows):
                payloads[row] = block.row(i)
        return Prediction(tokens, found.parts, payloads)

    def fit(self, docs: Iterable[Doc]) -> "CollocationFeaturizer":
        """Choose each sense's collocations from Docs with gold spans."""
        prepared = list(self.prepared(docs))
        if not prepared:
            raise InputError(NO_LABELS)
        tokens, resources = Tokens(prepared), Resources.gather(self.features, self.lang)
        occurrences, examples = gather_examples(tokens)
        extractor = self._extractor_for(resources)
        contexts = extractor.describe(tokens, occurrences.parts)
        words = {
            key: {
                "name": name,
                "forms": forms,
                "chosen": selection.select(extractor.features, contexts.take(rows), shares, senses),
            }
            for key, (name, rows, senses, shares, forms) in examples.items()
        }
        chosen: WordArchive[None] = WordArchive.of({}, words, [{}] * len(words))
        self.set_state({"own": {**resources.archives, "selection": chosen}})
        return self

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.nlp = nlp or self.nlp
        docs = [example.reference for example in get_examples()]
        if any(GOLD in doc.spans for doc in docs):
            self.fit(docs)
