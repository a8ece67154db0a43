"""A record of a table or a JSONL file, and the names that people give to its fields."""

import math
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
    "form": "form",
    "sense": "sense senses senseid sensekey sensekeys senselabel wordsense goldsense label labels "
    "gold synset class meaning",
    "offset": "offset start charoffset startoffset charstart startchar begin",
    "end": "end endoffset charend endchar",
    "id": "id instanceid exampleid",
    "definition": "definition gloss sensedefinition def description meaning",
    "forms": "forms wordforms inflections variants",
}
_NUMBERED = re.compile(r"(?:first|second|third|other|alt|alternative)?(\D+?)\d{0,2}")
_NUMBER = re.compile(r"-?\d+(\.0+)?|\d(\.\d+)?[eE]\+\d\d")  # As spreadsheets write whole ones.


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

    @property
    def has_word(self) -> bool:
        return self.has("word") or self.has("lemma")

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


def plain_name(name: str) -> str:
    return re.sub(r"\([^\d()]{0,40}\)|[\W_]", "", name).lower()


@lru_cache(maxsize=64)
def names_for(field: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those of these names that a field goes by, the likeliest first."""
    plain = list(map(plain_name, names))
    aliases = _NAMES[field].split()
    if field == "offset" and {"start", "end"} <= set(plain):  # Then `offset` is something else.
        aliases.remove("offset")
    return tuple(n for alias in aliases for n, p in zip(names, plain, strict=True) if p == alias)


@lru_cache(maxsize=64)
def sense_columns(names: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """The names that senses go by, in sets such as `sense` and `sense 2`, the likeliest first."""
    stems = [(m[1] if (m := _NUMBERED.fullmatch(plain_name(name))) else "") for name in names]
    aliases = _NAMES["sense"].split()
    sets = (tuple(n for n, s in zip(names, stems, strict=True) if s == a) for a in aliases)
    first, *others = [*filter(None, sets)] or [()]
    # Beside another name for the sense, `meaning` is its definition.
    return first, *(found for found in others if found[0] not in names_for("definition", names))


@lru_cache(maxsize=64)
def field_names(names: tuple[str, ...]) -> Mapping[str, str]:
    """The name that each known field has among these."""
    found = {field: names_for(field, names) for field in _NAMES}
    found["sense"] = found["sense"] or sense_columns(names)[0]
    return {field: own[0] for field, own in found.items() if own}


def to_label(value: Any, field: str) -> str:
    """A string or number as a name: `1.0` is `1`, and spaces and accents have one form."""
    if isinstance(value, float) and (value.is_integer() or math.isnan(value)):
        value = None if math.isnan(value) else int(value)  # NaN is how pandas writes a gap.
    if value is not None and not isinstance(value, str | int | float):
        raise InputError(f"the {field} is a {type(value).__name__}. Store it as text.")
    label = "" if value is None else " ".join(unicodedata.normalize("NFC", str(value)).split())
    if field == "sense" and _NUMBER.fullmatch(label) and not float(label) % 1:
        # Not by way of a float where that would lose the digits of `01` or of a long id.
        whole = f"{float(label):.0f}" if "+" in label else label.partition(".")[0]
        return unicodedata.normalize("NFKC", whole)
    return label


def to_labels(value: Any, field: str) -> tuple[str, ...]:
    """The names in a list, or in a string with `|` between them."""
    values: Iterable[Any] = value if isinstance(value, list) else to_label(value, field).split("|")
    return tuple(filter(None, dict.fromkeys(to_label(item, field) for item in values)))
