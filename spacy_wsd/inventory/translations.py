"""Another language's words as WordNet synsets, from the Open Multilingual Wordnet."""

from collections.abc import Callable
from functools import cached_property

from spacy_wsd.arrays import Ragged
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.synsets import SynsetGraph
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
    try:
        source = wordnet.spacy_wordnet()
        code = source.fetch_wordnet_lang(lang)
        lemmas = [lemma for lemma in source.wn.all_lemma_names(lang=code) if "_" not in lemma]
    except Exception:  # spacy-wordnet raises a bare `Exception` for a language that it lacks.
        return None
    found: dict[str, set[int]] = {}
    for lemma in lemmas:
        synsets = filter(None, source.wn.synsets(lemma, lang=code))
        found.setdefault(stem(lemma.lower()), set()).update(graph.ids[s.name()] for s in synsets)
    stems = sorted(found)
    starts, values = Ragged.of([sorted(found[stem]) for stem in stems])
    arrays = {"stems": pack_strings(stems), "starts": starts, "synsets": values}
    return Translations.build({"lang": lang}, arrays)
