"""`context_clusterer`: learns words' senses from unlabelled text, then assigns new occurrences."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from tqdm import tqdm

from spacy_wsd.arrays import Ragged
from spacy_wsd.components import records
from spacy_wsd.components.base import Component, Prediction
from spacy_wsd.corpus.gold import split_word
from spacy_wsd.errors import InputError, check_number
from spacy_wsd.features.examples import word_of
from spacy_wsd.features.samples import Sample, add_contexts
from spacy_wsd.features.targets import marked
from spacy_wsd.features.terms import Occurrences, Terms, term_key, word_key
from spacy_wsd.features.tokens import MAX_SENTENCE, Tokens
from spacy_wsd.models.cluster_settings import ClusterSettings
from spacy_wsd.models.clusters import Assigner, ClusterModels, Vectorizer
from spacy_wsd.models.discovery import Cluster, Discovery, discover
from spacy_wsd.models.resources import Resources

# Words, or each word with its other forms.
Targets = Sequence[str] | Mapping[str, Sequence[str]]

_SAMPLE_OF_EACH = 300  # When every frequent word is clustered.


class ContextClusterer(Component):
    record = records.CLUSTER

    def __init__(
        self,
        nlp: Language,
        name: str = "context_clusterer",
        *,
        targets: Targets | None = None,
        encoder: str | None = None,
        threads: int | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(nlp, name)
        check_number("threads", 1 if threads is None else threads, 1)
        self.targets, self.encoder, self.threads = targets, encoder, threads
        self.settings = ClusterSettings(**settings)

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
        targets: Targets | None = None,
        *,
        background: Iterable[str | Doc] | None = None,
    ) -> list[Discovery]:
        """Cluster the contexts of `targets`, replacing any earlier clusters.

        Without targets, it takes the instances that the Docs mark or, if they mark none, every
        frequent content word. Counted features are chosen in `background`, if that is given.
        """
        if isinstance(docs, str):
            raise InputError("`fit` takes an iterable of texts. Put a single text in a list.")
        reader = self._vectorizer()
        forms = _forms(targets or self.targets or ())
        samples, names = self._sample(docs, forms)
        forms = {
            key: sample.forms | forms.get(key, ("", set()))[1] for key, sample in samples.items()
        }
        others: dict[str, Sample] = {}
        if background is not None:
            others, _ = self._sample(
                background, {key: (names[key], forms[key]) for key in forms}, every=True
            )

        words, arrays, results = {}, [], []
        for key in tqdm(sorted(samples), "Clustering", unit=" words", delay=3, disable=None):
            source = others[key].contexts if key in others else ()
            stop_words = {*self.nlp.Defaults.stop_words, *reader.filter.stop_words}
            model, found = discover(
                reader, self.nlp.vocab, names[key], samples[key], source, stop_words
            )
            if found.featureless.all() and found.count > 1:
                warnings.warn(
                    f"The filters leave no features for {found.word!r}, so it has one cluster. "
                    "Lower `min_frequency`, `longer_than` or `min_score`, or give more text.",
                    stacklevel=2,
                )
            clusters = [cluster._asdict() for cluster in found.clusters]
            words[key] = {"name": found.word, "forms": sorted(forms[key]), "clusters": clusters}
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
        lang, settings = self.nlp.lang, self.settings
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

    def _sample(
        self,
        docs: Iterable[str | Doc],
        wanted: dict[str, tuple[str, set[str]]],
        *,
        every: bool = False,
    ) -> tuple[dict[str, Sample], dict[str, str]]:
        """Each word's sample and name. `every` keeps all contexts, and lets a word be absent."""
        settings, terms = self.settings, Terms({key: forms for key, (_, forms) in wanted.items()})
        names = {key: name for key, (name, _) in wanted.items()}
        samples: dict[str, Sample] = {}
        frequent: dict[str, Sample] = {}
        for batch in minibatch(self.prepared(docs), 128):
            tokens, into, size = Tokens(batch), samples, 1 << 62 if every else settings.sample
            found = _marked(tokens, names)
            if wanted and found.words:
                found = found.take(
                    i
                    for i, w in enumerate(found.words)
                    if w in wanted or split_word(w)[0] in wanted
                )
            elif wanted:
                found = terms.find(tokens)
            elif not found.words and not samples:
                found, into, size = _content_words(tokens), frequent, min(size, _SAMPLE_OF_EACH)
            reach = max(settings.scope, MAX_SENTENCE)
            add_contexts(into, tokens, found, size=size, reach=reach, seed=settings.seed)

        missing = [
            names[k]
            for k in wanted
            if k not in samples and k not in {split_word(s)[0] for s in samples}
        ]
        samples = samples or {k: s for k, s in frequent.items() if s.count >= settings.min_count}
        absent = (
            f"The text never has {', '.join(map(repr, missing))}. Check the spelling and forms."
        )
        if not samples and not every:
            few = f"No content word occurs {settings.min_count} times. Name targets, or lower `min_count`."
            raise InputError(absent if wanted else few)
        if missing:
            warnings.warn(absent, stacklevel=3)
        return samples, {key: names.get(key, key) for key in samples}

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """For `spacy train`: fit on the training corpus, where the config names targets."""
        self.nlp = nlp or self.nlp
        if self.targets:
            self.fit(example.reference for example in get_examples())


def _forms(targets: Targets) -> dict[str, tuple[str, set[str]]]:
    """By `word_key`: the word's name and its listed forms."""
    targets = [targets] if isinstance(targets, str) else targets
    listed = targets if isinstance(targets, Mapping) else dict.fromkeys(targets, ())
    return {word_key(word): (word, set(map(term_key, listed[word]))) for word in listed}


def _marked(tokens: Tokens, names: dict[str, str]) -> Occurrences:
    """The gold instances. Each word's first spelling goes into `names`."""
    parts, words = [], []
    for positions, instance in marked(tokens):
        name = word_of(tokens, positions, instance)
        parts.append(positions)
        words.append(word_key(name))
        names.setdefault(words[-1], name)
    return Occurrences(Ragged.of(parts), words)


def _content_words(tokens: Tokens) -> Occurrences:
    words = {
        i: term_key(tokens.string(tokens.lemma, i) or tokens.text(i))
        for i in np.flatnonzero(tokens.is_content).tolist()
    }
    words = {
        i: word
        for i, word in words.items()
        if word[:1].isalpha() and (word[1:] or not word.isascii())
    }
    return Occurrences(Ragged.of([[i] for i in words]), list(words.values()))
