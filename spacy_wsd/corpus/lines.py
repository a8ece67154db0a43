"""Text, a numbered line at a time, in bounded memory."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from select import select
from typing import Any, BinaryIO, NamedTuple

from spacy_wsd.errors import InputError

MAX_LINE = 4_000_000  # Characters: room for a text of spaCy's default limit, with JSON's escapes.
PAUSE = 0.5  # Seconds of silence on a pipe or terminal that count as a blank line.
UTF8 = "utf-8"

# Bad bytes become a surrogate, so that they can be reported by line and skipped.
# `surrogateescape` does that only for bytes over 127, which is not enough for UTF-16.
BAD_BYTES, MARKING = "\udcff", "spacy_wsd.mark"
codecs.register_error(MARKING, lambda error: (BAD_BYTES, error.end))  # type: ignore[attr-defined]
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Line(NamedTuple):
    """A line with its line end. One longer than `MAX_LINE` comes in pieces with one number."""

    number: int
    text: str

    @property
    def is_cut(self) -> bool:
        return len(self.text) >= MAX_LINE and self.text[-1] not in "\r\n"

    def whole(self) -> str:
        if self.is_cut:
            raise InputError(f"the line is longer than {MAX_LINE:,} characters. Split it.")
        return self.text


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)


def first_pieces(lines: Iterable[Line]) -> Iterator[Line]:
    """Each line once, without pauses. Of an overlong one, that is the piece that `is_cut`."""
    done = 0
    for line in lines:
        if line.text and line.number > done:
            done = line.number
            yield line


def uncompressed(path: Path) -> Path:
    """The name of what a file holds: `a.csv` for `a.csv.gz`."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


@contextmanager
def open_file(path: Path) -> Iterator[BinaryIO]:
    """A file's bytes, which are unpacked if its name ends in `.gz`."""
    try:
        file: Any = path.open("rb") if uncompressed(path) == path else gzip.open(path)  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    with file:
        try:
            yield file
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(
                f"{path}: cannot unpack this file to its end ({error}). Check that it is whole, "
                "and made by gzip."
            ) from error


def read_lines(path: Path) -> Iterator[Line]:
    """The lines of a UTF-8 file that is of no use unless all of them are readable."""
    with open_file(path) as file:
        for line in split_lines(file):
            try:
                if not is_text(line.whole()):
                    raise InputError("this is not UTF-8 text. Save the file as UTF-8.")
            except InputError as error:
                raise InputError(f"{path}:{line.number}: {error}") from None
            yield line


def split_lines(
    stream: BinaryIO, encoding: str = UTF8, *, start: bytes = b"", live: bool = False
) -> Iterator[Line]:
    """Unchecked lines of the bytes `start` and then of a stream.

    On a `live` stream, a pause between lines gives an empty one.
    """
    buffer = io.BufferedReader(_Borrowed(stream, start, live))
    with io.TextIOWrapper(buffer, encoding, MARKING, newline="") as file:
        number, fresh = 1, True
        while True:
            try:
                text = file.readline(MAX_LINE)
            except _Pause:
                yield Line(number, "")
                continue
            if not text:
                return
            line = Line(number, text)
            # Files that were joined with `cat` have a byte-order mark each.
            yield Line(number, text.lstrip("\ufeff")) if fresh and not line.is_cut else line
            fresh = not line.is_cut
            number += fresh


def is_ready(stream: Any, seconds: float) -> bool:
    """Whether a stream has input, or gets some within this time."""
    try:
        return bool(select([stream], [], [], seconds)[0])
    except (OSError, ValueError):  # Windows can wait only on sockets.
        return True


class _Pause(Exception):
    pass


class _Borrowed(io.RawIOBase):
    """Reads a stream without owning it, and interrupts once when a live one falls silent."""

    def __init__(self, stream: Any, start: bytes, live: bool) -> None:
        self._stream, self._start = stream, io.BytesIO(start)
        self._live, self._at_line_end = live, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (data := self._start.read(len(buffer))):
            if self._live and self._at_line_end:
                self._at_line_end = False
                if not is_ready(self._stream, PAUSE):
                    raise _Pause
            data = self._stream.read1(len(buffer))
        self._at_line_end = data.endswith(b"\n")
        buffer[: len(data)] = data
        return len(data)
