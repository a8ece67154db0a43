"""Frozen sentence embeddings of the definitions, computed once for the encoder's training."""

from pathlib import Path

import numpy as np
import torch
from spacy.strings import get_string_id
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from spacy_wsd.arrays import unit
from spacy_wsd.storage.files import replacing
from spacy_wsd.training.data.glosses import Glosses

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# bfloat16 is twice as fast where the hardware has it, and many times slower where it is emulated.
BFLOAT16 = (
    torch.cuda.is_bf16_supported() if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()
)
_BATCH = 64


@torch.no_grad()
def _embed(texts: list[str], name: str) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name).to(
        DEVICE, torch.bfloat16 if BFLOAT16 else torch.float32
    )
    pieces = tokenizer(texts, truncation=True, max_length=40)["input_ids"]
    order = np.argsort([len(row) for row in pieces], kind="stable")
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    for start in tqdm(range(0, len(texts), _BATCH), "Definitions", mininterval=30):
        rows = order[start : start + _BATCH]
        inputs = tokenizer.pad({"input_ids": [pieces[i] for i in rows]}, return_tensors="pt").to(
            DEVICE
        )
        states = model.eval()(**inputs).last_hidden_state.float()
        vectors[rows] = unit((states * inputs["attention_mask"][..., None]).sum(1).cpu().numpy())
    return vectors


def definition_vectors(glosses: Glosses, name: str, folder: Path) -> np.ndarray:
    """A row per synset, with some of its relatives' in it. `folder` caches them by text."""
    texts = list(map(glosses.sense_text, range(glosses.size)))
    keys, path = list(map(get_string_id, texts)), folder / f"definitions-{Path(name).name}.npz"
    known = {}
    if path.exists():
        with np.load(path) as saved:
            known = dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))
    if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        known.update(zip(new, _embed(list(new.values()), name), strict=True))
        with replacing(path) as scratch:
            np.savez(scratch, keys=np.array(list(known), np.uint64), vectors=list(known.values()))
    own = np.array([known[key] for key in keys], np.float32)
    own = unit(own - own.mean(axis=0))
    around = unit((glosses.related + glosses.parents + glosses.children) @ own)
    return unit(own + 0.4 * around) * own.shape[1] ** 0.5
