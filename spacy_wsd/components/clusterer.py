"""`context_clusterer`: learns words' senses from unlabelled text, then assigns new occurrences."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_wsd.components.attributes import records
from spacy_wsd.components.base import Component
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.corpus.cluster_table import ClusterRow
from spacy_wsd.corpus.passages import make_doc
from spacy_wsd.corpus.spreadsheets import write_table
from spacy_wsd.errors import InputError, check_choice
from spacy_wsd.models.base import Model
from spacy_wsd.models.induction import examples, training
from spacy_wsd.models.induction.assigner import ClusterAssigner
from spacy_wsd.models.induction.discovery import Cluster, Discovery
from spacy_wsd.models.induction.gathering import Wanted
from spacy_wsd.models.induction.settings import ClusterSettings
from spacy_wsd.text.vocab import PrivateTokenizer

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
        # What the last fit found, with its sentences. It is never saved.
        self.discoveries: list[Discovery] = []
        if encoder and "encoder" not in (self.settings.features or ["encoder"]):
            raise InputError("`encoder` is named but unused. Add 'encoder' to `features`.")

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "discoveries": []}

    def model_type(self, role: str) -> type[Model] | None:
        return ClusterAssigner if role == _ROLE else None

    def set_models(self, models: Mapping[str, Model]) -> None:
        super().set_models(models)
        self.discoveries = []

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
    def assigner(self) -> ClusterAssigner:
        return self.active_models()[_ROLE]

    @property
    def clusters(self) -> dict[str, list[Cluster]]:
        """Each word's clusters, the largest first."""
        return {found.word: list(found.clusters) for found in self.discoveries} or {
            word["name"]: [Cluster(**saved) for saved in word["clusters"]]
            for word in self.assigner.words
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
        self.discoveries = list(results)
        return results

    def labelled(self, names: Mapping[str, str], *, nlp: Language | None = None) -> list[Doc]:
        """The last fit's occurrences as examples for `sense_classifier`.

        `names` has a sense for each cluster id. Clusters of one name are merged, and those with
        none are dropped.
        """
        passages = examples.named_passages(self._last_fit(), names)
        tokenizer = PrivateTokenizer(self.training_docs((), nlp)[0])
        return [make_doc(tokenizer, passage) for passage in passages]

    def to_table(self, path: str | Path) -> None:
        """Write the last fit's clusters and occurrences, for a user to name and then train on."""
        write_table(Path(path), ClusterRow._fields, examples.table_rows(self._last_fit()))

    def _last_fit(self) -> list[Discovery]:
        if not self.discoveries and self.active_models():
            raise InputError(
                f"A saved {self.name} does not hold its occurrences. Fit it again, or train on the "
                "table from `spacy-wsd cluster --table`."
            )
        return self.discoveries

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """For `spacy train`: fit on the training corpus, where the config names targets."""
        if self.targets:
            self.fit((example.reference for example in get_examples()), nlp=nlp)
