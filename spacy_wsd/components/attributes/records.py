"""How a component's answer for a word or expression is kept on a `Doc`.

Each token of a target has a record in `doc.user_data`, under the kind of key that spaCy's own
extensions use, so that it survives serialization, `Span.as_doc` and `Doc.from_docs`. Those two
shift every key, also of the tokens that they leave out, so an offset alone may name any word.
A record's key therefore holds a hash of the word and its two neighbours. A second key, with a hash
of the word alone, points to the record for when a neighbour has changed.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Token

from spacy_wsd.arrays import Ragged
from spacy_wsd.components.attributes import released
from spacy_wsd.models.answers import Answer
from spacy_wsd.text.tokens import Tokens


class Layer(NamedTuple):
    """One attribute's records."""

    name: str  # An expression's pointer is under this too, so that it outlasts merging.
    number: int  # The last two bits of its hashes.


SENSE = Layer("sense_record", 1)
CLUSTER = Layer("sense_cluster_record", 2)
COLLOCATIONS = Layer("collocations_record", 3)


class _Record(NamedTuple):
    """Stored as a plain tuple."""

    answer: Any
    # For an expression: its letters, and the relative offset and the length of each token.
    shape: Any = None
    before: int = 0  # The hash of the word before; 0 at the edge of the document.
    after: int = 0
    writer: str = ""  # The component and its model; empty for the user.


_store: Callable[[Doc], dict[Any, Any]] = attrgetter("user_data")  # spaCy types keys as strings.
_HIGH_BITS, _IS_RECORD = (1 << 64) - 8, 4


def _pointer_name(word: Any, layer: Layer) -> Any:
    return word & _HIGH_BITS | layer.number


def _record_name(before: Any, word: Any, after: Any, layer: Layer) -> Any:
    """The same for whole numbers and for `uint64` arrays."""
    return (before * 3 + word + after * 5) & _HIGH_BITS | _IS_RECORD | layer.number


def _neighbour(token: Token, step: int) -> Token | None:
    doc, i = token.doc, token.i + step
    while 0 <= i < len(doc):
        if not (other := doc[i]).is_space:
            return other
        i += step
    return None


def _neighbours(token: Token) -> tuple[int, int]:
    doc, i = token.doc, token.i
    if 0 < i < len(doc) - 1:
        before, after = doc[i - 1], doc[i + 1]
        if not (before.is_space or after.is_space):
            return before.orth, after.orth
    left, right = _neighbour(token, -1), _neighbour(token, 1)
    return 0 if left is None else left.orth, 0 if right is None else right.orth


def _find(token: Token, layer: Layer) -> _Record | None:
    store, offset, word = _store(token.doc), token.idx, token.orth
    pointer = store.get(("._.", _pointer_name(word, layer), offset, None))
    pointer = pointer or store.get(("._.", layer.name, offset, None))
    if pointer is None:
        return None
    if not isinstance(pointer, int):
        length, payload, places = pointer  # Format 1 kept the record here.
        if places is None and length != len(token):
            return None
        return _Record(released.Payload(payload), places and ("", places))
    before, after = _neighbours(token)
    if stored := store.get(("._.", _record_name(before, word, after, layer), offset, None)):
        return _Record._make(stored)
    stored = store.get(("._.", pointer, offset, None))
    record = stored and _Record(*stored)
    return record if record and (record.shape or _in_place(token, record, pointer, layer)) else None


def _in_place(token: Token, record: _Record, name: int, layer: Layer) -> bool:
    """Whether each neighbour is the record's, merged or split, or is in another sentence."""
    strings: Any = token.vocab.strings

    def fits(recorded: int, step: int, overlaps: Callable[[str, str], bool]) -> bool:
        other = _neighbour(token, step)
        if other is None or not recorded or recorded not in strings:
            return True
        texts = other.text, strings[recorded]
        starts_sentence = (other if step > 0 else token).is_sent_start
        return starts_sentence is not False or overlaps(*texts) or overlaps(*texts[::-1])

    same_word = name == _record_name(record.before, token.orth, record.after, layer)
    return (
        same_word
        and fits(record.before, -1, str.endswith)
        and fits(record.after, 1, str.startswith)
    )


def _covered(token: Token, record: _Record) -> list[Token]:
    """The record's tokens, if the tokens still cover exactly its characters."""
    if record.shape is None:
        return [token]
    letters, relative = record.shape
    places = {token.idx + start: size for start, size in relative}
    found: list[Token] = []
    for start in places:
        span = (
            token.doc.char_span(start, start + 1, alignment_mode="expand") if start >= 0 else None
        )
        if not span or span[0].idx not in places:
            return []
        if span[0] not in found:
            found.append(span[0])
    present = _letters(member.text for member in found)
    return (
        found if (present == letters if letters else len(present) == sum(places.values())) else []
    )


def _letters(texts: Iterable[str]) -> str:
    return "".join("".join(texts).split())


def _answer(record: _Record, tokens: list[Token], layer: Layer) -> Answer:
    if isinstance(record.answer, released.Payload):
        return record.answer.upgraded(tokens, is_cluster=layer == CLUSTER)
    return Answer._make(record.answer)


def read(token: Token, layer: Layer) -> Answer | None:
    record = _find(token, layer)
    return (
        _answer(record, tokens, layer) if record and (tokens := _covered(token, record)) else None
    )


def members(token: Token, layer: Layer) -> list[Token]:
    """The tokens that share a token's record."""
    record = _find(token, layer)
    return _covered(token, record) if record else []


