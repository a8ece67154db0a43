"""Local collocations: what stands in fixed slots around a target, as hashes or as names."""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.text.memo import mix
from spacy_wsd.text.tokens import Tokens


class Templates:
    """A *column* gives each slot a value: its `word`, `stem`, `tag`, `pos` or `hypernym`."""

    def __init__(self, templates: Sequence[str], slots: Sequence[str]) -> None:
        self.names, self.slots = templates, slots
        self._parsed = [
            (column, [slots.index(slot) for slot in used.split(",")])
            for column, used in (template.split(":") for template in templates)
        ]
        self._steps = np.array([0 if slot in ("left", "right") else int(slot) for slot in slots])
        # Templates with one column and as many slots are hashed together.
        alike: dict[tuple[str, int], list[int]] = {}
        for number, (column, used) in enumerate(self._parsed):
            alike.setdefault((column, len(used)), []).append(number)
        self._groups = [
            (column, np.array(numbers), np.array([self._parsed[n][1] for n in numbers]).T)
            for (column, _), numbers in alike.items()
        ]

    def slots_of(self, column: str) -> set[int]:
        return {slot for name, slots in self._parsed if name == column for slot in slots}

    def positions(self, tokens: Tokens, parts: Ragged) -> np.ndarray:
        """For each target, the position in each slot; -1 beyond the sentence."""
        first, last = parts.firsts, parts.lasts
        found = np.where(self._steps > 0, last[:, None], first[:, None]) + self._steps
        content = np.concatenate([[-1], tokens.is_content.nonzero()[0], [len(tokens)]])
        if "left" in self.slots:
            found[:, self.slots.index("left")] = content[content.searchsorted(first) - 1]
        if "right" in self.slots:
            found[:, self.slots.index("right")] = content[content.searchsorted(last, "right")]
        start, end = tokens.sentence_of(first)
        return np.where((found >= start[:, None]) & (found < end[:, None]), found, -1)

    def hashed(self, columns: Mapping[str, np.ndarray]) -> np.ndarray:
        """One hash per target and template, from `uint64` columns with a row per target."""
        # A slot's values lie together here, which makes for a few long loops.
        keys = np.empty((len(self.names), len(columns["word"])), np.uint64)
        for column, numbers, slots in self._groups:
            values = (columns[column].T[slot] for slot in slots)
            keys[numbers] = mix(*values, (numbers + 1).astype(np.uint64)[:, None])
        return keys.T

    def named(self, columns: Mapping[str, Sequence[str]]) -> list[str]:
        """One target's features, such as `word:-1=river`."""
        return [
            f"{name}={' '.join([columns[column][slot] for slot in slots])}"
            for name, (column, slots) in zip(self.names, self._parsed, strict=True)
        ]
