"""The examples that a model got wrong or was unsure of, for a person to look at."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_wsd.corpus.corrections import excerpt
from spacy_wsd.corpus.gold import get_source
from spacy_wsd.evaluation.answers import Judged

PROBLEMS = WRONG, NO_ANSWER, DOUBTFUL = "wrong", "no answer", "doubtful"
_SURE = 0.7


class Mistake(NamedTuple):
    problem: str
    text: str  # On one line, and cut short if it is a whole document.
    start: int  # Of the word, in `text`.
    end: int
    word: str
    senses: tuple[str, ...]
    answer: str
    score: float
    source: str  # `file:line`
    id: str


def find_mistakes(answers: Iterable[tuple[Doc, Judged]]) -> list[Mistake]:
    """Among answers for the instances of these Docs. One with no gold sense is not judged."""
    found = []
    for doc, (instance, label, score) in answers:
        is_right = label in instance.senses
        if instance.senses and not (is_right and score >= _SURE):
            problem = DOUBTFUL if is_right else WRONG if label else NO_ANSWER
            text, start, end = excerpt(doc, instance)
            word = instance.word or text[start:end]
            origin = get_source(doc, instance), instance.id
            found.append(
                Mistake(problem, text, start, end, word, instance.senses, label, score, *origin)
            )
    return worst_first(found)


def worst_first(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """A wrong answer is worse the surer it is, and a right one the less sure."""
    return sorted(
        mistakes,
        key=lambda m: (PROBLEMS.index(m.problem), -m.score if m.problem == WRONG else m.score),
    )
