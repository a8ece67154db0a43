"""The two uses of the model: a learning curve, and finding the words to label next."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy

from spacy_wsd.arrays import argmax
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.training.data import rounds
from spacy_wsd.training.data.extended import meaning_groups
from spacy_wsd.training.data.labels import (
    DEVELOPMENT,
    SECOND_DEVELOPMENT,
    Label,
    Place,
    read_labels,
    training_labels,
)
from spacy_wsd.training.data.overlap import KeptOut
from spacy_wsd.training.data.pool import Question
from spacy_wsd.training.readings.candidates import answer_ids
from spacy_wsd.training.readings.dataset import ReadingSet
from spacy_wsd.training.readings.fitting import fit_and_predict
from spacy_wsd.training.readings.network import ReadingSettings

_CONFIG, _CACHE = "configs/readings.cfg", Path("training/readings")
_STRETCH = 1000  # Characters. A share of the labels is drawn in these, so that it costs that share.
_MOST_DOUBTS = 12  # For one word.


class DevelopmentScore(NamedTuple):
    """Shares. Either labelling's answers are right, and any "no sense" is as good as another."""

    senses: float  # Of all words, those with a right answer.
    groups: float  # The same where a sense of the right group will do.
    serious_errors: float  # Of the senses given, those outside the right groups.
    served: float  # Of the words that have a sense, those given one of a right group.


def labelled_set(proposer: Proposer, labels: list[Label], assets: Path) -> ReadingSet:
    """A word with several labels may have the answers of any."""
    answers: dict[Place, list[int]] = defaultdict(list)
    for label in labels:
        answers[label.place] += answer_ids(proposer.index, label.answers)
    pool = rounds.labelled_pool(proposer, labels, assets)
    return ReadingSet(
        pool, {pool.positions[p]: own for p, own in answers.items() if p in pool.positions}
    )


def development_set(proposer: Proposer, assets: Path) -> ReadingSet:
    both = read_labels(DEVELOPMENT, assets) + read_labels(SECOND_DEVELOPMENT, assets)
    return labelled_set(proposer, both, assets)


def score(words: ReadingSet, chances: np.ndarray, groups: np.ndarray) -> DevelopmentScore:
    table, (starts, senses) = words.table, words.table.senses
    best, accepted = argmax(chances, starts), table.right | table.kept

    def hits(kinds: np.ndarray) -> np.ndarray:
        kinds = np.where(senses < 0, -1, kinds[senses])
        return np.logical_or.reduceat(
            accepted & (kinds == kinds[best][table.senses.owners]), starts[:-1]
        )

    exact = hits(words.pool.index.sense_synsets)
    near, given = exact | hits(groups), senses[best] >= 0
    has_sense = ~np.logical_or.reduceat(accepted & (senses < 0), starts[:-1])
    return DevelopmentScore(
        exact.mean(), near.mean(), 1 - near[given].mean(), near[has_sense].mean()
    )


def read_settings() -> ReadingSettings:
    return ReadingSettings(**spacy.util.load_config(_CONFIG)["readings"])


def learning_curve(
    proposer: Proposer, shares: Sequence[float], assets: Path
) -> Iterator[tuple[int, DevelopmentScore]]:
    """For each share of the labels: their number, and the score of a model that had only those."""
    labels, groups = training_labels(assets), meaning_groups(proposer.index, assets)
    development = development_set(proposer, assets)
    draws = [
        zlib.crc32(f"{label.text} {label.start // _STRETCH}".encode()) / 2**32 for label in labels
    ]
    for share in shares:
        some = [label for label, draw in zip(labels, draws, strict=True) if draw < share]
        training = labelled_set(proposer, some, assets)
        (chances,) = fit_and_predict(read_settings(), [training], [development], groups, _CACHE)
        yield len(some), score(development, chances, groups)


def doubts_round(proposer: Proposer, count: int, tests: KeptOut, assets: Path) -> list[Question]:
    """The unlabelled words that a trained model is least sure of, or reads in a little-seen sense.

    They are in sentences that have labels already, so they add nothing to the cost of training.
    """
    groups, training = (
        meaning_groups(proposer.index, assets),
        labelled_set(proposer, training_labels(assets), assets),
    )
    pool, table = training.pool, training.table
    used = set(pool.tokens.sentence_ids[table.positions].tolist())
    sentences = rounds.open_sentences(pool, tests, assets)
    words = ReadingSet(
        pool, {p: [] for s in sentences if pool.tokens.sentence_ids[s[0]] in used for p in s}
    )
    (chances,) = fit_and_predict(read_settings(), [training], [words], groups, _CACHE)

    candidates = words.table.senses
    best = candidates.values[argmax(chances, candidates.starts)]
    kinds = np.where(candidates.values < 0, -1, groups[candidates.values])
    agrees = kinds == np.where(best < 0, -1, groups[best])[candidates.owners]
    doubt = 1 - np.add.reduceat(chances * agrees, candidates.starts[:-1])
    seen = Counter(table.senses.values[table.right].tolist())
    rarity = np.array([0.5 / (1 + seen[sense]) for sense in best.tolist()]) * (
        candidates.lengths > 4
    )
    chosen, taken = list[int](), Counter[str]()
    for position in words.table.positions[np.argsort(-doubt - rarity)].tolist():
        taken[pool.topics[position]] += 1
        if taken[pool.topics[position]] <= _MOST_DOUBTS and len(chosen) < count:
            chosen.append(position)
    return list(map(pool.question, chosen))
