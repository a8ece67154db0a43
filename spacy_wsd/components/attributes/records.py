"""How a component's answer for a word or expression is kept on a `Doc`.

Each token of a target has a record in `doc.user_data`, under the kind of key that spaCy's own
extensions use, so that it survives serialization, `Span.as_doc` and `Doc.from_docs`. Those two
shift every key, also of the tokens that they leave out, so an offset alone may name any word.
A record's key therefore holds a hash of the word and two neighbours to each side. A second key,
with a hash of the word alone, points to the record for when a neighbour has changed. What the user
writes is under a third, which comes first, so that no copy of an earlier answer can undo it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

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

    answer: Any  # None where the user has removed one.
    # For an expression: its letters, and the relative offset and the length of each token.
    shape: Any = None
    before: int = 0  # The hash of the word before; 0 at the edge of the document.
    after: int = 0
    writer: str = ""  # The component's name; empty for the user.


_store: Callable[[Doc], dict[Any, Any]] = attrgetter("user_data")  # spaCy types keys as strings.
_new: Any = tuple.__new__  # For a row with every field, far faster than the constructor.
_HIGH_BITS, _EDITED, _IS_RECORD = (1 << 64) - 16, 8, 4
_PERIOD, _QUESTION, _EXCLAMATION = map(get_string_id, ".?!")


def _pointer_name(word: Any, layer: Layer) -> Any:
    return word & _HIGH_BITS | layer.number


def _record_name(words: Sequence[Any], layer: Layer) -> Any:
    """From a word between its neighbours. The same for whole numbers and for `uint64` arrays."""
    a, b, word, c, d = words
    # Docs are mostly cut between sentences, so what lies beyond a stop does not count.
    before = (a * 7 * _continues(a) + b * 3) * _continues(b)
    after = c * 5 + d * 11 * _continues(c)
    return (before + word + after) & _HIGH_BITS | _IS_RECORD | layer.number


def _continues(word: Any) -> Any:
    return (word != _PERIOD) & (word != _QUESTION) & (word != _EXCLAMATION)


def _neighbours(token: Token, step: int) -> list[Token]:
    """Up to two words on one side, the nearest first."""
    doc, found = token.doc, []
    for i in range(token.i + step, len(doc) if step > 0 else -1, step):
        if not (other := doc[i]).is_space:
            found.append(other)
            if len(found) == 2:
                break
    return found


def _words_around(token: Token) -> list[int]:
    """Five hashes, with 0 beyond the document."""
    doc, i = token.doc, token.i
    if 1 < i < len(doc) - 2:
        a, b, c, d = doc[i - 2], doc[i - 1], doc[i + 1], doc[i + 2]
        if not (a.is_space or b.is_space or c.is_space or d.is_space):
            return [a.orth, b.orth, token.orth, c.orth, d.orth]
    before, after = ([*(t.orth for t in _neighbours(token, step)), 0, 0] for step in (-1, 1))
    return [before[1], before[0], token.orth, after[0], after[1]]


def _find(token: Token, layer: Layer) -> _Record | None:
    store, offset = _store(token.doc), token.idx
    own = store.get(("._.", _pointer_name(token.orth, layer), offset, None))
    pointer = own or store.get(("._.", layer.name, offset, None))
    if pointer is None:
        return None
    if not isinstance(pointer, int):
        length, payload, places = pointer  # Format 1 kept the record here.
        if places is None and length != len(token):
            return None
        return _Record(released.Payload(payload), places and ("", places))
    name = _record_name(_words_around(token), layer)
    stored = store.get(("._.", name ^ _EDITED, offset, None)) or store.get(
        ("._.", name, offset, None)
    )
    if stored:
        return _new(_Record, stored) if stored[0] else None
    if not (stored := store.get(("._.", pointer, offset, None))) or not stored[0]:
        return None
    record = _Record._make(stored)
    return record if record.shape or (own and _in_place(token, record)) else None


def _in_place(token: Token, record: _Record) -> bool:
    """Whether each neighbour is the record's, merged or split, or is in another sentence."""
    strings: Any = token.vocab.strings

    def fits(recorded: int, step: int, overlaps: Callable[[str, str], bool]) -> bool:
        others = _neighbours(token, step)
        if not others or not recorded or recorded not in strings:
            return True
        texts = others[0].text, strings[recorded]
        starts_sentence = (others[0] if step > 0 else token).is_sent_start
        return starts_sentence is not False or overlaps(*texts) or overlaps(*texts[::-1])

    return fits(record.before, -1, str.endswith) and fits(record.after, 1, str.startswith)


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
    return Answer(*record.answer)