def answers(doc: Doc, layer: Layer) -> Iterator[tuple[list[Token], Answer]]:
    """Each answer with its tokens, in the order of the text."""
    for token in doc:
        record = _find(token, layer)
        if record and (tokens := _covered(token, record)) and tokens[0].i == token.i:
            yield tokens, _answer(record, tokens, layer)


def text_of(tokens: Sequence[Token]) -> str:
    """An expression's text, with one space wherever its tokens do not touch."""
    if len(tokens) == 1:
        return tokens[0].text
    gaps = (" " * (a.idx + len(a) < b.idx) + b.text for a, b in pairwise(tokens))
    return tokens[0].text + "".join(gaps)


def erase(token: Token, layer: Layer) -> None:
    store = _store(token.doc)
    for member in members(token, layer) or [token]:
        before, after = _neighbours(member)
        store.pop(("._.", _record_name(before, member.orth, after, layer), member.idx, None), None)
        for name in (_pointer_name(member.orth, layer), layer.name):
            pointer = store.pop(("._.", name, member.idx, None), None)
            if isinstance(pointer, int):
                store.pop(("._.", pointer, member.idx, None), None)


def erase_written(doc: Doc, layer: Layer, writers: Collection[str]) -> None:
    """Remove what these writers left, and whatever a release that named no writer did."""
    store = _store(doc)
    keys = [key for key in store if type(key) is tuple and len(key) == 4 and key[0] == "._."]
    for key in keys:
        is_record = isinstance(key[1], int) and key[1] & 7 == _IS_RECORD | layer.number
        if is_record and _Record(*store[key]).writer in writers:
            del store[key]
    for key in keys:
        if key[1] == layer.name or isinstance(key[1], int) and key[1] & 7 == layer.number:
            pointer = store[key]
            if not isinstance(pointer, int) or ("._.", pointer, *key[2:]) not in store:
                del store[key]


def put(tokens: Sequence[Token], layer: Layer, answer: Answer) -> None:
    """Record an answer of the user's own."""
    store = _store(tokens[0].doc)
    shapes = _shapes([t.idx for t in tokens], [t.text for t in tokens])
    for token, shape in zip(tokens, shapes, strict=True):
        before, after = _neighbours(token)
        name = _record_name(before, token.orth, after, layer)
        store["._.", name, token.idx, None] = tuple(_Record(tuple(answer), shape, before, after))
        store["._.", _pointer_name(token.orth, layer), token.idx, None] = name
        if shape:
            store["._.", layer.name, token.idx, None] = name


def _shapes(offsets: list[int], texts: list[str]) -> list[Any]:
    if len(texts) == 1:
        return [None]
    letters, places = _letters(texts), list(zip(offsets, map(len, texts), strict=True))
    return [(letters, tuple([(start - own, size) for start, size in places])) for own in offsets]


def write(
    docs: Sequence[Doc],
    tokens: Tokens,
    layer: Layer,
    parts: Ragged,
    answers: Sequence[tuple | None],
    writer: str,
    overwrite: bool,
) -> None:
    """Record an answer per target. None is an abstention, which still overwrites."""
    doc_ids = tokens.doc_ids[parts.firsts]
    keep = np.array([answer is not None for answer in answers], bool)
    for i, doc in enumerate(docs):
        if _has_records(doc, layer):
            for row in range(*np.searchsorted(doc_ids, [i, i + 1])):
                own = [doc[index] for index in tokens.indices[parts.row(row)].tolist()]
                if overwrite:
                    for token in own:
                        erase(token, layer)
                elif any(members(token, layer) for token in own):
                    keep[row] = False
    if not keep.all():
        rows = np.flatnonzero(keep)
        parts, answers = parts.take(rows), [answers[row] for row in rows.tolist()]
    _write(docs, tokens, layer, parts, answers, writer)


def _has_records(doc: Doc, layer: Layer) -> bool:
    names = (key[1] for key in _store(doc) if type(key) is tuple and len(key) == 4)
    return any(n & 3 == layer.number if isinstance(n, int) else n == layer.name for n in names)


def _write(
    docs: Sequence[Doc], tokens: Tokens, layer: Layer, parts: Ragged, answers: Sequence, writer: str
) -> None:
    positions, doc_ids = parts.values, tokens.doc_ids[parts.values]
    start, end = tokens.doc_of(positions)
    words = tokens.orth[positions]
    before = tokens.orth[positions - 1] * (positions > start)
    after = tokens.orth.take(positions + 1, mode="clip") * (positions + 1 < end)
    names = _record_name(before, words, after, layer).tolist()
    offsets = tokens.offset[positions].tolist()

    shapes: list[Any] = [None] * len(offsets)
    for row in np.flatnonzero(parts.lengths > 1).tolist():
        low, high = parts.starts[row : row + 2].tolist()
        shapes[low:high] = _shapes(offsets[low:high], list(map(tokens.text, parts.row(row))))
        for i in range(low, high):
            _store(docs[doc_ids[i]])["._.", layer.name, offsets[i], None] = names[i]

    def keys(middles: list[int]) -> Iterator[tuple]:
        return zip(repeat("._."), middles, offsets, repeat(None))

    each = map(answers.__getitem__, parts.owners.tolist())
    stored = zip(each, shapes, before.tolist(), after.tolist(), repeat(writer))
    records = zip(keys(names), stored, strict=True)
    pointers = zip(keys(_pointer_name(words, layer).tolist()), names, strict=True)
    for doc, count in zip(docs, np.bincount(doc_ids, minlength=len(docs)).tolist(), strict=True):
        _store(doc).update(chain(islice(records, count), islice(pointers, count)))
