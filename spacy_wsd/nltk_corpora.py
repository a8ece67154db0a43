"""Finds and reads the corpora that are installed for NLTK."""

import zipfile
import zlib
from contextlib import closing
from typing import Any

from spacy_wsd.errors import InputError


def find_corpus(name: str) -> Any:
    """NLTK's pointer to a corpus, which may be zipped, or None."""
    import nltk

    for place in (f"corpora/{name}", f"corpora/{name}.zip/{name}/"):
        try:
            return nltk.data.find(place)
        except LookupError:
            continue
        except zipfile.BadZipFile as error:
            raise InputError(
                f"NLTK's corpora/{name}.zip, in one of {nltk.data.path}, is damaged. "
                f"Remove it, and run `spacy-wsd download {name}`."
            ) from error
    return None


def read_corpus_file(name: str, file: str) -> bytes:
    """A file of an installed corpus. A pointer into a zip file cannot be shared, so it is new."""
    try:
        with closing(find_corpus(name).join(file).open()) as stream:
            return stream.read()
    except (OSError, zipfile.BadZipFile, zlib.error) as error:
        raise unusable(name, f"cannot be read ({error})") from error


def unusable(name: str, fault: str) -> InputError:
    return InputError(
        f"NLTK's {name} in {find_corpus(name)} {fault}. "
        f"Remove it, and run `spacy-wsd download {name}`."
    )
