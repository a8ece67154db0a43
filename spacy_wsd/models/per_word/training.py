"""Fits the per-word classifiers, and cross-validates them to report on and calibrate them."""

import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, logsumexp
from sklearn.model_selection import KFold, StratifiedKFold
from spacy.language import Language
from spacy.tokens import Doc

from spacy_wsd.corpus.definitions import InventoryEntry
from spacy_wsd.corpus.gold import get_instances, set_instances
from spacy_wsd.corpus.passages import Mention, Passage, make_doc
from spacy_wsd.errors import InputError
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import KnownColumns
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import COLLOCATIONS, DENSE, SELECTED, FeatureSpec
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.models.per_word import learners
from spacy_wsd.models.per_word.classifiers import Contexts, WordClassifier, WordClassifiers
from spacy_wsd.models.per_word.definitions import under_examples
from spacy_wsd.models.per_word.ridge import RidgeProblem
from spacy_wsd.targets.examples import WordExamples, gather_examples
from spacy_wsd.targets.given import given_targets
from spacy_wsd.targets.terms import word_key
from spacy_wsd.text.spelling import term_spelling
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.text.vocab import PrivateTokenizer

FOLDS = 5
# What calibration starts from and, with few examples, stays near.
_SHARPNESS = {"linear": 5.0, "naive_bayes": 0.3, "tree": 0.7}
# The length that the linear learner gives each kind of feature, chosen by cross-validation on
# Senseval-3's training data.
_LENGTHS = {"local": 1.25, "words": 1.15, "hypernyms": 0.5, "similar": 0.4, "definitions": 0.35}
_LENGTHS |= {"near": 0.6, "sentence": 0.55, "wide": 1.0, "neighbours": 1.0}
_LENGTHS |= {"states": 2.7, "contexts": 1.4, "topics": 0.5}


class HeldOut(NamedTuple):
    """A word's cross-validation, one row per example."""

    name: str
    senses: list[str]
    right: np.ndarray
    scores: np.ndarray

    @property
    def hits(self) -> np.ndarray:
        return self.right[np.arange(len(self.right)), self.scores.argmax(axis=1)]


def choose_features(
    names: Sequence[str] | None, learner: str, lang: str, encoder: str | None = None
) -> Extractor:
    """Those of the features, or of the learner's usual ones, that exist for the language."""
    wanted = names or (*COLLOCATIONS, *(DENSE if learner == "linear" else ()))
    resources = Resources.gather(wanted, lang, encoder)
    usable = resources.usable(wanted, lang)
    if not usable:
        raise InputError(f"None of the features {list(wanted)} exists for {lang!r}. Add 'words'.")
    return Extractor(FeatureSpec(usable, lang, _LENGTHS if learner == "linear" else {}), resources)


def definitions_as_examples(nlp: Language, inventory: Sequence[InventoryEntry]) -> Iterator[Doc]:
    tokenizer = cache(lambda: PrivateTokenizer(nlp))
    for entry in inventory:
        lemma = parse_entry(entry.word).lemma.replace("_", " ")
        mention = Mention(((0, len(lemma)),), entry.word, (entry.sense,))
        yield make_doc(tokenizer(), Passage(f"{lemma}: {entry.definition}", [mention]))


def sentence_groups(tokens: Tokens, positions: np.ndarray) -> np.ndarray:
    """A number per position, the same for those whose sentences have the same words."""
    numbers: dict[bytes, int] = {}
    sentences = map(slice, *tokens.sentence_of(positions))
    words = (tokens.lower[own][~tokens.is_punct[own]].tobytes() for own in sentences)
    return np.array([numbers.setdefault(key, len(numbers)) for key in words], int)


def folds(groups: np.ndarray, shares: np.ndarray, count: int) -> list[np.ndarray]:
    """The rows to hold out in turn, each with its share of every sense. A group stays together."""
    _, firsts, members = np.unique(groups, return_index=True, return_inverse=True)
    if len(firsts) < 2:
        return [np.arange(len(groups))] if len(groups) else []
    senses, count = shares[firsts].argmax(axis=1), min(count, len(firsts))
    kind = StratifiedKFold if np.bincount(senses).max() >= count else KFold
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About a sense with fewer examples than folds.
        splits = list(kind(count, shuffle=True, random_state=0).split(firsts, senses))
    return [np.flatnonzero(np.isin(members, held)) for _, held in splits]


