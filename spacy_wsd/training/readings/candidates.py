"""Each word's candidates, which of them its label accepts, and what counting says of them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory.lemmas import LOWER, NAME, PERSON, LemmaIndex
from spacy_wsd.training.data.labels import NO_SENSE
from spacy_wsd.training.data.pool import Pool

# Every word also has these candidates, as negative numbers in place of senses.
NO_SENSE_IDS = {answer: -number for number, answer in enumerate(NO_SENSE, 1)}
NONE_ID = -len(NO_SENSE)


def answer_ids(index: LemmaIndex, answers: Iterable[str]) -> list[int]:
    found = (NO_SENSE_IDS.get(answer) or index.find_label(answer) for answer in answers)
    return [number for number in found if number is not None]


class Candidates(NamedTuple):
    """A row for each of some words of a pool, and a value for each of its candidates."""

    positions: np.ndarray
    senses: Ragged
    spans: np.ndarray  # The tokens that the candidate's reading covers: 1 for the word alone.
    separated: np.ndarray
    right: np.ndarray
    kept: np.ndarray  # The word's own sense within the expression that is right.
    forms: np.ndarray  # Per word: a hash of its spelling, and of whether it has a capital.
    cases: np.ndarray  # Per word: see `letter_case`.


def letter_case(word: str) -> int:
    """0 for lower case, 1 for a capital, and 2 for several."""
    return min(sum(map(str.isupper, word)), 2)


def candidates_of(pool: Pool, answers: Mapping[int, list[int]]) -> Candidates:
    """`answers` has the `answer_ids` for each position; none for a word that has no label."""
    index, (parts, entries, _) = pool.index, pool.expressions
    positions, rows, spans, separated, right, kept = sorted(answers), [], [], [], [], []
    for position in positions:
        covers = {entries.values.item(r): parts.row(r) for r in pool.covering.get(position, ())}
        senses = pool.senses(position)
        own = [covers.get(entry, [position]) for entry in index.sense_entries[senses].tolist()]
        rows.append([*senses, *NO_SENSE_IDS.values()])
        own += [[position]] * len(NO_SENSE)
        given = [sense in answers[position] for sense in rows[-1]]
        whole = any(is_given and len(words) > 1 for is_given, words in zip(given, own, strict=True))
        for is_given, words in zip(given, own, strict=True):
            spans.append(len(words))
            separated.append(words[-1] - words[0] >= len(words))
            kept.append(is_given and whole and len(words) == 1)
            right.append(is_given and not kept[-1])
    cases = np.array([letter_case(pool.tokens.text(position)) for position in positions])
    forms = (pool.tokens.lower[positions] >> np.uint64(33)).astype(np.int64) << 1 | (cases > 0)
    columns = map(np.array, (spans, separated, right, kept))
    return Candidates(np.array(positions), Ragged.of(rows), *columns, forms, cases)  # type: ignore[call-arg]


class Counts:
    """How often each reading was proposed and chosen in labelled running text."""

    WIDTH = 21

    def __init__(self, index: LemmaIndex, labelled: Iterable[Candidates]) -> None:
        self.index = index
        self._chosen, self._proposed = (
            [Counter[int]() for _ in "abc"],
            [Counter[int]() for _ in "abc"],
        )
        for table in labelled:
            for keys, chosen, proposed in zip(
                self._keys(table), self._chosen, self._proposed, strict=True
            ):
                chosen.update(keys[_first_of_each(table, keys, table.right)].tolist())
                proposed.update(keys[_first_of_each(table, keys, table.spans > 0)].tolist())

    def _keys(self, table: Candidates) -> list[np.ndarray]:
        """The sense; its entry; and the entry with this form. "No sense" goes by the form."""
        senses, forms = table.senses.values.astype(np.int64), table.forms[table.senses.owners]
        entries = np.where(senses < 0, senses, self.index.sense_entries[senses])
        by_form = forms << 20 | entries + len(NO_SENSE)
        any_case = by_form | 1 << 20
        return [
            np.where(senses < 0, any_case, senses),
            np.where(senses < 0, any_case, entries),
            by_form,
        ]

    def features(self, table: Candidates, *, counted: bool, natural: bool) -> np.ndarray:
        """A row per candidate. Where the table was `counted`, each word's own label is left out.

        Examples that were written for a sense are not `natural`: frequency says nothing there.
        """
        index, senses, owners = self.index, table.senses.values, table.senses.owners
        is_sense, logs = senses >= 0, []
        for keys, chosen, proposed in zip(
            self._keys(table), self._chosen, self._proposed, strict=True
        ):
            pairs = keys * 1_000_003 + owners
            own = np.isin(pairs, pairs[table.right])
            for counter, mine in ((chosen, own), (proposed, 1)):
                counts = np.array([counter.get(key, 0) for key in keys.tolist()])
                logs.append(np.log(np.maximum(counts - counted * mine, 0) + 0.3))
        entries, ranks = index.sense_entries[senses], index.sense_ranks[senses]
        logs.append(np.log(index.sense_counts[senses] + 1 / (1 + 0.25 * ranks)) * is_sense)
        logs.append(np.log1p(index.entry_counts[entries]) * is_sense)
        logs.append(np.log1p(ranks) * is_sense)
        cases, synsets = index.sense_cases[senses], index.sense_synsets[senses]
        of_sense = [
            cases != LOWER,
            cases == NAME,
            cases == PERSON,
            table.spans > 1,
            table.separated,
        ]
        of_sense.append(synsets >= len(index.graph) - len(index.graph.added))
        flags = [
            *(flag & is_sense for flag in of_sense),
            *(senses == number for number in NO_SENSE_IDS.values()),
            *(table.cases[owners] == case for case in (1, 2)),
            np.full(len(senses), natural),
        ]
        return np.column_stack([*(0.4 * natural * log for log in logs), *flags]).astype(np.float16)


def _first_of_each(table: Candidates, keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    """The first of these candidates for each word and key, so that a word counts once."""
    rows = np.flatnonzero(among)
    return rows[np.unique(keys[rows] * 1_000_003 + table.senses.owners[rows], return_index=True)[1]]
