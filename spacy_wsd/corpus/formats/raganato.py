"""The all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from pathlib import Path

from spacy_wsd.corpus.formats.markup import Element, read_elements, required, text_of
from spacy_wsd.corpus.passages import Passage, Word, detokenize

_POS = {"NOUN": ".n", "PROPN": ".n", "VERB": ".v", "ADJ": ".a", "ADV": ".r"}


def read_raganato(path: Path) -> Iterator[Passage]:
    """One passage per `<text>`. The answers are in a key."""
    for text in read_elements(path, "text"):
        passage = detokenize(
            [_word(token, path) for token in sentence] for sentence in text.iter("sentence")
        )
        yield passage._replace(source=f"{path}:{text.sourceline}")


def sibling_key(path: Path) -> Path | None:
    """`X.gold.key.txt` beside `X.data.xml`, if it is there."""
    key = path.with_name(f"{path.stem.removesuffix('.data')}.gold.key.txt")
    return key if key.is_file() else None


def _word(token: Element, path: Path) -> Word:
    text = text_of(token).strip()
    text = " ".join(text.replace("_", " ").split()) or text
    if token.tag != "instance":
        return Word(text)
    lemma = "_".join(required(token, "lemma", path).lower().split())
    word = lemma + _POS.get(token.get("pos", "").upper(), "")
    return Word(text or lemma, word, (), required(token, "id", path))
