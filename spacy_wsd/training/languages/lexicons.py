"""The bundled lexicons: published wordnets, and the reviews in `assets/languages`."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.lexicons.compiler import Review, compile_lexicon, entries_of
from spacy_wsd.lexicons.installed import BUNDLED_LANGUAGES, compile_files, omw_wordnets
from spacy_wsd.lexicons.tab_files import TabFile
from spacy_wsd.storage.tsv import read_tsv, write_tsv
from spacy_wsd.training.data.texts import existing

_SOURCES = {
    "es": ["es.senses30.src"],
    "it": ["ita-wn-data-ita.tab", "iwn-wn-data-ita.tab"],
    "pt": ["pt.senses30.src"],
    "ca": ["mcr-wn-data-cat.tab"],
}
_COLUMNS = ("entry", "groups", "removed")


def folder_of(lang: str, assets: Path) -> Path:
    """It has `passages` and `labels`, as `assets` has for English."""
    return assets / "languages" / lang


def published_entries(lang: str, english: LemmaIndex, assets: Path) -> dict[str, set[int]]:
    """Nothing for a language that is not bundled."""
    names = _SOURCES.get(lang, ())
    paths = (existing(assets / "other-languages/lexicons") / name for name in names)
    return entries_of((sense for path in paths for sense in _senses(path, english.graph)), english)


def _senses(path: Path, graph: SynsetGraph) -> Iterator[tuple[str, int]]:
    if path.suffix == ".tab":
        yield from TabFile(str(path), path.read_bytes()).senses(graph)
        return
    for place, *lemmas in map(str.split, path.read_text("utf-8").splitlines()):  # FreeLing's.
        if (synset := wordnet.synset_at(graph, place[-1], int(place[:-2]))) is not None:
            yield from ((lemma, synset) for lemma in lemmas)


def read_reviews(lang: str, english: LemmaIndex, assets: Path) -> dict[str, Review]:
    path, reviews = folder_of(lang, assets) / "lexicon.tsv", {}
    for source, (entry, listed, _) in read_tsv(path, _COLUMNS) if path.exists() else ():
        synsets = {}
        for name in listed.replace("|", " ").split():
            if (synset := english.find_synset(name.strip("+!"))) is None:
                raise InputError(f"{source}: there is no synset {name}.")
            synsets[name] = synset
        groups = [[synsets[name] for name in group.split()] for group in listed.split("|") if group]
        reviews[entry] = Review(groups, [s for name, s in synsets.items() if name.endswith("!")])
    return reviews


def write_reviews(
    lang: str, reviews: Mapping[str, Review], english: LemmaIndex, assets: Path
) -> None:
    """`+` marks a sense that the wordnet lacks, and `!` one that is offensive."""
    published = published_entries(lang, english, assets)

    def row(entry: str, review: Review, had: Collection[int]) -> tuple[str, str, str]:
        def spelled(synset: int) -> str:
            name = english.synset_name(synset)
            return "+" * (synset not in had) + name + "!" * (synset in review.offensive)

        removed = sorted(set(had).difference(*review.groups))
        groups = " | ".join(" ".join(map(spelled, group)) for group in review.groups)
        return entry, groups, " ".join(map(english.synset_name, removed))

    rows = (row(entry, reviews[entry], published.get(entry, ())) for entry in sorted(reviews))
    write_tsv(folder_of(lang, assets) / "lexicon.tsv", _COLUMNS, rows)


def _verb_forms(lang: str, assets: Path) -> set[tuple[str, str]]:
    path = folder_of(lang, assets) / "forms.tsv"
    rows = read_tsv(path, ("entry", "forms")) if path.exists() else ()
    return {(form, parse_entry(verb).lemma) for _, (verb, forms) in rows for form in forms.split()}


def mended_lexicon(
    lang: str, entries: Mapping[str, Collection[int]], english: LemmaIndex, assets: Path
) -> LemmaIndex:
    reviews = read_reviews(lang, english, assets)
    return compile_lexicon(lang, entries, english, reviews, _verb_forms(lang, assets))


def users_lexicon(lang: str, english: LemmaIndex, assets: Path) -> LemmaIndex:
    """The one that is bundled, or else the one that `spacy-wsd download` compiles."""
    if lang not in BUNDLED_LANGUAGES:
        return compile_files(lang, omw_wordnets(lang))
    return mended_lexicon(lang, published_entries(lang, english, assets), english, assets)
