"""Another language's words as WordNet synsets, from the Open Multilingual Wordnet."""

from collections.abc import Callable
from functools import cached_property

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.lexicons.tab_files import omw_files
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
    """None without NLTK's `omw` data, or a wordnet in it for this spaCy language."""
    if not (files := omw_files("omw", lang)):
        return None
    found: dict[str, set[int]] = {}
    for lemma, synset in files[0].senses(graph):
        if " " not in lemma and "_" not in lemma:
            found.setdefault(stem(lemma.lower()), set()).add(synset)
    stems = sorted(found)
    starts, values = Ragged.of([sorted(found[stem]) for stem in stems])
    arrays = {"stems": pack_strings(stems), "starts": starts, "synsets": values}
    return Translations.build({"lang": lang}, arrays)
