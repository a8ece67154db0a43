"""Reduces a spaCy pipeline's word vectors to the bundled ones."""

import numpy as np
from spacy.language import Language

from spacy_wsd.arrays import principal_axes, unit
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.archive import pack_strings

WIDTH = 160
SPREAD = 2.6  # The standard deviation of the stored values, which lie within ±7.
_FREQUENT = 30_000  # Below this rank a word is kept only if it is a lemma of the inventory.
_MOST = 56_000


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
