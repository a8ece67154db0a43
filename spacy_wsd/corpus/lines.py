"""UTF-8 text, a numbered line at a time, in bounded memory."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from select import select
from typing import Any, BinaryIO, NamedTuple

from spacy_wsd.errors import InputError

MAX_LINE = 4_000_000  # Characters: room for a text of spaCy's default limit, with JSON's escapes.
PAUSE = 0.5  # Seconds of silence on a pipe or terminal that count as a blank line.

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Line(NamedTuple):
    """A line with its line end. One longer than `MAX_LINE` comes in pieces with one number."""

    number: int
    text: str

    @property
    def is_cut(self) -> bool:
        return len(self.text) >= MAX_LINE and self.text[-1] not in "\r\n"

    def checked(self) -> str:
        """The text, if it is whole and readable."""
        if self.is_cut:
            raise InputError(f"the line is longer than {MAX_LINE:,} characters. Split it.")
        return check_text(self.text)


def check_text(text: str) -> str:
    if _NOT_TEXT.search(text):
        raise InputError("this is not UTF-8 text. Save the file as UTF-8.")
    return text


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error


def read_lines(path: Path) -> Iterator[Line]:
    """The lines of a file that is of no use unless all of them are readable."""
    with open_file(path) as file:
        for line in split_lines(file):
            try:
                line.checked()
            except InputError as error:
                raise InputError(f"{path}:{line.number}: {error}") from None
            yield line


def split_lines(stream: BinaryIO, *, live: bool = False) -> Iterator[Line]:
    """Unchecked lines. On a `live` stream, a pause between lines gives an empty one."""
    # Bad bytes become surrogates, so that they can be reported by line and skipped.
    buffer = io.BufferedReader(_Source(stream, live))
    with io.TextIOWrapper(buffer, "utf-8-sig", "surrogateescape", newline="") as file:
        number = 1
        while True:
            try:
                line = Line(number, file.readline(MAX_LINE))
            except _Pause:
                yield Line(number, "")
                continue
            if not line.text:
                return
            yield line
            number += not line.is_cut


def is_ready(stream: Any, seconds: float) -> bool:
    """Whether a stream has input, or gets some within this time."""
    try:
        return bool(select([stream], [], [], seconds)[0])
    except (OSError, ValueError):  # Windows can wait only on sockets.
        return True


class _Pause(Exception):
    pass


class _Source(io.RawIOBase):
    """Reads a stream without owning it, and interrupts once when a live one falls silent."""

    def __init__(self, stream: Any, live: bool) -> None:
        self._stream, self._live, self._at_line_end = stream, live, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._live and self._at_line_end:
            self._at_line_end = False
            if not is_ready(self._stream, PAUSE):
                raise _Pause
        data = self._stream.read1(len(buffer))
        self._at_line_end = data.endswith(b"\n")
        buffer[: len(data)] = data
        return len(data)
