"""Turns a Hugging Face model into an `Encoder`. Reads safetensors only, so no code is run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from spacy_wsd.errors import InputError
from spacy_wsd.features.encoder.runtime import Encoder, load_tokenizer

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_FAMILIES = ("bert", "xlm-roberta", "camembert")


def model_folder(name: str) -> Path:
    """A folder with the model's files: `name` itself, or a download from the hub."""
    if Path(name).is_dir():
        folder = Path(name)
    else:
        from huggingface_hub import hf_hub_download

        try:
            folder = [Path(hf_hub_download(name, file)).parent for file in _FILES][0]
        except Exception as error:  # The hub's client has no one base class for its errors.
            raise InputError(
                f"The encoder {name!r} is not a folder, and could not be downloaded ({error})."
            ) from error
    if missing := [file for file in _FILES if not (folder / file).is_file()]:
        raise InputError(f"The encoder {name!r} lacks {', '.join(missing)}.")
    return folder


def load_pretrained(name: str) -> Encoder:
    try:
        import huggingface_hub  # noqa: F401
        import onnx  # noqa: F401
        from safetensors.numpy import load_file
    except ImportError as error:
        raise InputError(
            "To name an encoder, install spacy-wsd with its `encoder` extra."
        ) from error
    folder = model_folder(name)
    weights = {
        key.removeprefix("bert.")
        .removeprefix("roberta.")
        .replace(".gamma", ".weight")
        .replace(".beta", ".bias"): value.astype(np.float32)
        for key, value in load_file(folder / "model.safetensors").items()
    }
    return build_encoder(folder, weights)


def build_encoder(
    folder: Path,
    weights: Mapping[str, np.ndarray],
    head: tuple[np.ndarray, np.ndarray] | None = None,
    peaks: Mapping[str, np.ndarray] | None = None,
    rules: Mapping[str, Any] | None = None,
) -> Encoder:
    """An encoder with these weights, the config in `folder`, and its tokenizer or these `rules`."""
    from spacy_wsd.features.encoder.onnx_graph import build_graph

    config: dict[str, Any] = srsly.read_json(folder / "config.json")
    if config.get("model_type") not in _FAMILIES:
        raise InputError(
            f"{folder}: the encoder is of type {config.get('model_type')!r}. "
            f"Name one of the types {', '.join(_FAMILIES)}."
        )
    if config.get("hidden_act") != "gelu":
        raise InputError(
            f"{folder}: the encoder's activation is {config.get('hidden_act')!r}. "
            "Name one whose `hidden_act` is 'gelu'."
        )
    rules = rules or srsly.read_json(folder / "tokenizer.json")
    rules = {**rules, "padding": None, "truncation": None}
    definition, model = srsly.json_dumps(rules), rules["model"]
    meta = {
        "brackets": list(load_tokenizer(definition).encode("").ids),
        "unknown": model["unk_id"] if "unk_id" in model else model["vocab"][model["unk_token"]],
        "heads": [len(head[0]) if head else 0, 0],
        "shapes": "shapes.weight" in weights,
    }
    files = {"graph": build_graph(weights, config, head, peaks), "tokenizer": definition.encode()}
    return Encoder.build(
        meta, {name: np.frombuffer(data, np.uint8) for name, data in files.items()}
    )
