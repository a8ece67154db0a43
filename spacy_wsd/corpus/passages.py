"""What every reader finds in a file, and the one way in which that becomes a `Doc`."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_wsd.corpus.gold import CORRECTS, Instance, set_instances, set_source
from spacy_wsd.errors import InputError
from spacy_wsd.text.vocab import PrivateTokenizer

ORIGIN = "spacy_wsd.origin"  # In `doc.user_data`: where an unmarked text came from.
TEXT_LABELS = "spacy_wsd.text_labels"  # Also there: labels that the data gives to a whole text.

# Treebank conventions that running text does not have.
_SPELLINGS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}
_CLOSES = re.compile(r"[.,;:!?)\]%]+|''|-RRB-|n't|'(?:s|d|m|t|re|ve|ll)?", re.IGNORECASE)
_OPENS = {"``", "`", "(", "[", "$", "-LRB-"}


class Mention(NamedTuple):
    """An instance by characters: one `(start, end)` per part of the expression."""

    parts: tuple[tuple[int, int], ...]
    word: str = ""
    senses: tuple[str, ...] = ()
    id: str = ""


class Passage(NamedTuple):
    text: str
    mentions: Sequence[Mention] = ()
    sentence_starts: Sequence[int] = ()  # Character offsets, where the format gives them.
    source: str = ""  # `file:line`, for messages.
    record: str = ""  # The id of a record that marks no instance.
    labels: tuple[str, ...] = ()  # And its labels.
    corrects: str | None = None  # For a row of a table of errors: the source that it quotes.


class Word(NamedTuple):
    """A token of a corpus that comes tokenized. It is an instance if it has a `word`."""

    text: str
    word: str = ""
    senses: tuple[str, ...] = ()
    id: str = ""


def detokenize(sentences: Iterable[Sequence[Word]]) -> Passage:
    """Running text, spaced as people write it, from tokenized sentences."""
    pieces: list[str] = []
    mentions, starts = [], []
    length, previous = 0, ""
    for sentence in sentences:
        for i, (token, word, senses, name) in enumerate(w for w in sentence if w.text):
            if length and (i == 0 or not (previous in _OPENS or _CLOSES.fullmatch(token))):
                pieces.append(" ")
                length += 1
            if i == 0:
                starts.append(length)
            text = _SPELLINGS.get(token, token)
            if word:
                mentions.append(Mention(((length, length + len(text)),), word, senses, name))
            pieces.append(text)
            length, previous = length + len(text), token
    return Passage("".join(pieces), mentions, starts)


def make_doc(tokenizer: PrivateTokenizer, passage: Passage) -> Doc:
    """Tokenize a passage, cutting any token inside which a mention starts or ends."""
    try:
        doc = tokenizer(passage.text)
    except InputError as error:
        raise InputError(f"{passage.source or 'A passage'}: {error}") from None
    parts = [part for mention in passage.mentions for part in mention.parts]
    if any(doc.char_span(*part) is None for part in parts):
        doc = _cut(doc, {offset for part in parts for offset in part})
    starts = doc.to_array("IDX").tolist() if len(doc) else []
    if passage.sentence_starts and starts:
        firsts = {bisect_left(starts, offset) for offset in passage.sentence_starts}
        flags: Any = np.array([[1 if i == 0 or i in firsts else -1] for i in range(len(doc))])
        # Setting `Token.is_sent_start` scans the whole document each time.
        doc.from_array(["SENT_START"], flags.astype(np.uint64))

    def tokens(mention: Mention) -> tuple[int, ...]:
        covered = (range(bisect_left(starts, a), bisect_left(starts, b)) for a, b in mention.parts)
        return tuple(sorted({i for part in covered for i in part}))

    if passage.source and not passage.mentions:
        doc.user_data[ORIGIN] = {"source": passage.source, "record": passage.record}
    if passage.labels:
        doc.user_data[TEXT_LABELS] = passage.labels
    if passage.corrects is not None:
        doc.user_data[CORRECTS] = passage.corrects
    instances = [Instance(tokens(m), *m[1:]) for m in passage.mentions]
    for instance in instances if passage.source else ():
        set_source(doc, instance, passage.source)
    return set_instances(doc, instances)


def _cut(doc: Doc, offsets: set[int]) -> Doc:
    """A new document, since the retokenizer takes a whole pass for each split."""
    pieces: list[tuple[str, bool, str]] = []
    for token in doc:
        text, start = token.text, token.idx
        cuts = [0, *(i for i in range(1, len(text)) if start + i in offsets), len(text)]
        norm = token.norm_ if len(cuts) == 2 else ""
        pieces += [
            (text[a:b], b == len(text) and bool(token.whitespace_), norm) for a, b in pairwise(cuts)
        ]
    words, spaces, norms = map(list, zip(*pieces, strict=True))
    cut = Doc(doc.vocab, words, spaces)
    for token, norm in zip(cut, norms, strict=True):
        token.norm_ = norm or token.norm_
    return cut
