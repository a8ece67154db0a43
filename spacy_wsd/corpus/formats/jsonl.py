"""JSON Lines: one object per line."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy_wsd.corpus.lines import Line, open_file, split_lines
from spacy_wsd.corpus.problems import OnError, reporting
from spacy_wsd.corpus.rows import Row
from spacy_wsd.errors import InputError

MAX_DEPTH = 100


def read_jsonl(path: Path, on_error: OnError) -> Iterator[Row]:
    with open_file(path) as file:
        yield from parse_jsonl(split_lines(file), path, on_error)


def parse_jsonl(lines: Iterable[Line], path: Path, on_error: OnError) -> Iterator[Row]:
    done = 0  # An overlong line comes in pieces, and is reported once.
    for line in lines:
        if line.number > done and line.text.strip():
            done, source = line.number, f"{path}:{line.number}"
            with reporting(source, on_error):
                yield Row(_parse(line.checked()), source, f"{path.stem}.{line.number}")


def looks_like_jsonl(start: str) -> bool:
    start = start.lstrip()
    return start.startswith("{") and start[1:].lstrip().startswith('"')


def _parse(line: str) -> dict[str, Any]:
    too_deep = f"the JSON is nested over {MAX_DEPTH} levels deep. Flatten it."
    try:
        record = json.loads(line.lstrip("\ufeff").rstrip())
        if "\\ud" in line.lower():
            json.dumps(record, ensure_ascii=False).encode()
    except RecursionError:
        raise InputError(too_deep) from None
    except UnicodeEncodeError:
        raise InputError("a \\u escape is half of a surrogate pair. Mend or remove it.") from None
    except ValueError as error:
        cause = str(error).replace("line 1 ", "")
        raise InputError(f"bad JSON ({cause}). Write one object on each line.") from None
    if not isinstance(record, dict):
        raise InputError('this is not a JSON object. Write one {"text": ...} on each line.')
    level: list[Any] = [record]
    for _ in range(MAX_DEPTH):
        values = (v for item in level for v in (item.values() if isinstance(item, dict) else item))
        if not (level := [value for value in values if isinstance(value, dict | list)]):
            return record
    raise InputError(too_deep)
