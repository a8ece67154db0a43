"""The all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from pathlib import Path

from spacy_wsd.corpus.formats.markup import Element, read_elements, required, text_of
from spacy_wsd.corpus.lines import uncompressed
from spacy_wsd.corpus.passages import Passage, Word, detokenize

_POS = {"NOUN": ".n", "PROPN": ".n", "VERB": ".v", "ADJ": ".a", "ADV": ".r"}
_POS |= {suffix[1].upper(): suffix for suffix in _POS.values()}


def read_raganato(path: Path) -> Iterator[Passage]:
    """One passage per `<text>`. The answers are in a key."""
    for text in read_elements(path, "text"):
        passage = detokenize(list(_words(sentence, path)) for sentence in text.iter("sentence"))
        yield passage._replace(source=f"{path}:{text.sourceline}")


def sibling_key(path: Path) -> Path | None:
    """`X.gold.key.txt` beside `X.data.xml`, if it is there."""
    name = f"{uncompressed(path).stem.removesuffix('.data')}.gold.key.txt"
    return next(filter(Path.is_file, map(path.with_name, (name, f"{name}.gz"))), None)


def _words(sentence: Element, path: Path) -> Iterator[Word]:
    """SemEval-2007's own files mark only the instances, and leave the other words bare."""
    yield from map(Word, (sentence.text or "").split())
    for token in sentence:
        yield _word(token, path)
        yield from map(Word, (token.tail or "").split())


def _word(token: Element, path: Path) -> Word:
    text = text_of(token).strip()
    text = " ".join(text.replace("_", " ").split()) or text
    if token.tag != "instance":
        return Word(text)
    lemma = "_".join(required(token, "lemma", path).lower().split())
    word = lemma + _POS.get(token.get("pos", "").upper(), "")
    return Word(text or lemma, word, (), required(token, "id", path))
