"""What the ranker's scorers share."""

from functools import cached_property

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens

_IN_CACHE = 256  # Candidates whose vectors fit a processor's cache together.


def log_prior(
    index: LemmaIndex, senses: np.ndarray, rank_decay: float, unseen: np.ndarray | int = 0
) -> np.ndarray:
    """The log of each sense's count less `unseen`, smoothed so that earlier senses lead."""
    counts = np.maximum(index.sense_counts[senses] - unseen, 0)
    return np.log(counts + 1 / (1 + rank_decay * index.sense_ranks[senses])).astype(np.float32)


def synset_rows(index: LemmaIndex) -> np.ndarray:
    """Each sense's row in a table of the ambiguous synsets. The others share row 0."""
    rows = np.zeros(len(index.graph), np.int32)
    rows[index.ambiguous_synsets] = np.arange(len(index.ambiguous_synsets))
    return rows[index.sense_synsets]


class Scorer(Archive):
    """Learned weights that give each candidate some signals."""

    @cached_property
    def weights(self) -> dict[str, np.ndarray]:
        return self.arrays()

    def signals(
        self,
        extractor: Extractor,
        tokens: Tokens,
        targets: Targets,
        senses: Ragged,
        rows: Ragged,
        threads: int | None,
    ) -> dict[str, np.ndarray]:
        """By name, a value per candidate. `rows` are the `synset_rows` of `senses`."""
        raise NotImplementedError

    def products(self, name: str, rows: Ragged, contexts: np.ndarray) -> np.ndarray:
        """The product of each candidate's row in a quantized table with its target's contexts."""
        table = self.weights[name].take(rows.values, axis=0)
        owners, products = rows.owners, np.empty((len(contexts), len(table)), np.float32)
        for start in range(0, len(table), _IN_CACHE):
            part = slice(start, start + _IN_CACHE)
            own = contexts.take(owners[part], axis=1)
            np.einsum("ij,kij->ki", table[part].astype(np.float32), own, out=products[:, part])
        return products * self.weights[f"{name}_scales"].take(rows.values)
