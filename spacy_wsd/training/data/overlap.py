"""Finds training text that a benchmark has too, by runs of words."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from spacy.lang.en import English

from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.training.data.labels import Label
from spacy_wsd.training.data.texts import Text
from spacy_wsd.training.data.writing import WrittenExample

RUN = 8  # Words.
_SHORTEST = 4  # A test text of fewer words than `RUN` counts as a whole, down to this many.
_WORD = re.compile(r"[^\W_]+")
# Within `assets/`. lexEN's texts are among the first.
BENCHMARKS = (
    "raganato2017/ALL/ALL.data.xml",
    "senseval3-english-ls/EnglishLS.train",
    "senseval3-english-ls/EnglishLS.test",
    "semeval2010-task14/test_data",
)


class KeptOut:
    """The runs of words of some texts that must stay out of training."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs: set[int] = set()
        self._lengths = {RUN}
        for text in texts:
            words = _WORD.findall(text.lower())
            if len(words) >= _SHORTEST:
                length = min(len(words), RUN)
                self._lengths.add(length)
                self._runs.update(_runs(words, length))

    def overlaps(self, text: str) -> Iterator[tuple[int, int]]:
        """The characters of each run that a text shares with them."""
        matches = list(_WORD.finditer(text))
        words = [match[0].lower() for match in matches]
        for length in self._lengths:
            for i, run in enumerate(_runs(words, length)):
                if run in self._runs:
                    yield matches[i].start(), matches[i + length - 1].end()


def _runs(words: list[str], length: int) -> Iterator[int]:
    return map(hash, zip(*(words[i:] for i in range(length)), strict=False))


def texts_in(paths: Iterable[Path]) -> Iterator[str]:
    """The texts of files in any format that the package reads."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about targets, which are not used.
        for path in paths:
            yield from (doc.text for doc in read_corpus(path, English()))


def shared_with(
    tests: KeptOut,
    labels: Iterable[Label],
    texts: Mapping[str, Text],
    examples: Iterable[WrittenExample],
) -> Iterator[str]:
    """Each label that lies within a run of a test text, and each example that has such a run."""
    runs = cache(lambda name: list(tests.overlaps(texts[name].text)))
    for label in labels:
        if any(start <= label.start < end for start, end in runs(label.text)):
            yield f"{label.text} at {label.start} is in a test text too."
    for example in examples:
        if any(tests.overlaps(example.text)):
            yield f"The example {example.text!r} is in a test text too."
