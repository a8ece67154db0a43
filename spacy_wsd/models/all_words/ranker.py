"""The all-words ranker: one softmax over all of a word's readings, from a few named signals."""

import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from spacy_wsd.arrays import Ragged, softmax
from spacy_wsd.errors import InputError
from spacy_wsd.features.encoder.runtime import Encoder
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.lexicons import installed
from spacy_wsd.models.all_words import opinions, rulings
from spacy_wsd.models.all_words.decisions import (
    Bars,
    Decisions,
    decide,
    target_chances,
    words_within,
)
from spacy_wsd.models.all_words.encoder_scorer import EncoderScorer
from spacy_wsd.models.all_words.explanation import ranker_reasons
from spacy_wsd.models.all_words.prior import Prior, kinds_of
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.models.all_words.static_network import StaticNetwork
from spacy_wsd.models.answers import Answer, Answers, Wording
from spacy_wsd.models.base import Model
from spacy_wsd.models.reasons import Reason
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.finders import finder_for
from spacy_wsd.targets.readings import Readings, open_senses, readings_of
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.tokens import Tokens

# Each model's scorer, and what that reads the text with.
BUNDLED_MODELS: dict[str, tuple[type[Scorer], type[Archive]]] = {
    "accurate": (EncoderScorer, Encoder),
    "fast": (StaticNetwork, WordVectors),
}
_RELEASED = {"7a57de42cae6f1d6", "410167f7e8b63ac8"}  # The digests of format 1's two scorers.


