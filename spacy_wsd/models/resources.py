"""What a model of the user's reads besides the text, gathered when it is trained."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from spacy_wsd.arrays import Ragged, unit
from spacy_wsd.features.catalogue import RELATIONS
from spacy_wsd.features.relations import Relations
from spacy_wsd.features.static import static_context_for
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.translations import Translations, compile_translations
from spacy_wsd.lexicon.vectors import Vectors
from spacy_wsd.models.encoder import Encoder
from spacy_wsd.models.pretrained import load_pretrained
from spacy_wsd.storage import Archive


def _needs(feature: str, lang: str) -> set[str]:
    kind = RELATIONS.get(feature)
    if feature == "vectors" or kind == "similar":
        return {"lexicon", "vectors"}
    if kind in ("hypernym", "definition"):
        return {"lexicon"} if lang == "en" else {"lexicon", "translations"}
    if feature == "local" and lang == "en":
        return {"lexicon"}
    return {"encoder"} if feature == "encoder" else set()


class Resources:
    """A saved pipeline holds all of these, so its answers outlast the bundled models."""

    def __init__(self, archives: Mapping[str, Archive], threads: int | None = None) -> None:
        self.archives, self.threads = dict(archives), threads
        self.lexicon: Lexicon = archives.get("lexicon")  # type: ignore[assignment]
        self.vectors: Vectors = archives.get("vectors")  # type: ignore[assignment]
        self.encoder: Encoder = archives.get("encoder")  # type: ignore[assignment]
        self.translations: Translations | None = archives.get("translations")  # type: ignore[assignment]

    @classmethod
    def gather(
        cls,
        features: Collection[str],
        lang: str,
        encoder: str | None = None,
        threads: int | None = None,
    ) -> "Resources":
        """Whatever these features need, as far as it exists for the language."""
        needs = {need for feature in features for need in _needs(feature, lang)}
        archives: dict[str, Archive] = {}
        if "encoder" in needs and (encoder or lang == "en"):
            archives["encoder"] = load_pretrained(encoder) if encoder else Encoder.bundled()
        if lang == "en" and "lexicon" in needs:
            archives["lexicon"] = Lexicon.bundled()
        if lang == "en" and "vectors" in needs:
            archives["vectors"] = Vectors.bundled()
        if "translations" in needs and (found := compile_translations(lang, Lexicon.bundled())):
            archives |= {"lexicon": Lexicon.bundled(), "translations": found}
        return cls(archives, threads)

    def usable(self, features: Sequence[str], lang: str) -> list[str]:
        return [feature for feature in features if _needs(feature, lang) <= set(self.archives)]

    @cached_property
    def relations(self) -> Relations | None:
        return Relations(self.lexicon, self.vectors, self.translations) if self.lexicon else None

    def dense(
        self, features: Collection[str], tokens: Tokens, parts: Ragged
    ) -> dict[str, np.ndarray]:
        """Unit vectors for each target's context, by name."""
        found: dict[str, np.ndarray] = {}
        if "vectors" in features:
            found |= static_context_for(self.vectors, self.lexicon).views(tokens, parts)
        if "encoder" in features:
            # Each sentence alone, so that it reads the same in an example and in a document.
            encoded = self.encoder.encode(tokens, parts, self.threads, size=1)
            found |= {name: rows for name, rows in encoded._asdict().items() if rows.shape[1]}
        return {name: unit(rows) for name, rows in found.items()}
