"""Fits the per-word classifiers, and cross-validates them to report on and calibrate them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, logsumexp

from spacy_wsd.corpus.inventory import InventoryEntry
from spacy_wsd.features.examples import WordExamples, gather_examples
from spacy_wsd.features.terms import term_key, word_key
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.models.per_word import ContextReader, Contexts, WordModel, WordModels
from spacy_wsd.storage import pack_json

FOLDS = 5
# What calibration starts from and, with few examples, stays near.
_SHARPNESS = {"linear": 5.0, "naive_bayes": 0.3, "tree": 0.7}


class HeldOut(NamedTuple):
    """A word's cross-validation, one row per example."""

    name: str
    senses: list[str]
    right: np.ndarray
    scores: np.ndarray
    baseline: np.ndarray  # The most frequent sense of the other folds.

    @property
    def hits(self) -> np.ndarray:
        return self.right[np.arange(len(self.right)), self.scores.argmax(axis=1)]


def folds(rows: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """The rows to hold out in turn: the same for the same number of rows."""
    shuffled = np.random.default_rng(0).permutation(rows)
    return (np.sort(fold) for fold in np.array_split(shuffled, count) if len(fold))


def train(
    reader: ContextReader, tokens: Tokens, inventory: Sequence[InventoryEntry]
) -> tuple[WordModels, list[HeldOut]]:
    """The last documents of `tokens` are the inventory's definitions, marked as examples."""
    occurrences, words = gather_examples(tokens)
    defining = tokens.doc_ids[occurrences.parts.firsts] >= len(tokens.docs) - len(inventory)
    contexts = reader.read(tokens, occurrences.parts, defining)
    entries: dict[str, list[InventoryEntry]] = {}
    for entry in inventory:
        entries.setdefault(word_key(entry.word), []).append(entry)

    listed, arrays, results = {}, [], []
    for key, word in words.items():
        own, defined = contexts.take(word.rows), entries.get(key, [])
        model = WordModel.fit(reader, own, word.shares, word.senses)
        results.append(cross_validate(reader, own, word, np.flatnonzero(~defining[word.rows])))
        arrays.append({"names": pack_json(list(model.columns)), **model.parameters})
        definitions = {entry.sense: entry.definition for entry in defined}
        listed[key] = {
            "name": word.name,
            "forms": sorted(
                {*word.forms, *(term_key(f) for entry in defined for f in entry.forms)}
            ),
            "senses": word.senses,
            "definitions": [definitions.get(sense, "") for sense in word.senses],
            "chosen": model.chosen,
        }
    meta = {
        "features": list(reader.features),
        "learner": reader.learner,
        "lang": reader.extractor.lang,
        "lengths": reader.lengths,
        "sharpness": _calibrate(results, _SHARPNESS[reader.learner]),
    }
    return WordModels.of(meta, listed, arrays), results


def cross_validate(
    reader: ContextReader, contexts: Contexts, word: WordExamples, examples: np.ndarray
) -> HeldOut:
    scores, baseline = np.zeros(word.shares.shape), np.zeros(len(word.shares), int)
    examples = examples if len(word.shares) > 1 else examples[:0]
    for fold in folds(examples, FOLDS):
        rest = np.setdiff1d(np.arange(len(word.shares)), fold)
        model = WordModel.fit(reader, contexts.take(rest), word.shares[rest], word.senses)
        scores[fold] = model.scores(contexts.take(fold))
        baseline[fold] = word.shares[rest].sum(axis=0).argmax()
    right = word.shares[examples] > 0
    return HeldOut(word.name, word.senses, right, scores[examples], baseline[examples])


def _calibrate(results: Sequence[HeldOut], usual: float) -> float:
    """The factor on the scores that makes the held-out answers likeliest."""

    def loss(log_factor: float) -> float:
        total = 2 * log_factor**2
        for result in (result for result in results if len(result.right)):
            chances = log_softmax(result.scores * usual * np.exp(log_factor), axis=1)
            # A sense that its fold never saw is beyond any temperature, hence the floor.
            total -= np.maximum(logsumexp(chances, axis=1, b=result.right), -6).sum()
        return total

    return usual * float(np.exp(minimize_scalar(loss, bounds=(-3, 1.5), method="bounded").x))
