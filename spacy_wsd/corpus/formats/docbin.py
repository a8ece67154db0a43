"""spaCy's own `.spacy` files."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_wsd.corpus.lines import open_file
from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import replacing

MAX_INFLATED = 1 << 31  # Bytes. spaCy unpacks the whole file at once.


class SavedDoc(NamedTuple):
    """A document on its way to another process or vocabulary."""

    data: bytes

    @classmethod
    def of(cls, doc: Doc) -> "SavedDoc":
        return cls(doc.to_bytes(exclude=["tensor"]))

    def to_doc(self, vocab: Vocab) -> Doc:
        return Doc(vocab).from_bytes(self.data)


def read_docbin(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The documents with their own tokens and whatever annotation they were saved with."""
    with open_file(path) as file:
        data = _read_bounded(file, path)
    try:
        yield from DocBin().from_bytes(data).get_docs(vocab)
    except Exception as error:  # Damage surfaces from zlib, msgpack, NumPy or spaCy.
        raise _unreadable(path, error) from error


def write_docbin(path: Path, docs: Iterable[Doc]) -> int:
    """Write all the documents or nothing, and return how many there are."""
    docbin = DocBin(docs=docs)
    with replacing(path) as scratch:
        docbin.to_disk(scratch)
    return len(docbin)


def _read_bounded(file: BinaryIO, path: Path) -> bytes:
    inflater, size, blocks = zlib.decompressobj(), 0, []
    while not inflater.eof and (block := file.read(1 << 14)):
        blocks.append(block)
        try:
            size += max(len(inflater.decompress(block)), len(block))
        except zlib.error as error:
            raise _unreadable(path, error) from error
        if size > MAX_INFLATED:
            raise _unreadable(
                path, f"it unpacks to over {MAX_INFLATED >> 30} GB; use several files"
            )
    return b"".join(blocks)


def _unreadable(path: Path, cause: object) -> InputError:
    return InputError(f"{path}: cannot read this .spacy file ({cause}). Convert the data again.")
