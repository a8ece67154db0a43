"""One input, be it a file, a compressed file or a pipe, whose start can be looked at first."""

import codecs
import io
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

from spacy_wsd.corpus.lines import (
    MARKING,
    UTF8,
    Line,
    is_ready,
    is_text,
    open_file,
    split_lines,
    uncompressed,
)
from spacy_wsd.errors import InputError

STDIN, STDIN_NAME = Path("-"), Path("<stdin>")
HEAD = 1 << 14  # Bytes that are looked at.

_GLANCE = 0.1  # Seconds to wait for more of a pipe's start, once a whole line has come.


def check_encoding(encoding: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        raise InputError(
            f"There is no encoding {encoding!r}. Name one such as utf-8, cp1252 or utf-16."
        ) from None


class Source:
    """A pipe can be read only once, unless `keep` is called first."""

    def __init__(self, path: Path, encoding: str = UTF8) -> None:
        self.path, self.encoding = STDIN_NAME if path == STDIN else path, encoding
        self.stem, self.suffix = uncompressed(path).stem, uncompressed(path).suffix.lower()
        self.is_pipe = path == STDIN or not path.is_file()
        self._copy: Any = None

    @cached_property
    def _owned(self) -> ExitStack:
        weakref.finalize(self, (stack := ExitStack()).close)
        return stack

    @cached_property
    def _pipe(self) -> Any:
        is_stdin = self.path == STDIN_NAME
        return sys.stdin.buffer if is_stdin else self._owned.enter_context(open_file(self.path))

    @cached_property
    def _taken(self) -> bytes:
        """What has come down a pipe so far."""
        data = b""
        while len(data) < HEAD and (b"\n" not in data.lstrip() or is_ready(self._pipe, _GLANCE)):
            if not (more := self._pipe.read1(HEAD)):
                self._pipe = io.BytesIO()  # A terminal would wait for a second end of file.
                break
            data += more
        return data

    def start(self) -> bytes:
        if self.is_pipe:
            return self._taken
        with self.open() as file:
            return file.read(HEAD)

    def head(self) -> str:
        """The start as text, from its first visible character."""
        try:
            text = codecs.getincrementaldecoder(self.encoding)(MARKING).decode(self.start())
        except UnicodeError:  # UTF-16 without its byte-order mark.
            raise InputError(f"{self.path}:1: {self.not_text}") from None
        return text.lstrip("\ufeff").lstrip()

    def keep(self) -> None:
        """Take a pipe to its end, into a nameless file, so that it can be read again."""
        if self.is_pipe and self._copy is None:
            self._copy = self._owned.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            self._copy.write(self._taken)
            shutil.copyfileobj(self._pipe, self._copy)

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if self.is_pipe:
            self.keep()
            self._copy.seek(0)
            yield self._copy
        else:
            with open_file(self.path) as file:
                yield file

    def lines(self) -> Iterator[Line]:
        """Unchecked lines. Those of a pipe come as they are written."""
        if self.is_pipe and self._copy is None:
            start = self._taken
            yield from split_lines(self._pipe, self.encoding, start=start, live=True)
        else:
            with self.open() as file:
                yield from split_lines(file, self.encoding)

    def checked(self, text: str) -> str:
        """Some of its text, if that was decoded without fault."""
        if not is_text(text):
            raise InputError(self.not_text)
        return text

    @property
    def not_text(self) -> str:
        return (
            f"this is not {self.encoding.upper()} text. Name the file's encoding, as in "
            "--encoding cp1252 or --encoding utf-16, or save it as UTF-8."
        )
