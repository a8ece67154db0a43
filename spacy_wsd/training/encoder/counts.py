"""How often each reading was proposed and chosen in labelled running text: the prior's inputs."""

import numpy as np

from spacy_wsd.arrays import find_sorted
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.all_words.prior import form_keys
from spacy_wsd.targets.readings import NO_SENSE, NONE
from spacy_wsd.training.data.labelled import Labelled
from spacy_wsd.training.data.lessons import LABELS

SENSE_WIDTH, FORM_WIDTH = 14, 2


class _Tally:
    """Counts some words' candidates by a key. A word counts once for each key."""

    def __init__(self, keys: np.ndarray, words: np.ndarray, texts: np.ndarray) -> None:
        once = np.unique(words << 32 | keys, return_index=True)[1]
        self._in_all = np.unique(keys[once], return_counts=True)
        self._in_text = np.unique((texts << 32 | keys)[once], return_counts=True)

    @property
    def keys(self) -> np.ndarray:
        return self._in_all[0]

    def of(self, keys: np.ndarray, texts: np.ndarray | None = None) -> np.ndarray:
        """Without each one's own text, a count is as trustworthy as it will be on new text."""
        own = 0 if texts is None else _look_up(*self._in_text, texts << 32 | keys)
        return _look_up(*self._in_all, keys) - own


def _look_up(known: np.ndarray, counts: np.ndarray, keys: np.ndarray) -> np.ndarray:
    return np.append(counts, 0)[find_sorted(known, keys)]


class Counts:
    def __init__(self, words: Labelled) -> None:
        self.index, readings = words.inventory, words.readings
        owners = readings.senses.owners
        texts, counted = texts_of(words), (words.sources == LABELS)[owners]

        def tallies(keys: np.ndarray, *masks: np.ndarray) -> list[_Tally]:
            return [_Tally(keys[m].astype(np.int64), owners[m], texts[m]) for m in masks]

        masks = counted & (words.right | words.kept & (readings.senses.values >= 0)), counted
        self._senses = tallies(readings.senses.values - NONE, *masks, words.in_semcor)
        self._entries = tallies(readings.entries - NONE, counted & words.right, counted)
        self._forms = tallies(form_keys(words.tokens, readings), counted & words.right, counted)

    @property
    def forms(self) -> np.ndarray:
        """The `form_keys` that were seen, in order."""
        return self._forms[1].keys

    def of_forms(self, keys: np.ndarray, texts: np.ndarray | None = None) -> np.ndarray:
        return _logs([tally.of(keys.astype(np.int64), texts) for tally in self._forms])

    def of_synsets(self) -> np.ndarray:
        """The logarithm of how often each was meant, in the labels and in WordNet's own counts."""
        index = self.index
        uses = self._senses[0].of(np.arange(len(index.sense_synsets)) - NONE) + index.sense_counts
        return np.log1p(np.bincount(index.sense_synsets, uses)).astype(np.float16)

    def of_senses(self, senses: np.ndarray, texts: np.ndarray | None = None) -> np.ndarray:
        """A row per sense. Those of "no sense" say only which they are."""
        index, senses = self.index, senses.astype(np.int64)
        entries, is_sense = index.sense_entries[senses].astype(np.int64), senses >= 0
        chosen, proposed, semcor = self._senses
        in_wordnet = index.sense_counts[senses]
        if texts is not None:
            own = semcor.of(senses - NONE) - semcor.of(senses - NONE, texts)
            in_wordnet = np.maximum(in_wordnet - own, 0)
        logs = _logs(
            [
                *(tally.of(senses - NONE, texts) for tally in (chosen, proposed)),
                *(tally.of(entries - NONE, texts) for tally in self._entries),
                in_wordnet,
                index.entry_counts[entries] - index.sense_counts[senses] + in_wordnet,
                index.sense_ranks[senses],
                index.entry_senses.lengths[entries],
            ]
        )
        flags = [index.is_added[senses], index.is_offensive[senses], _is_noun(index, entries)]
        of_sense = np.column_stack([logs, *flags]) * is_sense[:, None]
        which = senses[:, None] == np.array([*NO_SENSE.values()])
        return np.hstack([of_sense, which], dtype=np.float16)


def _is_noun(index: LemmaIndex, entries: np.ndarray) -> np.ndarray:
    return index.entry_pos[entries] == 0


def _logs(counts: list[np.ndarray]) -> np.ndarray:
    return (0.4 * np.log(np.stack(counts, axis=1, dtype=np.float32) + 0.3)).astype(np.float16)


def texts_of(words: Labelled) -> np.ndarray:
    """The number of each candidate's text."""
    texts = words.texts[words.tokens.doc_ids[words.readings.positions]].astype(np.int64)
    return texts.repeat(words.readings.senses.lengths)
