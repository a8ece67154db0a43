"""SemCor's tag files, as NLTK distributes them."""

from collections.abc import Iterator
from pathlib import Path

from spacy_wsd.corpus.formats.markup import Element, read_elements
from spacy_wsd.corpus.lines import uncompressed
from spacy_wsd.corpus.passages import Passage, Word, detokenize
from spacy_wsd.inventory.entries import entry_of_key


def read_semcor(path: Path) -> Iterator[Passage]:
    """One passage per file. An untagged token is unknown, not senseless, so it is no instance."""
    stem = uncompressed(path).stem
    passage = detokenize(
        [_word(token, f"{stem}.s{i:03}.t{j:03}") for j, token in enumerate(sentence)]
        for i, sentence in enumerate(read_elements(path, "s"))
    )
    yield passage._replace(source=str(path))


def _word(token: Element, name: str) -> Word:
    text = (token.text or "").replace("_", " ")
    lemma, tails = token.get("lemma"), token.get("lexsn")
    # A name has `pn`, and is tagged with its class (`person`, `group`), not a sense of its own.
    if not (text.strip() and lemma and tails) or token.get("pn"):
        return Word(text)
    keys = tuple(f"{lemma.lower()}%{tail}" for tail in tails.split(";"))
    return Word(text, entry_of_key(keys[0]), keys, name)
