"""What stands in for a word's counts in a language that has none."""

import numpy as np

from spacy_wsd.inventory.lemmas import Lexicon
from spacy_wsd.targets.readings import Readings


def lexicon_signals(
    lexicon: Lexicon, readings: Readings, frequencies: np.ndarray
) -> dict[str, np.ndarray]:
    """By name, a value per candidate. `frequencies` are each synset's in English, as logarithms."""
    senses, is_sense = readings.senses.values, readings.senses.values >= 0

    def of(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return table.take(rows, mode="clip") * is_sense

    reviewed = of(lexicon.is_reviewed, readings.entries)
    unreviewed, frequency = is_sense & ~reviewed, of(frequencies, readings.synsets)
    signals = {
        "rank in its entry": np.log1p(of(lexicon.sense_ranks, senses)) * reviewed,
        "frequency in English": frequency,
        "entry not reviewed": unreviewed,
        "frequency, if not reviewed": frequency * unreviewed,
        "rivals, if not reviewed": np.log1p(of(lexicon.entry_sizes, readings.entries)) * unreviewed,
        "synonyms, if not reviewed": np.log1p(of(lexicon.synset_sizes, readings.synsets))
        * unreviewed,
    }
    return {name: values.astype(np.float32) for name, values in signals.items()}
