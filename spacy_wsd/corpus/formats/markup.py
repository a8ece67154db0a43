"""The one XML parser. It streams, loads nothing external and bounds depth and expansion."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from spacy_wsd.corpus.lines import open_file
from spacy_wsd.errors import InputError

BLOCK = 1 << 16
MAX_ELEMENT = 1 << 26  # Bytes in one element that a reader has to hold whole.

Element: TypeAlias = etree._Element


def read_elements(
    path: Path, tag: str | None = None, *, blocks: Iterable[bytes] | None = None
) -> Iterator[Element]:
    """Each element with this tag, or else each child of the root, emptied after its turn.

    `blocks` stands in for the file's own bytes.
    """
    parser = etree.XMLPullParser(
        tag=tag,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        huge_tree=False,
        remove_comments=True,
        remove_pis=True,
    )
    held, line = 0, 1
    try:
        for block in chain(_blocks(path) if blocks is None else blocks, [None]):
            if block is None:
                parser.close()
            elif (held := held + len(block)) <= MAX_ELEMENT:
                parser.feed(block)
            else:
                raise InputError(
                    f"{path}:{line}: the next text is over {MAX_ELEMENT >> 20} MB. Split it."
                )
            for _, element in parser.read_events():
                parent = element.getparent()
                if tag or (parent is not None and parent.getparent() is None):
                    held, line = 0, element.sourceline
                    yield element
                    element.clear()
                    while parent is not None and element.getprevious() is not None:
                        del parent[0]
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{path}:{error.lineno or 1}: cannot read this XML ({error.msg.strip()}). "
            "Mend that line, and check that the file is whole and in the encoding it declares."
        ) from error


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def required(element: Element, attribute: str, path: Path) -> str:
    value = element.get(attribute, "").strip()
    if not value:
        raise InputError(
            f"{path}:{element.sourceline}: <{element.tag}> has no {attribute} attribute. Add one."
        )
    return value


def _blocks(path: Path) -> Iterator[bytes]:
    with open_file(path) as file:
        yield from iter(lambda: file.read(BLOCK), b"")