class Ranker(Model):
    def __init__(self, archives: Mapping[str, Archive], digest: str) -> None:
        super().__init__(archives, digest)
        self.index, self.prior = Resources(archives).index, Prior.of(archives[Prior.kind])
        self.name = next(name for name in BUNDLED_MODELS if name in archives)
        self._scorer = BUNDLED_MODELS[self.name][0].of(archives[self.name])
        self.mixture = {n: np.array(w, np.float32) for n, w in self._scorer.meta["mixture"].items()}
        self.bars = Bars(**self._scorer.meta["bars"])
        self._wordings: Memo[tuple] = Memo()

    @staticmethod
    @cache
    def bundled(name: str) -> "Ranker":
        own = {part.kind: part.bundled() for part in (Prior, *BUNDLED_MODELS[name])}
        return Ranker.of({**LemmaIndex.bundled().archives, **own})

    @staticmethod
    def multilingual(lang: str, wordnet: Path | None = None) -> "Ranker":
        """That of `spacy-wsd-languages`, with the language's lexicon or with the user's file."""
        parts = (SynsetGraph, Prior, EncoderScorer, Encoder)
        archives = {part.kind: installed.packaged(part) for part in parts}
        lemmas = installed.own_lexicon(lang, wordnet) if wordnet else installed.lexicon(lang)
        ranker = Ranker.of({**archives, lemmas.kind: lemmas})
        if wordnet:
            _check_script(ranker.index, ranker.extractor.resources.encoder, wordnet)
        return ranker

    @classmethod
    def restored(cls, archives: Mapping[str, Archive]) -> "Ranker":
        """A model of format 1, which had no prior, becomes today's of its name."""
        if Prior.kind in archives:
            return cls.of(archives)
        name = next(name for name in BUNDLED_MODELS if name in archives)
        if archives[name].digest not in _RELEASED:
            warnings.warn(
                f"{archives[name].source} is a `{name}` that was trained with release 0.1.0. The "
                "bundled one answers in its place. To have your own, train it again.",
                stacklevel=2,
            )
        return cls.bundled(name)

    @property
    def learned(self) -> Scorer:
        return self._scorer

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """Every word and expression that may have a sense. They overlap."""
        return finder_for(self.index).propose(tokens).without(taken)

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        return finder_for(self.index).given(tokens, taken)

    def entries(self, lemma: str) -> list[int]:
        return finder_for(self.index).entries(lemma)

    def parts_of_speech(self, tokens: Tokens, targets: Targets) -> np.ndarray:
        return self.index.entry_pos[targets.entries.firsts]

    def answer(
        self,
        tokens: Tokens,
        targets: Targets,
        threads: int | None,
        barred: np.ndarray | None = None,
    ) -> Answers:
        """For those targets that are meant and have a sense. `barred` marks senses not to give."""
        whole, inner = self.decisions(tokens, targets, threads, barred)
        # Each word that keeps a sense goes to the expression that it is in.
        expressions, parts = targets.parts.take(whole.rows), defaultdict[int, list](list)
        owners = np.zeros(len(tokens), int)
        owners[expressions.values] = expressions.owners
        positions = targets.parts.firsts[inner.rows]
        rows = owners[positions]
        offsets = tokens.offset[positions] - tokens.offset[expressions.firsts[rows]]
        columns = (
            rows.tolist(),
            offsets.tolist(),
            tokens.strings(tokens.orth, positions),
            self._answers(inner).plain(""),
        )
        for row, offset, text, own in zip(*columns, strict=True):
            parts[row].append((offset, text, own))
        return self._answers(whole)._replace(parts=parts)

    def _answers(self, decided: Decisions) -> Answers:
        index, (rows, best, listed, chances) = self.index, decided
        entries, synsets = index.sense_entries[best], index.sense_synsets[listed.values]
        candidates = Ragged(listed.starts, synsets)
        answers = Answers(index.lemmas(entries), candidates, chances, rows=rows, entries=entries)
        if index.lang == "en":
            return answers
        return answers._replace(
            wordings=self._wordings.each(best, lambda i: self._wording(best[i]))
        )

    def _wording(self, sense: int) -> tuple:
        index = self.index
        own = index.sense_lemma(sense).replace("_", " ")
        others = tuple(w for w in index.synonyms(index.sense_synsets.item(sense)) if w != own)
        return tuple(Wording(index.group_synsets(sense), others, index.is_offensive.item(sense)))

    def decisions(
        self,
        tokens: Tokens,
        targets: Targets,
        threads: int | None = None,
        barred: np.ndarray | None = None,
    ) -> tuple[Decisions, Decisions]:
        """Those for the text, and those for the words within its expressions."""
        index, senses = self.index, open_senses(self.index, targets)
        readings = readings_of(index, targets, senses)
        chances = self.probabilities(tokens, readings, threads)
        if not targets.are_given:
            chances = rulings.obeyed(index, tokens, readings, chances)
        by_target = target_chances(senses, readings, chances)
        whole = decide(index, targets, senses, by_target, self.bars, barred)
        rows, within = words_within(targets, senses, readings, chances, whole.rows)
        inner = decide(index, targets.take(rows), senses.take(rows), within, self.bars, barred)
        return whole, inner._replace(rows=rows[inner.rows])

    def probabilities(
        self, tokens: Tokens, readings: Readings, threads: int | None = None
    ) -> np.ndarray:
        learned, classes = self._learned_signals(tokens, readings, threads)
        scores, tagged = self._opinions.take(classes), opinions.is_tagged(classes).view(np.uint8)
        for name, weights in self.mixture.items():
            if name in learned:
                scores += learned[name] * weights.take(tagged)
        return softmax(scores, readings.senses.starts)

    def signals(
        self, tokens: Tokens, readings: Readings
    ) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """By name, a value for each candidate; and which of a signal's weights applies to it."""
        learned, classes = self._learned_signals(tokens, readings, None)
        held = {name: table[classes] for name, table in opinions.tables().items()}
        return learned | held, opinions.is_tagged(classes).astype(int)

    def _learned_signals(
        self, tokens: Tokens, readings: Readings, threads: int | None
    ) -> tuple[dict[str, np.ndarray], np.ndarray]:
        tokens, kinds = finder_for(self.index).mended(tokens), kinds_of(self.index, readings)
        signals = {"prior": self.prior.scores(tokens, readings, kinds)}
        signals |= self.learned.signals(self.extractor, tokens, readings, threads)
        return signals, opinions.classes_of(self.index, tokens, readings, kinds)

    @cached_property
    def _opinions(self) -> np.ndarray:
        """Those of the `opinions.tables` that the mixture names, weighed and summed."""
        tables = opinions.tables()
        tagged = opinions.is_tagged(np.arange(len(tables["tag"]))).astype(int)
        weighed = [
            tables[n] * weights[tagged] for n, weights in self.mixture.items() if n in tables
        ]
        return sum(weighed, np.zeros(len(tagged), np.float32))

    def reasons(
        self, tokens: Tokens, targets: Targets, row: int, answer: Answer
    ) -> Iterator[Reason]:
        rivals = [synset for synset, _ in answer.ranked()[:2]]
        return ranker_reasons(self, tokens, targets, row, rivals)


def _check_script(index: LemmaIndex, encoder: Encoder, source: Path) -> None:
    sample = index.lemmas(np.linspace(0, len(index.entries) - 1, 100).astype(int))
    unread = [word for word in sample if not encoder.can_read(word)]
    if 2 * len(unread) > len(sample):
        letter = next(c for c in unread[0] if not encoder.can_read(c))
        script = unicodedata.name(letter, "unknown").split()[0].title()
        raise InputError(
            f"{source} is in the {script} script, as in {unread[0]!r}, which the multilingual "
            "encoder's vocabulary lacks. Train on your own senses with another `encoder`."
        )
