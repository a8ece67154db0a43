"""Whether a use of a word is like any of its examples, so that one of their senses may be meant.

There are no counter-examples to learn from, so each bar follows from how alike the examples are
among themselves. The numbers keep about 96% of the right answers. They were chosen on Senseval-3's
training data, on the nouns of `assets/passages`, some of which were replaced by abbreviations or
by each other, and on model-written sentences with new senses.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax, stdtrit

from spacy_wsd.arrays import unit
from spacy_wsd.features.blocks import Block, KnownColumns
from spacy_wsd.models.per_word.contexts import Contexts
from spacy_wsd.models.per_word.learners import Parameters

# Each view's share in the cosine of two uses.
BUNDLED_VIEWS = {"contexts": 0.42, "synsets": 0.2, "near": 0.14, "sentence": 0.14, "topics": 0.1}
OTHER_VIEWS = {"states": 0.75, "topics": 0.25}

# With the bundled encoder: the usual cosine of two uses of a sense, and the usual deviation of a
# use's mean cosine to the examples. A sense's own examples have at most this much say in the first.
_USUAL, _DEVIATION, _OWN_SAY = 0.5, 0.05, 0.85
_MARGIN = 0.088
# The cosine that a use loses for each logit by which WordNet's senses fit it better than they fit
# the examples. The encoder puts a new sense near the old ones, but never as near as their own uses.
_RIVALRY = 0.03
_KEPT = 0.985  # Of Student's distribution, for another encoder.
_STEEPNESS = 2.4  # Log odds per deviation.
_UNLIKELY = 0.005  # That a use of a known sense has only new words around it.


class Profiles(NamedTuple):
    """What uses are compared by: vectors whose products are cosines or, failing those, words."""

    views: dict[str, float]
    vectors: np.ndarray
    logits: np.ndarray
    words: Block

    @classmethod
    def of(cls, contexts: Contexts) -> "Profiles":
        views = contexts.spec.likeness
        found = dict(contexts.views)
        if "synsets" in views:
            found["synsets"] = _likeliest(contexts.logits)
        scaled = (views[name] ** 0.5 * unit(found[name]) for name in sorted(views))
        vectors = np.hstack([np.zeros((contexts.size, 0), np.float32), *scaled])
        return cls(views, vectors, contexts.logits, contexts.description.words)

    def take(self, rows: np.ndarray) -> "Profiles":
        return Profiles(self.views, self.vectors[rows], self.logits[rows], self.words.take(rows))


def fit(profiles: Profiles, shares: np.ndarray) -> Parameters:
    """From examples that are no repeats. Empty if they cannot tell another use from their own."""
    if not profiles.views:
        return _fit_words(profiles.words)
    senses = [column > 0 for column in shares.T if column.any()]
    members = [profiles.vectors[rows] for rows in senses]
    sizes = np.array(list(map(len, members)))
    centres = np.stack([own.mean(axis=0) for own in members])
    # Each example's mean cosine to the others of its sense.
    mutual = [(own @ own.sum(0) - (own * own).sum(1)) / max(len(own) - 1, 1) for own in members]
    means = np.array([own.mean() for own in mutual])
    if "synsets" in profiles.views:
        say, deviation = _OWN_SAY * (sizes - 1) / (sizes + 1.5), _DEVIATION
        bars = say * means + (1 - say) * _USUAL - _MARGIN * (1 + 1 / sizes)
    else:  # Nothing is known of this encoder's cosines.
        freedom = (sizes - 2).clip(0).sum()
        if freedom < 3:
            return {}
        deviation = np.sqrt(sum(own.var() * len(own) for own in mutual) / freedom) + 1e-4
        means = np.where(sizes > 1, means, means[sizes > 1].min())
        bars = means - stdtrit(freedom, _KEPT) * deviation * np.sqrt(1 + 1 / sizes)
    slope = _STEEPNESS / deviation
    return {
        "centres": (slope * centres).astype(np.float32),
        "bars": slope * bars,
        "logits": np.stack([profiles.logits[rows].mean(axis=0) for rows in senses]),
        "rivalry": np.array([slope * _RIVALRY]),
    }


def chances(parameters: Parameters, profiles: Profiles) -> np.ndarray:
    """For each use, that it has one of the examples' senses."""
    if "centres" in parameters:
        # Not matrix products, whose rounding would depend on the other rows.
        odds = np.einsum("ij,kj->ik", profiles.vectors, parameters["centres"]) - parameters["bars"]
        if profiles.logits.size:
            likeliest = _likeliest(profiles.logits)
            gaps = profiles.logits[:, None] - parameters["logits"]
            odds -= parameters["rivalry"] * np.einsum("ikj,ij->ik", gaps, likeliest)
        return expit(odds.max(axis=1))
    words = profiles.words
    if "words" not in parameters:
        return np.ones(words.matrix.shape[0])
    shares_any = KnownColumns(parameters["words"]).align(words).getnnz(axis=1) > 0
    start, step = parameters["odds"]
    counts = words.matrix.getnnz(axis=1)
    return np.where(shares_any | (counts == 0), 1.0, expit(start + step * counts))


def _likeliest(logits: np.ndarray) -> np.ndarray:
    """The synsets' probabilities, sharper than a learner sees them."""
    return softmax(2 * logits, axis=1)


def _fit_words(words: Block) -> Parameters:
    """Without an encoder, only a context with none of the examples' words can be told apart."""
    matrix, names = words
    uses = matrix.getnnz(axis=0)
    recurring = uses[uses > 1].sum() / (uses.sum() + 20)  # A few words are no evidence.
    if not recurring:
        return {}
    odds = np.array([-np.log(_UNLIKELY), np.log1p(-recurring)])
    return {"words": KnownColumns.of(names).hashes, "odds": odds}
