"""`collocation_featurizer`: finds the targets and describes their context."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_wsd.components.attributes import records
from spacy_wsd.components.base import Component
from spacy_wsd.corpus.corrections import corrected
from spacy_wsd.corpus.gold import GOLD
from spacy_wsd.errors import check_some
from spacy_wsd.features.selection import Selection
from spacy_wsd.features.specification import COLLOCATIONS, SELECTED
from spacy_wsd.models.base import Model
from spacy_wsd.models.per_word.describer import Describer

_ROLE = "collocations"


class CollocationFeaturizer(Component):
    """Untrained, it describes every content word. Trained, it describes the words that it was
    trained on, and adds the collocations that it chose for their senses."""

    layer = records.COLLOCATIONS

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

    def model_type(self, role: str) -> type[Model] | None:
        return Describer if role == _ROLE else None

    def set_models(self, models: Mapping[str, Any]) -> None:
        super().set_models({_ROLE: models[_ROLE].configured(self.features, self.lang)})

    def active_models(self) -> Mapping[str, Any]:
        if not self.models:  # Not sooner, so that loading a pipeline reads nothing bundled.
            self.set_models({_ROLE: Describer.untrained(self.features, self.lang)})
        return self.models

    @property
    def labels(self) -> tuple[str, ...]:
        """The kinds of feature that are switched on."""
        return tuple(self.features)

    @property
    def collocations(self) -> dict[str, Selection]:
        """By word and feature: each sense's collocations, or those of a starred feature."""
        return {word["name"]: word["chosen"] for word in self.active_models()[_ROLE].words}

    def fit(self, docs: Iterable[Doc], *, nlp: Language | None = None) -> "CollocationFeaturizer":
        """Choose each sense's collocations from Docs with gold spans."""
        _, tagged = self.training_docs(docs, nlp)
        self.set_models({_ROLE: Describer.fit(self.features, self.lang, corrected(list(tagged)))})
        return self

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        docs = [example.reference for example in get_examples()]
        if any(GOLD in doc.spans for doc in docs):
            self.fit(docs, nlp=nlp)
