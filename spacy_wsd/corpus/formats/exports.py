"""Records as annotation tools export them: Prodigy, doccano and Label Studio."""

import json
from contextlib import suppress
from typing import Any

from spacy_wsd.corpus.rows import Row, sense_columns

_SPAN_FIELDS = ("entities", "annotations", "label", "labels", "sense")


def with_text(row: Row) -> Row:
    """The row with a text of its own, where a tool keeps that in `data`."""
    data = row.fields.get("data")
    if row.has("text") or not isinstance(data, str | dict):
        return row
    if isinstance(data, dict):  # Label Studio, where the project names the field.
        strings = [value for value in data.values() if isinstance(value, str)]
        data = strings[0] if len(strings) == 1 else row._replace(fields=data).get("text")
    return row._replace(fields={**row.fields, "text": data})


def as_prodigy(row: Row) -> Row:
    """The row with whatever a tool marked in `spans`, and whatever was chosen in `accept`."""
    if isinstance(row.fields.get("data"), dict) and not row.has("text"):
        return _task(row)
    row = with_text(row)
    if isinstance(row.fields.get("spans"), list):
        return row
    # A row that has its own word and sense may well list named entities too.
    is_example = row.has_word and row.has("sense")
    for name in _SPAN_FIELDS[2 if is_example else 0 :]:
        if spans := _spans(row.fields.get(name)):
            others = {key: value for key, value in row.fields.items() if key != name}
            return row._replace(fields={**others, "spans": spans})
    return row


def with_choice(row: Row) -> Row:
    """The row with its `accept` list as its sense, where it has no spans to take that."""
    chosen = row.fields.get("accept")
    if not isinstance(chosen, list) or has_spans(row) or (not chosen and row.has("sense")):
        return row
    senses = {name for names in sense_columns(tuple(row.fields)) for name in names}
    others = {key: value for key, value in row.fields.items() if key not in senses}
    return row._replace(fields={**others, "sense": chosen})


def has_spans(row: Row) -> bool:
    return isinstance(spans := row.fields.get("spans"), list) and bool(spans)


def _spans(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, str) and value.startswith(("[{", "[[")):  # In a table's cell.
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    spans = [
        dict(zip(("start", "end", "label"), item, strict=False)) if isinstance(item, list) else item
        for item in (value if isinstance(value, list) else ())
    ]
    marks = (isinstance(span, dict) and Row(span, "", "").has("end") for span in spans)
    return spans if all(marks) else []


def _task(row: Row) -> Row:
    """A task of Label Studio. Its `predictions` are nobody's answers, and are not read."""
    fields = {"id": row.fields.get("id"), **row.fields["data"], "text": with_text(row).get("text")}
    annotations = _objects(row.fields.get("annotations") or row.fields.get("completions"))
    kept = [one for one in annotations if not one.get("was_cancelled")]
    spans, chosen = [], []
    for annotation in kept:
        regions: dict[str, dict[str, Any]] = {}
        for value in _objects(
            [result.get("value") for result in _objects(annotation.get("result"))]
        ):
            if "start" in value:
                regions.setdefault(f"{value['start']}-{value.get('end')}", {}).update(value)
            elif isinstance(value.get("choices"), list):
                chosen += value["choices"]
        # A choice for a region is its sense, and its label then only marks it.
        spans += [
            {**one, "labels": one.get("choices", one.get("labels"))} for one in regions.values()
        ]
    if annotations and not kept:
        fields["answer"] = "ignore"
    elif spans:
        fields |= {"spans": spans, "accept": chosen}
    elif chosen:
        fields["sense"] = chosen
    return row._replace(fields=fields)


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
