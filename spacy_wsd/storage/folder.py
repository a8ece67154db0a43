"""A saved component: archives named by their digest, and an index of the models that they make."""

from collections.abc import Callable, Mapping
from pathlib import Path

import srsly

from spacy_wsd.errors import InputError
from spacy_wsd.storage.archive import Archive, pack_archive

# For each model, its archives by kind.
Contents = Mapping[str, Mapping[str, Archive]]

_INDEX = "index.npz"
_ARCHIVES = f"*-{'[0-9a-f]' * 16}.npz"


class _Index(Archive):
    """`meta["models"]` has each archive's file name or, for one without arrays, its `meta`."""

    kind = "index"


def to_disk(contents: Contents, folder: Path) -> None:
    files = _files(contents)
    for name, archive in files.items():
        archive.to_disk(folder / name)
    for stale in folder.glob(_ARCHIVES):
        if stale.name not in files:
            stale.unlink()


def to_bytes(contents: Contents) -> bytes:
    return srsly.msgpack_dumps({name: archive.data for name, archive in _files(contents).items()})


def from_disk(folder: Path) -> Contents:
    return _load(lambda name: (folder / Path(name).name).read_bytes(), str(folder))


def from_bytes(data: bytes, source: str) -> Contents:
    try:
        files = srsly.msgpack_loads(data)
    except ValueError as error:
        raise InputError(f"The bytes of {source} are truncated or damaged.") from error
    return _load(lambda name: files[name], source)


def _files(contents: Contents) -> dict[str, Archive]:
    """The index is last: until it is written, an earlier model in the folder stays whole."""
    names: dict[str, str] = {}
    files: dict[str, Archive] = {}
    models = {}
    for model, archives in contents.items():
        models[model] = {
            kind: names.setdefault(archive.digest, f"{kind}-{archive.digest}.npz")
            for kind, archive in archives.items()
        }
        files |= {names[archive.digest]: archive for archive in archives.values()}
    return {**files, _INDEX: _Index.build({"models": models}, {})}


def _load(read: Callable[[str], bytes], source: str) -> Contents:
    opened: dict[str, Archive] = {}

    def load(name: str | dict) -> Archive:
        if isinstance(name, dict):
            return Archive.from_bytes(pack_archive(name, {}))
        if name not in opened:
            try:
                data = read(name)
            except (KeyError, TypeError, FileNotFoundError) as error:
                raise InputError(f"{source} lacks {name}. Restore it, or save it again.") from error
            opened[name] = Archive.from_bytes(data, f"{source}/{name}")
            if name != _INDEX and opened[name].digest not in name:
                raise InputError(f"{source}/{name} is damaged. Restore it.")
        return opened[name]

    return {
        model: {kind: load(name) for kind, name in files.items()}
        for model, files in _Index.of(load(_INDEX)).meta["models"].items()
    }
