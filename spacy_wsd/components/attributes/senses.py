"""The attributes of a sense, read from a token's answer."""

from functools import lru_cache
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
from spacy_wsd.inventory.entries import entry_of_key
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.answers import Answer, Wording
from spacy_wsd.text.spelling import lemma_spelling

# The answers that a user's classifier withheld, since none of its senses fits. For `explain`.
DECLINED = records.Layer("sense_declined_record", 0)
_NO_MEANING = Meaning()


def label_of(answer: Answer, number: int) -> str:
    return answer.labels[number] if answer.labels else synset_name(number)


def synset_in(answer: Answer, number: int) -> int | None:
    """None for a label of the user's that is no sense of the inventory."""
    return synset_of_label(answer.labels[number]) if answer.labels else known(number)


@lru_cache(maxsize=50_000)
def synset_of_label(label: str) -> int | None:
    """The synset that a name, an id or a sense key stands for."""
    if not entry_of_key(label):
        return find_synset(label.rpartition("%")[2])
    sense = LemmaIndex.bundled().find_key(label)
    return None if sense is None else LemmaIndex.bundled().sense_synsets.item(sense)


def meaning_in(answer: Answer, number: int) -> Meaning:
    if answer.wording:
        return worded_meaning(number, Wording(*answer.wording))
    if not answer.labels:
        return meaning_of(answer.word, number)
    synset = synset_in(answer, number)
    if synset is None:
        return _NO_MEANING
    lemma, is_key, _ = answer.labels[number].partition("%")
    word = lemma if is_key else answer.word
    return meaning_of(_lemma_for(synset, word) or word, synset)


@lru_cache(maxsize=50_000)
def _lemma_for(synset: int, *words: str) -> str | None:
    """The first of the synset's lemmas that one of these words is a form of."""
    index = LemmaIndex.bundled()
    lemmas = (index.lemma(entry) for word in words for entry in index.lookup(lemma_spelling(word)))
    return next((lemma for lemma in lemmas if index.find_sense(lemma, synset) is not None), None)


def group_score_in(answer: Answer, meaning: Meaning) -> float:
    members, pairs = meaning.members, answer.candidates()
    synsets = ((synset_in(answer, n), chance) for n, chance in pairs) if answer.labels else pairs
    return min(sum((chance for synset, chance in synsets if synset in members), 0.0), 1.0)


def candidates_in(answer: Answer) -> list[tuple[str, float]]:
    return [(label_of(answer, number), chance) for number, chance in answer.ranked()]


def definitions_in(answer: Answer, count: int | None = None) -> list[str]:
    """Those of the best candidates."""

    def definition(number: int) -> str:
        own, synset = answer.definitions[number] if answer.labels else "", synset_in(answer, number)
        return own if own or synset is None else wordnet.describe(LemmaIndex.bundled(), synset)

    return [definition(number) for number, _ in answer.ranked()[:count]]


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
    word, earlier = get_lemma(token) or token.lemma_ or token.text, records.read(token, SENSE)
    records.erase(token, SENSE)
    if not label:
        records.put(members, SENSE, None)
        return
    answer = Answer(word, Answer.pack([(0, 1.0)]), (label,), ("",))
    if (synset := find_synset(label)) is not None:
        pairs = Answer.pack([(synset, 1.0)])
        if earlier and earlier.wording and earlier.best()[0] == synset:
            answer = Answer(word, pairs, wording=earlier.wording)
        elif earlier and earlier.wording or token.lang_ not in ("", "en"):
            answer = Answer(word, pairs, wording=tuple(Wording([synset])))
        else:
            lemma = _lemma_for(synset, word, token.text) or synset_name(synset).rsplit(".", 2)[0]
            answer = Answer(lemma, pairs)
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


def groups_in(answer: Answer) -> list[str]:
    """Best first. Empty for a sense of the user's own, or of another lemma."""

    def is_other(number: int) -> bool:
        if answer.labels or answer.wording:
            return False
        return LemmaIndex.bundled().find_sense(answer.word, known(number)) is None

    return ["" if is_other(n) else meaning_in(answer, n).group for n, _ in answer.ranked()]


def get_synset(token: Token) -> Any:
    answer = records.read(token, SENSE)
    synset = synset_in(answer, answer.best()[0]) if answer else None
    return None if synset is None else wordnet.synset_object(LemmaIndex.bundled().graph, synset)
