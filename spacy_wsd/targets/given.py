"""The one way from gold spans to targets."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from spacy_wsd.arrays import Ragged
from spacy_wsd.corpus.gold import Instance, get_instances
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens


class Marked(NamedTuple):
    """A gold instance in a batch."""

    positions: list[int]
    word: str  # The instance's word or, where the data names none, its lemma or text.
    instance: Instance


def given_targets(
    tokens: Tokens, entries_of: Callable[[Marked], Sequence[int]], taken: Iterable[int] = ()
) -> tuple[Targets, list[Marked]]:
    """The gold instances that `entries_of` knows, and that have no word in `taken`."""
    kept, entries, skipped = [], [], set(taken)
    for number, doc in enumerate(tokens.docs):
        for instance in sorted(get_instances(doc)):
            positions = tokens.locate(number, instance.tokens)
            if positions and skipped.isdisjoint(positions):
                marked = Marked(positions, instance.word or _word(tokens, positions), instance)
                if known := entries_of(marked):
                    kept.append(marked)
                    entries.append(known)
    targets = Targets.of(Ragged.of([marked.positions for marked in kept]), Ragged.of(entries))
    return targets._replace(are_given=True), kept


def _word(tokens: Tokens, positions: list[int]) -> str:
    lemma = tokens.string(tokens.lemma, positions[0]) if len(positions) == 1 else ""
    return lemma or tokens.spelling(positions)
