"""The extractor of named features, for the featurizer and the per-word classifiers."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import NAMES as POS_NAMES

from spacy_wsd.arrays import Ragged
from spacy_wsd.features import local
from spacy_wsd.features.blocks import Block
from spacy_wsd.features.catalogue import LOCAL, RELATIONS
from spacy_wsd.features.kinds import fold
from spacy_wsd.features.relations import Relations
from spacy_wsd.features.static import WIDE
from spacy_wsd.features.terms import normalize
from spacy_wsd.features.tokens import Memo, Tokens, mix
from spacy_wsd.lexicon.stems import stemmer


class Description(NamedTuple):
    """The contexts of some targets, one row each."""

    local: Block
    words: Block  # The stems of the wide context, nearer ones weighing more.
    sentence: Block  # The sentence's content words, each counted once.
    links: dict[str, Block]  # For each kind of relation, one row per column of `sentence`.

    def take(self, rows: np.ndarray) -> "Description":
        used = np.unique(self.sentence.matrix[rows].indices)
        links = {kind: block.take(used) for kind, block in self.links.items()}
        return Description(
            self.local.take(rows), self.words.take(rows), self.sentence.take(rows), links
        )

    def classes(self, kind: str) -> Block:
        block = self.sentence.through(self.links[kind])
        return block if kind in ("similar", "definition") else block.binary()

    def blocks(self, features: Collection[str]) -> dict[str, Block]:
        """The features that need no training, by kind."""
        found = {"local": self.local, "words": self.words}
        wanted = (f for f in ("hypernyms", "similar", "definitions") if f in features)
        return found | {feature: self.classes(RELATIONS[feature]) for feature in wanted}


class Extractor:
    def __init__(self, features: Sequence[str], lang: str, relations: Relations | None) -> None:
        self.features, self.lang, self.relations = features, lang, relations
        self.templates = list(dict.fromkeys(t for f in features for t in LOCAL.get(f, ())))
        self.kinds = list(dict.fromkeys(RELATIONS[f] for f in features if f in RELATIONS))
        self._strings: Memo[tuple[str, str, str, str]] = Memo()
        self._class_of = lru_cache(maxsize=50_000)(self._class_name)

    def _class_name(self, form: str) -> str:
        if self.lang != "en" or self.relations is None:
            return ""
        synset = local.hypernym_class(self.relations.lexicon, fold(form))
        return self.relations.lexicon.synsets[synset] if synset >= 0 else ""

    def describe(self, tokens: Tokens, parts: Ragged) -> Description:
        first, last = parts.firsts, parts.lasts
        (start, end), (lows, highs) = tokens.sentence_of(first), tokens.around(parts, WIDE)
        lows, highs = np.minimum(lows, start), np.maximum(highs, end)
        slots = local.neighbourhood(tokens, parts)
        locals_, words, sentences = [], [], []
        for row, (low, high) in enumerate(zip(lows.tolist(), highs.tolist(), strict=True)):
            strings = self._read(tokens, low, high)
            around = [strings[i - low] if i >= 0 else ("",) * 4 for i in slots[row].tolist()]
            forms, _, stems, tags = zip(*around, strict=True)
            classes = [*[""] * 5, *map(self._class_of, forms[5:])]
            columns = {"word": forms, "stem": stems, "tag": tags, "hypernym": classes}
            locals_.append(local.named(self.templates, columns))

            content = np.flatnonzero(tokens.is_content[low:high])
            distances = np.maximum(first[row] - low - content, content - (last[row] - low))
            content, distances = content[distances > 0], distances[distances > 0]
            farthest_first = np.argsort(-distances, kind="stable")
            weights = (distances[farthest_first] + 1.0) ** -0.35
            pairs = zip(content[farthest_first].tolist(), weights.tolist(), strict=True)
            words.append({strings[i][2]: w for i, w in pairs} if "words" in self.features else {})
            inside = content[(content >= start[row] - low) & (content < end[row] - low)]
            sentences.append([strings[i][1] for i in inside.tolist()])
        sentence = Block.present(sentences)
        links = {kind: Block.of(self._related(kind, sentence), f"{kind}=") for kind in self.kinds}
        return Description(Block.present(locals_), Block.of(words, "word="), sentence, links)

    def _related(self, kind: str, sentence: Block) -> list[dict[str, float]]:
        if kind == "word":
            return [{word: 1.0} for word in sentence.names]
        assert self.relations is not None
        return self.relations.of(kind, sentence.names.tolist())

    def _read(self, tokens: Tokens, low: int, high: int) -> list[tuple[str, str, str, str]]:
        """The form, the lemma or else the form, the lemma or else the stem, and the tag."""

        def strings(i: int) -> tuple[str, str, str, str]:
            form, lemma, tag = (tokens.string(column, low + i) for column in columns[:3])
            form, lemma = normalize(form), normalize(lemma)
            tag = tag or POS_NAMES[int(tokens.pos[low + i])]
            return form, lemma or form, lemma or stemmer(self.lang)(form), tag

        columns = tokens.lower, tokens.lemma, tokens.tag, tokens.pos
        return self._strings.each(mix(*(column[low:high] for column in columns)), strings)
