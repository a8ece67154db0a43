"""What the `accurate` model knows of a user's word, as features for the word's own senses."""

import numpy as np

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.all_words.encoder_scorer import EncoderScorer
from spacy_wsd.targets.readings import NO_SENSE
from spacy_wsd.text.spelling import lemma_spelling

_SOFTNESS = 4  # The runners-up say much about a use that WordNet has no sense for.


def synset_vectors(lemma: str) -> np.ndarray:
    """A row for each of the word's synsets under any tag, and for each way of having none."""
    index, scorer = LemmaIndex.bundled(), EncoderScorer.bundled()
    synsets = [s for entry in index.lookup(lemma_spelling(lemma)) for s in index.synsets(entry)]
    rows = [*synsets, *NO_SENSE.values()]
    scales = scorer.weights["senses_scales"][rows] * scorer.meta["mixture"]["encoder"][0]
    return (scorer.weights["senses"][rows] * scales[:, None] / _SOFTNESS).astype(np.float32)
