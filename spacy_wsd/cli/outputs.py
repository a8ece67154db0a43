"""Keeps a command from writing over what it reads."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from spacy_wsd.corpus.files import walk
from spacy_wsd.corpus.formats.raganato import sibling_key
from spacy_wsd.corpus.lines import uncompressed
from spacy_wsd.corpus.sources import STDIN
from spacy_wsd.errors import InputError


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | str | None]) -> None:
    """Files are compared, not names: one file may have several, and letter case may not count."""
    written = [path for path in outputs if path and (path.is_file() or not path.exists())]
    read = [Path(path) for path in inputs if path]
    for i, path in enumerate(written):
        if path.exists() and any(os.path.samestat(path.stat(), s) for s in _files_of(read)):
            raise InputError(f"{path} is among the input files. Write to another place.")
        if any(_are_one(path, other) for other in written[:i]):
            raise InputError(f"{path} is named for two outputs. Give each a file of its own.")
        if uncompressed(path) != path:
            raise InputError(
                f"{path}: output is not compressed. Leave out .gz, and run gzip after."
            )


def _are_one(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return os.path.normcase(path.resolve()) == os.path.normcase(other.resolve())


def _files_of(inputs: list[Path]) -> Iterator[os.stat_result]:
    for path in inputs:
        for file in walk(path) if path.is_dir() else filter(None, (path, sibling_key(path))):
            with suppress(OSError):  # A missing input is reported when it is read.
                yield os.fstat(sys.stdin.fileno()) if file == STDIN else file.stat()
