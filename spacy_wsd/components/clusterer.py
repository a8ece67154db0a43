"""`context_clusterer`: learns words' senses from unlabelled text, then assigns new occurrences."""

import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from tqdm import tqdm

from spacy_wsd.components import records
from spacy_wsd.components.base import Component, Prediction
from spacy_wsd.errors import InputError, check_number
from spacy_wsd.features.gathering import Wanted, gather
from spacy_wsd.features.samples import Sample
from spacy_wsd.features.tokens import MAX_SENTENCE, Tokens
from spacy_wsd.models.cluster_settings import ClusterSettings
from spacy_wsd.models.clusters import Assigner, ClusterModels, Vectorizer
from spacy_wsd.models.discovery import Cluster, Discovery, discover
from spacy_wsd.models.resources import Resources

_NEVER = "The text never has {}. Check the spelling, and list any other forms."


class ContextClusterer(Component):
    record = records.CLUSTER

    def __init__(
        self,
        nlp: Language,
        name: str = "context_clusterer",
        *,
        targets: Wanted | None = None,
        encoder: str | None = None,
        threads: int | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(nlp, name)
        check_number("threads", 1 if threads is None else threads, 1)
        self.targets, self.encoder, self.threads = targets, encoder, threads
        self.settings = ClusterSettings(**settings)
        if encoder and "encoder" not in (self.settings.features or ["encoder"]):
            raise InputError("`encoder` is named but unused. Add 'encoder' to `features`.")

    @cached_property
    def _assigner(self) -> Assigner:
        if not self.state:
            raise InputError(
                f"{self.name} is not fitted. Call nlp.get_pipe({self.name!r}).fit(texts, "
                "targets=['word']), or load a pipeline from `spacy-wsd cluster --save`."
            )
        return Assigner(self.state["own"], self.threads)

    @property
    def clusters(self) -> dict[str, list[Cluster]]:
        """Each word's clusters, the largest first."""
        words = self._assigner.models.words.values()
        return {word["name"]: [Cluster(**found) for found in word["clusters"]] for word in words}

    def predict(self, docs: Sequence[Doc], *, given: bool = False) -> list[Prediction]:
        """With `given`, the targets are those of the gold spans, labels unread."""
        tokens, assigner = Tokens(docs), self._assigner
        found = assigner.models.occurrences(tokens, given=given)
        return [Prediction(tokens, found.parts, assigner.assign(tokens, found))]

    def fit(
        self,
        docs: Iterable[str | Doc],
        targets: Wanted | None = None,
        *,
        background: Iterable[str | Doc] | None = None,
    ) -> list[Discovery]:
        """Cluster the contexts of `targets`, replacing any earlier clusters.

        Without targets, it takes the instances that the Docs mark or, if they mark none, every
        frequent content word. Counted features are chosen in `background`, if that is given.
        """
        if isinstance(docs, str):
            raise InputError("`fit` takes an iterable of texts. Put a single text in a list.")
        targets = targets or self.targets or ()
        reader, wanted = self._vectorizer(), [targets] if isinstance(targets, str) else targets
        samples, missing = self._gather(docs, wanted, self.settings.sample)
        if missing and not samples:
            raise InputError(_NEVER.format(missing))
        if not samples:
            raise InputError(
                f"No content word occurs {self.settings.min_count} times. Name the targets, or "
                "lower `min_count`."
            )
        others: dict[str, Sample] = {}
        if background is not None:
            others, absent = self._gather(
                background, {s.name: s.forms for s in samples.values()}, sys.maxsize
            )
            missing += absent
        if missing:
            warnings.warn(_NEVER.format(missing), stacklevel=2)

        words, arrays, results = {}, [], []
        stop_words = {*self.nlp.Defaults.stop_words, *reader.filter.stop_words}
        for key in tqdm(sorted(samples), "Clustering", unit=" words", delay=3, disable=None):
            source = others[key].contexts if key in others else ()
            model, found = discover(reader, self.nlp.vocab, samples[key], source, stop_words)
            if found.featureless.all() and found.count > 1:
                warnings.warn(
                    f"The filters leave no features for {found.word!r}, so it has one cluster. "
                    "Lower `min_frequency`, `longer_than` or `min_score`, or give more text.",
                    stacklevel=2,
                )
            clusters = [cluster._asdict() for cluster in found.clusters]
            words[key] = {
                "name": found.word,
                "forms": sorted(samples[key].forms),
                "clusters": clusters,
            }
            arrays.append(model.arrays())
            results.append(found)
        meta = {
            "settings": asdict(reader.settings),
            "stop_words": sorted(reader.filter.stop_words),
            "lengths": reader.lengths,
        }
        models = ClusterModels.of(meta, words, arrays)
        self.set_state({"own": {**reader.resources.archives, "clusters": models}})
        return results

    def _vectorizer(self) -> Vectorizer:
        lang, settings = self.lang, self.settings
        usual = ["encoder"] if lang == "en" or self.encoder else ["unigrams"]
        resources = Resources.gather(settings.features or usual, lang, self.encoder, self.threads)
        features = resources.usable(settings.features or usual, lang)
        if not features:
            raise InputError(
                f"The features {settings.features} do not exist for {lang!r}. Add 'unigrams', or "
                "name an `encoder`."
            )
        listed = settings.stop_words
        stop_words = self.nlp.Defaults.stop_words if listed is True else listed or ()
        return Vectorizer(replace(settings, features=features), stop_words, resources)

    def _gather(
        self, docs: Iterable[str | Doc], wanted: Wanted, size: int
    ) -> tuple[dict[str, Sample], list[str]]:
        settings, batches = self.settings, map(Tokens, minibatch(self.prepared(docs), 128))
        reach = max(settings.scope, MAX_SENTENCE)
        return gather(
            batches,
            wanted,
            size=size,
            reach=reach,
            seed=settings.seed,
            min_count=settings.min_count,
        )

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """For `spacy train`: fit on the training corpus, where the config names targets."""
        self.nlp = nlp or self.nlp
        if self.targets:
            self.fit(example.reference for example in get_examples())
