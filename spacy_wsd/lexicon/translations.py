"""Another language's words as WordNet synsets, from the Open Multilingual Wordnet."""

from functools import cached_property

from spacy_wsd.arrays import Ragged
from spacy_wsd.lexicon import wordnet
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.stems import stemmer
from spacy_wsd.storage import Archive, pack_strings


class Translations(Archive):
    """Keyed by stem, so that it serves a pipeline with no lemmatizer."""

    @cached_property
    def _index(self) -> tuple[dict[str, int], Ragged]:
        rows = {stem: i for i, stem in enumerate(self.strings("stems"))}
        return rows, Ragged(self.array("starts"), self.array("synsets"))

    def synsets(self, word: str) -> list[int]:
        rows, synsets = self._index
        row = rows.get(stemmer(self.meta["lang"])(word))
        return [] if row is None else synsets.row(row)


def compile_translations(lang: str, lexicon: Lexicon) -> Translations | None:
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
        ids = found.setdefault(stemmer(lang)(lemma.lower()), set())
        ids.update(lexicon.synset_ids[synset.name()] for synset in synsets)
    stems = sorted(found)
    starts, values = Ragged.of([sorted(found[stem]) for stem in stems])
    arrays = {"stems": pack_strings(stems), "starts": starts, "synsets": values}
    return Translations.build({"lang": lang}, arrays)
