"""How things are written: atomically, as arrays and JSON, never as pickles."""

import hashlib
import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TextIO, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from spacy_wsd.errors import InputError

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent / "data"

A = TypeVar("A", bound="Archive")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that becomes `path` only if the block ends without error."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_file():
        yield path  # A pipe or device must be written to, not replaced.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file that appears whole or not at all."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        yield file


def pack_json(value: Any) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def pack_strings(strings: Sequence[str]) -> np.ndarray:
    """Strings without NUL as one byte array, which loads far faster than JSON."""
    return np.frombuffer("".join(f"{s}\0" for s in strings).encode(), np.uint8)


class Archive:
    """An immutable `.npz` file: JSON in `meta`, and arrays that are inflated on demand.

    Archives with equal bytes are one object in a process, so that components share them.
    """

    _open: ClassVar["WeakValueDictionary[tuple[type, str], Any]"] = WeakValueDictionary()

    def __init__(self, data: bytes, digest: str, source: str) -> None:
        self.data, self.digest, self._source = data, digest, source
        with self._reading():
            self.meta: dict[str, Any] = json.loads(self.array("meta").tobytes())
            version = self.meta["format"]
        if version != FORMAT_VERSION:
            raise InputError(
                f"{source} has format version {version}, and this release reads version "
                f"{FORMAT_VERSION}. Upgrade spacy-wsd."
            )

    @classmethod
    def build(cls: type[A], meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> A:
        packed = pack_json({**meta, "format": FORMAT_VERSION})
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, array in {**arrays, "meta": packed}.items():
                member = zipfile.ZipInfo(f"{name}.npy")  # No time stamp: equal data, equal bytes.
                member.compress_type = zipfile.ZIP_DEFLATED
                with archive.open(member, "w", force_zip64=True) as file:
                    np.save(file, array, allow_pickle=False)
        return cls.from_bytes(buffer.getvalue())

    @classmethod
    def from_bytes(cls: type[A], data: bytes, source: str = "The saved model") -> A:
        digest = hashlib.sha256(data).hexdigest()[:16]
        found = cls.find(digest)
        if found is None:
            found = cls._open[cls, digest] = cls(data, digest, source)
        return found

    @classmethod
    def from_disk(cls: type[A], path: Path) -> A:
        return cls.from_bytes(path.read_bytes(), str(path))

    @classmethod
    def find(cls: type[A], digest: str) -> A | None:
        """The archive with this digest, if something in this process holds it."""
        return cls._open.get((cls, digest))

    def to_disk(self, path: Path) -> None:
        with replacing(path) as scratch:
            scratch.write_bytes(self.data)

    def array(self, name: str) -> np.ndarray:
        with self._reading(), np.load(io.BytesIO(self.data), allow_pickle=False) as archive:
            return archive[name]

    def arrays(self) -> dict[str, np.ndarray]:
        with self._reading(), np.load(io.BytesIO(self.data), allow_pickle=False) as archive:
            return {name: archive[name] for name in archive.files if name != "meta"}

    def strings(self, name: str) -> list[str]:
        return self.array(name).tobytes().decode().split("\0")[:-1]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
            raise InputError(
                f"{self._source} is truncated or damaged. Restore it, or train and save it again."
            ) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.data, self._source)


@cache
def _bundled(kind: type[Archive], name: str) -> Archive:
    return kind.from_disk(BUNDLED / f"{name}.npz")


def bundled(kind: type[A], name: str) -> A:
    """An archive that ships in the wheel, read once per process."""
    return _bundled(kind, name)  # type: ignore[arg-type, return-value]
