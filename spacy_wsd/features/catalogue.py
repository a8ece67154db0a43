"""The names by which a config switches features on."""

from collections.abc import Sequence

from spacy_wsd.errors import InputError
from spacy_wsd.features import local

LOCAL = {
    "form": ("word:0",),
    "stems": local.STEMS,
    "pos": local.TAGS,
    "local": (*local.WORDS, *local.PAIRS, *local.CLASSES),
}
# The collocations that O'Hara et al. choose from labelled examples, under the paper's names.
SELECTED = ("WordColl", "WordColl*", "HyperColl", "HyperColl*", "SimilarColl", "DictColl")
# What each feature replaces the sentence's words with.
RELATIONS = {
    **dict.fromkeys(("WordColl", "WordColl*"), "word"),
    **dict.fromkeys(("hypernyms", "HyperColl", "HyperColl*"), "hypernym"),
    **dict.fromkeys(("similar", "SimilarColl"), "similar"),
    **dict.fromkeys(("definitions", "DictColl"), "definition"),
}
COLLOCATIONS = (*LOCAL, "words", "hypernyms", "similar", "definitions")
DENSE = ("vectors", "encoder")


def check_features(features: Sequence[str], known: Sequence[str]) -> None:
    unknown = [name for name in features if name not in known]
    if unknown or not features:
        raise InputError(f"`features` must be some of {list(known)}, not {unknown or features}.")
