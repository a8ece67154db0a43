"""The running texts that labels point into, each under an id that never changes.

Labels are character offsets, so what a reader here returns must never change either.
"""

import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_wsd.corpus.formats.markup import read_elements
from spacy_wsd.corpus.formats.semcor import read_semcor
from spacy_wsd.downloads import corpus_folder
from spacy_wsd.errors import InputError

ASSETS = Path("assets")

_BREAKS = {"NO_BREAK": "", "PARAGRAPH_BREAK": "\n\n"}
_BIOMEDICAL_SHARE = 12  # One file in this many, as they are over half of that corpus.


class Text(NamedTuple):
    id: str  # Its corpus, a slash, and its place there.
    genre: str
    text: str


def corpus_of(text_id: str) -> str:
    return text_id.partition("/")[0]


def _passages(folder: Path, corpus: str) -> Iterator[Text]:
    """A line `%%` opens each passage. In a file without any, each line is one."""
    for path in sorted(_existing(folder).glob("*.txt")):
        content = path.read_text("utf-8-sig")
        pieces = re.split("^%%$", content, flags=re.MULTILINE)
        texts = filter(None, map(str.strip, pieces if pieces[1:] else content.split("\n")))
        for number, text in enumerate(texts, 1):
            yield Text(f"{corpus}/{path.stem}/{number}", path.stem.partition("-")[0], text)


def _semcor(_: Path) -> Iterator[Text]:
    for path in sorted(corpus_folder("semcor").glob("brown*/tagfiles/*.xml")):
        (passage,) = read_semcor(path)
        yield Text(f"semcor/{path.stem}", "semcor", passage.text)


def _masc(assets: Path) -> Iterator[Text]:
    for path in sorted(_existing(assets / "english-training/masc").rglob("*.xml")):
        words = read_elements(path, "word")
        text = "".join(_BREAKS.get(w.get("break_level"), " ") + w.get("text") for w in words)
        genre = re.split("[^a-z-]", path.parent.name)[0]
        # Each file opens with its own path.
        yield Text(f"masc/{genre}/{path.stem}", genre, text.partition(".txt")[2].strip())


def _oanc(assets: Path) -> Iterator[Text]:
    folder = _existing(assets / "english-training/oanc")
    for path in sorted(folder.rglob("*.txt")):
        _, genre, *place = path.relative_to(folder).with_suffix("").parts
        if genre != "biomed" or zlib.crc32(path.name.encode()) % _BIOMEDICAL_SHARE == 0:
            paragraphs = re.split(r"\n\s*\n", path.read_text("utf-8", "replace"))
            text = "\n\n".join(filter(None, (" ".join(p.split()) for p in paragraphs)))
            yield Text("/".join(["oanc", genre, *place]), genre, text)


def _existing(folder: Path) -> Path:
    if not folder.is_dir():
        raise InputError(
            f"There is no {folder}. Run `spacy project assets --extra`, and then "
            "`spacy project run unpack`."
        )
    return folder


CORPORA: dict[str, Callable[[Path], Iterator[Text]]] = {
    "written": lambda assets: _passages(assets / "passages", "written"),
    "dev": lambda assets: _passages(assets / "passages/dev", "dev"),
    "semcor": _semcor,
    "masc": _masc,
    "oanc": _oanc,
}


def read_texts(corpus: str, assets: Path = ASSETS) -> dict[str, Text]:
    return {text.id: text for text in CORPORA[corpus](assets)}
