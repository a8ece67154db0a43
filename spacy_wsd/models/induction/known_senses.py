"""What the bundled models know of a word that is being clustered."""

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.models.induction.profiles import SenseProfile
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.readings import Readings, open_senses, readings_of
from spacy_wsd.text.tokens import Tokens

_PRIOR_CONTEXTS = 6  # A prior varies only with the word's form, so a few contexts show its mean.
_NAMING = 0.4  # The mean probability that a meaning group needs to name a cluster.


class KnownSenses:
    """The inventory's senses of one word, in the contexts of a sample."""

    def __init__(self, ranker: Ranker, tokens: Tokens, readings: Readings) -> None:
        self.ranker, self.tokens, self.readings = ranker, tokens, readings
        self.senses = np.array([sense for sense in readings.senses.row(0) if sense >= 0])
        groups = ranker.index.sense_groups[self.senses]
        self.groups = (groups[:, None] == np.unique(groups)).astype(np.float32)

    @classmethod
    def of(
        cls, extractor: Extractor, word: str, tokens: Tokens, parts: Ragged
    ) -> "KnownSenses | None":
        """None outside English, and for a word that the inventory lacks."""
        if extractor.spec.lang != "en":
            return None
        encoder = extractor.resources.archives.get("encoder")
        ranker = Ranker.bundled("accurate" if encoder else "fast")
        if encoder and encoder.digest != ranker.archives["encoder"].digest:
            ranker = Ranker.bundled("fast")
        (lemma, pos), index = parse_entry(word), ranker.index
        every = dict.fromkeys([*ranker.entries(lemma), *index.lookup(lemma.lower())])
        entries = [entry for entry in every if pos in ("", index.pos(entry))]
        if not entries:
            return None
        targets = Targets.of(Ragged.singles(parts.firsts), Ragged.of([entries] * parts.size))
        return cls(ranker, tokens, readings_of(index, targets, open_senses(index, targets)))

    def profile(self) -> SenseProfile | None:
        """Only where the clusterer reads with the encoder of `accurate`."""
        ranker, size = self.ranker, len(self.readings.positions)
        if ranker.name != "accurate":
            return None
        some = self.readings.take(np.arange(0, size, -(-size // _PRIOR_CONTEXTS)))
        signals, tagged = ranker.signals(self.tokens, some)
        others = (signals[n] * w[tagged] for n, w in ranker.mixture.items() if n != "encoder")
        biases = np.sum(list(others), axis=0).reshape(len(some.positions), -1).mean(axis=0)
        synsets, weights = some.synsets[: len(biases)], ranker.learned.weights
        scales = weights["senses_scales"][synsets] * ranker.mixture["encoder"][0]
        vectors = np.ascontiguousarray(weights["senses"][synsets].T * scales, np.float32)
        return SenseProfile(vectors, biases.astype(np.float32), self.groups)

    def chances(self) -> np.ndarray:
        """A row per context, and a column per sense."""
        chances = self.ranker.probabilities(self.tokens, self.readings)
        return chances.reshape(len(self.readings.positions), -1)[:, : len(self.senses)]

    def name(self, chances: np.ndarray) -> str:
        """The likeliest sense of the likeliest group in some contexts, or "" where none leads."""
        index, mean = self.ranker.index, chances.mean(axis=0)
        offensive = index.is_offensive[self.senses]
        if mean[offensive].sum() < self.ranker.bars.offensive:
            mean = mean * ~offensive
        groups = mean @ self.groups
        best = self.senses[(mean * self.groups[:, groups.argmax()]).argmax()]
        return index.synset_name(index.sense_synsets[best]) if groups.max() >= _NAMING else ""
