"""What the two bundled models' scorers share."""

from functools import cached_property

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.readings import Readings
from spacy_wsd.text.tokens import Tokens

_IN_CACHE = 1024  # Candidates whose vectors fit a processor's cache together.


class Scorer(Archive):
    """Learned weights that read a word's context, and give each of its candidates some signals.

    `meta` has the `bars` for an answer, and the `mixture`: for each signal, a weight for a word
    without a tag, and one for a word with one.
    """

    @cached_property
    def weights(self) -> dict[str, np.ndarray]:
        return self.arrays()

    def signals(
        self, extractor: Extractor, tokens: Tokens, readings: Readings, threads: int | None
    ) -> dict[str, np.ndarray]:
        """By name, a value per candidate."""
        raise NotImplementedError

    def products(self, name: str, synsets: Ragged, contexts: np.ndarray) -> np.ndarray:
        """The product of each synset's row in a quantized table with its word's context."""
        table, owners = self.weights[name], synsets.owners
        products = np.empty(len(owners), np.float32)
        for start in range(0, len(owners), _IN_CACHE):
            part = slice(start, start + _IN_CACHE)
            rows = table.take(synsets.values[part], axis=0).astype(np.float32)
            np.einsum("ij,ij->i", rows, contexts.take(owners[part], axis=0), out=products[part])
        return products * self.weights[f"{name}_scales"].take(synsets.values)
