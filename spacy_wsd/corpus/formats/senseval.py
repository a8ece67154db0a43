"""Senseval-2 and -3 lexical samples, and NLTK's tagged line, hard, serve and interest."""

import re
from collections.abc import Iterator
from html.entities import html5
from pathlib import Path

from spacy_wsd.corpus.formats.markup import BLOCK, MAX_ELEMENT, Element, read_elements, required
from spacy_wsd.corpus.lines import open_file
from spacy_wsd.corpus.passages import Mention, Passage, Word, detokenize
from spacy_wsd.errors import InputError

_PROLOGUE = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>)?")
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_AMPERSAND = re.compile(rb"&(?:(#\d{1,7}|#x[0-9a-fA-F]{1,6}|\w{1,32}) ?;)?")
# A tag that is read or a comment; any other tag; or a stray `<`.
_BRACKET = re.compile(
    rb"(<(?:/?(?:lexelt|instance|answer|context|head|sat)(?=[\s/>])|!--))|(</?[A-Za-z][^<>]*>)|<"
)
# The British National Corpus's own entities, which Senseval-2 defines in its DTD.
_ENTITIES = {"bquo;": '"', "equo;": '"', "dash;": "-", "ins;": '"', "ft;": "'"}


def read_senseval(path: Path) -> Iterator[Passage]:
    """One passage per `<instance>`."""
    for instance in read_elements(path, "instance", blocks=_mended(path)):
        name = required(instance, "id", path)
        source = f"{path}:{instance.sourceline}"
        context, lexelt = instance.find("context"), instance.getparent()
        marks = [] if context is None else _marks(context)
        if context is None or not marks or lexelt is None or lexelt.tag != "lexelt":
            raise InputError(
                f"{source}: instance {name!r} must be in a <lexelt>, and have a <context> with "
                "its word in <head>...</head>."
            )
        text, found, *_ = detokenize([list(_words(context, marks))])
        word = re.sub(r"-([nvar])$", r".\1", required(lexelt, "item", path))
        senses = (
            sense.strip()
            for answer in instance.iter("answer")
            for sense in _split_senses(answer.get("senseid", ""))
        )
        parts = tuple(mention.parts[0] for mention in found)
        mention = Mention(parts, word, tuple(filter(None, senses)), name)
        yield Passage(text, [mention], source=source)


def _split_senses(label: str) -> list[str]:
    # A sense key may hold a slash: `24/7%1:28:00::`.
    return re.split(" or " if "%" in label else " or |/", label)


def _marks(context: Element) -> list[Element]:
    """The first head, since an instance has one answer, and its satellites."""
    head = next((head for head in context.findall("head") if (head.text or "").strip()), None)
    if head is None:
        return []
    names = set(head.get("sats", "").split())
    return [head, *(s for s in context.findall("sat") if not names or s.get("id") in names)]


def _words(context: Element, marks: list[Element]) -> Iterator[Word]:
    marked = set(marks)
    yield from map(Word, (context.text or "").split())
    for child in context:
        inner = "".join(child.itertext()).split()
        yield from [Word(" ".join(inner), child.tag)] if child in marked else map(Word, inner)
        yield from map(Word, (child.tail or "").split())


def _mended(path: Path) -> Iterator[bytes]:
    """The file as well-formed XML, with its line numbers and declared encoding unchanged."""
    with open_file(path) as file:
        blocks = iter(lambda: file.read(BLOCK) + file.readline(MAX_ELEMENT), b"")
        first = next(blocks, b"")
        prologue = _PROLOGUE.match(first)
        assert prologue
        yield (prologue[2] or b"") + b"<file>" + b"\n" * (prologue[0].split(b"<")[0].count(b"\n"))
        yield _mend(first[prologue.end() :])
        yield from map(_mend, blocks)
        yield b"</file>"


def _mend(block: bytes) -> bytes:
    block = _AMPERSAND.sub(_reference, _CONTROL.sub(b" ", block))
    return _BRACKET.sub(
        lambda m: m[1] or (b" " + b"\n" * m[2].count(b"\n") if m[2] else b"&lt;"), block
    )


def _reference(match: re.Match[bytes]) -> bytes:
    name = f"{(match[1] or b'').decode()};"
    if name.startswith("#"):
        return f"&{name}".encode()
    text = _ENTITIES.get(name) or html5.get(name)
    return b"".join(b"&#%d;" % ord(c) for c in text) if text else b"&amp;" + match[0][1:]
