"""Compiles a language's pairs of lemma and synset into a lemma index.

A wordnet says little else. So the order of senses, their groups, and which are names or offensive
come from the synsets' English words, unless an entry has been reviewed.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.inventory.lemmas import LOWER, NAME, LemmaArchive, LemmaIndex
from spacy_wsd.storage.archive import pack_strings
from spacy_wsd.text.spelling import lexicon_spelling

# As in Romanian "[se] stabili". The Hebrew wordnet flags words with "!".
_OPTIONAL = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[|+]|^!")
_NO_WORD = re.compile(r"!$|[&<>;=]|^[\W\d_]*$")  # "GAP!", markup and numbers.


class Review(NamedTuple):
    """All that an entry means."""

    groups: list[list[int]]  # Of synsets, the commonest first.
    offensive: Collection[int]


def entries_of(senses: Iterable[tuple[str, int]], english: LemmaIndex) -> dict[str, set[int]]:
    """The synsets of each entry."""
    entries = defaultdict(set)
    for written, synset in senses:
        if not _NO_WORD.search(lemma := lexicon_spelling(_OPTIONAL.sub("", written))):
            entries[f"{lemma}.{PARTS_OF_SPEECH[english.graph.pos.item(synset)]}"].add(synset)
    return entries


def compile_lexicon(
    lang: str,
    entries: Mapping[str, Collection[int]],
    english: LemmaIndex,
    reviews: Mapping[str, Review] | None = None,
    verb_forms: Iterable[tuple[str, str]] = (),
) -> LemmaIndex:
    """A review replaces all that `entries` has for its entry. A form comes with its infinitive."""
    reviews, by_synset = reviews or {}, english.synset_senses
    counts = by_synset.sums(english.sense_counts[by_synset.values])
    cases = np.minimum.reduceat(english.sense_cases[by_synset.values], by_synset.starts[:-1])
    cases[cases < NAME] = LOWER  # Few languages give days and nations a capital.
    marked = by_synset.sums(english.is_offensive[by_synset.values].astype(int))
    is_offensive = 2 * marked > by_synset.lengths

    @cache
    def traits(synset: int) -> set[int]:
        """Its English groups, itself and its hypernyms, as one kind of number."""
        groups = english.sense_groups[by_synset.row(synset)] + len(english.graph)
        return {*groups.tolist(), synset, *english.graph.hypernyms.row(synset)}

    def by_rule(synsets: Collection[int]) -> Review:
        groups: list[list[int]] = []
        for synset in sorted(synsets, key=lambda synset: (-counts.item(synset), synset)):
            if group := next((g for g in groups if traits(synset) & traits(g[0])), None):
                group.append(synset)
            else:
                groups.append([synset])
        return Review(groups, [synset for synset in synsets if is_offensive[synset]])

    names, rows = [], []
    for name in sorted({*entries, *reviews}):
        groups, offensive = reviews.get(name) or by_rule(entries[name])
        names += [name] * bool(groups)
        for group in groups:
            rows += [(len(names) - 1, s, step, s in offensive) for step, s in enumerate(group)]
    owners, synsets, steps, marks = np.array(rows, np.int32).T
    arrays = {
        "entries": pack_strings(names),
        "entry_reviews": np.array([name in reviews for name in names]),
        "verb_forms": pack_strings(sorted(map(" ".join, verb_forms))),
        "sense_entry_steps": np.diff(owners, prepend=0).astype(np.int32),
        "sense_synsets": synsets,
        "sense_counts": counts[synsets].astype(np.int32),
        "sense_cases": cases[synsets],
        "sense_group_steps": steps,
        "sense_marks": marks.astype(np.uint8),
    }
    return LemmaIndex.of(LemmaArchive.build({"lang": lang}, arrays), english.graph)
