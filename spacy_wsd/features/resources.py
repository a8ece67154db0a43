"""What features are read from, besides the text."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from spacy_wsd.features.encoder.pretrained import load_pretrained
from spacy_wsd.features.encoder.runtime import Encoder
from spacy_wsd.features.specification import RELATIONS
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.lexicons import installed
from spacy_wsd.lexicons.tab_files import OMW_CODES
from spacy_wsd.lexicons.translations import Translations, compile_translations
from spacy_wsd.storage.archive import Archive
from spacy_wsd.text.stems import stemmer

KINDS = ("synsets", "lemmas", "translations", "vectors", "encoder")


def has_encoder(lang: str) -> bool:
    """Whether one is installed that serves the language by default."""
    return lang == "en" or lang in OMW_CODES and installed.package_folder() is not None


def _needs(feature: str, lang: str) -> set[str]:
    relation = RELATIONS.get(feature)
    if feature == "vectors" or relation == "similar":
        return {"lemmas", "vectors"}
    if relation in ("hypernym", "definition"):
        return {"lemmas"} if lang == "en" else {"lemmas", "translations"}
    if feature == "local" and lang == "en":
        return {"lemmas"}
    return {"encoder"} if feature == "encoder" else set()


class Resources:
    """A saved pipeline holds all of these, so its answers outlast the bundled models."""

    def __init__(self, archives: Mapping[str, Archive]) -> None:
        self.archives = {kind: archives[kind] for kind in KINDS if kind in archives}

    @classmethod
    def gather(
        cls, features: Collection[str], lang: str, encoder: str | None = None
    ) -> "Resources":
        """Whatever these features need, as far as it exists for the language."""
        needs = {need for feature in features for need in _needs(feature, lang)}
        archives: dict[str, Archive] = {}
        if "encoder" in needs and encoder:
            archives["encoder"] = load_pretrained(encoder)
        elif "encoder" in needs and has_encoder(lang):
            archives["encoder"] = Encoder.bundled() if lang == "en" else installed.packaged(Encoder)
        if lang == "en" and "lemmas" in needs:
            archives |= LemmaIndex.bundled().archives
        if lang == "en" and "vectors" in needs:
            archives["vectors"] = WordVectors.bundled()
        if "translations" in needs:
            index = LemmaIndex.bundled()
            if found := compile_translations(lang, index.graph, stemmer(lang)):
                archives |= {**index.archives, "translations": found}
        return cls(archives)

    def usable(self, features: Sequence[str], lang: str) -> list[str]:
        return [feature for feature in features if _needs(feature, lang) <= set(self.archives)]

    @cached_property
    def index(self) -> LemmaIndex:
        return LemmaIndex.of(self.archives["lemmas"], self.archives["synsets"])

    @cached_property
    def vectors(self) -> WordVectors:
        return WordVectors.of(self.archives["vectors"])

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder.of(self.archives["encoder"])

    @cached_property
    def translations(self) -> Translations | None:
        found = self.archives.get("translations")
        return Translations.of(found) if found else None
