"""A round of labelling that a trained model steers."""

from collections import Counter
from pathlib import Path

import numpy as np

from spacy_wsd.arrays import argmax
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.targets.readings import open_senses, readings_of
from spacy_wsd.training.data import rounds
from spacy_wsd.training.data.labels import training_labels
from spacy_wsd.training.data.overlap import KeptOut
from spacy_wsd.training.data.pool import Question

_MOST_OF_A_WORD = 25


def doubts_round(
    proposer: Proposer, ranker: Ranker, count: int, tests: KeptOut, assets: Path
) -> list[Question]:
    """The unlabelled words that the model is least sure of, or reads in a little-seen sense.

    They are in sentences that have labels already, so they add nothing to the cost of training.
    """
    index, labels = ranker.index, training_labels(assets)
    pool = rounds.labelled_pool(proposer, labels, assets)
    tokens, places = pool.tokens, pool.positions
    used = tokens.sentence_ids[[places[label.place] for label in labels if label.place in places]]
    unlabelled = [p for sentence in rounds.open_sentences(pool, tests, assets) for p in sentence]
    targets = ranker.find(tokens)
    targets = targets.take(np.flatnonzero(np.isin(tokens.sentence_ids[targets.parts.firsts], used)))
    readings = readings_of(index, targets, open_senses(index, targets))
    readings = readings.take(np.flatnonzero(np.isin(readings.positions, unlabelled)))

    senses, chances = readings.senses, ranker.probabilities(tokens, readings)
    groups, best = (
        np.where(senses.values < 0, -1, index.sense_groups[senses.values]),
        argmax(chances, senses.starts),
    )
    doubt = 1 - senses.sums(chances * (groups == groups[best][senses.owners]))
    seen = Counter(index.find_label(answer) for label in labels for answer in label.answers)
    rarity = [0.5 / (1 + seen[sense]) * (sense >= 0) for sense in senses.values[best].tolist()]
    chosen, taken = list[int](), Counter[str]()
    for position in readings.positions[np.argsort(-doubt - rarity * (senses.lengths > 4))].tolist():
        taken[pool.topics[position]] += 1
        if taken[pool.topics[position]] <= _MOST_OF_A_WORD and len(chosen) < count:
            chosen.append(position)
    return list(map(pool.question, chosen))
