"""Which of a folder's files hold data."""

import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy_wsd.corpus.formats.raganato import sibling_key
from spacy_wsd.corpus.lines import uncompressed
from spacy_wsd.corpus.problems import listed
from spacy_wsd.corpus.sources import STDIN
from spacy_wsd.errors import InputError

_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|__pycache__$|(?i:thumbs\.db|desktop\.ini)$")
# A corpus may have a file per word, so `key.txt` and `license.txt` are data.
_NOT_DATA = re.compile(
    r"((^|\.)(?i:readme)|^(LICEN[CS]E|COPYING|INSTALL|INSTRUCTIONS|NOTICE))(\.(txt|md|rst))?$"
    r"|(?i:\.(key(\.txt)?|answers|sensemap|dict|words|dtd|py)$|\.dictionary\.)"
)


def list_files(
    path: Path, *, key: Path | None = None, unwanted: Callable[[Path], bool] = lambda _: False
) -> list[Path]:
    """The file itself, or a folder's data files in order. A warning lists all others but keys
    that are read."""
    if path != STDIN and not path.exists():
        raise InputError(f"{path}: there is no such file or folder. Check the path.")
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    others: list[Path] = []
    for entry in walk(path):
        if not (key and key.exists() and entry.exists() and entry.samefile(key)):
            (files if _is_data(entry) and not unwanted(entry) else others).append(entry)
    read = set() if key or not others else set(map(sibling_key, files))
    if names := [entry.relative_to(path).as_posix() for entry in others if entry not in read]:
        warnings.warn(
            f"{path}: left out as not data: {listed(names)}. To read one, rename it or give its "
            "own path.",
            stacklevel=2,
        )
    if not files:
        raise InputError(f"{path}: the folder has no data files. Check the path.")
    return files


def walk(folder: Path, seen: set[Path] | None = None) -> Iterator[Path]:
    """All that a folder holds, through links too. One that is hidden, or met again, stays shut."""
    seen = set() if seen is None else seen
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}. Check the folder.") from error
    for entry in entries:
        if entry.is_dir() and not _HIDDEN.match(entry.name) and entry.resolve() not in seen:
            yield from walk(entry, seen)
        else:
            yield entry


def _is_data(path: Path) -> bool:
    if path.name == "key" and any(path.parent.glob("*.xml")):  # As Senseval-2 names it.
        return False
    name = uncompressed(path).name
    return path.is_file() and not _HIDDEN.match(name) and not _NOT_DATA.search(name)
