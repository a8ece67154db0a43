"""The one extractor: from targets to whatever features a specification names."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from spacy.parts_of_speech import NAMES as POS_NAMES

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.classes import WordClasses
from spacy_wsd.features.local import Templates
from spacy_wsd.features.ngrams import ContextWords, WordFilter
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import RELATIONS, FeatureSpec
from spacy_wsd.features.static import StaticContext
from spacy_wsd.text.memo import Memo, mix
from spacy_wsd.text.spelling import normalize
from spacy_wsd.text.stems import stemmer
from spacy_wsd.text.tokens import Tokens

if TYPE_CHECKING:
    from spacy_wsd.features.blocks import Description


class _Strings(NamedTuple):
    """One word, as the columns of the templates spell it."""

    word: str = ""
    lemma: str = ""  # Or else the word.
    stem: str = ""  # The lemma, or else the stem.
    tag: str = ""
    pos: str = ""


class Extractor:
    def __init__(self, spec: FeatureSpec, resources: Resources) -> None:
        self.spec, self.resources = spec, resources
        used = (template for name in spec.names for template in spec.templates.get(name, ()))
        self.templates = Templates(list(dict.fromkeys(used)), spec.slots)
        self._classes = WordClasses(spec, resources)
        self._general_name = lru_cache(maxsize=50_000)(self._classes.general_name)
        self._strings: Memo[_Strings] = Memo()

    @cached_property
    def static(self) -> StaticContext:
        return StaticContext(self.spec, self.resources.vectors, self.resources.index)

    @cached_property
    def word_filter(self) -> WordFilter:
        return WordFilter(self.spec.stop_words, self.spec.longer_than)

    def hashed(self, tokens: Tokens, slots: np.ndarray, hypernyms: np.ndarray) -> np.ndarray:
        """The local collocations as one hash per template, which is faster than naming them.

        `slots` are `Templates.positions`, and `hypernyms` has a number for each one's class.
        """
        inside = slots >= 0
        words, pos = tokens.lower[slots] * inside, tokens.pos[slots] * inside
        return self.templates.hashed({"word": words, "pos": pos, "hypernym": hypernyms})

    def describe(self, tokens: Tokens, parts: Ragged) -> "Description":
        """The features that have names."""
        # This brings in SciPy, which the bundled models do without.
        from spacy_wsd.features.blocks import Block, BlockBuilder, Description

        spec, first, last = self.spec, parts.firsts, parts.lasts
        (start, end), (lows, highs) = tokens.sentence_of(first), tokens.around(parts, spec.wide)
        lows, highs = np.minimum(lows, start), np.maximum(highs, end)
        slots = self.templates.positions(tokens, parts)
        classed = self.templates.slots_of("hypernym")
        local, words, sentences = BlockBuilder(), BlockBuilder("word="), BlockBuilder()
        for row, (low, high) in enumerate(zip(lows.tolist(), highs.tolist(), strict=True)):
            strings = self._read(tokens, low, high)
            around = [strings[i - low] if i >= 0 else _Strings() for i in slots[row].tolist()]
            columns = dict(zip(_Strings._fields, zip(*around, strict=True), strict=True))
            columns["hypernym"] = tuple(
                self._general_name(word) if slot in classed else ""
                for slot, word in enumerate(columns["word"])
            )
            local.add(dict.fromkeys(self.templates.named(columns), 1.0))

            content = np.flatnonzero(tokens.is_content[low:high])
            distances = np.maximum(first[row] - low - content, content - (last[row] - low))
            content, distances = content[distances > 0], distances[distances > 0]
            farthest_first = np.argsort(-distances, kind="stable")
            weights = (distances[farthest_first] + 1.0) ** -spec.nearness
            pairs = zip(content[farthest_first].tolist(), weights.tolist(), strict=True)
            words.add({strings[i].stem: w for i, w in pairs} if "words" in spec.names else {})
            inside = content[(content >= start[row] - low) & (content < end[row] - low)]
            sentences.add({strings[i].lemma: 1.0 for i in inside.tolist()})
        sentence = sentences.block()
        links = {
            kind: Block.of(self._classes.of(kind, sentence.names.tolist()), f"{kind}=")
            for kind in dict.fromkeys(RELATIONS[name] for name in spec.names if name in RELATIONS)
        }
        return Description(local.block(), words.block(), sentence, links)

    def dense(self, tokens: Tokens, parts: Ragged, threads: int | None) -> dict[str, np.ndarray]:
        """Vectors for each target's context, by the name of the view."""
        found: dict[str, np.ndarray] = {}
        if self.spec.reads("vectors"):
            found |= self.static.views(tokens, parts, self.templates.positions(tokens, parts))
        if self.spec.reads("encoder"):
            encoded = self.resources.encoder.encode(tokens, parts, self.spec, threads)
            found |= {name: rows for name, rows in encoded._asdict().items() if rows.shape[1]}
        return found

    def context_words(self, tokens: Tokens, parts: Ragged) -> ContextWords:
        """The words that may be counted."""
        return ContextWords.of(tokens, self.word_filter.keys(tokens), parts, self.spec.scope)

    def _read(self, tokens: Tokens, low: int, high: int) -> list[_Strings]:
        def strings(i: int) -> _Strings:
            word = normalize(tokens.string(tokens.lower, low + i))
            lemma = normalize(tokens.string(tokens.lemma, low + i))
            tag, pos = tokens.string(tokens.tag, low + i), POS_NAMES[int(tokens.pos[low + i])]
            stem = lemma or stemmer(self.spec.lang)(word)
            return _Strings(word, lemma or word, stem, tag or pos, pos)

        columns = tokens.lower, tokens.lemma, tokens.tag, tokens.pos
        return self._strings.each(mix(*(column[low:high] for column in columns)), strings)
