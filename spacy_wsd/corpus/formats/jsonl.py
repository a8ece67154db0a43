"""JSON objects: one on each line, in a list, or indented one after the other.

srsly's JSON is not used: it rounds fractions, refuses long numbers and escapes all but ASCII, so
users' own fields would not come back as they were.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from spacy_wsd.corpus.lines import MAX_LINE, Line, first_pieces, is_text
from spacy_wsd.corpus.problems import OnError, reporting
from spacy_wsd.corpus.rows import Row
from spacy_wsd.corpus.sources import Source
from spacy_wsd.errors import InputError

MAX_DEPTH = 100

_TOO_DEEP = f"the JSON is nested over {MAX_DEPTH} levels deep. Flatten it."
_NOT_BY_LINE = re.compile(r"\[\s*[{\]]|\{[ \t]*[\r\n]")
_BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")


def looks_like_json(head: str) -> bool:
    return bool(re.match(r'(\[\s*)?\{\s*"', head))


def read_jsonl(source: Source, on_error: OnError) -> Iterator[Row]:
    read = _read_stream if _NOT_BY_LINE.match(source.head()) else _read_lines
    return read(source, on_error)


def json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return line.encode(errors="backslashreplace").decode() + "\n"  # A file's name may be no text.


def _read_lines(source: Source, on_error: OnError) -> Iterator[Row]:
    for line in first_pieces(source.lines()):
        if line.text.strip():
            place = f"{source.path}:{line.number}"
            with reporting(place, on_error):
                text = source.checked(line.whole())
                try:
                    record = json.loads(text.rstrip())
                except RecursionError:
                    raise InputError(_TOO_DEEP) from None
                except ValueError as error:
                    cause = str(error).replace("line 1 ", "")
                    raise InputError(
                        f"bad JSON ({cause}). Write one object on each line."
                    ) from None
                yield Row(_checked(record, text), place, f"{source.stem}.{line.number}")


def _read_stream(source: Source, on_error: OnError) -> Iterator[Row]:
    """Records that are not one to a line. Past bad JSON, the next one cannot be found."""
    lines, decoder = source.lines(), json.JSONDecoder()
    text, at, line, count, depth = "", 0, 1, 0, 0
    while True:
        if len(text) - at < MAX_LINE and (more := _take(lines, 2 * MAX_LINE)):
            text, at = text[at:] + more, 0
        gap = _BETWEEN.match(text, at)[0]  # type: ignore[index]
        at, line = at + len(gap), line + gap.count("\n")
        depth += gap.count("[") - gap.count("]")
        if gap:
            continue
        if at == len(text):
            break
        try:
            record, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            where = line + text.count("\n", at, getattr(error, "pos", at))
            raise InputError(
                f"{source.path}:{where}: bad JSON ({getattr(error, 'msg', error)}), or a record of "
                f"over {MAX_LINE:,} characters, so the rest is not read. Mend it."
            ) from None
        count += 1
        place = f"{source.path}:{line}[{count}]"  # A whole export may be one line.
        with reporting(place, on_error):
            yield Row(
                _checked(record, source.checked(text[at:end])), place, f"{source.stem}.{count}"
            )
        at, line = end, line + text.count("\n", at, end)
    if depth:
        raise InputError(f"{source.path}:{line}: the list is not closed. Check that it is whole.")


def _take(lines: Iterator[Line], size: int) -> str:
    taken = []
    for _, text in lines:
        taken.append(text)
        if (size := size - len(text)) <= 0:
            break
    return "".join(taken)


def _checked(record: Any, text: str) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise InputError('this is not a JSON object. Write one {"text": ...} on each line.')
    level: list[Any] = [record]
    for _ in range(MAX_DEPTH):
        values = (v for item in level for v in (item.values() if isinstance(item, dict) else item))
        if not (level := [value for value in values if isinstance(value, dict | list)]):
            break
    else:
        raise InputError(_TOO_DEEP)
    if "\\ud" in text.lower() and not is_text(json.dumps(record, ensure_ascii=False)):
        raise InputError("a \\u escape is half of a surrogate pair. Mend or remove it.")
    return record