def train(
    extractor: Extractor,
    learner: str,
    docs: Sequence[Doc],
    inventory: Sequence[InventoryEntry],
    threads: int | None,
) -> tuple[WordClassifiers, list[HeldOut]]:
    """The last of `docs` are the inventory's definitions, marked as examples."""
    tokens = Tokens(docs, extractor.spec.longest_sentence)
    if inventory:
        inventory = _join_definitions(tokens, inventory)
    targets, words = gather_examples(tokens)
    defining = tokens.doc_ids[targets.parts.firsts] >= len(docs) - len(inventory)
    groups = sentence_groups(tokens, targets.parts.firsts)
    contexts = Contexts.read(extractor, tokens, targets.parts, threads)
    local = contexts.description.local.matrix  # A definition's word order says nothing.
    local.data[np.repeat(defining, np.diff(local.indptr))] = 0
    local.eliminate_zeros()
    entries: dict[str, list[InventoryEntry]] = {}
    for entry in inventory:
        entries.setdefault(word_key(entry.word), []).append(entry)

    listed, arrays, results = {}, [], []
    for key, word in words.items():
        examples, defined = np.flatnonzero(~defining[word.rows]), entries.get(key, [])
        held = folds(groups[word.rows[examples]], word.shares[examples], FOLDS)
        held = [examples[fold] for fold in held if len(fold) < len(word.rows)]
        model, result = fit_word(learner, contexts.take(word.rows), word, held)
        results.append(result)
        arrays.append({"hashes": model.columns.hashes, **model.parameters})
        definitions = {entry.sense: entry.definition for entry in defined}
        forms = {term_spelling(form) for entry in defined for form in entry.forms}
        listed[key] = {
            "name": word.name,
            "forms": sorted({*word.forms, *forms}),
            "senses": word.senses,
            "definitions": [definitions.get(sense, "") for sense in word.senses],
            "chosen": model.chosen,
        }
    meta = {"learner": learner, "sharpness": _calibrate(results, _SHARPNESS[learner])}
    return WordClassifiers.build(extractor, meta, listed, arrays), results


def _join_definitions(tokens: Tokens, inventory: Sequence[InventoryEntry]) -> list[InventoryEntry]:
    """The inventory with the examples' words, which its own Docs are marked with too."""
    first = len(tokens.docs) - len(inventory)
    targets, marks = given_targets(tokens, lambda marked: [0] if marked.instance.senses else [])
    senses: dict[str, set[str]] = {}
    for marked in compress(marks, tokens.doc_ids[targets.parts.firsts] < first):
        senses.setdefault(word_key(marked.word), set()).update(marked.instance.senses)
    joined = under_examples(inventory, senses)
    for doc, entry in zip(tokens.docs[first:], joined, strict=True):
        set_instances(doc, [one._replace(word=entry.word) for one in get_instances(doc)])
    return joined


def fit_word(
    learner: str, contexts: Contexts, word: WordExamples, held: Sequence[np.ndarray]
) -> tuple[WordClassifier, HeldOut]:
    """The classifier from all the examples, and how each fold of `held` fares when left out."""

    def fit(rows: np.ndarray) -> WordClassifier:
        own, shares = contexts.take(rows), word.shares[rows]
        chosen = selection.select(own.spec.names, own.description, shares, word.senses)
        matrix, names = own.features(chosen)
        return WordClassifier(KnownColumns.of(names), chosen, learners.fit(learner, matrix, shares))

    everything = np.arange(len(word.shares))
    others = [np.setdiff1d(everything, fold) for fold in held]
    selects = any(name in SELECTED for name in contexts.spec.names)
    varied = all(learners.has_choice(word.shares[rows]) for rows in (everything, *others))
    if learner == "linear" and varied and not selects:
        matrix, names = contexts.named()
        weights, scores = RidgeProblem(matrix, contexts.dense, word.shares).solve(held)
        columns = KnownColumns.of([*names, *contexts.dense_names])
        model = WordClassifier(columns, {}, learners.linear_parameters(weights))
    else:
        model, scores = fit(everything), np.zeros(word.shares.shape)
        for fold, rest in zip(held, others, strict=True):
            scores[fold] = fit(rest).scores(contexts.take(fold))
    rows = np.sort(np.concatenate([everything[:0], *held]))
    return model, HeldOut(word.name, word.senses, word.shares[rows] > 0, scores[rows])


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
