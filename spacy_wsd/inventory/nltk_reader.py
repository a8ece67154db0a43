"""NLTK's WordNet reader, made safe to share between threads and forked processes.

NLTK's own keeps each data file open, and every `Synset` seeks in it to follow a relation.
"""

import io
import os
import threading
from functools import cache
from typing import Any

import nltk
from nltk.corpus.reader import CorpusReader, WordNetCorpusReader
from nltk.data import SeekableUnicodeStreamReader
from spacy.util import is_compatible_version

from spacy_wsd.errors import InputError
from spacy_wsd.nltk_corpora import find_corpus, read_corpus_file

# The editions of the Open Multilingual Wordnet, and the releases of NLTK that can read each.
_OMW_EDITIONS = {"omw-2.0": ">=3.10", "omw-1.4": ">=3.6.6", "omw": ">=3.5"}

_loading = threading.RLock()
if hasattr(os, "register_at_fork"):  # A child must not inherit a load that is half done.
    os.register_at_fork(
        before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release
    )


class _Stream(threading.local):
    """A file in memory, in which each thread has its own position."""

    def __init__(self, data: bytes) -> None:
        self._own = SeekableUnicodeStreamReader(io.BytesIO(data), "utf-8")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)

    def __iter__(self) -> Any:
        return iter(self._own)

    def __enter__(self) -> Any:
        return self._own

    def __exit__(self, *_: Any) -> None:
        self._own.close()


class _Reader(WordNetCorpusReader):
    def __init__(self, root: Any) -> None:
        readable = (
            find_corpus(edition)
            for edition, releases in _OMW_EDITIONS.items()
            if is_compatible_version(nltk.__version__, releases)
        )
        omw = next(filter(None, readable), None)
        self._is_multilingual = omw is not None
        # NLTK 3.7 cannot start without a multilingual corpus, but an empty one will do.
        super().__init__(root, CorpusReader(omw or root, r".*/wn-data-.*\.tab" if omw else []))

    def open(self, file: str) -> _Stream:
        return _Stream(read_corpus_file("wordnet", file))

    def _load_lang_data(self, lang: str) -> None:
        with _loading:  # NLTK lists a language as loaded before it has read it.
            if not self._is_multilingual and lang not in self._lang_data:
                raise InputError("For other languages, run `spacy-wsd download omw` and restart.")
            super()._load_lang_data(lang)


@cache
def _load() -> _Reader:
    return _Reader(find_corpus("wordnet"))


def shared_reader() -> Any:
    """The process's one reader. It takes seconds to load."""
    with _loading:
        return _load()
