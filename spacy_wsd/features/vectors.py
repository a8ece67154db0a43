"""Static English word vectors, as small whole numbers: their sums and products are exact."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.archive import Archive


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
