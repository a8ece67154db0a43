"""The attributes of a sense, read from a token's record.

A WordNet payload is bytes: a `(sense, probability)` pair per candidate. Senses are numbered by
sorting WordNet 3.0's entries, which no release may change. Any other payload is
`(word, ((label, probability, definition), ...))`, best first.
"""

import re
import struct
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Token

from spacy_wsd.arrays import argmax
from spacy_wsd.components import records
from spacy_wsd.components.records import SENSE
from spacy_wsd.features.kinds import fold
from spacy_wsd.lexicon import wordnet
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.models.ranker import Ranking

_PAIR = struct.Struct("<if")
_SYNSET_NAME = re.compile(r".+\.[nvasr]\.\d+")


def wordnet_payloads(ranking: Ranking, threshold: float) -> list[bytes | None]:
    senses, probabilities = ranking
    pairs = np.empty(len(probabilities), "<i4,<f4")
    pairs["f0"], pairs["f1"] = senses.values, probabilities
    data, bounds = pairs.tobytes(), (senses.starts * _PAIR.size).tolist()
    payloads: list[bytes | None] = list(map(data.__getitem__, map(slice, bounds, bounds[1:])))
    if threshold and payloads:
        for row in np.flatnonzero(
            probabilities[argmax(probabilities, senses.starts)] < np.float64(threshold)
        ):
            payloads[row] = None
    return payloads


def _ranked(payload: bytes) -> list[tuple[int, float]]:
    return sorted(_PAIR.iter_unpack(payload), key=itemgetter(1), reverse=True)


def _best(token: Token) -> tuple[Any, int | None]:
    """The payload and, for a WordNet one, the chosen sense."""
    payload = records.read(token, SENSE)
    if isinstance(payload, bytes):
        return payload, max(_PAIR.iter_unpack(payload), key=itemgetter(1))[0]
    return payload, None


def _synset_name(sense: int) -> str:
    lexicon = Lexicon.bundled()
    return lexicon.synsets[lexicon.sense_synsets[sense]]


def get_sense(token: Token) -> str:
    payload, sense = _best(token)
    return _synset_name(sense) if sense is not None else payload[1][0][0] if payload else ""


def set_sense(token: Token, label: str) -> None:
    """Give the token's whole expression this sense, with probability 1. `""` removes it."""
    if not isinstance(label, str):
        raise TypeError(f'token._.sense must be a string ("" for no sense), not {label!r}.')
    members = records.members(token, SENSE) or [token]
    word = get_lemma(token) or token.lemma_ or token.text
    records.erase(token, SENSE)
    if not label:
        return
    payload: Any = word, ((label, 1.0, ""),)
    if _SYNSET_NAME.fullmatch(label) and label in (lexicon := Lexicon.bundled()).synset_ids:
        senses = lexicon.synset_senses.row(lexicon.synset_ids[label])
        forms = map(fold, (word, token.text))
        wanted = [lexicon.entries[entry][:-2] for form in forms for entry in lexicon.lookup(form)]
        wanted.append(label.rsplit(".", 2)[0])
        sense = next(s for lemma in wanted for s in senses if lexicon.lemma(s) == lemma)
        payload = _PAIR.pack(sense, 1.0)
    records.put(members, SENSE, payload)


def get_key(token: Token) -> str:
    _, sense = _best(token)
    return "" if sense is None else Lexicon.bundled().sense_key(sense)


def get_lemma(token: Token) -> str:
    payload, sense = _best(token)
    return Lexicon.bundled().lemma(sense) if sense is not None else payload[0] if payload else ""


def get_tokens(token: Token) -> list[Token]:
    return records.members(token, SENSE)


def get_candidates(token: Token) -> list[tuple[str, float]]:
    payload = records.read(token, SENSE)
    if isinstance(payload, bytes):
        return [(_synset_name(sense), probability) for sense, probability in _ranked(payload)]
    return [(label, probability) for label, probability, _ in payload[1]] if payload else []


def get_score(token: Token) -> float:
    payload = records.read(token, SENSE)
    if isinstance(payload, bytes):
        return max(map(itemgetter(1), _PAIR.iter_unpack(payload)))
    return payload[1][0][1] if payload else 0.0


def get_definition(token: Token) -> str:
    return "".join(candidate_definitions(token, 1))


def candidate_definitions(token: Token, count: int | None = None) -> list[str]:
    """The definitions of the best candidates."""
    payload = records.read(token, SENSE)
    if not isinstance(payload, bytes):
        return [definition for _, _, definition in payload[1][:count]] if payload else []
    lexicon = Lexicon.bundled()
    return [
        wordnet.describe(lexicon, lexicon.sense_synsets[s]) for s, _ in _ranked(payload)[:count]
    ]


def get_synset(token: Token) -> Any:
    _, sense = _best(token)
    if sense is None:
        return None
    return wordnet.synset_object(Lexicon.bundled(), Lexicon.bundled().sense_synsets[sense])


def get_supersense(token: Token) -> str:
    _, sense = _best(token)
    if sense is None:
        return ""
    return Lexicon.bundled().supersense(Lexicon.bundled().sense_synsets[sense])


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


def get_senses(doc: Doc) -> list[Sense]:
    getters = get_sense, get_key, get_lemma, get_score
    return [
        Sense(records.text_of(tokens), tokens, *(get(tokens[0]) for get in getters))  # type: ignore[arg-type]
        for tokens in records.groups(doc, SENSE)
    ]
