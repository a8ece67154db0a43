"""How an entry is written: a lemma, a dot and a part of speech, as in `bank.n`."""

from typing import NamedTuple

PARTS_OF_SPEECH = "nvar"
UNIVERSAL_TAGS = ("NOUN", "VERB", "ADJ", "ADV")  # In the same order.

_KEY_TYPES = {"1:": "n", "2:": "v", "3:": "a", "4:": "r", "5:": "a"}


class Entry(NamedTuple):
    lemma: str
    pos: str  # Empty for a user's word that names none.

    def __str__(self) -> str:
        return f"{self.lemma}.{self.pos}" if self.pos else self.lemma


def parse_entry(word: str) -> Entry:
    """`("bank", "n")` for `bank.n`, and `("bank", "")` for `bank`."""
    lemma, _, pos = word.rpartition(".")
    return Entry(lemma, pos) if lemma and pos and pos in tuple(PARTS_OF_SPEECH) else Entry(word, "")


def entry_of_key(key: str) -> str:
    """`bank.n` for `bank%1:14:00::`; empty for a label that is not a sense key."""
    lemma, _, tail = key.lower().partition("%")
    pos = _KEY_TYPES.get(tail[:2])
    return f"{lemma}.{pos}" if pos else ""
