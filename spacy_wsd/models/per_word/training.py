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
from spacy_wsd.corpus.gold import Instance, get_instances, set_instances
from spacy_wsd.corpus.passages import Mention, Passage, make_doc
from spacy_wsd.errors import InputError
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import KnownColumns
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import COLLOCATIONS, DENSE, SELECTED, FeatureSpec
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.models.per_word import learners, likeness
from spacy_wsd.models.per_word.classifiers import WordClassifier, WordClassifiers
from spacy_wsd.models.per_word.contexts import Contexts
from spacy_wsd.models.per_word.definitions import under_examples
from spacy_wsd.models.per_word.likeness import Profiles
from spacy_wsd.models.per_word.ridge import RidgeProblem
from spacy_wsd.models.per_word.synset_vectors import synset_vectors
from spacy_wsd.targets.examples import WordExamples, gather_examples
from spacy_wsd.targets.given import given_targets
from spacy_wsd.targets.matching import learn_matching
from spacy_wsd.targets.terms import word_key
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
# The bundled encoder knows senses, so the rest counts for less beside it.
_BUNDLED = {"local": 0.8, "words": 1.35, "hypernyms": 0.25, "similar": 0.25, "definitions": 0.2}
_BUNDLED |= {"near": 0.4, "sentence": 0.5, "wide": 0.95, "neighbours": 0.75}
_BUNDLED |= {"states": 2.5, "contexts": 0.7, "topics": 0.5, "synsets": 1.8}


class HeldOut(NamedTuple):
    """A word's cross-validation, one row per example."""

    name: str
    senses: list[str]
    right: np.ndarray
    scores: np.ndarray
    rows: np.ndarray  # Of the word's examples.
    instances: Sequence[tuple[Doc, Instance]] = ()
    fits: np.ndarray | None = None  # See `likeness.chances`. None where every use is taken.

    @property
    def hits(self) -> np.ndarray:
        return self.right[np.arange(len(self.right)), self.scores.argmax(axis=1)]


def choose_features(
    names: Sequence[str] | None, learner: str, lang: str, encoder: str | None = None
) -> Extractor:
    """Those of the features, or of the learner's usual ones, that exist for the language."""
    wanted = names or (*COLLOCATIONS, *(DENSE if learner == "linear" else ()))
    # By default, the other learners need the encoder too, to tell which uses fit no sense.
    encodes = not names or "encoder" in names
    is_bundled = encodes and lang == "en" and not encoder
    resources = Resources.gather([*wanted, *(DENSE if is_bundled else ())], lang, encoder)
    usable = resources.usable(wanted, lang)
    if not usable:
        raise InputError(f"None of the features {list(wanted)} exists for {lang!r}. Add 'words'.")
    lengths, views = _LENGTHS, likeness.OTHER_VIEWS if "encoder" in usable else {}
    if is_bundled:
        lengths, views = _BUNDLED, likeness.BUNDLED_VIEWS
    spec = FeatureSpec(usable, lang, lengths if learner == "linear" else {}, views)
    return Extractor(spec, resources)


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
    lang, keys = extractor.spec.lang, {word_key(entry.word) for entry in inventory}
    targets, words = gather_examples(tokens, lang, keys)
    # Each target's place in the inventory, which is negative for an example.
    places = tokens.doc_ids[targets.parts.firsts] - (len(docs) - len(inventory))
    defining = places >= 0
    groups = sentence_groups(tokens, targets.parts.firsts)
    contexts = Contexts.read(extractor, tokens, targets.parts, threads)
    local = contexts.description.local.matrix  # A definition's word order says nothing.
    local.data[np.repeat(defining, np.diff(local.indptr))] = 0
    local.eliminate_zeros()

    listed, arrays, results = {}, [], []
    for key, word in words.items():
        examples = np.flatnonzero(~defining[word.rows])
        defined = [inventory[place] for place in places[word.rows] if place >= 0]
        held = folds(groups[word.rows[examples]], word.shares[examples], FOLDS)
        held = [examples[fold] for fold in held if len(fold) < len(word.rows)]
        synsets = {}
        if "synsets" in extractor.spec.likeness:
            synsets["synsets"] = synset_vectors(parse_entry(key).lemma)
        own = contexts.take(word.rows).with_synsets(synsets.get("synsets"))
        model, result = fit_word(learner, own, word, held)
        limits, fits = _fit_likeness(own, word.shares, groups[word.rows], held)
        marks = (word.marks[row] for row in result.rows)
        instances = [(docs[tokens.doc_ids[mark.positions[0]]], mark.instance) for mark in marks]
        results.append(
            result._replace(instances=instances, fits=fits[result.rows] if limits else None)
        )
        arrays.append({"hashes": model.columns.hashes, **model.parameters, **limits, **synsets})
        definitions = {entry.sense: entry.definition for entry in defined}
        forms = [form for entry in defined for form in entry.forms]
        listed[key] = {
            "name": word.name,
            **learn_matching(tokens, word.name, word.marks, lang, forms),
            "senses": word.senses,
            "definitions": [definitions.get(sense, "") for sense in word.senses],
            "chosen": model.chosen,
        }
    sharpness = _calibrate(results, _SHARPNESS[learner])
    meta = {"learner": learner, "sharpness": sharpness}
    results = [result._replace(scores=result.scores * sharpness) for result in results]
    return WordClassifiers.build(extractor, meta, listed, arrays), results


def _fit_likeness(
    contexts: Contexts, shares: np.ndarray, groups: np.ndarray, held: Sequence[np.ndarray]
) -> tuple[learners.Parameters, np.ndarray]:
    """From all the examples, and how well each of `held` fits when its fold is left out."""
    # Repeats of a sentence would make a sense seem narrower than it is.
    _, firsts = np.unique(np.stack([groups, shares.argmax(axis=1)]), axis=1, return_index=True)
    fits, profiles = np.ones(len(shares)), Profiles.of(contexts)
    for fold in held:
        rest = np.setdiff1d(firsts, fold)
        limits = likeness.fit(profiles.take(rest), shares[rest])
        fits[fold] = likeness.chances(limits, profiles.take(fold))
    return likeness.fit(profiles.take(firsts), shares[firsts]), fits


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
        (matrix, names), (dense, axes) = contexts.named(), contexts.dense()
        weights, scores = RidgeProblem(matrix, dense, word.shares).solve(held)
        columns = KnownColumns.of([*names, *axes])
        model = WordClassifier(columns, {}, learners.linear_parameters(weights))
    else:
        model, scores = fit(everything), np.zeros(word.shares.shape)
        for fold, rest in zip(held, others, strict=True):
            scores[fold] = fit(rest).scores(contexts.take(fold))
    rows = np.sort(np.concatenate([everything[:0], *held]))
    return model, HeldOut(word.name, word.senses, word.shares[rows] > 0, scores[rows], rows)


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
