"""The attributes of a sense, read from a token's answer."""

from typing import Any

from spacy.tokens import Token

from spacy_wsd.components.attributes import records
from spacy_wsd.components.attributes.meanings import (
    Meaning,
    find_synset,
    known,
    meaning_of,
    synset_name,
    worded_meaning,
)
from spacy_wsd.components.attributes.records import SENSE
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.answers import Answer, Wording
from spacy_wsd.text.spelling import lemma_spelling

_NO_MEANING = Meaning()


def label_of(answer: Answer, number: int) -> str:
    return answer.labels[number] if answer.labels else synset_name(number)


def meaning_in(answer: Answer, number: int) -> Meaning:
    if answer.wording:
        return worded_meaning(number, Wording(*answer.wording))
    return _NO_MEANING if answer.labels else meaning_of(answer.word, number)


def group_score_in(answer: Answer, meaning: Meaning) -> float:
    members = meaning.members
    return min(sum((chance for n, chance in answer.candidates() if n in members), 0.0), 1.0)


def candidates_in(answer: Answer) -> list[tuple[str, float]]:
    return [(label_of(answer, number), chance) for number, chance in answer.ranked()]


def definitions_in(answer: Answer, count: int | None = None) -> list[str]:
    """Those of the best candidates."""
    numbers = [number for number, _ in answer.ranked()[:count]]
    if answer.labels:
        return [answer.definitions[number] for number in numbers]
    return [wordnet.describe(LemmaIndex.bundled(), known(number)) for number in numbers]


def get_meaning(token: Token) -> Meaning:
    answer = records.read(token, SENSE)
    return meaning_in(answer, answer.best()[0]) if answer else _NO_MEANING


def get_sense(token: Token) -> str:
    answer = records.read(token, SENSE)
    return label_of(answer, answer.best()[0]) if answer else ""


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
        lemma = next(fitting, synset_name(synset).rsplit(".", 2)[0])
        answer = Answer(lemma, Answer.pack([(synset, 1.0)]))
    records.put(members, SENSE, answer)


def get_key(token: Token) -> str:
    return get_meaning(token).key


def get_id(token: Token) -> str:
    return get_meaning(token).id


def get_group(token: Token) -> str:
    return get_meaning(token).group


def get_supersense(token: Token) -> str:
    return get_meaning(token).supersense


def get_lemma(token: Token) -> str:
    answer = records.read(token, SENSE)
    return answer.word if answer else ""


def get_tokens(token: Token) -> list[Token]:
    return records.members(token, SENSE)


def get_candidates(token: Token) -> list[tuple[str, float]]:
    answer = records.read(token, SENSE)
    return candidates_in(answer) if answer else []


def get_score(token: Token) -> float:
    answer = records.read(token, SENSE)
    return answer.best()[1] if answer else 0.0


def get_group_score(token: Token) -> float:
    answer = records.read(token, SENSE)
    return group_score_in(answer, meaning_in(answer, answer.best()[0])) if answer else 0.0


def get_definition(token: Token) -> str:
    return "".join(candidate_definitions(token, 1))


def candidate_definitions(token: Token, count: int | None = None) -> list[str]:
    answer = records.read(token, SENSE)
    return definitions_in(answer, count) if answer else []


def candidate_groups(token: Token) -> list[str]:
    """Best first. Empty for a sense of the user's own, or of another lemma."""
    answer = records.read(token, SENSE)
    if answer is None or answer.labels:
        return [""] * len(get_candidates(token))
    find = LemmaIndex.bundled().find_sense
    return [
        "" if find(answer.word, known(n)) is None else meaning_in(answer, n).group
        for n, _ in answer.ranked()
    ]


def get_synset(token: Token) -> Any:
    answer = records.read(token, SENSE)
    if answer is None or answer.labels:
        return None
    return wordnet.synset_object(LemmaIndex.bundled().graph, known(answer.best()[0]))
