"""A smaller vocabulary for the multilingual encoder, whose own takes most of its memory."""

import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import srsly

# Those of the languages that have a wordnet, as Unicode's names for letters begin.
_SCRIPTS = ("LATIN", "CYRILLIC", "GREEK", "ARABIC", "HEBREW", "THAI", "CJK", "HIRAGANA", "KATAKANA")
_COMMON = 100_000  # Pieces, which are listed by their frequency.


def _is_wanted(piece: str) -> bool:
    letters = (c for c in piece if unicodedata.category(c) in ("Ll", "Lu", "Lo") and c not in "ºª")
    return all(unicodedata.name(letter, "").startswith(_SCRIPTS) for letter in letters)


def smaller_vocabulary(
    folder: Path, vectors: np.ndarray, used: Collection[int]
) -> tuple[dict[str, Any], np.ndarray]:
    """The rules of a tokenizer with the common pieces, letters and those `used`; and their rows."""
    rules: Any = srsly.read_json(folder / "tokenizer.json")
    if rules["model"]["type"] != "Unigram":
        return rules, vectors
    vocabulary, special = rules["model"]["vocab"], {token["id"] for token in rules["added_tokens"]}
    rows = [
        row
        for row, (piece, _) in enumerate(vocabulary)
        if row in special or (row < _COMMON or row in used or len(piece) == 1) and _is_wanted(piece)
    ]
    rules["model"]["vocab"] = [vocabulary[row] for row in rows]
    for token in rules["added_tokens"]:  # Only the last, the mask, moves.
        token["id"] = rows.index(token["id"])
    return rules, vectors[rows]
