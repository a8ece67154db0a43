"""What is known of a candidate before its context is read, as three tables to look up."""

from functools import cached_property

import numpy as np

from spacy_wsd.arrays import find_sorted, sizes
from spacy_wsd.inventory.lemmas import PERSON, LemmaIndex
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.readings import NO_SENSE, OWN, SEPARATED, Readings
from spacy_wsd.text.memo import mix
from spacy_wsd.text.tokens import Tokens

# A candidate's kind: how its sense is written, with its extent; or which "no sense" it is.
CASES = PERSON + 1
KINDS = CASES * (SEPARATED + 1) + len(NO_SENSE)


def kinds_of(index: LemmaIndex, readings: Readings) -> np.ndarray:
    senses = readings.senses.values
    kinds = index.sense_cases.take(senses, mode="clip") + CASES * readings.extents
    return np.where(senses < 0, KINDS + senses, kinds)


def form_keys(tokens: Tokens, readings: Readings) -> np.ndarray:
    """A hash of each candidate's entry with the word's spelling, and whether that has a capital."""
    return _keys(tokens, readings.positions.repeat(readings.senses.lengths), readings.entries)


def _keys(tokens: Tokens, positions: np.ndarray, entries: np.ndarray) -> np.ndarray:
    forms = (tokens.lower + (tokens.capitals > 0))[positions]
    keys = mix(forms, entries.astype(np.uint64), np.uint64(0))
    return (keys >> np.uint64(32)).astype(np.uint32)


class Prior(Archive):
    """Scores by sense, by `form_keys`, and by a word's capitals with its candidate's kind.

    The multilingual one has only the last.
    """

    kind = "prior"

    @cached_property
    def _tables(self) -> dict[str, np.ndarray]:
        tables = self.arrays()
        return tables | {"keys": np.cumsum(tables.get("key_steps", ()), dtype=np.uint32)}

    def scores(self, tokens: Tokens, readings: Readings, kinds: np.ndarray) -> np.ndarray:
        table = self._tables["kinds"]
        rows = tokens.capitals[readings.positions] * table.shape[1]
        scores = table.take(rows.repeat(readings.senses.lengths) + kinds)
        return self._counted(tokens, readings) + scores if "senses" in self._tables else scores

    def _counted(self, tokens: Tokens, readings: Readings) -> np.ndarray:
        tables, entries, starts = self._tables, readings.entries, readings.senses.starts[:-1]
        # An entry's senses lie together, so each run needs one search.
        changes = np.ones(len(entries) + 1, bool)
        np.not_equal(entries[1:], entries[:-1], out=changes[1:-1])
        changes[starts] = True
        bounds = changes.nonzero()[0]
        runs = bounds.searchsorted(readings.senses.starts)
        keys = _keys(tokens, readings.positions.repeat(sizes(runs)), entries[bounds[:-1]])
        places = find_sorted(tables["keys"], keys)
        known = places >= 0
        forms = tables["forms"][places] * known
        whole = forms.astype(np.float32).repeat(sizes(bounds))
        whole += tables["senses"][readings.senses.values]
        # An entry that its homographs always beat scores low, which says nothing of a form that was
        # never seen ("readied"). There the word's own senses rise until the best is at the floor.
        lengths, is_new = readings.senses.lengths, ~known[runs[:-1]]
        own = (readings.extents == OWN) & (readings.senses.values >= 0)
        best = np.maximum.reduceat(np.where(own, whole, -np.inf), starts)
        lifts = np.where(is_new & np.isfinite(best), (self.meta["floor"] - best).clip(min=0), 0)
        whole += own * lifts.repeat(lengths)
        return whole * self.meta["unit"]
