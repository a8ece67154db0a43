"""Fetches NLTK's data and spaCy's pipelines: from their makers, or else from conda-forge."""

import importlib
import importlib.util
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.nltk_corpora import find_corpus

CORPORA = tuple("wordnet semcor omw omw-1.4 senseval mte_teip5 gutenberg sentiwordnet".split())
_PIPELINE = re.compile(r"[a-z]{2,3}_(core|ent|sent|dep)_[a-z]+_(sm|md|lg|trf)")


def ensure(*names: str) -> None:
    """Fetch those that are missing."""
    for name in names:
        if name not in CORPORA and not _PIPELINE.fullmatch(name):
            raise InputError(
                f"Cannot fetch {name!r}. Name a spaCy pipeline, a language such as fr, or one of "
                f"{CORPORA}."
            )
    for name in names:
        if name in CORPORA:
            if find_corpus(name) is None:
                _fetch_corpus(name)
        elif importlib.util.find_spec(name) is None:
            _fetch_pipeline(name)


def corpus_folder(name: str) -> Path:
    """One of NLTK's corpora as a folder, fetched and unpacked if need be."""
    ensure(name)
    found = find_corpus(name)
    if hasattr(found, "zipfile"):
        archive = Path(found.zipfile.filename)
        shutil.unpack_archive(archive, archive.parent)
        return archive.parent / name
    return Path(found.path)


def _fetch_corpus(name: str) -> None:
    import nltk

    print(f"Fetching NLTK's {name}.", file=sys.stderr)
    if nltk.download(name, quiet=True):
        return
    corpora = Path(nltk.downloader.Downloader().default_download_dir(), "corpora")
    with _from_conda("nltk_data") as prefix:
        # One package has them all, so those that the project may need later come along.
        for corpus in CORPORA:
            if find_corpus(corpus) is None:
                _install(next(prefix.glob(f"*/nltk_data/corpora/{corpus}")), corpora)


def _fetch_pipeline(name: str) -> None:
    print(f"Fetching spaCy's {name}.", file=sys.stderr)
    command = [sys.executable, "-m", "spacy", "download", name]
    if subprocess.run(command, capture_output=True).returncode:
        with _from_conda(f"spacy-model-{name}=3.8") as prefix:
            details = next(prefix.rglob(f"{name}-*.dist-info"))
            for part in (details, details.with_name(name)):
                _install(part, Path(sysconfig.get_path("purelib")))
    importlib.invalidate_caches()


def _install(source: Path, folder: Path) -> None:
    """Copy aside and rename, so that an interrupted copy is not taken for a whole one."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / source.name).exists():
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            copy = shutil.copytree(source, Path(scratch, source.name))
            for path in (copy, *copy.rglob("*")):  # NLTK refuses data that others may write to.
                path.chmod(path.stat().st_mode & ~0o022)
            copy.rename(folder / source.name)


@contextmanager
def _from_conda(package: str) -> Iterator[Path]:
    """A scratch environment with one package. The installer keeps its own cache."""
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer is None:
        raise InputError(
            f"The download failed. Check the connection, or install micromamba, mamba or conda, "
            f"so that conda-forge's {package} can be used."
        )
    print(f"That failed; trying conda-forge's {package}.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "env")
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "-c", "conda-forge"]
        command = [installer, "create", *options, "--prefix", str(prefix), package]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            raise InputError(f"Could not fetch {package} from conda-forge either. See above.")
        yield prefix
