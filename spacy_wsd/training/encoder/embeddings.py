"""Frozen sentence embeddings of WordNet's definitions, computed once for the encoder's training."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from spacy_wsd.storage.files import replacing
from spacy_wsd.training.data.glosses import Glosses

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# bfloat16 is twice as fast where the hardware has it, and many times slower where it is emulated.
BFLOAT16 = (
    torch.cuda.is_bf16_supported() if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()
)


class SentenceEmbedder:
    """A frozen model with mean pooling."""

    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        dtype = torch.bfloat16 if BFLOAT16 else torch.float32
        self.model = AutoModel.from_pretrained(name).to(DEVICE, dtype).eval()

    @torch.no_grad()
    def embed(self, pieces: list[list[int]]) -> torch.Tensor:
        ids, mask = padded(pieces, self.tokenizer.pad_token_id)
        states = self.model(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        return torch.nn.functional.normalize((states * mask[..., None]).sum(1), dim=-1)

    def embed_texts(self, texts: list[str]) -> np.ndarray:
        pieces = self.tokenizer(texts, truncation=True, max_length=40)["input_ids"]
        order = np.argsort([len(row) for row in pieces], kind="stable")
        vectors = np.zeros((len(texts), self.model.config.hidden_size), np.float16)
        for start in tqdm(range(0, len(texts), 48), "definitions", mininterval=10):
            rows = order[start : start + 48]
            vectors[rows] = self.embed([pieces[i] for i in rows]).cpu().numpy()
        return vectors


def padded(pieces: list[list[int]], padding: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Rows of piece ids as one matrix, and the mask of its real pieces."""
    width = max(map(len, pieces))
    ids = torch.tensor([row + [padding] * (width - len(row)) for row in pieces], device=DEVICE)
    return ids, ids != padding


def embed_glosses(
    glosses: Glosses, text: Callable[[int], str], synsets: np.ndarray, name: str, folder: Path
) -> np.ndarray:
    """One row per synset, zero for those not in `synsets`. Cached in `folder`."""
    texts = [text(synset) for synset in synsets]
    digest = hashlib.sha256("\n".join([name, *texts]).encode()).hexdigest()[:16]
    path = folder / f"{text.__name__}-{digest}.npy"
    if not path.exists():
        vectors = SentenceEmbedder(name).embed_texts(texts)
        with replacing(path) as scratch:
            np.save(scratch, vectors)
    vectors = np.load(path)
    rows = np.zeros((glosses.size, vectors.shape[1]), np.float32)
    rows[synsets] = vectors
    return rows
