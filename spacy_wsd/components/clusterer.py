"""`context_clusterer`: learns words' senses from unlabelled text, then assigns new occurrences."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_wsd.components.attributes import records
from spacy_wsd.components.base import Component
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.errors import InputError, check_choice
from spacy_wsd.models.base import Model
from spacy_wsd.models.induction import training
from spacy_wsd.models.induction.assigner import ClusterAssigner
from spacy_wsd.models.induction.discovery import Cluster, Discovery
from spacy_wsd.models.induction.gathering import Wanted
from spacy_wsd.models.induction.settings import ClusterSettings

_ROLE = "induction"


class ContextClusterer(Component):
    layer = records.CLUSTER

    def __init__(
        self,
        nlp: Language,
        name: str = "context_clusterer",
        *,
        targets: Wanted | None = None,
        encoder: str | None = None,
        threads: int | None = None,
        save_examples: bool = False,
        scorer: Callable | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(nlp, name, threads, scorer)
        check_choice("save_examples", save_examples, [True, False])
        self.targets, self.encoder, self.save_examples = targets, encoder, save_examples
        self.settings = ClusterSettings(**settings)
        # The last fit's sentences by cluster. Unless `save_examples` is set, only this has them.
        self.examples: dict[str, list[str]] = {}
        if encoder and "encoder" not in (self.settings.features or ["encoder"]):
            raise InputError("`encoder` is named but unused. Add 'encoder' to `features`.")

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "examples": {}}

    def model_type(self, role: str) -> type[Model] | None:
        return ClusterAssigner if role == _ROLE else None

    def set_models(self, models: Mapping[str, Model]) -> None:
        super().set_models(models)
        self.examples = {}

    def active_models(self) -> Mapping[str, Any]:
        if not self.models:
            raise InputError(
                f"{self.name} is not fitted. Call nlp.get_pipe({self.name!r}).fit(texts, "
                "targets=['word']), or load a pipeline from `spacy-wsd cluster --save`."
            )
        return self.models

    def saved_models(self) -> Mapping[str, Model]:
        return self.models

    @property
    def clusters(self) -> dict[str, list[Cluster]]:
        """Each word's clusters, the largest first."""
        return {
            word["name"]: [
                Cluster(**{**saved, "examples": self.examples.get(saved["id"], saved["examples"])})
                for saved in word["clusters"]
            ]
            for word in self.active_models()[_ROLE].words
        }

    @property
    def labels(self) -> tuple[str, ...]:
        words = self.clusters.values() if self.models else ()
        return tuple(cluster.id for clusters in words for cluster in clusters)

    def fit(
        self,
        docs: Iterable[str | Doc],
        targets: Wanted | None = None,
        *,
        background: Iterable[str | Doc] | None = None,
        nlp: Language | None = None,
    ) -> list[Discovery]:
        """Cluster the contexts of `targets`, replacing any earlier clusters.

        Without targets, it takes the instances that the Docs mark or, if they mark none, every
        frequent content word. Counted features are chosen in `background`, if that is given.
        """
        if isinstance(docs, str):
            raise InputError("`fit` takes an iterable of texts. Put a single text in a list.")
        targets = targets or self.targets or ()
        nlp, tagged = self.training_docs(docs, nlp)
        stop_words = nlp.Defaults.stop_words
        model, results = training.train(
            training.choose_features(self.settings, self.lang, self.encoder, stop_words),
            self.settings,
            tagged,
            [targets] if isinstance(targets, str) else targets,
            background=None if background is None else prepared(nlp, self, background),
            stop_words=stop_words,
            threads=self.threads,
            save_examples=self.save_examples,
        )
        self.set_models({_ROLE: model})
        self.examples = {c.id: c.examples for found in results for c in found.clusters}
        return results

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """For `spacy train`: fit on the training corpus, where the config names targets."""
        if self.targets:
            self.fit((example.reference for example in get_examples()), nlp=nlp)
