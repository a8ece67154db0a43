"""Running text with every word that a labeller could be asked about."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from spacy.lang.en import English

from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.finder import Finder
from spacy_wsd.targets.readings import open_senses, questions
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.training.data.labels import Place
from spacy_wsd.training.data.texts import Pipe, Text

_BEFORE, _AFTER = 17, 14  # Tokens of context.


class Question(NamedTuple):
    """Which sense does this word have here?"""

    text: str
    start: int
    word: str
    topic: str  # The lemma that it is filed under, so that senses are listed once for many.
    senses: list[int]  # Its own, then those of the expressions that it may belong to.
    context: str


class Pool:
    def __init__(self, proposer: Finder, texts: Iterable[Text], pipe: Pipe | None = None) -> None:
        self.index, self.texts = proposer.index, list(texts)
        docs = list((pipe or English().pipe)(text.text for text in self.texts))
        self.tokens = Tokens(docs, FeatureSpec.longest_sentence)
        self.targets = proposer.propose(self.tokens)
        self._senses = open_senses(self.index, self.targets)
        positions, self._proposals = questions(self.index, self.targets)
        self._rows = dict(zip(positions.tolist(), range(len(positions)), strict=True))

    @cached_property
    def topics(self) -> dict[int, str]:
        """By position, for each word that can be asked about."""
        index, known = self.index, dict[tuple[int, ...], str]()

        def topic(target: int) -> str:
            entries = tuple(self.targets.entries.row(target))
            if entries not in known:
                known[entries] = index.lemma(max(entries, key=index.frequency))
            return known[entries]

        return dict(zip(self._rows, map(topic, self._proposals.firsts.tolist()), strict=True))

    def expressions(self, position: int) -> list[int]:
        """The entries of the expressions that a word may belong to."""
        parts, entries = self.targets.parts, self.targets.entries
        rows = self._proposals.row(self._rows[position]) if position in self._rows else []
        return [entry for row in rows if len(parts.row(row)) > 1 for entry in entries.row(row)]

    def place(self, position: int) -> Place:
        return self.texts[self.tokens.doc_ids[position]].id, self.tokens.offset.item(position)

    @cached_property
    def positions(self) -> dict[Place, int]:
        return {self.place(position): position for position in self.topics}

    def senses(self, position: int) -> list[int]:
        rows = self._proposals.row(self._rows[position])
        return list(dict.fromkeys(sense for row in rows for sense in self._senses.row(row)))

    def sentences(self) -> Iterator[list[int]]:
        """The positions that can be asked about, for each sentence that has any."""
        asked = np.array(list(self.topics), int)
        cuts = np.flatnonzero(np.diff(self.tokens.sentence_ids[asked])) + 1
        return (part.tolist() for part in np.split(asked, cuts) if len(part))

    def extent(self, first: int, last: int) -> tuple[int, int]:
        """The characters from one word to another."""
        tokens = self.tokens
        return tokens.offset.item(first), tokens.offset.item(last) + tokens.length.item(last)

    def question(self, position: int) -> Question:
        tokens, (text_id, start) = self.tokens, self.place(position)
        text, word = self.texts[tokens.doc_ids[position]].text, tokens.text(position)
        first, end = tokens.doc_starts[tokens.doc_ids[position] :][:2]
        low, high = self.extent(max(position - _BEFORE, first), min(position + _AFTER, end - 1))
        marked = f"{text[low:start]}⟦{word}⟧{text[start + len(word) : high]}"
        context = " / ".join(filter(None, (" ".join(line.split()) for line in marked.splitlines())))
        return Question(text_id, start, word, self.topics[position], self.senses(position), context)

    def entry_frequencies(self) -> Counter[int]:
        """Per million words. A form's count is shared among its entries as WordNet's own are."""
        index, entries = self.index, self.targets.entries
        weights = index.entry_counts[entries.values] + 0.5
        shares = weights / np.bincount(entries.owners, weights)[entries.owners]
        shares[(self.targets.parts.lengths > 1)[entries.owners]] = 0.5  # Often it is not meant.
        counts = np.bincount(entries.values, shares, len(index.entries))
        present = np.flatnonzero(counts)
        return Counter(
            dict(zip(present.tolist(), counts[present] * 1e6 / len(self.tokens), strict=True))
        )


def frequent_entries(index: LemmaIndex, pools: Iterable[Pool], count: int) -> list[int]:
    """The commonest entries that have several senses. Each pool weighs the same."""
    total = sum((pool.entry_frequencies() for pool in pools), Counter[int]())
    return [entry for entry, _ in total.most_common() if len(index.senses(entry)) > 1][:count]
