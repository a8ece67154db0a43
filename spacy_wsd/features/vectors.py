"""Static English word vectors, as small whole numbers: their sums and products are exact."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from spacy.language import Language

from spacy_wsd.arrays import principal_axes, unit
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.archive import Archive, pack_strings

WIDTH = 160
_FREQUENT = 30_000  # Below this rank a word is kept only if it is a WordNet lemma.
_MOST = 56_000
SPREAD = 2.6  # The standard deviation of the stored values, which lie within ±7.


class WordVectors(Archive):
    """Row 0 stands for every unknown word; the others are in order of frequency."""

    kind = "vectors"

    @cached_property
    def words(self) -> list[str]:
        return self.strings("words")

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def table(self) -> np.ndarray:
        return self.array("table")

    @cached_property
    def weights(self) -> np.ndarray:
        """How much a word says about a topic: 0 for a function word, up to 16 for a rare one."""
        return self.array("weights")

    def row(self, form: str, index: LemmaIndex) -> int:
        """The row of a lower-case form or, failing that, of what it is an inflection of."""
        rows = self.rows
        if form in rows:
            return rows[form]
        return next((rows[b] for p in "nv" for b in index.base_forms(form, p) if b in rows), 0)

    def neighbours(self, rows: Sequence[int], count: int, among: int) -> list[dict[str, float]]:
        """For each row, the most similar content words of the `among` commonest, with cosines."""
        table, scales = _neighbourhood(self, among)
        found = []
        for start in range(0, len(rows), 256):
            chunk = rows[start : start + 256]
            queries = self.table[chunk].astype(np.float32)
            for row, query, scores in zip(chunk, queries, queries @ table.T * scales, strict=True):
                scores[row : row + 1] = 0
                # The best of every 100 bound the rest, which spares sorting them all.
                floor = np.sort(np.maximum.reduceat(scores, np.arange(0, len(scores), 100)))[-count]
                best = np.flatnonzero(scores >= max(floor, 1e-6))
                best = best[np.argsort(-scores[best], kind="stable")[:count]]
                cosines = (scores[best] / np.linalg.norm(query)).astype(float).round(3).tolist()
                found.append({self.words[i]: c for i, c in zip(best, cosines, strict=True)})
        return found


@lru_cache(maxsize=2)
def _neighbourhood(vectors: WordVectors, size: int) -> tuple[np.ndarray, np.ndarray]:
    table = vectors.table[:size].astype(np.float32)
    return table, (vectors.weights[:size] > 0) / np.maximum(np.linalg.norm(table, axis=1), 1)


def compile_vectors(nlp: Language, index: LemmaIndex) -> WordVectors:
    """Reduce a pipeline's vectors, whose keys are in order of frequency."""
    source, strings = nlp.vocab.vectors, nlp.vocab.strings
    lemmas = set(map(index.lemma, range(len(index.entries))))
    chosen: dict[str, int] = {}
    for key in source.key2row:
        word = strings[key].lower()
        wanted = word in lemmas or (len(chosen) < _FREQUENT and (word.isalpha() or len(word) < 4))
        if wanted and word.strip() and word not in chosen and len(chosen) < _MOST:
            chosen[word] = source.key2row.get(strings[word], source.key2row[key])
    rows = unit(np.asarray(source.data)[list(chosen.values())])
    rows -= rows.mean(axis=0)
    rows = rows @ principal_axes(rows, WIDTH)
    # The first axes mostly encode frequency and style, so their lead is cut.
    rows = unit(rows / rows.std(axis=0) ** 0.5)
    table = np.clip(np.rint(rows * SPREAD * WIDTH**0.5), -7, 7)
    ranks = np.arange(1, len(chosen) + 1)
    content = [len(w) > 2 and w[0].isalpha() and w not in nlp.Defaults.stop_words for w in chosen]
    weights = np.ceil(16 * ranks / (ranks + 500)) * content
    return WordVectors.build(
        {"source": f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"},
        {
            "words": pack_strings(["", *chosen]),
            "table": np.vstack([np.zeros(WIDTH), table]).astype(np.int8),
            "weights": np.append(0, weights).astype(np.int8),
        },
    )
