"""The measurements of Lupsa and Tatar 2005: clustering with ever longer words, and two controls."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged
from spacy_wsd.evaluation.cluster_scores import score_clusters, score_one_cluster
from spacy_wsd.features.blocks import rescale, squared_lengths
from spacy_wsd.features.ngrams import ContextWords, WordFilter
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.models.induction import partitions
from spacy_wsd.models.induction.count_space import CountSpace
from spacy_wsd.models.induction.settings import ClusterSettings
from spacy_wsd.targets.examples import gather_examples
from spacy_wsd.text.spelling import normalize
from spacy_wsd.text.tokens import Tokens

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
    targets, words = gather_examples(tokens)
    for word in words.values():
        everything = np.arange(len(word.rows))
        for rows in (everything, *np.array_split(everything, 2)):
            if len(rows) > 1:
                senses = [word.senses[i] for i in word.shares[rows].argmax(axis=1)]
                yield targets.parts.take(word.rows[rows]), senses


def _f_measure(
    contexts: ContextWords, space: CountSpace, senses: list[str], settings: ClusterSettings
) -> float:
    """As in SenseClusters, a context with no features stays unclustered."""
    vectors = rescale(space.transform(contexts, settings), 1)
    known, labels = np.flatnonzero(squared_lengths(vectors)), np.full(len(senses), None)
    labels[known] = partitions.cluster(vectors[known], settings, lambda: None, None)
    return score_clusters(senses, labels.tolist()).f1


def run(docs: Sequence[Doc], base: ClusterSettings, stop_words: Collection[str]) -> dict[str, Runs]:
    """The number of clusters is that of the senses in each data set."""
    tokens, rng = Tokens(docs, FeatureSpec.longest_sentence), np.random.default_rng(base.seed)
    filters = [*(WordFilter((), length) for length in LENGTHS), WordFilter(stop_words, 0)]
    keys = [one.keys(tokens) for one in filters]
    rows = defaultdict(list)
    for parts, senses in _data_sets(tokens):
        contexts = [ContextWords.of(tokens, kept, parts, base.scope) for kept in keys]
        for feature in FEATURES:
            settings = replace(base, features=[feature], clusters=len(set(senses)))
            spaces = [CountSpace.learn(one, settings) for one in contexts]
            *by_length, stop_list = (
                _f_measure(*both, senses, settings) for both in zip(contexts, spaces, strict=True)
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
                        contexts[0],
                        CountSpace(drawn, np.ones(len(drawn), np.float32), None),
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
