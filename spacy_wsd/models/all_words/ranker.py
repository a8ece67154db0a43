"""The all-words ranker: one softmax over a target's candidates, from a few named signals."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property

import numpy as np

from spacy_wsd.arrays import Ragged, argmax, softmax
from spacy_wsd.errors import InputError
from spacy_wsd.features.encoder.runtime import Encoder
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.all_words.encoder_scorer import EncoderScorer
from spacy_wsd.models.all_words.explanation import ranker_reasons
from spacy_wsd.models.all_words.scorer import Scorer, log_prior, synset_rows
from spacy_wsd.models.all_words.static_network import StaticNetwork
from spacy_wsd.models.answers import Answers
from spacy_wsd.models.base import Model, extractor_of
from spacy_wsd.models.reasons import Reason
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets, candidate_senses
from spacy_wsd.targets.english.finder import finder_for
from spacy_wsd.text.tokens import Tokens

BUNDLED_MODELS: dict[str, list[type[Archive]]] = {
    "fast": [WordVectors, StaticNetwork],
    "accurate": [WordVectors, StaticNetwork, Encoder, EncoderScorer],
}
# A signal with this prefix is the mean of another over a sense's occurrences in the document.
_POOLED = "document_"


class Ranker(Model):
    """Its last scorer has the `mixture`: for each signal, a weight for each part of speech."""

    def __init__(self, archives: Mapping[str, Archive], digest: str) -> None:
        super().__init__(archives, digest)
        self.index = Resources(archives).index
        self.scorers: list[Scorer] = [
            scorer.of(archives[scorer.kind])
            for scorer in (StaticNetwork, EncoderScorer)
            if scorer.kind in archives
        ]

    @staticmethod
    @cache
    def bundled(name: str) -> "Ranker":
        own = {part.kind: part.bundled() for part in BUNDLED_MODELS[name]}
        return Ranker.of({**LemmaIndex.bundled().archives, **own})

    @property
    def learned(self) -> Scorer:
        return self.scorers[-1]

    @property
    def name(self) -> str:
        return self.learned.kind

    @property
    def signal_names(self) -> list[str]:
        return list(self.learned.meta["mixture"])

    @cached_property
    def mixture(self) -> np.ndarray:
        """A row for each part of speech, and a column for each signal."""
        return np.array(list(self.learned.meta["mixture"].values())).T

    @cached_property
    def extractors(self) -> list[Extractor]:
        """One for each scorer."""
        return [*(extractor_of(s, self.archives) for s in self.scorers[:-1]), self.extractor]

    @cached_property
    def _rows(self) -> np.ndarray:
        return synset_rows(self.index)

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        if not tokens.is_tagged.all():
            raise InputError(
                "WordNet senses need parts of speech, and this text has none. Add the component "
                "last to a pipeline with a tagger and an attribute ruler, such as en_core_web_sm, "
                "or set token.pos_ yourself. Without a tagger, leave `model` unset and "
                "train on your own senses."
            )
        return finder_for(self.index).find(tokens, taken)

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        return finder_for(self.index).given(tokens, taken)

    def entries(self, lemma: str) -> list[int]:
        return finder_for(self.index).entries(lemma)

    def parts_of_speech(self, tokens: Tokens, targets: Targets) -> np.ndarray:
        return self.index.entry_pos[targets.entries.firsts]

    def answer(self, tokens: Tokens, targets: Targets, threads: int | None) -> Answers:
        index, senses = self.index, candidate_senses(self.index, targets)
        probabilities = np.ones(len(senses.values), np.float32)
        ambiguous = senses.lengths > 1
        if ambiguous.any():
            rows = np.flatnonzero(ambiguous)
            rivals = senses.take(rows)
            scores = self.contributions(tokens, targets.take(rows), rivals, threads).sum(axis=1)
            probabilities[ambiguous[senses.owners]] = softmax(scores, rivals.starts)
        best = index.sense_entries[senses.values[argmax(probabilities, senses.starts)]]
        synsets = Ragged(senses.starts, index.sense_synsets[senses.values])
        return Answers(index.lemmas(best), synsets, probabilities)

    def contributions(
        self, tokens: Tokens, targets: Targets, senses: Ragged, threads: int | None = None
    ) -> np.ndarray:
        """What each signal adds to each candidate's score."""
        pos = self.parts_of_speech(tokens, targets)
        return self.signals(tokens, targets, senses, threads) * self.mixture[pos[senses.owners]]

    def signals(
        self, tokens: Tokens, targets: Targets, senses: Ragged, threads: int | None = None
    ) -> np.ndarray:
        """One row per candidate, with the columns `signal_names`."""
        index, owners = self.index, senses.owners
        found = {
            "prior": log_prior(index, senses.values, self.learned.meta["rank_decay"]),
            "plural": index.sense_entries[senses.values] != targets.entries.firsts[owners],
        }
        rows = Ragged(senses.starts, self._rows[senses.values])
        for scorer, extractor in zip(self.scorers, self.extractors, strict=True):
            found |= scorer.signals(extractor, tokens, targets, senses, rows, threads)
        # A word tends to keep one sense within a document.
        pairs = tokens.doc_ids[targets.parts.firsts][owners] << 32 | senses.values
        groups = np.sort(pairs).searchsorted(pairs)
        sizes = np.bincount(groups)[groups]
        for name in self.signal_names:
            if name.startswith(_POOLED):
                found[name] = np.bincount(groups, found[name.removeprefix(_POOLED)])[groups] / sizes
        return np.stack([found[name] for name in self.signal_names], axis=1)

    def reasons(self, tokens: Tokens, targets: Targets, row: int) -> Iterator[Reason]:
        return ranker_reasons(self, tokens, targets, row)
