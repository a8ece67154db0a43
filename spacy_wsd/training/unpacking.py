"""Puts a fetched archive's data in its place."""

import os
import shutil
import tarfile
import tempfile
from pathlib import Path, PurePosixPath

from spacy_wsd.corpus.lines import open_file
from spacy_wsd.errors import InputError


def unpack(archive: Path, place: Path, folder: str = "") -> None:
    """A `.gz` file, or one `folder` of a repository's `.tar.gz`. What is in place already stays."""
    if place.exists():
        return
    if not archive.is_file():
        raise InputError(f"There is no {archive}. Run `spacy project assets --extra` to fetch it.")
    place.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=place.parent) as scratch:
        new = Path(scratch, place.name)
        if folder:
            _extract(archive, PurePosixPath(folder), new)
        else:
            with open_file(archive) as packed, new.open("wb") as file:
                shutil.copyfileobj(packed, file)
        new.rename(place)


def _extract(archive: Path, folder: PurePosixPath, target: Path) -> None:
    """Only plain files are taken, and none may lie outside `target`."""
    try:
        with open_file(archive) as packed, tarfile.open(fileobj=packed, mode="r|") as members:
            for member in members:
                inner = PurePosixPath(member.name.partition("/")[2])  # Past the commit's name.
                content = members.extractfile(member) if member.isfile() else None
                if content and folder in inner.parents:
                    name = str(inner.relative_to(folder))
                    # One of MASC's folders has a colon in its name.
                    path = target / (name.replace(":", "_") if os.name == "nt" else name)
                    if target.resolve() not in path.resolve().parents:
                        raise InputError(f"{archive}: {member.name} lies outside its folder.")
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with path.open("wb") as file:
                        shutil.copyfileobj(content, file)
    except tarfile.TarError as error:
        raise InputError(f"{archive}: cannot unpack this ({error}). Fetch it again.") from error
    if not target.exists():
        raise InputError(f"{archive} has no folder {folder}. Check project.yml.")
