"""The attributes of a sense, read from a token's answer.

A synset's id is the same in every release, so the installed inventory names it.
"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from spacy_wsd.components.attributes import records
from spacy_wsd.components.attributes.records import SENSE
from spacy_wsd.errors import InputError
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.answers import Answer
from spacy_wsd.text.spelling import lemma_spelling

_SYNSET_NAME = re.compile(r".+\.[nvasr]\.x?\d+")


def find_synset(label: str) -> int | None:
    """The synset that a label names, if it names one."""
    return LemmaIndex.bundled().find_synset(label) if _SYNSET_NAME.fullmatch(label) else None


def _known(synset: int) -> int:
    if synset >= len(LemmaIndex.bundled().graph):
        raise InputError("This Doc has a sense that a later release added. Upgrade spacy-wsd.")
    return synset


def _label(answer: Answer, number: int) -> str:
    if answer.labels:
        return answer.labels[number]
    return _synset_name(number)


@cache
def _synset_name(synset: int) -> str:
    return LemmaIndex.bundled().synset_name(_known(synset))


@lru_cache(maxsize=50_000)
def _sense_key(lemma: str, synset: int) -> str:
    index = LemmaIndex.bundled()
    sense = index.find_sense(lemma, _known(synset))
    return "" if sense is None else index.sense_key(sense)


class _Meaning(NamedTuple):
    """What the inventory says of a lemma's sense."""

    leader: int  # The synset that names its group.
    members: frozenset[int]
    offensive: bool


@lru_cache(maxsize=50_000)
def _meaning(lemma: str, synset: int) -> _Meaning:
    index = LemmaIndex.bundled()
    sense = index.find_sense(lemma, _known(synset))
    if sense is None:
        return _Meaning(synset, frozenset([synset]), False)
    leader, senses = index.sense_groups[sense], index.senses(index.sense_entries.item(sense))
    members = (index.sense_synsets.item(s) for s in senses if index.sense_groups[s] == leader)
    return _Meaning(
        index.sense_synsets.item(leader), frozenset(members), index.is_offensive.item(sense)
    )


def _best_meaning(answer: Answer | None) -> _Meaning | None:
    return _meaning(answer.word, answer.best()[0]) if answer and not answer.labels else None


def _synset(answer: Answer | None) -> int | None:
    """The chosen synset, unless the sense is the user's own."""
    return _known(answer.best()[0]) if answer and not answer.labels else None


def _key(answer: Answer, number: int) -> str:
    return "" if answer.labels else _sense_key(answer.word, number)


def get_sense(token: Token) -> str:
    answer = records.read(token, SENSE)
    return _label(answer, answer.best()[0]) if answer else ""


def set_sense(token: Token, label: str) -> None:
    """Give the token's whole expression this sense, with probability 1. `""` removes it."""
    if not isinstance(label, str):
        raise TypeError(f'token._.sense must be a string ("" for no sense), not {label!r}.')
    members = records.members(token, SENSE) or [token]
    word = get_lemma(token) or token.lemma_ or token.text
    records.erase(token, SENSE)
    if not label:
        records.put(members, SENSE, None)
        return
    answer = Answer(word, Answer.pack([(0, 1.0)]), (label,), ("",))
    if (synset := find_synset(label)) is not None:
        index = LemmaIndex.bundled()
        forms = map(lemma_spelling, (word, token.text))
        lemmas = (index.lemma(entry) for form in forms for entry in index.lookup(form))
        fitting = (lemma for lemma in lemmas if index.find_sense(lemma, synset) is not None)
        answer = Answer(next(fitting, label.rsplit(".", 2)[0]), Answer.pack([(synset, 1.0)]))
    records.put(members, SENSE, answer)


def get_key(token: Token) -> str:
    answer = records.read(token, SENSE)
    return _key(answer, answer.best()[0]) if answer else ""


def get_lemma(token: Token) -> str:
    answer = records.read(token, SENSE)
    return answer.word if answer else ""


def get_tokens(token: Token) -> list[Token]:
    return records.members(token, SENSE)


def get_candidates(token: Token) -> list[tuple[str, float]]:
    answer = records.read(token, SENSE)
    return (
        [(_label(answer, number), chance) for number, chance in answer.ranked()] if answer else []
    )


def get_score(token: Token) -> float:
    answer = records.read(token, SENSE)
    return answer.best()[1] if answer else 0.0


def get_group(token: Token) -> str:
    meaning = _best_meaning(records.read(token, SENSE))
    return _synset_name(meaning.leader) if meaning else ""


def get_group_score(token: Token) -> float:
    answer = records.read(token, SENSE)
    if not (answer and (meaning := _best_meaning(answer))):
        return 0.0
    return min(sum(chance for n, chance in answer.candidates() if n in meaning.members), 1.0)


def candidate_groups(token: Token) -> list[str]:
    """Of the candidates, best first. Empty for one of the user's own, or of another entry."""
    answer = records.read(token, SENSE)
    if answer is None or answer.labels:
        return [""] * len(get_candidates(token))
    find = LemmaIndex.bundled().find_sense
    return [
        ""
        if find(answer.word, _known(n)) is None
        else _synset_name(_meaning(answer.word, n).leader)
        for n, _ in answer.ranked()
    ]


def is_offensive(token: Token) -> bool:
    meaning = _best_meaning(records.read(token, SENSE))
    return bool(meaning and meaning.offensive)


def get_definition(token: Token) -> str:
    return "".join(candidate_definitions(token, 1))


def candidate_definitions(token: Token, count: int | None = None) -> list[str]:
    """The definitions of the best candidates."""
    answer = records.read(token, SENSE)
    if answer is None:
        return []
    numbers = [number for number, _ in answer.ranked()[:count]]
    if answer.labels:
        return [answer.definitions[number] for number in numbers]
    return [wordnet.describe(LemmaIndex.bundled(), _known(number)) for number in numbers]


def get_synset(token: Token) -> Any:
    synset = _synset(records.read(token, SENSE))
    return None if synset is None else wordnet.synset_object(LemmaIndex.bundled().graph, synset)


def get_supersense(token: Token) -> str:
    synset = _synset(records.read(token, SENSE))
    return "" if synset is None else LemmaIndex.bundled().graph.supersense(synset)


class Sense(NamedTuple):
    """A labelled word or expression."""

    text: str
    tokens: list[Token]
    sense: str
    key: str
    lemma: str
    score: float

    @property
    def candidates(self) -> list[tuple[str, float]]:
        return get_candidates(self.tokens[0])

    @property
    def definition(self) -> str:
        return get_definition(self.tokens[0])

    @property
    def group(self) -> str:
        return get_group(self.tokens[0])

    @property
    def group_score(self) -> float:
        return get_group_score(self.tokens[0])

    @property
    def offensive(self) -> bool:
        return is_offensive(self.tokens[0])


def get_senses(doc: Doc) -> list[Sense]:
    found = []
    for tokens, answer in records.answers(doc, SENSE):
        number, score = answer.best()
        label, text = _label(answer, number), records.text_of(tokens)
        found.append(Sense(text, tokens, label, _key(answer, number), answer.word, score))
    return found
