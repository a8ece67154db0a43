"""The names by which a config switches features on."""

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
