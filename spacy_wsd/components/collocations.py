"""`token._.collocations`.

A trained featurizer stores the dict. An untrained one describes every content word, at hundreds
of features each, so it stores only a recipe, and the dicts are built when they are asked for.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from spacy_wsd.arrays import Ragged
from spacy_wsd.components import records
from spacy_wsd.features.blocks import Block
from spacy_wsd.features.catalogue import COLLOCATIONS
from spacy_wsd.features.collocations import Extractor
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.vectors import Vectors
from spacy_wsd.models.resources import Resources
from spacy_wsd.storage import Archive, bundled

_STRETCH = 512  # Tokens whose targets are described together.
_TYPES: dict[str, type[Archive]] = {"lexicon": Lexicon, "vectors": Vectors}


class _Stretch(NamedTuple):
    key: tuple[int, int, str]
    rows: dict[int, int]
    block: Block


_last: WeakKeyDictionary[Doc, _Stretch] = WeakKeyDictionary()


def recipe(features: Sequence[str], lang: str, resources: Resources) -> str:
    usable = resources.usable([feature for feature in features if feature in COLLOCATIONS], lang)
    sources = (f"{name}:{archive.digest}" for name, archive in resources.archives.items())
    return f"{lang} {','.join(usable)} {','.join(sources)}"


@lru_cache(maxsize=4)
def _extractor(recipe: str) -> Extractor:
    lang, features, sources = recipe.split(" ")
    digests = dict(source.split(":") for source in sources.split(",") if source)
    # The pipeline's own resources, if it is loaded.
    archives = {n: _TYPES[n].find(d) or bundled(_TYPES[n], n) for n, d in digests.items()}
    return Extractor(features.split(","), lang, Resources(archives).relations)


def collocations_of(token: Token) -> dict[str, float]:
    payload = records.read(token, records.COLLOCATIONS)
    if not isinstance(payload, str):
        return dict(payload or {})
    doc, first = token.doc, records.members(token, records.COLLOCATIONS)[0].i
    key, stretch = (len(doc), first // _STRETCH, payload), _last.get(doc)
    if stretch is None or stretch.key != key or first not in stretch.rows:
        _last.clear()  # Readers go through one document after another.
        stretch = _last[doc] = _describe(doc, key)
    return stretch.block.row(stretch.rows[first])


def _describe(doc: Doc, key: tuple[int, int, str]) -> _Stretch:
    _, number, payload = key
    tokens, extractor = Tokens([doc]), _extractor(payload)
    parts = {}
    for token in doc[number * _STRETCH : (number + 1) * _STRETCH]:
        if members := [member.i for member in records.members(token, records.COLLOCATIONS)]:
            parts[members[0]] = tokens.locate(0, members)
    description = extractor.describe(tokens, Ragged.of(list(parts.values())))
    block = Block.join(list(description.blocks(extractor.features).values()))
    return _Stretch(key, {first: row for row, first in enumerate(parts)}, block)
