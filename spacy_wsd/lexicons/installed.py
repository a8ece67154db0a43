"""Where a language's model and lexicon are: in `spacy-wsd-languages`, or compiled by the user."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from spacy_wsd.downloads import ensure
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.lemmas import LemmaArchive, LemmaIndex
from spacy_wsd.lexicons.compiler import compile_lexicon, entries_of
from spacy_wsd.lexicons.tab_files import OMW_CODES, TabFile, omw_corpus, omw_files
from spacy_wsd.storage.archive import Archive

A = TypeVar("A", bound=Archive)

BUNDLED_LANGUAGES = ("es", "it", "pt", "ca")
PACKAGE = "spacy_wsd_languages"
INSTALL = "pip install ./languages"
_LARGEST = 200_000_000  # Bytes of a wordnet file. The largest published ones have a tenth.


def package_folder() -> Path | None:
    """Found without being imported: it holds only data."""
    spec = find_spec(PACKAGE)
    return Path(spec.origin).parent if spec and spec.origin else None


def packaged(reader: type[A], name: str = "") -> A:
    """An archive of `spacy-wsd-languages`, read once per process."""
    if (folder := package_folder()) is None:
        raise InputError(
            f"Senses in languages other than English need spacy-wsd-languages. Run `{INSTALL}` "
            "in a checkout of spacy-wsd, or train on your own senses."
        )
    return _read(reader, folder / f"{name or reader.kind}.npz")  # type: ignore[arg-type, return-value]


@cache
def _read(reader: type[Archive], path: Path) -> Archive:
    return reader.from_disk(path)


def _compiled_path(lang: str) -> Path:
    return user_data_path("spacy-wsd", appauthor=False) / f"lemmas-{lang}.npz"


def has_model(lang: str) -> bool:
    """Whether all that labels a language out of the box is installed."""
    has_lexicon = lang in BUNDLED_LANGUAGES or _compiled_path(lang).is_file()
    return lang == "en" or has_lexicon and package_folder() is not None


def lexicon(lang: str) -> Archive:
    if lang in BUNDLED_LANGUAGES:
        return packaged(LemmaArchive, f"lemmas-{lang}")
    if _compiled_path(lang).is_file():
        return LemmaArchive.from_disk(_compiled_path(lang))
    advice = f"Run `spacy-wsd download {lang}`, name" if lang in OMW_CODES else "Name"
    raise InputError(
        f"There is no lexicon for {lang!r}. {advice} a wordnet file with the option `wordnet`, "
        "or train on your own senses."
    )


def compile_files(lang: str, files: list[TabFile]) -> LemmaIndex:
    english = LemmaIndex.bundled()
    entries = entries_of((sense for file in files for sense in file.senses(english.graph)), english)
    if not entries:
        raise InputError(
            f"{files[0].name} has no row of a WordNet 3.0 synset, `lemma` and a word, as in "
            "02084071-n, lemma, chien. Check its format and its version of WordNet."
        )
    return compile_lexicon(lang, entries, english)


def own_lexicon(lang: str, path: Path) -> Archive:
    if not path.is_file():
        raise InputError(f"{path}: there is no such wordnet file. Check the option `wordnet`.")
    if path.stat().st_size > _LARGEST:
        raise InputError(f"{path} has over {_LARGEST:,} bytes, the limit for a wordnet file.")
    return compile_files(lang, [TabFile(str(path), path.read_bytes())]).archive


def omw_wordnets(lang: str) -> list[TabFile]:
    """Fetched if need be."""
    ensure(corpus := omw_corpus(lang))
    if not (files := omw_files(corpus, lang)):
        raise InputError(f"NLTK's {corpus} has no wordnet for {lang!r}. Remove it, and try again.")
    return files


def install_lexicon(lang: str) -> str:
    """Compile the Open Multilingual Wordnet's for this user. Says what it is, and where."""
    if lang in BUNDLED_LANGUAGES:
        return f"The lexicon for {lang} comes with spacy-wsd-languages: `{INSTALL}`."
    files = omw_wordnets(lang)
    index = compile_files(lang, files)
    index.archive.to_disk(_compiled_path(lang))
    return (
        f"Compiled {len(index.entries):,} entries into {_compiled_path(lang)}.\n"
        f"Source and licence: {'; '.join(file.credit for file in files)}.\n"
        "That licence applies to the lexicon, and to any pipeline that you save with it."
    )
