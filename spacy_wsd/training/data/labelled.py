"""Lessons as a model meets them: each labelled word's readings, and which of these are right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.lang.en import English

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.targets.finders import finder_for
from spacy_wsd.targets.readings import FUNCTION, NONE, OWN, Readings, open_senses, readings_of
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.training.data.lessons import RECASED, SEMCOR, SOURCES, Lesson
from spacy_wsd.training.data.texts import Pipe

UNLABELLED = len(SOURCES)


class Labelled(NamedTuple):
    inventory: LemmaIndex
    tokens: Tokens
    targets: Targets
    texts: np.ndarray  # Per document: a number for its lesson's name.
    readings: Readings
    sources: np.ndarray  # Per word. The rest has a value per candidate.
    right: np.ndarray
    # Where an expression is right: the sense that the word keeps within it, or else `NONE`.
    kept: np.ndarray
    in_semcor: np.ndarray  # SemCor's own label, which WordNet's counts include.

    def take(self, rows: np.ndarray) -> "Labelled":
        places, readings = self.readings.senses.places(rows), self.readings.take(rows)
        right, kept, in_semcor = (column[places] for column in self[-3:])
        return Labelled(*self[:4], readings, self.sources[rows], right, kept, in_semcor)

    def only_labelled(self) -> "Labelled":
        return self.take(np.flatnonzero(self.sources != UNLABELLED))

    @property
    def uses(self) -> np.ndarray:
        """How often each of the inventory's senses is right."""
        meant = self.readings.senses.values[self.right]
        return np.bincount(meant[meant >= 0], minlength=len(self.inventory.sense_entries))


def read_lessons(
    index: LemmaIndex,
    lessons: Sequence[Lesson],
    pipe: Pipe | None = None,
) -> Labelled:
    """Every word that is asked about, labelled or not. `pipe` makes the documents."""
    docs = list((pipe or English().pipe)(lesson.text for lesson in lessons))
    tokens = Tokens(docs, FeatureSpec.longest_sentence)
    targets = finder_for(index).propose(tokens)
    candidates = open_senses(index, targets)
    readings = readings_of(index, targets, candidates)
    lengths = targets.parts.lengths.repeat(candidates.lengths)
    senses, owners = readings.senses, readings.senses.owners

    bases = offsets([len(lesson.text) for lesson in lessons])
    asked = bases[tokens.doc_ids[readings.positions]] + tokens.offset[readings.positions]
    marks = [mark for lesson in lessons for mark in lesson.marks]
    answers = Ragged.of([mark.answers for mark in marks])
    starts = bases[:-1].repeat([len(lesson.marks) for lesson in lessons])
    starts = (starts + np.array([mark.start for mark in marks], int))[answers.owners]
    given_by = np.array([mark.source for mark in marks], int)[answers.owners]

    # An expression may be marked at a first word that is not asked about, as in "at last".
    rows = np.minimum(asked.searchsorted(starts), len(asked) - 1)
    keys = _pairs(owners, readings.synsets)
    order = np.argsort(keys, kind="stable")
    wanted = _pairs(rows, answers.values)
    places = order.take(keys.searchsorted(wanted, sorter=order), mode="clip")
    fits = keys[places] == wanted
    fits &= (asked[rows] == starts) | (senses.values[places] >= 0) & (
        lengths[readings.origins[places]] > 1
    )
    places, rows, given_by = places[fits], rows[fits], given_by[fits]

    sources = np.full(senses.size, UNLABELLED)
    np.minimum.at(sources, rows, given_by)
    given, in_semcor = np.zeros((2, len(keys)), bool)
    given[places[given_by == sources[rows]]] = True
    in_semcor[places[given_by == SEMCOR]] = True

    in_expression = readings.extents != OWN
    whole = senses.any(given & in_expression)[owners]
    right = given & (in_expression | ~whole)
    kept = given & ~right
    kept |= whole & (senses.values == NONE) & ~senses.any(kept)[owners]
    kept &= (sources <= RECASED)[owners]  # No other source says whether a word keeps its sense.

    # An expression's other words have it too.
    spread = np.full(len(keys), UNLABELLED)
    meant = np.flatnonzero(right & in_expression)
    spread[readings.origins[meant]] = sources[owners[meant]]
    inherited = np.flatnonzero(in_expression & (spread[readings.origins] < sources[owners]))
    changed = np.isin(owners, owners[inherited])
    right, kept = right & ~changed, kept & ~changed
    right[inherited], sources[owners[inherited]] = True, spread[readings.origins[inherited]]

    names = np.unique([lesson.name for lesson in lessons], return_inverse=True)[1]
    labelled = Labelled(index, tokens, targets, names, readings, sources, right, kept, in_semcor)
    return _with_shouted_words(labelled, lessons)


def _pairs(rows: np.ndarray, synsets: np.ndarray) -> np.ndarray:
    return rows.astype(np.int64) << 32 | synsets - NONE


def _with_shouted_words(labelled: Labelled, lessons: Sequence[Lesson]) -> Labelled:
    """In a copy in capitals, "IN" and "IT" are proposed too. They are function words."""
    tokens, readings = labelled.tokens, labelled.readings
    shouted = np.array(
        [text.isupper() and any(m.source == RECASED for m in marks) for _, text, marks in lessons]
    )
    unlabelled = shouted[tokens.doc_ids[readings.positions]] & (labelled.sources == UNLABELLED)
    for row in np.flatnonzero(unlabelled).tolist():
        if Proposer.is_function_word(tokens.text(readings.positions[row])):
            labelled.sources[row] = RECASED
            labelled.right[readings.senses.starts[row + 1] + FUNCTION] = True
    return labelled
