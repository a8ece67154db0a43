"""`sense_classifier`: a bundled all-words model, classifiers for the user's words, or both."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_wsd.components import records
from spacy_wsd.components.base import Component, Prediction, State
from spacy_wsd.components.scoring import score_senses
from spacy_wsd.components.senses import wordnet_payloads
from spacy_wsd.corpus.gold import GOLD, split_word
from spacy_wsd.errors import InputError, check_choice, check_number, check_some
from spacy_wsd.features.catalogue import COLLOCATIONS, DENSE, SELECTED
from spacy_wsd.features.finder import finder_for
from spacy_wsd.features.kinds import WORDNET_POS, fold
from spacy_wsd.features.targets import Targets
from spacy_wsd.features.terms import Occurrences, term_key
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import PARTS_OF_SPEECH
from spacy_wsd.models.ranker import MODELS, Ranker

if TYPE_CHECKING:  # These bring in SciPy, which the bundled models do without.
    from spacy_wsd.evaluation.cross_validation import WordScore
    from spacy_wsd.models.per_word import PerWord

DEFAULT_MODEL = "accurate"
_POS_NAMES = ("NOUN", "VERB", "ADJ", "ADV")


class SenseClassifier(Component):
    record = records.SENSE
    loaded: ClassVar["WeakSet[SenseClassifier]"] = WeakSet()  # Where `explain` looks.

    def __new__(cls, *_: Any, **__: Any) -> "SenseClassifier":
        new = super().__new__(cls)
        cls.loaded.add(new)
        return new

    def __init__(
        self,
        nlp: Language,
        name: str = "sense_classifier",
        *,
        model: str | None = None,
        threshold: float = 0.0,
        overwrite: bool = True,
        lemmas: Sequence[str] | None = None,
        pos: Sequence[str] | None = None,
        threads: int | None = None,
        learner: str = "linear",
        features: Sequence[str] | None = None,
        encoder: str | None = None,
    ) -> None:
        super().__init__(nlp, name)
        check_choice("model", model, [*MODELS, None])
        check_choice("learner", learner, ["linear", "tree", "naive_bayes"])
        check_choice("overwrite", overwrite, [True, False])
        check_number("threshold", threshold, 0.0, 1.0)
        check_number("threads", 1 if threads is None else threads, 1)
        for option, values in (("lemmas", lemmas), ("pos", pos), ("features", features)):
            if values is not None and (isinstance(values, str) or not values):
                raise InputError(f"`{option}` must be a list of strings, not {values!r}.")
        for tag in pos or ():
            check_choice("pos", tag.upper(), _POS_NAMES)
        if features is not None:
            check_some(
                "features",
                features,
                [*COLLOCATIONS, *SELECTED, *(DENSE if learner != "naive_bayes" else ())],
            )
        if encoder and (learner != "linear" if features is None else "encoder" not in features):
            raise InputError("`encoder` is named but unused. Add 'encoder' to `features`.")
        if model is not None:
            self._require_english()
        self.model_name, self.threshold, self.overwrite = model, threshold, overwrite
        self.lemmas = frozenset(map(term_key, lemmas or ()))
        self.pos = [_POS_NAMES.index(tag.upper()) for tag in pos or ()]
        self.threads, self.learner, self.features, self.encoder = (
            threads,
            learner,
            features,
            encoder,
        )
        self.trainer: Any = None  # Has `update` and `ranker`; `initialize` sets it.

    def _require_english(self) -> None:
        if self.lang != "en":
            raise InputError(
                f"The bundled models are for English, and this pipeline is {self.lang!r}. "
                "Leave `model` unset and train on your own senses, with `fit` or `spacy-wsd train`."
            )

    @property
    def ranker(self) -> Ranker | None:
        """The all-words model. A bundled one is read on first use, never by `spacy.load`."""
        return self.trainer.ranker if self.trainer else self._ranker

    @cached_property
    def _ranker(self) -> Ranker | None:
        if "ranker" in self.state:
            return Ranker(self.state["ranker"], self.threads)
        if self.model_name is None and "own" in self.state:
            return None
        self._require_english()
        return Ranker.bundled(self.model_name or DEFAULT_MODEL, self.threads)

    @property
    def per_word(self) -> "PerWord | None":
        return self._per_word

    @cached_property
    def _per_word(self) -> "PerWord | None":
        if "own" not in self.state:
            return None
        from spacy_wsd.models.per_word import PerWord

        return PerWord(self.state["own"], self.threads)

    def saved_state(self) -> State:
        ranker = self.ranker if self.lang == "en" else None
        return {**self.state, "ranker": ranker.archives} if ranker else self.state

    def predict(self, docs: Sequence[Doc], *, given: bool = False) -> list[Prediction]:
        """With `given`, the targets and their words are those of the gold spans, labels unread."""
        tokens, predictions = Tokens(docs), []
        found, targets = self.find(tokens, given=given)
        if self.per_word and found:
            predictions.append(self._classify(self.per_word, tokens, found))
        if self.ranker and targets:
            payloads = wordnet_payloads(self.ranker.rank(tokens, targets), self.threshold)
            predictions.append(Prediction(tokens, targets.parts, payloads))
        return predictions

    def find(
        self, tokens: Tokens, *, given: bool = False
    ) -> tuple[Occurrences | None, Targets | None]:
        """The user's words, and the all-words model's targets among the rest."""
        found, targets, taken = None, None, np.zeros(0, int)
        entries = self._entries
        if self.per_word:
            found = self.per_word.models.occurrences(tokens, given=given)
            found, taken = self._wanted_words(tokens, found), found.parts.values
        if self.ranker:
            finder = finder_for(self.ranker.lexicon)
            targets = finder.given(tokens, taken) if given else finder.find(tokens, taken)
            targets = self._wanted_targets(self.ranker, targets, entries)
        return found, targets

    def _wanted_targets(self, ranker: Ranker, targets: Targets, entries: list[int]) -> Targets:
        if not (self.lemmas or self.pos):
            return targets
        lexicon, keep = ranker.lexicon, np.ones(targets.size, bool)
        if self.pos:
            keep &= np.isin(lexicon.entry_pos[targets.entries[:, 0]], self.pos)
        if self.lemmas:
            keep &= np.isin(targets.entries, entries).any(axis=1)
        return targets.take(np.flatnonzero(keep))

    @cached_property
    def _entries(self) -> list[int]:
        """Those of `lemmas`, each of which some model must know."""
        own = {split_word(key)[0] for key in self.per_word.models.words} if self.per_word else set()
        entries: list[int] = []
        for lemma in self.lemmas:
            find = self.ranker and finder_for(self.ranker.lexicon).expressions.entry
            found = [find(fold(lemma), pos) for pos in PARTS_OF_SPEECH] if find else []
            if not (known := [entry for entry in found if entry is not None]) and lemma not in own:
                raise InputError(
                    f"`lemmas` has {lemma!r}, which is no lemma that this model knows."
                )
            entries += known
        return entries

    def _wanted_words(self, tokens: Tokens, found: Occurrences) -> Occurrences:
        allowed = {PARTS_OF_SPEECH[i] for i in self.pos}
        tags = map(WORDNET_POS.get, tokens.pos[found.parts.firsts].tolist())
        return found.take(
            row
            for row, ((lemma, pos), tag) in enumerate(
                zip(map(split_word, found.words), tags, strict=True)
            )
            if (not self.lemmas or lemma in self.lemmas)
            and (not allowed or (tag or pos) in allowed)
        )

    def _classify(self, own: "PerWord", tokens: Tokens, found: Occurrences) -> Prediction:
        payloads = []
        for key, chances in zip(found.words, own.classify(tokens, found), strict=True):
            word, order = own.models.words[key], np.argsort(-chances, kind="stable")
            ranked = tuple(
                (word["senses"][i], float(chances[i]), word["definitions"][i]) for i in order
            )
            sure = ranked[0][1] >= self.threshold
            payloads.append((split_word(word["name"])[0], ranked) if sure else None)
        return Prediction(tokens, found.parts, payloads)

    def fit(
        self,
        docs: Iterable[Doc] = (),
        *,
        inventory: str | Path | Iterable[Sequence[Any]] | None = None,
        verbose: bool = True,
    ) -> "list[WordScore]":
        """Train a classifier per word, replacing any earlier ones, and cross-validate them.

        `docs` have gold spans. `inventory` is a file, or `(word, sense, definition[, forms])` rows.
        """
        from spacy_wsd.components.fitting import fit_words

        archives, scores = fit_words(self, docs, inventory, verbose)
        kept = self.state if self.model_name else {}
        self.set_state({**kept, "own": archives})
        return scores

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        inventory: str | None = None,
        trainer: Any = None,
    ) -> None:
        """For `spacy train`: start a `trainer` of the all-words model, or fit the user's words."""
        self.nlp, self.trainer = nlp or self.nlp, trainer
        if trainer is None:
            docs = [example.reference for example in get_examples()]
            if inventory or any(GOLD in doc.spans for doc in docs):
                self.fit(docs, inventory=inventory or None)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        docs = [example.reference for example in examples]
        loss = self.trainer.update(docs, drop) if self.trainer and docs else 0.0
        losses[self.name] = losses.get(self.name, 0.0) + loss
        return losses

    @property
    def is_trainable(self) -> bool:
        return self.trainer is not None

    model = None  # spaCy looks here for a Thinc model to step.

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_senses(examples)
