"""Any file or folder of data as `Doc`s with gold instances."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_wsd.corpus.keys import key_of, read_key
from spacy_wsd.corpus.passages import make_doc
from spacy_wsd.corpus.raganato import read_raganato, sibling_key
from spacy_wsd.corpus.semcor import read_semcor


def detect_format(path: Path) -> str:
    with _files(path)[0].open("rb") as file:
        return "semcor" if b"<contextfile" in file.read(4096) else "raganato"


def read_corpus(path: Path, nlp: Language, *, key: Path | None = None) -> Iterator[Doc]:
    for file in _files(path):
        source = key or sibling_key(file)
        answers = read_key(source) if source else {}
        reader = read_semcor if detect_format(file) == "semcor" else read_raganato
        for passage in reader(file):
            mentions = [
                m._replace(senses=tuple(a.senses)) if (a := answers.get(key_of(m))) else m
                for m in passage.mentions
            ]
            yield make_doc(nlp, passage._replace(mentions=mentions))


def _files(path: Path) -> list[Path]:
    return sorted(path.rglob("*.xml")) if path.is_dir() else [path]
