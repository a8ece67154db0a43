"""The measurements of Lupsa and Tatar 2005: clustering with ever longer words, and two controls."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged
from spacy_wsd.evaluation.clusters import score_clusters, score_one_cluster
from spacy_wsd.features.examples import gather_examples
from spacy_wsd.features.ngrams import Bags, WordFilter
from spacy_wsd.features.terms import normalize
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.models import clustering
from spacy_wsd.models.cluster_settings import ClusterSettings
from spacy_wsd.models.space import Space

LENGTHS = (0, 2, 3, 4, 5, 6, 7, 8, 9, 10)
FEATURES = ("unigrams", "bigrams")


class Runs(NamedTuple):
    """F-measures for one kind of feature, one row per data set."""

    by_length: np.ndarray  # A column per length.
    at_random: np.ndarray  # The same with as many features, chosen at random.
    stop_list: np.ndarray
    one_cluster: np.ndarray


def dominance(scores: np.ndarray) -> np.ndarray:
    """For each column, how many columns it equals or beats, averaged over the rows."""
    return (scores[:, :, None] >= scores[:, None, :]).sum(axis=2).mean(axis=0)


def _data_sets(tokens: Tokens) -> Iterator[tuple[Ragged, list[str]]]:
    """Each word whole and in two halves, with each context's sense."""
    occurrences, words = gather_examples(tokens)
    for word in words.values():
        everything = np.arange(len(word.rows))
        for rows in (everything, *np.array_split(everything, 2)):
            if len(rows) > 1:
                senses = [word.senses[i] for i in word.shares[rows].argmax(axis=1)]
                yield occurrences.parts.take(word.rows[rows]), senses


def _f_measure(bags: Bags, space: Space, senses: list[str], settings: ClusterSettings) -> float:
    """As in SenseClusters, a context with no features stays unclustered."""
    vectors = clustering.scaled(space.transform(bags, settings.features or (), settings), 1)
    known, labels = np.flatnonzero(clustering.squares(vectors)), np.full(len(senses), None)
    labels[known] = clustering.cluster(vectors[known], settings, lambda: None, None)
    return score_clusters(senses, labels.tolist()).f1


def run(docs: Sequence[Doc], base: ClusterSettings, stop_words: Collection[str]) -> dict[str, Runs]:
    """The number of clusters is that of the senses in each data set."""
    tokens, rng = Tokens(docs), np.random.default_rng(base.seed)
    filters = [*(WordFilter((), length) for length in LENGTHS), WordFilter(stop_words, 0)]
    keys = [one.keys(tokens) for one in filters]
    rows = defaultdict(list)
    for parts, senses in _data_sets(tokens):
        bags = [Bags.of(tokens, kept, parts, base.scope) for kept in keys]
        for feature in FEATURES:
            settings = replace(base, features=[feature], clusters=len(set(senses)))
            spaces = [Space.learn(one, [feature], settings) for one in bags]
            *by_length, stop_list = (
                _f_measure(*both, senses, settings) for both in zip(bags, spaces, strict=True)
            )
            at_random = []
            for space in spaces[:-1]:
                drawn = np.sort(
                    rng.choice(
                        spaces[0].vocabulary,
                        min(len(space.vocabulary), len(spaces[0].vocabulary)),
                        replace=False,
                    )
                )
                at_random.append(
                    _f_measure(
                        bags[0],
                        Space(drawn, np.ones(len(drawn), np.float32), None),
                        senses,
                        settings,
                    )
                )
            rows[feature].append((by_length, at_random, stop_list, score_one_cluster(senses).f1))
    return {feature: Runs(*map(np.array, zip(*rows[feature], strict=True))) for feature in FEATURES}


def homographs_by_length(headwords: Iterable[str]) -> tuple[Counter[int], Counter[int]]:
    """By length in letters: the distinct forms, and those that head several entries."""
    forms = Counter(map(normalize, headwords))
    lengths = {form: sum(map(str.isalpha, form)) for form in forms}
    return Counter(lengths.values()), Counter(lengths[form] for form in forms if forms[form] > 1)
