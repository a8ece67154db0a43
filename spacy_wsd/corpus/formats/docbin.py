"""spaCy's own `.spacy` files."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_wsd.corpus.lines import open_file
from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import replacing

MAX_INFLATED = 1 << 31  # Bytes. spaCy unpacks the whole file at once.


def read_docbin(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The documents with their own tokens and whatever annotation they were saved with."""
    with open_file(path) as file:
        data = file.read()
    try:
        _check_size(data)
        yield from DocBin().from_bytes(data).get_docs(vocab)
    except Exception as error:  # Damage surfaces from zlib, msgpack, NumPy or spaCy.
        raise InputError(
            f"{path}: cannot read this .spacy file ({error}). Convert the data again."
        ) from error


def write_docbin(path: Path, docs: Iterable[Doc]) -> int:
    """Write all the documents or nothing, and return how many there are."""
    docbin = DocBin(docs=docs)
    with replacing(path) as scratch:
        docbin.to_disk(scratch)
    return len(docbin)


def _check_size(data: bytes) -> None:
    inflater, size, step = zlib.decompressobj(), 0, 1 << 14
    for start in range(0, len(data), step):
        size += len(inflater.decompress(data[start : start + step]))
        if size > MAX_INFLATED:
            raise ValueError(f"it unpacks to over {MAX_INFLATED >> 30} GB; use several files")
