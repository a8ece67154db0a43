"""The `accurate` model: the encoder's vector for a word meets a vector for each synset."""

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.inventory.lemmas import Lexicon
from spacy_wsd.models.all_words.lexicon_signals import lexicon_signals
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.targets.readings import Readings
from spacy_wsd.text.tokens import Tokens


class EncoderScorer(Scorer):
    """The multilingual one also has the synsets' `frequencies`."""

    kind = "accurate"

    def signals(
        self, extractor: Extractor, tokens: Tokens, readings: Readings, threads: int | None
    ) -> dict[str, np.ndarray]:
        positions, rows = np.unique(readings.positions, return_inverse=True)
        contexts = extractor.resources.encoder.contexts(tokens, positions, extractor.spec, threads)
        synsets = Ragged(readings.senses.starts, readings.synsets)
        signals = {"encoder": self.products("senses", synsets, contexts[rows])}
        if isinstance(index := extractor.resources.index, Lexicon):
            signals |= lexicon_signals(index, readings, self.weights["frequencies"])
        return signals