def read(token: Token, layer: Layer) -> Answer | None:
    record = _find(token, layer)
    if record and record.shape is None and type(record.answer) is tuple:  # Most, by far.
        return _new(Answer, record.answer)
    tokens = record and _covered(token, record)
    return _answer(record, tokens, layer) if record and tokens else None


def members(token: Token, layer: Layer) -> list[Token]:
    """The tokens that share a token's record."""
    record = _find(token, layer)
    return _covered(token, record) if record else []


def answers(words: Doc | Span, layer: Layer) -> Iterator[tuple[list[Token], Answer]]:
    """Each answer with its tokens, in the order of the text."""
    for token in words:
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
        exact = _record_name(_words_around(member), layer)
        for name in (exact, exact ^ _EDITED):
            store.pop(("._.", name, member.idx, None), None)
        for name in (_pointer_name(member.orth, layer), layer.name):
            pointer = store.pop(("._.", name, member.idx, None), None)
            if isinstance(pointer, int):
                store.pop(("._.", pointer, member.idx, None), None)


def erase_written(doc: Doc, layer: Layer, writer: str) -> None:
    """Remove what a component of this name left, and all of format 1, which named none."""
    store = _store(doc)
    keys = [key for key in store if type(key) is tuple and len(key) == 4 and key[0] == "._."]
    for key in keys:
        is_record = isinstance(key[1], int) and key[1] & 7 == _IS_RECORD | layer.number
        if is_record and _Record(*store[key]).writer == writer:
            del store[key]
    for key in keys:
        if key[1] == layer.name or isinstance(key[1], int) and key[1] & 7 == layer.number:
            pointer = store[key]
            if not isinstance(pointer, int) or ("._.", pointer, *key[2:]) not in store:
                del store[key]


def put(tokens: Sequence[Token], layer: Layer, answer: Answer | None) -> None:
    """Record an answer of the user's own, or that the user wants none."""
    store = _store(tokens[0].doc)
    shapes = _shapes([t.idx for t in tokens], [t.text for t in tokens])
    for token, shape in zip(tokens, shapes, strict=True):
        words = _words_around(token)
        name = _record_name(words, layer) ^ _EDITED
        record = _Record(answer and tuple(answer), shape, before=words[1], after=words[3])
        store["._.", name, token.idx, None] = tuple(record)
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
        if doc.user_data and _has_records(doc, layer):
            for row in range(*np.searchsorted(doc_ids, [i, i + 1])):
                own = [doc[index] for index in tokens.indices[parts.row(row)].tolist()]
                if overwrite or not any(members(token, layer) for token in own):
                    for token in own:
                        erase(token, layer)
                else:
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
    end -= tokens.hint_sizes[doc_ids]
    places = positions + np.arange(-2, 3)[:, None]
    around = tokens.orth.take(places, mode="clip") * ((places >= start) & (places < end))
    _, before, words, after, _ = around
    names = _record_name(around, layer).tolist()
    offsets = tokens.offset[positions].tolist()

    shapes: list[Any] = [None] * len(offsets)
    stores, is_expression = list(map(_store, docs)), parts.lengths > 1
    if is_expression.any():
        rows = is_expression.nonzero()[0]
        texts = iter(tokens.strings(tokens.orth, parts.take(rows).values))
        spans = parts.starts[rows], parts.starts[rows + 1], doc_ids[parts.starts[rows]]
        for low, high, number in zip(*(column.tolist() for column in spans), strict=True):
            shapes[low:high] = _shapes(offsets[low:high], list(islice(texts, high - low)))
            for i in range(low, high):
                stores[number]["._.", layer.name, offsets[i], None] = names[i]

    def keys(middles: list[int]) -> Iterator[tuple]:
        return zip(repeat("._."), middles, offsets, repeat(None))

    each = map(answers.__getitem__, parts.owners.tolist())
    stored = zip(each, shapes, before.tolist(), after.tolist(), repeat(writer))
    records = zip(keys(names), stored, strict=True)
    pointers = zip(keys(_pointer_name(words, layer).tolist()), names, strict=True)
    for store, count in zip(
        stores, np.bincount(doc_ids, minlength=len(docs)).tolist(), strict=True
    ):
        store.update(chain(islice(records, count), islice(pointers, count)))
