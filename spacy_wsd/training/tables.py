"""A table of sense vectors, as small as it can be stored."""

import numpy as np

from spacy_wsd.arrays import quantize
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.readings import NO_SENSE

# Most synsets have no rival but "no sense", and need fewer levels, which compress better.
_RIVALLED, _LONE = 11, 4


def sense_table(
    vectors: np.ndarray, index: LemmaIndex, is_meant: np.ndarray
) -> dict[str, np.ndarray]:
    """From a row per synset and then those of no sense. `is_meant` marks those seen in training."""
    # A softmax is blind to what all rows share, and leaving it out saves bits.
    vectors = vectors - vectors.mean(axis=0)
    levels = np.full(len(vectors), _LONE)
    levels[index.sense_synsets[index.entry_senses.lengths[index.sense_entries] > 1]] = _RIVALLED
    levels[is_meant] = _RIVALLED
    levels[-len(NO_SENSE) :] = 127
    whole, scales = quantize(vectors, levels)
    return {"senses": whole, "senses_scales": scales.astype(np.float16)}
