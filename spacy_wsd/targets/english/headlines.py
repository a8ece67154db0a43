"""Headlines and capitals, in which a tagger takes most words for names."""

import math
from collections.abc import Sequence

import numpy as np
from spacy.parts_of_speech import (
    ADJ,
    ADP,
    ADV,
    AUX,
    CCONJ,
    DET,
    NOUN,
    NUM,
    PART,
    PRON,
    PROPN,
    SCONJ,
    VERB,
)

from spacy_wsd.arrays import sizes
from spacy_wsd.inventory.lemmas import LOWER, LemmaIndex
from spacy_wsd.targets.batch import WORDNET_POS
from spacy_wsd.targets.english.forms import CAPITAL, SHOUTED, SMALL, WordForm
from spacy_wsd.text.tokens import Tokens

_CLOSED = {
    DET: "a an the this that these those each every some any no my your his her its our their 's",
    PRON: "i you he she it we they me him us them who whom what which",
    ADP: "about above across after against along among as at before behind below beside between "
    "by during for from in inside into near of off on onto out over since through to toward "
    "towards under until up upon with within without",
    AUX: "am is are was were be been being will would shall should can could may might must ca wo "
    "not n't",
    CCONJ: "and or but nor if because while when where why how than",
}
_CLOSED_POS = {word: pos for pos, words in _CLOSED.items() for word in words.split()}
_ARTICLES = frozenset("a an the my your his her its our their".split())
_TITLES = frozenset("mr mrs ms miss dr prof sir st sen rep gov gen".split())
_OPEN = {"n": NOUN, "v": VERB, "a": ADJ, "r": ADV}
# What the neighbours' parts of speech add to the log frequency of a reading.
_AFTER: dict[int, dict[int, float]] = {
    DET: {NOUN: 2, ADJ: 2, VERB: -4},
    ADJ: {NOUN: 2, VERB: -2},
    NUM: {NOUN: 2, ADJ: 1},
    ADP: {NOUN: 2, ADJ: 1.5},
    VERB: {NOUN: 1.5, ADJ: 1},
    PRON: {VERB: 4},
    AUX: {VERB: 3, ADJ: 2},
}


def in_headline(tokens: Tokens, flags: np.ndarray) -> np.ndarray:
    """Whether each word is in a sentence or a line that is in Title Case or capitals."""
    result = np.zeros(len(tokens), bool)
    marks = (flags[:, None] & np.array([SMALL, CAPITAL, SHOUTED], np.uint8)) > 0
    counts = np.vstack([np.zeros(3, np.int32), marks.cumsum(axis=0, dtype=np.int32)])
    # A parser cuts capitals into odd sentences, so the punctuation has a say too.
    for bounds in (
        tokens.sentence_starts,
        tokens.bounds(tokens.follows_stop | tokens.follows_space),
    ):
        small, capital, shouted = sizes(counts[bounds]).T
        result |= np.repeat((small == 0) & ((capital >= 3) | (shouted >= 2)), sizes(bounds))
    return result


def guess_pos(
    index: LemmaIndex, word: WordForm, before: WordForm | None, after: WordForm | None
) -> int:
    """The part of speech of a headline's word. `before` has been corrected already."""
    if word.form in ("will", "can", "might") and before and before.form in _ARTICLES:
        return NOUN
    if word.form in _CLOSED_POS:
        return _CLOSED_POS[word.form]
    impossible = word.flags & SHOUTED and not index.lookup(word.form, WORDNET_POS.get(word.pos, ""))
    if word.pos != PROPN and not (impossible and word.pos not in (*_CLOSED, NUM, PART, SCONJ)):
        return word.pos
    if word.form.rstrip(".") in _TITLES or (before and before.form.rstrip(".") in _TITLES):
        return PROPN
    entries = [e for e in index.lookup(word.form) if index.entry_cases[e] & 1 << LOWER]
    if not entries:
        return word.pos
    left = _AFTER.get(AUX if before.form == "to" else before.pos, {}) if before else {NOUN: 2}
    right = _before(after)

    def fit(entry: int) -> float:
        pos = _OPEN[index.pos(entry)]
        return math.log1p(index.frequency(entry)) + left.get(pos, 0) + right.get(pos, 0)

    return _OPEN[index.pos(max(entries, key=fit))]


def _before(word: WordForm | None) -> dict[int, float]:
    if word is None or not word.form[:1].isalpha() or word.form == "of":
        return {NOUN: 1, ADJ: -2}
    following: dict[int | None, dict[int, float]] = {
        DET: {VERB: 2, ADJ: -2},
        PRON: {VERB: 1, ADJ: -2},
        AUX: {NOUN: 2, ADJ: -2},
        ADP: {ADJ: -1},
    }
    return following.get(_CLOSED_POS.get(word.form), {})


def neighbours(
    sequence: Sequence[WordForm], tokens: Tokens, i: int
) -> tuple[WordForm | None, WordForm | None]:
    """The words on either side, within the document."""
    doc = tokens.doc_ids[i]
    return (
        sequence[i - 1] if i > tokens.doc_starts[doc] else None,
        sequence[i + 1] if i + 1 < tokens.doc_starts[doc + 1] else None,
    )
