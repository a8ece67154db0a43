"""The finder for an inventory's language."""

from functools import lru_cache

from spacy_wsd.inventory.lemmas import LemmaIndex, Lexicon
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.targets.finder import Finder
from spacy_wsd.targets.multilingual.finder import MultilingualFinder


@lru_cache(maxsize=8)
def finder_for(index: LemmaIndex) -> Finder:
    return MultilingualFinder(index) if isinstance(index, Lexicon) else Proposer(index)
