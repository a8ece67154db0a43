"""Another language's words as WordNet synsets, from the Open Multilingual Wordnet."""

from collections.abc import Callable, Iterator
from functools import cached_property
from importlib.util import find_spec

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.nltk_corpora import find_corpus, read_corpus_file, unusable
from spacy_wsd.storage.archive import Archive, pack_strings


class Translations(Archive):
    """Keyed by stem, so that it serves a pipeline with no lemmatizer."""

    kind = "translations"

    @cached_property
    def _index(self) -> tuple[dict[str, int], Ragged]:
        rows = {stem: i for i, stem in enumerate(self.strings("stems"))}
        return rows, Ragged(self.array("starts"), self.array("synsets"))

    def synsets(self, stem: str) -> list[int]:
        rows, synsets = self._index
        return synsets.row(rows[stem]) if stem in rows else []


def compile_translations(
    lang: str, graph: SynsetGraph, stem: Callable[[str], str]
) -> Translations | None:
    """None without spacy-wordnet, NLTK's `omw` data, or a wordnet for this spaCy language."""
    file = _wordnet_file(lang)
    if file is None:
        return None
    found: dict[str, set[int]] = {}
    for lemma, synset in _senses(file, graph):
        if " " not in lemma and "_" not in lemma:
            found.setdefault(stem(lemma.lower()), set()).add(synset)
    stems = sorted(found)
    starts, values = Ragged.of([sorted(found[stem]) for stem in stems])
    arrays = {"stems": pack_strings(stems), "starts": starts, "synsets": values}
    return Translations.build({"lang": lang}, arrays)


def _wordnet_file(lang: str) -> str | None:
    if find_spec("spacy_wordnet") is None or (omw := find_corpus("omw")) is None:
        return None
    from nltk.corpus.reader import find_corpus_fileids
    from spacy_wordnet.wordnet_domains import fetch_wordnet_lang

    try:
        code = fetch_wordnet_lang(lang)
    except Exception:  # A dictionary look-up, which raises no narrower class for a missing key.
        return None
    return next(iter(find_corpus_fileids(omw, rf".*/wn-data-{code}\.tab")), None)


def _senses(file: str, graph: SynsetGraph) -> Iterator[tuple[str, int]]:
    """Each lemma and its synset. Some wordnets also name synsets that WordNet 3.0 lacks."""
    for number, line in enumerate(read_corpus_file("omw", file).splitlines(), 1):
        if line.startswith(b"#"):
            continue
        try:
            place, _, lemma = line.decode().strip().split("\t")
            offset, pos = place.split("-")
            synset = wordnet.synset_at(graph, pos, int(offset))
        except ValueError as error:
            raise unusable("omw", f"is damaged at {file}, line {number}") from error
        if synset is not None:
            yield lemma.strip(), synset
