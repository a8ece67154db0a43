"""Why the ranker chose a sense."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.models.all_words.static_network import StaticNetwork
from spacy_wsd.models.reasons import Reason, feature_reason, word_effects
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.readings import open_senses, readings_of
from spacy_wsd.text.tokens import Tokens


def ranker_reasons(
    ranker: Any, tokens: Tokens, targets: Targets, row: int, rivals: Sequence[int]
) -> Iterator[Reason]:
    """For one synset against another. For an expression, an effect is the mean over its words."""
    senses = open_senses(ranker.index, targets)
    readings = readings_of(ranker.index, targets, senses)
    own = np.arange(*senses.starts[row : row + 2])
    readings = readings.take(np.flatnonzero(readings.senses.any(np.isin(readings.origins, own))))
    best, second = (readings.synsets == synset for synset in rivals)
    signs = (best.astype(float) - second) * np.isin(readings.origins, own) / len(readings.positions)

    signals, tagged = ranker.signals(tokens, readings)

    def effects(signals: dict[str, np.ndarray]) -> dict[str, float]:
        return {n: float(signs @ (signals[n] * w[tagged])) for n, w in ranker.mixture.items()}

    def total(changed: Tokens) -> float:
        return sum(effects(ranker.signals(changed, readings)[0]).values())

    for name, effect in effects(signals).items():
        yield Reason("signal", name, effect)

    network, extractor, parts = ranker.learned, ranker.extractor, targets.parts.row(row)
    if isinstance(network, StaticNetwork):
        inputs = network.inputs(extractor, tokens, readings)(np.arange(len(readings.positions)))
        weights = network.collocation_weights(inputs.keys, readings.senses)
        scaled = signs * network.meta["hashed_scale"] * ranker.mixture["collocations"][tagged]
        for word, position in enumerate(readings.positions):
            mine = readings.senses.owners == word
            by_template = dict(
                zip(extractor.templates.names, scaled[mine] @ weights[mine], strict=True)
            )
            alone = Ragged.singles(np.array([position]))
            for name in extractor.describe(tokens, alone).local.names:
                yield feature_reason(name, by_template[name.partition("=")[0]])

    yield from word_effects(tokens, parts, extractor.spec.wide, total)
