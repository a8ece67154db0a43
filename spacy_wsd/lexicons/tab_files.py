"""Wordnets in the Open Multilingual Wordnet's tab format, from NLTK's data or a user's file."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy_wsd.errors import InputError
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.nltk_corpora import find_corpus, read_corpus_file

# By spaCy's code for a language: its code in the Open Multilingual Wordnet.
OMW_CODES = dict(
    pair.split(":")
    for pair in (
        "ar:arb bg:bul ca:cat da:dan el:ell es:spa eu:eus fa:fas fi:fin fr:fra he:heb hr:hrv "
        "id:ind is:isl it:ita ja:jpn lt:lit ms:zsm nb:nob nl:nld nn:nno pl:pol pt:por ro:ron "
        "sk:slk sl:slv sq:als sv:swe th:tha zh:cmn"
    ).split()
)
_SYNSET = re.compile(r"(\d{1,8})-([a-z])\b", re.IGNORECASE)
_ROW = re.compile(rf"{_SYNSET.pattern}\s*[\s,;]([\w:]+)\s*[\s,;](.*)", re.IGNORECASE)
_WORDLESS = re.compile(rf"{_SYNSET.pattern}[\s,;]+[\w:]*lemma[\w:]*", re.IGNORECASE)


class TabFile(NamedTuple):
    name: str
    data: bytes

    def _lines(self) -> Iterator[tuple[int, str]]:
        try:
            text = self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            number = self.data.count(b"\n", 0, error.start) + 1
            raise InputError(f"{self.name}, line {number}: not UTF-8. Save it as that.") from error
        lines = io.StringIO(re.sub('["\0]', "", text), newline=None)
        return enumerate(map(str.strip, lines), 1)

    @property
    def credit(self) -> str:
        """The first line has the wordnet's name, its language, its address and its licence."""
        return ", ".join(re.split(r"\t|  +", next(self._lines())[1].lstrip("# ")))

    def senses(self, graph: SynsetGraph) -> Iterator[tuple[str, int]]:
        """Each lemma and its synset. Some wordnets also name synsets that WordNet 3.0 lacks."""
        has_rows = False
        for number, line in self._lines():
            has_rows = has_rows or bool(_SYNSET.match(line))
            if row := _ROW.fullmatch(line):
                synset = wordnet.synset_at(graph, row[2].lower(), int(row[1]))
                if row[3].lower().endswith("lemma") and synset is not None:
                    yield row[4].partition("\t")[0].strip(), synset
            elif has_rows and line.strip(",;") and line[0] != "#" and not _WORDLESS.fullmatch(line):
                raise InputError(
                    f"{self.name}, line {number}: expected a synset, `lemma` and a word between "
                    "tabs, as in 02084071-n, lemma, chien."
                )


def omw_corpus(lang: str) -> str:
    """The one of NLTK's corpora that has the language. The later lost Persian."""
    return "omw" if lang == "fa" else "omw-1.4"


def omw_files(corpus: str, lang: str) -> list[TabFile]:
    """A language's wordnets in one of NLTK's corpora, if that is installed."""
    if lang not in OMW_CODES or (found := find_corpus(corpus)) is None:
        return []
    from nltk.corpus.reader import find_corpus_fileids

    names = find_corpus_fileids(found, rf".*/wn-data-{OMW_CODES[lang]}\.tab")
    return [TabFile(f"NLTK's {corpus}/{name}", read_corpus_file(corpus, name)) for name in names]
