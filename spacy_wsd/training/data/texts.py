"""The running texts that labels point into, each under an id that never changes.

Labels are character offsets, so what a reader here returns must never change either.
"""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_wsd.corpus.formats.markup import read_elements
from spacy_wsd.corpus.formats.semcor import read_semcor
from spacy_wsd.downloads import corpus_folder
from spacy_wsd.errors import InputError

ASSETS = Path("assets")

Pipe = Callable[[Iterable[str]], Iterable[Doc]]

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
    for path in sorted(existing(folder).glob("*.txt")):
        content = path.read_text("utf-8-sig")
        pieces = re.split("^%%$", content, flags=re.MULTILINE)
        texts = filter(None, map(str.strip, pieces if pieces[1:] else content.split("\n")))
        for number, text in enumerate(texts, 1):
            yield Text(f"{corpus}/{path.stem}/{number}", path.stem.partition("-")[0], text)


def _semcor(_: Path) -> Iterator[Text]:
    for path in sorted(corpus_folder("semcor").glob("brown*/tagfiles/*.xml")):
        (passage,) = read_semcor(path)
        yield Text(f"semcor/{path.stem}", "semcor", passage.text)


def masc_files(assets: Path) -> Iterator[tuple[Text, dict[int, str]]]:
    """Each text, with the crowd's senses by where their words start."""
    for path in sorted(existing(assets / "english-training/masc").rglob("*.xml")):
        text, senses = "", {}
        for word in read_elements(path, "word"):
            text += _BREAKS.get(word.get("break_level"), " ")
            senses[len(text)] = word.get("sense")
            text += word.get("text")
        genre = re.split("[^a-z-]", path.parent.name)[0]
        body = text.partition(".txt")[2].lstrip()  # Each file opens with its own path.
        cut = len(text) - len(body)
        senses = {start - cut: sense for start, sense in senses.items() if sense and start >= cut}
        yield Text(f"masc/{genre}/{path.stem}", genre, body.rstrip()), senses


def _oanc(assets: Path) -> Iterator[Text]:
    folder = existing(assets / "english-training/oanc")
    for path in sorted(folder.rglob("*.txt")):
        _, genre, *place = path.relative_to(folder).with_suffix("").parts
        if genre != "biomed" or zlib.crc32(path.name.encode()) % _BIOMEDICAL_SHARE == 0:
            paragraphs = re.split(r"\n\s*\n", path.read_text("utf-8", "replace"))
            text = "\n\n".join(filter(None, (" ".join(p.split()) for p in paragraphs)))
            yield Text("/".join(["oanc", genre, *place]), genre, text)


def existing(folder: Path) -> Path:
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
    "masc": lambda assets: (text for text, _ in masc_files(assets)),
    "oanc": _oanc,
}


def read_texts(corpus: str, assets: Path = ASSETS) -> dict[str, Text]:
    return {text.id: text for text in CORPORA[corpus](assets)}
