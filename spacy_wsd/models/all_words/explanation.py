"""Why the ranker chose a sense."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from spacy_wsd.models.all_words.static_network import StaticNetwork
from spacy_wsd.models.reasons import Reason, contrast, feature_reason, word_effects
from spacy_wsd.targets.batch import Targets, candidate_senses
from spacy_wsd.text.tokens import Tokens

_PEERS = 8  # Of the word's other occurrences, which share in its decision, the nearest.


def ranker_reasons(ranker: Any, tokens: Tokens, targets: Targets, row: int) -> Iterator[Reason]:
    entries = targets.entries
    peers = np.flatnonzero(
        (entries.firsts == entries.firsts[row]) & (entries.lasts == entries.lasts[row])
    )

    def contributions(tokens: Tokens, rows: np.ndarray) -> np.ndarray:
        some = targets.take(rows)
        senses = candidate_senses(ranker.index, some)
        return ranker.contributions(tokens, some, senses)[rows[senses.owners] == row]

    signals = contributions(tokens, peers)
    signs = contrast(signals.sum(axis=1))
    for name, effect in zip(ranker.signal_names, signs @ signals, strict=True):
        yield Reason("signal", name, float(effect))

    own, network, extractor = targets.take(np.array([row])), ranker.scorers[0], ranker.extractors[0]
    if isinstance(network, StaticNetwork):
        ((_, inputs),) = network.inputs(extractor, tokens, own)
        weights = network.collocation_weights(inputs.keys, candidate_senses(ranker.index, own))
        (pos,) = ranker.parts_of_speech(tokens, own)
        scale = network.meta["hashed_scale"] * ranker.learned.meta["mixture"]["collocations"][pos]
        effects = dict(zip(extractor.templates.names, signs @ weights * scale, strict=True))
        for name in extractor.describe(tokens, own.parts).local.names:
            yield feature_reason(name, effects[name.partition("=")[0]])

    near = np.sort(peers[np.argsort(abs(peers - row), kind="stable")[:_PEERS]])
    yield from word_effects(
        tokens,
        own.parts.row(0),
        extractor.spec.wide,
        lambda changed: float(signs @ contributions(changed, near).sum(axis=1)),
    )
