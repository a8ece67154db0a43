"""The one file type of every model: arrays and JSON, never pickles."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import srsly

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import replacing
from spacy_wsd.storage.migrations import current_version, migrate

BUNDLED = Path(__file__).parent.parent / "data"

A = TypeVar("A", bound="Archive")


def pack_strings(strings: Sequence[str]) -> np.ndarray:
    """Strings without NUL as one byte array, which loads far faster than JSON."""
    return np.frombuffer("".join(f"{s}\0" for s in strings).encode(), np.uint8)


def pack_ragged(name: str, rows: Sequence[Sequence[int]]) -> dict[str, np.ndarray]:
    """Rows of up to 255 numbers, as `Archive.ragged` reads them."""
    ragged = Ragged.of(rows)
    return {name: ragged.values, f"{name}_sizes": ragged.lengths.astype(np.uint8)}


def pack_archive(meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    buffer, packed = io.BytesIO(), np.frombuffer(srsly.json_dumps(meta).encode(), np.uint8)
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, array in {**arrays, "meta": packed}.items():
            member = zipfile.ZipInfo(f"{name}.npy")  # No time stamp: equal data, equal bytes.
            member.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(member, "w", force_zip64=True) as file:
                np.save(file, array, allow_pickle=False)
    return buffer.getvalue()


class Archive:
    """An immutable `.npz` file: JSON in `meta`, and arrays that are inflated on demand.

    A subclass reads one `kind` of archive, and sees any earlier version as the current one.
    Archives with equal bytes are one object in a process, so that components share them.
    """

    kind: ClassVar[str] = ""
    _open: ClassVar["WeakValueDictionary[tuple[type, str], Any]"] = WeakValueDictionary()

    def __init__(self, data: bytes, digest: str, source: str) -> None:
        self.data, self.digest, self.source = data, digest, source
        with self._reading():
            meta = srsly.json_loads(self._stored("meta").tobytes())
            self.meta, self._derived = migrate(self.kind, meta, source)

    @classmethod
    def build(cls: type[A], meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> A:
        stamp = {"kind": cls.kind, "format": current_version(cls.kind)}
        return cls.from_bytes(pack_archive({**meta, **stamp}, arrays))

    @classmethod
    def from_bytes(cls: type[A], data: bytes, source: str = "The saved model") -> A:
        return cls._shared(data, hashlib.sha256(data).hexdigest()[:16], source)

    @classmethod
    def from_disk(cls: type[A], path: Path) -> A:
        return cls.from_bytes(path.read_bytes(), str(path))

    @classmethod
    def of(cls: type[A], archive: "Archive") -> A:
        """The same file, read as this kind."""
        return cls._shared(archive.data, archive.digest, archive.source)

    @classmethod
    def _shared(cls: type[A], data: bytes, digest: str, source: str) -> A:
        found = cls._open.get((cls, digest))
        if found is None:
            found = cls._open[cls, digest] = cls(data, digest, source)
        return found

    @classmethod
    def bundled(cls: type[A]) -> A:
        """The archive of this kind that ships in the wheel, read once per process."""
        return _bundled(cls)  # type: ignore[arg-type, return-value]

    def to_disk(self, path: Path) -> None:
        with replacing(path) as scratch:
            scratch.write_bytes(self.data)

    def array(self, name: str) -> np.ndarray:
        with self._reading():
            derive = self._derived.get(name)
            return derive(self._stored) if derive else self._stored(name)

    def arrays(self) -> dict[str, np.ndarray]:
        with self._reading(), np.load(io.BytesIO(self.data), allow_pickle=False) as archive:
            names = [*archive.files, *self._derived]
        return {name: self.array(name) for name in names if name != "meta"}

    def strings(self, name: str) -> list[str]:
        return self.array(name).tobytes().decode().split("\0")[:-1]

    def ragged(self, name: str) -> Ragged:
        return Ragged(offsets(self.array(f"{name}_sizes")), self.array(name))

    def _stored(self, name: str) -> np.ndarray:
        with np.load(io.BytesIO(self.data), allow_pickle=False) as archive:
            return archive[name]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
            raise InputError(
                f"{self.source} is truncated or damaged. Restore it, or train and save it again."
            ) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.data, self.source)


@cache
def _bundled(reader: type[Archive]) -> Archive:
    return reader.from_disk(BUNDLED / f"{reader.kind}.npz")
