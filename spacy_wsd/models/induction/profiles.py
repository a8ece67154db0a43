"""A context as the bundled model's probabilities for the word's senses."""

from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import offsets, softmax


class SenseProfile(NamedTuple):
    """The part of the bundled model that concerns one word, so a clusterer saves no more of it.

    It has a column per candidate: the senses, and then the answers that are no sense.
    """

    sense_vectors: np.ndarray
    sense_biases: np.ndarray
    sense_groups: np.ndarray  # A row per sense and a column per meaning group: 1 for its own.

    def chances(self, contexts: np.ndarray) -> np.ndarray:
        """Of the senses. A row sums to less than 1 where the word may have none of them."""
        # A matrix product's rounding would depend on the other rows.
        scores = np.einsum("ij,jk->ik", contexts, self.sense_vectors) + self.sense_biases
        chances = softmax(scores.ravel(), offsets([scores.shape[1]] * len(scores)))
        return chances.reshape(scores.shape)[:, : len(self.sense_groups)]

    def vectors(self, contexts: np.ndarray, lengths: dict[str, float]) -> np.ndarray:
        """Square roots, whose dot product is the overlap of two distributions (Bhattacharyya's).

        A name or a sense that the inventory lacks has little here, so its other features decide.
        """
        senses = self.chances(contexts)
        groups = np.einsum("ij,jk->ik", senses, self.sense_groups)
        return np.hstack([lengths["senses"] * np.sqrt(senses), lengths["groups"] * np.sqrt(groups)])
