"""Finds the inventory's targets in English text, tagged or not."""

from collections.abc import Iterable
from functools import lru_cache

from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.targets.given import Marked, given_targets
from spacy_wsd.text.tokens import Tokens


class EnglishFinder(Proposer):
    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The gold instances whose word has an entry. Without a part of speech, it may have any."""

        def entries_of(marked: Marked) -> list[int]:
            lemma, pos = parse_entry(marked.word)
            entries = self.entries(lemma)
            if not pos:
                return entries
            own = [entry for entry in entries if self.index.pos(entry) == pos]
            return sorted(own, key=lambda e: self.index.is_added[self.index.senses(e)[0]])[:1]

        return given_targets(tokens, entries_of, taken)[0]

    def mended(self, tokens: Tokens) -> Tokens:
        """Without invisible characters, and with a broken word whole at its last part."""
        words = {i: word.visible for i, word in enumerate(self._read(tokens)) if word.visible}
        for parts, whole in self.broken_words(tokens).items():
            words |= {**dict.fromkeys(parts, ""), parts[-1]: whole}
        return tokens.respelled(words) if words else tokens


finder_for = lru_cache(maxsize=2)(EnglishFinder)
