"""Keeps a bounded, uniform sample of each word's contexts from a stream of text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_wsd.arrays import Ragged
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens


class Context(NamedTuple):
    """The words around one occurrence."""

    words: np.ndarray  # Rows of: string hash, followed by a space, starts a sentence.
    parts: tuple[int, ...]
    vocab: Vocab

    def line(self, reach: int) -> tuple[str, str, str]:
        """The text before, of and after the target, to `reach` words on each side."""
        start, end = self.parts[0], self.parts[-1] + 1
        spans = (slice(max(start - reach, 0), start), slice(start, end), slice(end, end + reach))
        before, own, after = (
            "".join(
                self.vocab.strings[key] + " " * space for key, space, _ in self.words[span].tolist()
            )
            for span in spans
        )
        return before, own.rstrip(), (" " * own.endswith(" ") + after).rstrip()


@dataclass
class ContextSample:
    random: Random
    name: str = ""
    marked: bool = False  # Whether the occurrences are gold instances, not found in the text.
    count: int = 0  # Of all the occurrences.
    contexts: list[Context] = field(default_factory=list)
    forms: set[str] = field(default_factory=set)  # The `term_spelling`s that occur or were listed.
    matching: dict[str, list[str]] = field(default_factory=dict)  # The fields of a `Matching`.

    def written_forms(self) -> list[str]:
        """As a user would list them, to find the word in another text."""
        capitals = self.matching.get("capitals", ())
        return [form.upper() if form in capitals else form for form in self.forms]


class Reservoirs:
    """Up to `size` contexts per entry, each of `reach` words to either side."""

    def __init__(self, size: int, reach: int, seed: int) -> None:
        self.size, self.reach = size, reach
        self.samples: dict[int, ContextSample] = defaultdict(lambda: ContextSample(Random(seed)))

    def add(self, tokens: Tokens, found: Targets) -> None:
        table = np.zeros((len(tokens) + 1, 3), np.uint64)
        table[:-1, 0], table[tokens.sentence_starts, 2] = tokens.orth, 1
        table[:-2, 1] = tokens.offset[1:] != (tokens.offset + tokens.length)[:-1]
        lows, highs = tokens.around(found.parts, self.reach)
        # Contexts that overlap share the batch's table; sparse ones must not keep it alive.
        entries = found.entries.firsts.tolist()
        shared = (highs - lows).sum() > 2 * len(tokens)
        for row, (low, high) in enumerate(zip(lows.tolist(), highs.tolist(), strict=True)):
            sample, parts = self.samples[entries[row]], found.parts.row(row)
            sample.forms.add(tokens.spelling(parts))
            sample.count += 1
            full = sample.count > self.size
            place = sample.random.randrange(sample.count) if full else sample.count - 1
            if place < self.size:
                words = table[low:high] if shared else table[low:high].copy()
                vocab = tokens.docs[tokens.doc_ids[low]].vocab
                own = tuple(i - low for i in parts)
                sample.contexts[place : place + 1] = [Context(words, own, vocab)]


def as_tokens(contexts: Sequence[Context], longest_sentence: int) -> tuple[Tokens, Ragged]:
    """The contexts as one document each, and their targets."""
    docs = []
    for context in contexts:
        keys, spaces, starts = context.words.T.tolist()
        words = [context.vocab.strings[key] for key in keys]
        docs.append(
            Doc(context.vocab, words, spaces, sent_starts=[bool(start) for start in starts])
        )
    tokens = Tokens(docs, longest_sentence)
    starts = tokens.doc_starts[:-1].tolist()
    return tokens, Ragged.of(
        [[s + i for i in c.parts] for s, c in zip(starts, contexts, strict=True)]
    )


def in_order(contexts: Iterable[Context]) -> list[Context]:
    """An order that does not depend on that of the corpus."""
    return sorted(contexts, key=lambda context: (context.words.tobytes(), context.parts))
