"""Counts a word's clusters for each value of a field, such as a corpus or a year."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from spacy_wsd.corpus.problems import listed
from spacy_wsd.corpus.rows import plain_name, to_label
from spacy_wsd.errors import InputError

_NO_VALUE = "(none)"
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


class Comparison:
    def __init__(self, field: str) -> None:
        self.field = field
        self._names: dict[str, None] = {}  # Of the fields that the records have.
        self._values: dict[str, None] = {}
        self._counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def meet(self, fields: Mapping[str, Any]) -> None:
        """Note a text, so that a value under which a word never occurs is shown too."""
        self._names |= dict.fromkeys(_flat(fields))
        self._values |= dict.fromkeys(self._values_of(fields))

    def check(self) -> None:
        if self._values.keys() == {_NO_VALUE}:
            raise InputError(
                f"No record has a value for {self.field!r}. Give --by one of: "
                f"{listed(list(self._names))}."
            )

    def add(self, fields: Mapping[str, Any], word: str, cluster: str) -> None:
        for value in self._values_of(fields):
            self._counts[word][value][cluster] += 1

    def counts(self, word: str) -> dict[str, Counter[str]]:
        """By value and cluster. Corpora keep the order in which they were given."""
        values = self._values if self.field == "corpus" else sorted(self._values, key=_order)
        return {value: self._counts[word].get(value, Counter()) for value in values}

    def _values_of(self, fields: Mapping[str, Any]) -> list[str]:
        """A text with a list, as of topics, counts for each. A `date` has a `year`."""
        fields = _flat(fields)
        plain = {plain_name(name): value for name, value in fields.items()}
        value = fields.get(self.field, plain.get(plain_name(self.field)))
        if value in (None, "") and plain_name(self.field) == "year":
            value = _YEAR.findall(str(plain.get("date")))[:1]
        items = value if isinstance(value, list) else [value]
        texts = (json.dumps(item) if isinstance(item, list | dict) else item for item in items)
        labels = dict.fromkeys(to_label(text, self.field) for text in texts)
        return [label for label in labels if label] or [_NO_VALUE]


def _flat(fields: Mapping[str, Any]) -> dict[str, Any]:
    """With those under `meta`, where spaCy's tools keep them."""
    meta = fields.get("meta")
    return {**meta, **fields} if isinstance(meta, dict) else dict(fields)


def _order(value: str) -> tuple[bool, list[Any]]:
    """Numbers go by size, so that 9 is before 10."""
    pieces = re.split(r"(\d{1,18})", value.casefold())
    return value == _NO_VALUE, [int(text) if i % 2 else text for i, text in enumerate(pieces)]
