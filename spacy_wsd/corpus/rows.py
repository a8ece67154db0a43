"""A record of a table or a JSONL file, and the names that people give to its fields."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from spacy_wsd.errors import InputError

# In order of preference, without letter case, spaces or punctuation.
_NAMES = {
    "text": "text sentence context example examplesentence sent passage snippet content",
    "word": "word targetword target term headword keyword lexelt",
    "lemma": "lemma targetlemma",
    "sense": "sense senses senseid sensekey sensekeys senselabel wordsense goldsense label labels "
    "gold synset class meaning",
    "offset": "offset start charoffset startoffset charstart startchar begin",
    "end": "end endoffset charend endchar",
    "id": "id instanceid exampleid",
    "definition": "definition gloss sensedefinition def description meaning",
    "forms": "forms wordforms inflections variants",
}


class Row(NamedTuple):
    fields: dict[str, Any]  # Under the file's own names.
    source: str  # `file:line`
    id: str  # For a record that has none of its own.

    def get(self, field: str) -> Any:
        """The value of a field, under whichever name the file has for it."""
        name = field_names(tuple(self.fields)).get(field)
        return None if name is None else self.fields[name]

    def has(self, field: str) -> bool:
        return field in field_names(tuple(self.fields))

    def label(self, field: str) -> str:
        return to_label(self.get(field), field)

    def labels(self, field: str) -> tuple[str, ...]:
        return to_labels(self.get(field), field)

    def text(self) -> str:
        text = self.get("text")
        if not isinstance(text, str):
            raise InputError('there is no text. Give it as a string in a field called "text".')
        return text

    def offset(self, field: str) -> int | None:
        value = self.label(field)
        if value and not re.fullmatch(r"\d{1,12}(\.0+)?", value):
            raise InputError(
                f"the {field} {value[:40]!r} is not a whole number. Count characters from 0."
            )
        return int(value.partition(".")[0]) if value else None


@lru_cache(maxsize=64)
def field_names(names: tuple[str, ...]) -> Mapping[str, str]:
    """The name that each known field has among these."""
    plain = {re.sub(r"\(.{0,40}\)|[\W_]", "", name).lower(): name for name in reversed(names)}
    return {
        field: plain[alias]
        for field, aliases in _NAMES.items()
        for alias in reversed(aliases.split())
        if alias in plain
    }


def to_label(value: Any, field: str) -> str:
    """A string or number as a name: `1.0` is `1`, and spaces and accents have one form."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is not None and not isinstance(value, str | int | float):
        raise InputError(f"the {field} is a {type(value).__name__}. Store it as text.")
    return "" if value is None else " ".join(unicodedata.normalize("NFC", str(value)).split())


def to_labels(value: Any, field: str) -> tuple[str, ...]:
    """The names in a list, or in a string with `|` between them."""
    values: Iterable[Any] = value if isinstance(value, list) else to_label(value, field).split("|")
    return tuple(filter(None, dict.fromkeys(to_label(item, field) for item in values)))
