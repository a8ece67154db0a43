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

    def slots_of(self, column: str) -> set[int]:
        return {slot for name, slots in self._parsed if name == column for slot in slots}

    def positions(self, tokens: Tokens, parts: Ragged) -> np.ndarray:
        """For each target, the position in each slot; -1 beyond the sentence."""
        first, last = parts.firsts, parts.lasts
        content = np.concatenate([[-1], np.flatnonzero(tokens.is_content), [len(tokens)]])
        nearest = {
            "left": content[np.searchsorted(content, first) - 1],
            "right": content[np.searchsorted(content, last, "right")],
        }
        columns = [
            nearest[slot] if slot in nearest else (last if int(slot) > 0 else first) + int(slot)
            for slot in self.slots
        ]
        found, (start, end) = np.stack(columns, axis=1), tokens.sentence_of(first)
        return np.where((found >= start[:, None]) & (found < end[:, None]), found, -1)

    def hashed(self, columns: Mapping[str, np.ndarray]) -> np.ndarray:
        """One hash per target and template, from `uint64` columns with a row per target."""
        keys = [
            mix(*(columns[column][:, slot] for slot in slots), np.uint64(number))
            for number, (column, slots) in enumerate(self._parsed, 1)
        ]
        return np.stack(keys, axis=1)

    def named(self, columns: Mapping[str, Sequence[str]]) -> list[str]:
        """One target's features, such as `word:-1=river`."""
        return [
            f"{name}={' '.join([columns[column][slot] for slot in slots])}"
            for name, (column, slots) in zip(self.names, self._parsed, strict=True)
        ]
