"""Work for labellers, as batches. A batch is a folder of pages, each with a file of answers."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly

from spacy_wsd.errors import InputError

# Given the number of its first question, the lines of a block and what its answers may be.
Block = Callable[[int], tuple[list[str], list[Any]]]

BATCHES = Path("training/batches")
_PAGES = 6  # In a batch.
_KEY, _KIND = ".key.json", ".kind"


def write_pages(
    blocks: Iterable[Block], folder: Path, name: str, kind: str, size: int = 84_000
) -> int:
    """Write the batches `name01`, `name02` and so on, in pages of `size` characters. Count them."""
    shuffled = list(blocks)
    random.Random(name).shuffle(shuffled)
    texts, keys = [""], list[list[Any]]([[]])
    for block in shuffled:
        lines, key = block(len(keys[-1]) + 1)
        if texts[-1] and len(texts[-1]) + sum(map(len, lines)) > size:
            texts.append("")
            keys.append([])
            lines, key = block(1)
        texts[-1] += "".join(lines)
        keys[-1] += key
    count = -(-len(texts) // _PAGES)
    for number in range(count):
        batch = folder / f"{name}{number + 1:02}"
        if batch.exists():
            raise InputError(f"{batch} exists. Give the round another name.")
        batch.mkdir(parents=True)
        for page, text in enumerate(texts[number::count], 1):
            (batch / f"page{page}.txt").write_text(text, "utf-8")
        srsly.write_json(batch / _KEY, keys[number::count], indent=0)
        (batch / _KIND).write_text(kind)
    return count


def announce(count: int, name: str) -> None:
    print(f"Wrote {count} batches to {BATCHES / name}*. See assets/README.md for how to answer.")


def kind_of(batch: Path) -> str:
    if not (batch / _KIND).is_file():
        raise InputError(f"{batch} is not a batch. Name a folder that has pages.")
    return (batch / _KIND).read_text()


def answer_files(batch: Path) -> Iterator[tuple[Path, str, list[Any]]]:
    """For each page: its file of answers, what that holds so far, and what the answers may be."""
    for page, key in enumerate(srsly.read_json(batch / _KEY), 1):
        path = batch / f"page{page}.answers"
        yield path, path.read_text("utf-8-sig") if path.exists() else "", key
