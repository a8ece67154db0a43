"""Terminal output: users' text made safe to print, and tables that are also valid Markdown."""

import re
import sys
from collections.abc import Iterable, Sequence

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def printable(text: object) -> str:
    """One line with no escape sequences, whatever a user's text holds."""
    return _CONTROL.sub(" ", str(text))


def show(text: str) -> None:
    """Print, with escapes for any letters that standard output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[printable(cell).replace("|", r"\|") for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = (" | ".join(map(str.ljust, row, widths)) for row in cells)
    return "\n".join(f"| {line} |" for line in lines)
