"""`sense_classifier`: a bundled all-words model, classifiers for the user's words, or both."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_wsd.components.attributes import records
from spacy_wsd.components.base import Component, Declined, Prediction
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.corpus.gold import GOLD, get_instances
from spacy_wsd.errors import InputError, check_choice, check_number, check_some
from spacy_wsd.features.specification import COLLOCATIONS, DENSE, SELECTED
from spacy_wsd.inventory.entries import UNIVERSAL_TAGS
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.lexicons.installed import has_model
from spacy_wsd.models.all_words.ranker import BUNDLED_MODELS, Ranker
from spacy_wsd.models.base import Model
from spacy_wsd.tables import show
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.examples import NO_LABELS
from spacy_wsd.text.spelling import term_spelling
from spacy_wsd.text.tokens import Tokens

if TYPE_CHECKING:  # This brings in SciPy, which the bundled models do without.
    from spacy_wsd.evaluation.cross_validation import WordScore

DEFAULT_MODEL = "accurate"
ALL_WORDS, PER_WORD = "all_words", "per_word"


class SenseClassifier(Component):
    layer = records.SENSE
    model = None  # spaCy looks here for a Thinc model to step.

    def __init__(
        self,
        nlp: Language,
        name: str = "sense_classifier",
        *,
        model: str | None = None,
        wordnet: str | None = None,
        threshold: float = 0.0,
        overwrite: bool = True,
        lemmas: Sequence[str] | None = None,
        pos: Sequence[str] | None = None,
        additions: bool = True,
        offensive: bool = True,
        threads: int | None = None,
        learner: str = "linear",
        features: Sequence[str] | None = None,
        encoder: str | None = None,
        scorer: Callable | None = None,
    ) -> None:
        super().__init__(nlp, name, threads, scorer)
        check_choice("model", model, [*BUNDLED_MODELS, None])
        check_choice("learner", learner, ["linear", "tree", "naive_bayes"])
        flags = {"overwrite": overwrite, "additions": additions, "offensive": offensive}
        for option, flag in flags.items():
            check_choice(option, flag, [True, False])
        check_number("threshold", threshold, 0.0, 1.0)
        for option, values in (("lemmas", lemmas), ("pos", pos), ("features", features)):
            if values is not None and (isinstance(values, str) or not values):
                raise InputError(f"`{option}` must be a list of strings, not {values!r}.")
        for tag in pos or ():
            check_choice("pos", tag.upper(), UNIVERSAL_TAGS)
        if features is not None:
            dense = DENSE if learner != "naive_bayes" else ()
            check_some("features", features, [*COLLOCATIONS, *SELECTED, *dense])
        if encoder and (learner != "linear" if features is None else "encoder" not in features):
            raise InputError("`encoder` is named but unused. Add 'encoder' to `features`.")
        if model == "fast" and self.lang != "en":
            raise InputError(f"`fast` is for English. For {self.lang!r}, set `model` to accurate.")
        if wordnet and self.lang == "en":
            raise InputError("`wordnet` names a lexicon for a language other than English.")
        self.wordnet = wordnet
        self.model_name, self.threshold, self.overwrite = model, threshold, overwrite
        self.lemmas = frozenset(map(term_spelling, lemmas or ()))
        self.pos = [UNIVERSAL_TAGS.index(tag.upper()) for tag in pos or ()]
        self.learner, self.features, self.encoder = learner, features, encoder
        self.additions, self.offensive = additions, offensive
        self.fitted_on: set[bytes] = set()  # Digests of the examples that `initialize` learned.

    @property
    def labels(self) -> tuple[str, ...]:
        """The user's own senses. A bundled model's are its whole inventory, and are not listed."""
        words = self.models[PER_WORD].words if PER_WORD in self.models else ()
        return tuple(sorted({sense for word in words for sense in word["senses"]}))

    @property
    def ranker(self) -> Ranker | None:
        """The all-words model. A bundled one is read on first use, never by `spacy.load`."""
        if ALL_WORDS in self.models:
            return self.models[ALL_WORDS]
        if not (self.model_name or self.wordnet) and PER_WORD in self.models:
            return None
        if self.lang == "en":
            return Ranker.bundled(self.model_name or DEFAULT_MODEL)
        return self._multilingual

    @cached_property
    def _multilingual(self) -> Ranker:
        return Ranker.multilingual(self.lang, Path(self.wordnet) if self.wordnet else None)

    def model_type(self, role: str) -> type[Model] | None:
        if role == PER_WORD:
            from spacy_wsd.models.per_word.classifiers import WordClassifiers

            return WordClassifiers
        return Ranker if role == ALL_WORDS else None

    def set_models(self, models: Mapping[str, Any]) -> None:
        """A saved all-words model gives way to another that the config names."""
        super().set_models(models)
        if ALL_WORDS in models and self.model_name not in (None, models[ALL_WORDS].name):
            del self.models[ALL_WORDS]

    def active_models(self) -> Mapping[str, Model]:
        both = {PER_WORD: self.models.get(PER_WORD), ALL_WORDS: self.ranker}
        return {role: model for role, model in both.items() if model}

    def saved_models(self) -> Mapping[str, Model]:
        """One that has yet to be trained may be saved, also in a language that has no model."""
        wanted = self.model_name or self.wordnet
        return self.active_models() if wanted or has_model(self.lang) else self.models

    def predictions(self, model: Any, tokens: Tokens, targets: Targets) -> list[Prediction]:
        if self.lemmas and isinstance(model, Ranker):  # Only their sentences need to be read.
            sentences = tokens.sentence_ids[targets.parts.firsts]
            wanted = sentences[self._has_lemma(model, targets)]
            targets = targets.take(np.flatnonzero(np.isin(sentences, wanted)))
            if not targets.size:
                return [Prediction(tokens, targets.parts, [])]
        if isinstance(model, Ranker):
            answers = model.answer(tokens, targets, self.threads, self._barred(model.index))
        else:
            answers = model.answer(tokens, targets, self.threads)
        targets, plain = answers.answered(targets), answers.plain(model.digest, self.threshold)
        if not (self.lemmas or self.pos or answers.declined):
            return [Prediction(tokens, targets.parts, plain)]
        keep = self._has_lemma(model, targets) if self.lemmas else np.ones(targets.size, bool)
        if self.pos:
            keep &= np.isin(model.parts_of_speech(tokens, targets), self.pos)
        rows = np.array(answers.declined, int)
        keep[rows] = False
        kept = Prediction(
            tokens, targets.parts.take(np.flatnonzero(keep)), [*compress(plain, keep)]
        )
        if not answers.declined:
            return [kept]
        withheld = answers.plain(model.digest)
        return [kept, Declined(tokens, targets.parts.take(rows), [withheld[row] for row in rows])]

    def _has_lemma(self, model: Model, targets: Targets) -> np.ndarray:
        wanted = _entries(tuple(self.active_models().values()), self.lemmas)[model]
        return targets.entries.any(np.isin(targets.entries.values, wanted))

    def _barred(self, index: LemmaIndex) -> np.ndarray | None:
        if self.additions and self.offensive:
            return None
        return index.is_added & (not self.additions) | index.is_offensive & (not self.offensive)

    def fit(
        self,
        docs: Iterable[Doc] = (),
        *,
        inventory: str | Path | Iterable[Sequence[Any]] | None = None,
        verbose: bool = True,
        nlp: Language | None = None,
    ) -> "list[WordScore]":
        """Train a classifier per word, replacing any earlier ones, and cross-validate them.

        `docs` have gold spans. `inventory` is a file, or `(word, sense, definition[, forms])` rows.
        """
        from spacy_wsd.corpus.corrections import corrected
        from spacy_wsd.corpus.definitions import read_inventory
        from spacy_wsd.evaluation.cross_validation import format_scores, word_score
        from spacy_wsd.models.per_word import training

        entries = [] if inventory is None else read_inventory(inventory)
        nlp, tagged = self.training_docs(docs, nlp)
        examples = corrected(list(tagged))
        if not (examples or entries):
            raise InputError(NO_LABELS)
        unlabelled = sum(not instance.senses for doc in examples for instance in get_instances(doc))
        examples += prepared(nlp, self, training.definitions_as_examples(nlp, entries))

        extractor = training.choose_features(self.features, self.learner, self.lang, self.encoder)
        model, results = training.train(extractor, self.learner, examples, entries, self.threads)
        self.set_models(
            {**(self.models if self.model_name or self.wordnet else {}), PER_WORD: model}
        )
        scores = list(map(word_score, results))
        if verbose:
            show(format_scores(scores, extractor.spec.names))
            if unlabelled:
                print(f"{unlabelled} of the instances have no sense, and were not used.")
        return scores

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        inventory: str | None = None,
    ) -> None:
        """For `spacy train`: fit the user's words."""
        docs = [example.reference for example in get_examples()]
        if inventory or any(GOLD in doc.spans for doc in docs):
            self.fit(docs, inventory=inventory or None, nlp=nlp)
            self.fitted_on = {digest for doc in docs for digest in _label_digests(doc)}

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Nothing learns in steps, so labels that would go unlearned are refused."""
        losses = {} if losses is None else losses
        docs = [example.reference for example in examples]
        if any(not self.fitted_on.issuperset(_label_digests(doc)) for doc in docs):
            raise InputError(
                f"{self.name} learns from all its examples at once, not from nlp.update. Call "
                f"nlp.get_pipe({self.name!r}).fit(docs), or pass exclude=[{self.name!r}] to "
                "update the other components."
            )
        return losses


def _label_digests(doc: Doc) -> list[bytes]:
    labelled = ((doc.text, i.tokens, i.senses) for i in get_instances(doc) if i.senses)
    return [hashlib.sha256(ascii(one).encode()).digest()[:8] for one in labelled]


@lru_cache(maxsize=4)
def _entries(models: tuple[Any, ...], lemmas: frozenset[str]) -> dict[Model, list[int]]:
    """Each model's entries for the option `lemmas`, all of which some model must know."""
    found: dict[Model, list[int]] = {model: [] for model in models}
    for lemma in lemmas:
        known = [model.entries(lemma) for model in models]
        if not any(known):
            raise InputError(f"`lemmas` has {lemma!r}, which is no lemma that this model knows.")
        for model, entries in zip(models, known, strict=True):
            found[model] += entries
    return found
