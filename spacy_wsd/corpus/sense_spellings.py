"""One spelling for each of a user's senses."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spacy_wsd.corpus.locate import find_word
from spacy_wsd.corpus.marks import MAX_WORD
from spacy_wsd.corpus.passages import Mention, Passage
from spacy_wsd.corpus.problems import listed
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.text.spelling import caseless


class SenseSpellings:
    """`River` and `river` are one sense. `Apple` and `apple`, or `M` and `m`, may be two."""

    def __init__(self) -> None:
        self._usual: dict[str, dict[str, str]] = defaultdict(dict)  # By caseless sense, then word.

    def respelled(self, passages: Sequence[Passage]) -> Iterator[Passage]:
        """One file's passages. A sense keeps the spelling that it had in an earlier file."""
        uses: Counter[tuple[str, str]] = Counter()
        forms: dict[tuple[str, str], set[str]] = defaultdict(set)
        for passage in passages:
            for mention in passage.mentions:
                for sense in mention.senses:
                    uses[mention.word, sense] += 1
                    forms[mention.word, caseless(sense)].add(passage.text[slice(*mention.parts[0])])
        spelled = {}
        joined: list[str] = []
        apart: list[str] = []
        for (word, sense), _ in uses.most_common():
            usual = spelled[word, sense] = self._usual_spelling(word, sense)
            if sense != usual:
                pair = f"{sense!r} and {usual!r}" + (f" of {word!r}" if word else "")
                if len(sense) < 3 or _is_the_word(sense, word, forms[word, caseless(sense)]):
                    spelled[word, sense] = sense
                    apart.append(pair)
                else:
                    joined.append(pair)
        for pairs, result in ((joined, "one, under the second name"), (apart, "two")):
            if pairs:
                message = f"Senses that differ only in letter case are read as {result}"
                warnings.warn(f"{message}: {listed(pairs)}", stacklevel=2)

        def respell(mention: Mention) -> Mention:
            senses = (spelled[mention.word, sense] for sense in mention.senses)
            return mention._replace(senses=tuple(dict.fromkeys(senses)))

        return (one._replace(mentions=list(map(respell, one.mentions))) for one in passages)

    def _usual_spelling(self, word: str, sense: str) -> str:
        """A span that names no word may be of any."""
        known = self._usual[caseless(sense)]
        return known.setdefault(
            word, known.get("", sense) if word else next(iter(known.values()), sense)
        )


def _is_the_word(sense: str, word: str, forms: set[str]) -> bool:
    if word:
        return caseless(sense) == caseless(parse_entry(word).lemma)
    return len(sense) <= MAX_WORD and any((0, len(f)) in find_word(f, sense) for f in forms)
