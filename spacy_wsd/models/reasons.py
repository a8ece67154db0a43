"""What moved a decision, measured by taking it away.

Each effect is in log odds of the chosen sense against its closest rival.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.text.tokens import Tokens


class Reason(NamedTuple):
    kind: str  # "signal", "collocation", "hypernym" or "context word".
    name: str
    effect: float


def contrast(scores: np.ndarray) -> np.ndarray:
    """The vector whose product with the scores is the best one less the next."""
    signs = np.zeros(len(scores))
    signs[np.argsort(-scores, kind="stable")[:2]] = 1, -1
    return signs


def word_effects(
    tokens: Tokens, parts: list[int], reach: int, margin: Callable[[Tokens], float]
) -> Iterator[Reason]:
    """How far `margin` falls when each content word within `reach` is made blank."""
    (start,), (end,) = tokens.around(Ragged.of([parts]), reach)
    whole = margin(tokens)
    for i in range(start, end):
        if tokens.is_content[i] and i not in parts:
            yield Reason("context word", tokens.text(i), whole - margin(tokens.respelled({i: ""})))


def feature_reason(name: str, effect: float) -> Reason:
    kind = "hypernym" if name.startswith(("hypernym", "HyperColl")) else "collocation"
    return Reason(kind, name + "(none)" * name.endswith("="), float(effect))
