"""What the finders of an inventory's targets share."""

from collections.abc import Iterable

from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.given import Marked, given_targets
from spacy_wsd.text.tokens import Tokens


class Finder:
    index: LemmaIndex

    def propose(self, tokens: Tokens) -> Targets:
        """Each word with all its entries, and each run of words that may be an expression."""
        raise NotImplementedError

    def entries(self, lemma: str) -> list[int]:
        """A lemma's entries: as it is spelled, and then with hyphens for spaces or the reverse."""
        raise NotImplementedError

    def spelling(self, lemma: str) -> str:
        """As the index spells its lemmas."""
        raise NotImplementedError

    def readings(self, tokens: Tokens, positions: list[int]) -> list[int]:
        """The entries to try for a given target whose lemma has none.

        None in English, where benchmarks take their lemmas from the inventory itself.
        """
        return []

    def mended(self, tokens: Tokens) -> Tokens:
        """The words as a model should read them."""
        return tokens

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The gold instances whose word has an entry. Without a part of speech, it may have any."""

        def entries_of(marked: Marked) -> list[int]:
            lemma, pos = parse_entry(marked.word)

            def fitting(entries: list[int]) -> list[int]:
                return [e for e in entries if pos in ("", self.index.pos(e))]

            if not (entries := fitting(self.entries(lemma))):
                return fitting(self.readings(tokens, marked.positions))
            if not pos:
                return entries
            return sorted(entries, key=lambda e: self.index.is_added[self.index.senses(e)[0]])[:1]

        return given_targets(tokens, entries_of, taken)[0]
