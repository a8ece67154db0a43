"""The kinds of archive, and the steps from each released version of one to the next.

A step rewrites `meta`, and may derive arrays from the stored ones. The file stays as it is.
The numbers in a step are history: never replace them with today's defaults.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import srsly
from spacy.strings import get_string_id

from spacy_wsd.errors import InputError

Meta = dict[str, Any]
Read = Callable[[str], np.ndarray]
Derived = dict[str, Callable[[Read], np.ndarray]]
Step = Callable[[Meta], tuple[Meta, Derived]]


def current_version(kind: str) -> int:
    return len(_STEPS[kind]) + 1


def migrate(kind: str, meta: Meta, source: str) -> tuple[Meta, Derived]:
    """An archive of this kind as today's code reads it. With no kind, it is only checked."""
    stated, version = meta.get("kind", kind), meta["format"]
    if (stated and stated not in _STEPS) or version > (current_version(stated) if stated else 1):
        raise InputError(
            f"{source} has format version {version}, which a later release wrote. "
            "Upgrade spacy-wsd."
        )
    derived: Derived = {}
    for step in _STEPS[kind][version - 1 :] if kind else ():
        meta, more = step(meta)
        derived |= more
    return meta, derived


# Version 1 kept its settings in the code.

_SLOTS_1 = ["-2", "-1", "0", "+1", "+2", "left", "right"]
_LOCAL_1 = (
    "word:0 word:-2 word:-1 word:+1 word:+2 word:left word:right word:-2,-1 word:-1,+1 "
    "word:+1,+2 hypernym:left hypernym:right"
).split()
_FEATURES_1 = {
    "lang": "en",
    "lengths": {},
    "slots": _SLOTS_1,
    "templates": {
        "form": ["word:0"],
        "stems": [f"stem:{slot}" for slot in _SLOTS_1[:5]],
        "pos": [f"tag:{slot}" for slot in _SLOTS_1[:5]],
        "local": _LOCAL_1,
    },
    "longest_sentence": 80,
    "near": 5,
    "wide": 60,
    "nearness": 0.35,
    "class_depth": 6,
    "similar_words": 12,
    "similar_among": 15_000,
    "neighbour_weights": {"-1": 5, "0": 7, "+1": 5, "left": 4, "right": 4},
    "neighbour_width": 80,
    "mean_length": 256,
    "window": 1,
    "word_pieces": 6,
    "topic_reach": 20,
    "scope": 50,
    "longer_than": 0,
    "stop_words": [],
}
_ENDINGS_1 = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}


def _unchanged(meta: Meta) -> tuple[Meta, Derived]:
    return meta, {}


def _index_1(meta: Meta) -> tuple[Meta, Derived]:
    models = {}
    for group, digests in meta["state"].items():
        files: Meta = {kind: f"{kind}-{digest}.npz" for kind, digest in digests.items()}
        if "lexicon" in files:
            files["synsets"] = files["lemmas"] = files.pop("lexicon")
        if group == "ranker":
            models["all_words"] = files
        elif "words" in files:
            models["per_word"] = files
        elif "clusters" in files:
            models["induction"] = files
        else:  # An untrained featurizer had no archive of its own.
            models["collocations"] = {"selection": {"format": 1, "words": {}}, **files}
    return {"models": models}, {}


def _lemmas_1(meta: Meta) -> tuple[Meta, Derived]:
    def entries(read: Read) -> np.ndarray:
        steps = np.zeros(read("entry_sizes").sum(dtype=np.int64), np.int32)
        steps[np.cumsum(read("entry_sizes")[:-1], dtype=np.int64)] = 1
        return steps

    endings = {pos: [r.split(":") for r in rules.split()] for pos, rules in _ENDINGS_1.items()}
    return {**meta, "lang": "en", "endings": endings}, {"sense_entry_steps": entries}


def _words_1(meta: Meta) -> tuple[Meta, Derived]:
    def hashed(number: int, read: Read) -> np.ndarray:
        names = srsly.json_loads(read(f"{number}.names").tobytes())
        return np.array(list(map(get_string_id, names)), np.uint64)

    lengths = meta["lengths"] if meta["learner"] == "linear" else {}
    features = {**_FEATURES_1, "names": meta["features"], "lang": meta["lang"], "lengths": lengths}
    words = {
        key: {**word, "arrays": ["hashes" if a == "names" else a for a in word["arrays"]]}
        for key, word in meta["words"].items()
    }
    numbers = [word["number"] for word in words.values()]
    derived: Derived = {f"{number}.hashes": partial(hashed, number) for number in numbers}
    return {**meta, "features": features, "words": words}, derived


def _clusters_1(meta: Meta) -> tuple[Meta, Derived]:
    settings = meta["settings"]
    features = {**_FEATURES_1, "names": settings["features"], "lengths": meta["lengths"]}
    features |= {name: settings[name] for name in ("scope", "longer_than")}
    features["stop_words"] = meta["stop_words"]
    return {**meta, "features": features, "signature_reach": 12}, {}


def _selection_1(meta: Meta) -> tuple[Meta, Derived]:
    # Which features are on was only in the pipeline's config.
    return {**meta, "features": {**_FEATURES_1, "names": []}, "requested": None}, {}


_STEPS: dict[str, list[Step]] = {
    "index": [_index_1],
    "synsets": [_unchanged],
    "lemmas": [_lemmas_1],
    "translations": [_unchanged],
    "vectors": [_unchanged],
    "encoder": [_unchanged],
    "prior": [],
    "fast": [_unchanged],  # Those of version 1 are never read: see `Ranker.restored`.
    "accurate": [_unchanged],
    "words": [_words_1],
    "clusters": [_clusters_1],
    "selection": [_selection_1],
}
