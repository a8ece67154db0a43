"""How a component's answer for a word or expression is kept on a `Doc`.

Each token of a target has `(its length, payload, parts)` in `doc.user_data`, under the kind of key
that spaCy's own extensions use, so that it survives serialization, `Span.as_doc` and
`Doc.from_docs`. `parts` is None for a single token, and otherwise the `(relative offset, length)`
of each. A record counts only while the tokens still cover exactly those characters, so merging or
splitting never moves an answer to another word.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, repeat
from operator import attrgetter
from typing import Any

import numpy as np
from spacy.tokens import Doc, Token

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.tokens import Tokens

SENSE, CLUSTER, COLLOCATIONS = "sense_record", "sense_cluster_record", "collocations_record"


_store: Callable[[Doc], dict[Any, Any]] = attrgetter(
    "user_data"
)  # spaCy types its keys as strings.


def read(token: Token, name: str) -> Any:
    """The payload on a token, or None."""
    record = _store(token.doc).get(("._.", name, token.idx, None))
    if record is None:
        return None
    length, payload, parts = record
    return payload if (length == len(token) if parts is None else members(token, name)) else None


def members(token: Token, name: str) -> list[Token]:
    """The tokens that share a token's record."""
    doc, record = token.doc, _store(token.doc).get(("._.", name, token.idx, None))
    if record is None:
        return []
    length, _, parts = record
    if parts is None:
        return [token] if length == len(token) else []
    places = {token.idx + start: size for start, size in parts}
    found: list[Token] = []
    for start in places:
        span = doc.char_span(start, start + 1, alignment_mode="expand") if start >= 0 else None
        if not span or span[0].idx not in places:
            return []
        if span[0] not in found:
            found.append(span[0])
    letters = sum(len("".join(member.text.split())) for member in found)
    return found if letters == sum(places.values()) else []


def groups(doc: Doc, name: str) -> Iterator[list[Token]]:
    """The tokens of each record, in the order of the text."""
    for token in doc:
        found = members(token, name)
        if found and found[0].i == token.i:
            yield found


def text_of(tokens: Sequence[Token]) -> str:
    """An expression's text, with one space wherever its tokens do not touch."""
    gaps = (" " * (a.idx + len(a) < b.idx) + b.text for a, b in pairwise(tokens))
    return tokens[0].text + "".join(gaps)


def erase(token: Token, name: str) -> None:
    for member in members(token, name) or [token]:
        _store(token.doc).pop(("._.", name, member.idx, None), None)


def put(tokens: Sequence[Token], name: str, payload: Any) -> None:
    places = [(token.idx, len(token)) for token in tokens]
    for (start, length), parts in zip(places, _relative(places), strict=True):
        _store(tokens[0].doc)["._.", name, start, None] = length, payload, parts


def _relative(places: Sequence[tuple[int, int]]) -> list[Any]:
    if len(places) == 1:
        return [None]
    return [tuple((start - own, size) for start, size in places) for own, _ in places]


def write(
    docs: Sequence[Doc],
    tokens: Tokens,
    name: str,
    parts: Ragged,
    payloads: Sequence[Any],
    overwrite: bool = True,
) -> None:
    """Record a payload per target. None is an abstention, which still overwrites."""
    doc_ids = tokens.doc_ids[parts.firsts]
    keep = np.array([payload is not None for payload in payloads], bool)
    for i, doc in enumerate(docs):
        if _store(doc) and any(key[1:2] == (name,) for key in _store(doc) if type(key) is tuple):
            for row in range(*np.searchsorted(doc_ids, [i, i + 1])):
                own = [doc[index] for index in tokens.indices[parts.row(row)].tolist()]
                if overwrite:
                    for token in own:
                        erase(token, name)
                elif any(read(token, name) is not None for token in own):
                    keep[row] = False

    rows = np.flatnonzero(keep)
    parts = parts if keep.all() else parts.take(rows)
    starts, lengths = tokens.offset[parts.values].tolist(), tokens.length[parts.values].tolist()
    shapes: list[Any] = [None] * len(starts)
    long = np.flatnonzero(parts.lengths > 1)
    for a, b in zip(parts.starts[long].tolist(), parts.starts[long + 1].tolist(), strict=True):
        shapes[a:b] = _relative(list(zip(starts[a:b], lengths[a:b], strict=True)))
    keys = zip(repeat("._."), repeat(name), starts, repeat(None))
    values = zip(
        lengths, map(payloads.__getitem__, rows[parts.owners].tolist()), shapes, strict=True
    )
    items = zip(keys, values, strict=True)
    counts = np.bincount(tokens.doc_ids[parts.values], minlength=len(docs))
    for doc, count in zip(docs, counts.tolist(), strict=True):
        _store(doc).update(islice(items, count))
