"""What moved a decision, measured by taking it away.

Each effect is in log odds of the chosen sense against its closest rival.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from spacy.parts_of_speech import NAMES as POS_NAMES

from spacy_wsd.arrays import Ragged
from spacy_wsd.features import local
from spacy_wsd.features.static import WIDE, static_context_for
from spacy_wsd.features.targets import Targets, candidates
from spacy_wsd.features.terms import Occurrences
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.models.collocation_scorer import TEMPLATES
from spacy_wsd.models.ranker import Ranker

if TYPE_CHECKING:
    from spacy_wsd.models.per_word import PerWord

_PEERS = 8  # Of the word's other occurrences, which share in its decision, the nearest.


class Reason(NamedTuple):
    kind: str  # "signal", "collocation", "hypernym" or "context word".
    name: str
    effect: float


def _contrast(scores: np.ndarray) -> np.ndarray:
    """The vector whose product with the scores is the best one less the next."""
    contrast = np.zeros(len(scores))
    contrast[np.argsort(-scores, kind="stable")[:2]] = 1, -1
    return contrast


def _word_effects(
    tokens: Tokens, parts: list[int], margin: Callable[[Tokens], float]
) -> Iterator[Reason]:
    (start,), (end,) = tokens.around(Ragged.of([parts]), WIDE)
    whole = margin(tokens)
    for i in range(start, end):
        if tokens.is_content[i] and i not in parts:
            yield Reason("context word", tokens.text(i), whole - margin(tokens.without(i)))


def _named(name: str, effect: float) -> Reason:
    kind = "hypernym" if name.startswith(("hypernym", "HyperColl")) else "collocation"
    return Reason(kind, name + "(none)" * name.endswith("="), float(effect))


def ranker_reasons(ranker: Ranker, tokens: Tokens, targets: Targets, row: int) -> Iterator[Reason]:
    peers = np.flatnonzero((targets.entries == targets.entries[row]).all(axis=1))

    def contributions(tokens: Tokens, rows: np.ndarray) -> np.ndarray:
        some = targets.take(rows)
        senses = candidates(ranker.lexicon, some)
        return ranker.contributions(tokens, some, senses)[rows[senses.owners] == row]

    signals = contributions(tokens, peers)
    contrast = _contrast(signals.sum(axis=1))
    for name, effect in zip(ranker.signal_names, contrast @ signals, strict=True):
        yield Reason("signal", name, float(effect))

    own = targets.take(np.array([row]))
    ((_, inputs),) = ranker.inputs(tokens, own)
    weights = ranker.fast.collocation_weights(inputs.keys, candidates(ranker.lexicon, own))
    pos, column = (
        ranker.lexicon.entry_pos[own.entries[0, 0]],
        ranker.signal_names.index("collocations"),
    )
    effects = contrast @ weights * ranker.fast.meta["hashed_scale"] * ranker.mixture[pos, column]
    yield from map(_named, _template_names(ranker, tokens, own.parts), effects)

    near = np.sort(peers[np.argsort(abs(peers - row), kind="stable")[:_PEERS]])
    yield from _word_effects(
        tokens, own.parts.row(0), lambda t: float(contrast @ contributions(t, near).sum(axis=1))
    )


def _template_names(ranker: Ranker, tokens: Tokens, parts: Ragged) -> list[str]:
    slots = local.neighbourhood(tokens, parts)[0]
    rows = static_context_for(ranker.vectors, ranker.lexicon).rows(tokens)[slots]
    classes = ranker.fast.weights["classes"][rows].tolist()
    columns = {
        "word": [tokens.string(tokens.lower, i) if i >= 0 else "" for i in slots],
        "pos": [POS_NAMES[int(tokens.pos[i])] if i >= 0 else "" for i in slots],
        "hypernym": [ranker.lexicon.synsets[synset - 1] if synset else "" for synset in classes],
    }
    return local.named(TEMPLATES, columns)


def per_word_reasons(own: "PerWord", tokens: Tokens, found: Occurrences) -> Iterator[Reason]:
    """`found` has the one occurrence to explain."""
    from spacy_wsd.models import learners

    model, sharpness = own.models.model(found.words[0]), own.models.meta["sharpness"]

    def scores(tokens: Tokens) -> np.ndarray:
        return model.scores(own.reader.read(tokens, found.parts))[0] * sharpness

    features = own.reader.read(tokens, found.parts).features(model.chosen).aligned(model.columns)
    whole = learners.scores(model.parameters, features)[0] * sharpness
    contrast, names = _contrast(whole), list(model.columns)
    # An axis of a dense vector means nothing to a reader; the context words account for those.
    named = [
        i for i, column in enumerate(features.indices) if not names[column].startswith("vector:")
    ]
    copies = features[np.zeros(len(named), int)]
    copies.data[copies.indptr[:-1] + np.array(named, int)] = 0
    effects = (whole - learners.scores(model.parameters, copies) * sharpness) @ contrast
    yield from map(_named, (names[column] for column in features.indices[named]), effects)
    yield from _word_effects(tokens, found.parts.row(0), lambda t: float(contrast @ scores(t)))
