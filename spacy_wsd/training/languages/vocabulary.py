"""A smaller vocabulary for the multilingual encoder, whose own takes most of its memory."""

import unicodedata
from typing import Any

import numpy as np

# Those of the languages that have a wordnet, as Unicode's names for letters begin.
_SCRIPTS = ("LATIN", "CYRILLIC", "GREEK", "ARABIC", "HEBREW", "THAI", "CJK", "HIRAGANA", "KATAKANA")
_COMMON = 100_000  # Pieces, which are listed by their frequency.


def _is_in(scripts: tuple[str, ...], piece: str) -> bool:
    letters = (c for c in piece if unicodedata.category(c) in ("Ll", "Lu", "Lo") and c not in "ºª")
    return all(unicodedata.name(letter, "").startswith(scripts) for letter in letters)


def smaller_vocabulary(
    rules: dict[str, Any], vectors: np.ndarray
) -> tuple[dict[str, Any], np.ndarray]:
    """The rules of a tokenizer with all Latin pieces and other scripts' common ones; their rows."""
    if rules["model"]["type"] != "Unigram":
        return rules, vectors
    vocabulary, special = rules["model"]["vocab"], {token["id"] for token in rules["added_tokens"]}
    rows = [
        row
        for row, (piece, _) in enumerate(vocabulary)
        if row in special
        or _is_in(_SCRIPTS if row < _COMMON or len(piece) == 1 else ("LATIN",), piece)
    ]
    rules["model"]["vocab"] = [vocabulary[row] for row in rows]
    for token in rules["added_tokens"]:
        token["id"] = rows.index(token["id"])
    return rules, vectors[rows]
