"""The encoder with its sense vectors and topic head, and their loss. Needs PyTorch."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from spacy_wsd.arrays import argmax, unit
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.encoder.batches import Batch, Dataset
from spacy_wsd.training.encoder.embeddings import (
    BFLOAT16,
    DEVICE,
    SentenceEmbedder,
    embed_glosses,
    padded,
)


@dataclass(frozen=True)
class TuningSettings:
    """What any fine-tuning of an encoder against definitions needs."""

    encoder: str
    definitions: str
    seed: int
    epochs: int
    width: int
    batch_pieces: int
    learn_rate: float


@dataclass(frozen=True)
class Settings(TuningSettings):
    substitution: float
    topic_weight: float


def _tensor(array: np.ndarray) -> torch.Tensor:
    return torch.as_tensor(array, device=DEVICE)


class Network(nn.Module):
    def __init__(self, settings: Settings, glosses: Glosses, folder: Path) -> None:
        super().__init__()
        # Dropout takes a quarter of a CPU's time; masking input words regularizes instead.
        self.encoder = AutoModel.from_pretrained(
            settings.encoder,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        hidden, width = self.encoder.config.hidden_size, settings.width

        known = glosses.index.ambiguous_synsets
        own = embed_glosses(glosses, glosses.sense_text, known, settings.definitions, folder)
        own[known] = unit(own[known] - own[known].mean(axis=0))
        around = unit((glosses.related + glosses.parents + glosses.children) @ own)
        self.definitions = _tensor(np.hstack([own, 0.5 * around]) * own.shape[1] ** 0.5).half()
        self.classes: sparse.csr_matrix = glosses.classes
        size = self.definitions.shape[1]

        self.rows = nn.EmbeddingBag(self.classes.shape[1], width, mode="sum", sparse=True)
        nn.init.zeros_(self.rows.weight)
        self.direct = nn.Linear(size, width, bias=False)
        self.deep = nn.Sequential(nn.Linear(size, 512), nn.GELU(), nn.Linear(512, width))
        self.context = nn.Linear(hidden, width)
        self.topic_of_target = nn.Linear(hidden, hidden)
        self.topic_of_scope = nn.Linear(hidden, hidden, bias=False)
        nn.init.zeros_(self.topic_of_target.weight)
        nn.init.zeros_(self.topic_of_target.bias)
        nn.init.eye_(self.topic_of_scope.weight)
        self.prior = nn.Parameter(torch.tensor(0.7))

    def sense_vectors(self, synsets: np.ndarray) -> torch.Tensor:
        definitions = self.definitions[_tensor(synsets).long()].float()
        classes = self.classes[synsets]
        weights = _tensor(classes.data)
        if self.training:
            weights = functional.dropout(weights, 0.2)
        rows = self.rows(_tensor(classes.indices), _tensor(classes.indptr[:-1]), weights)
        return (self.direct(definitions) + self.deep(definitions)).float() + rows

    def forward(self, batch: Batch, padding: int) -> tuple[torch.Tensor, torch.Tensor, Any]:
        """Each target's score for the batch's synsets, its topic, and the candidates' columns."""
        ids, mask = padded(batch.pieces, padding)
        synsets, columns = np.unique(batch.synsets, return_inverse=True)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
            senses = self.sense_vectors(synsets)
        states = states.float().flatten(0, 1)
        targets = _tensor(batch.target_pool) @ states
        topics = self.topic_of_target(targets) + self.topic_of_scope(
            _tensor(batch.topic_pool) @ states
        )
        contexts = self.context(functional.dropout(targets, 0.1, self.training))
        return contexts @ senses.T, topics, columns


def _candidate_scores(
    network: Network, batch: Batch, scores: torch.Tensor, columns: np.ndarray
) -> torch.Tensor:
    owners = np.repeat(np.arange(len(scores)), np.diff(batch.starts))
    return scores[_tensor(owners), _tensor(columns)] + network.prior * _tensor(batch.prior)


def batch_loss(
    network: Network, batch: Batch, teacher: SentenceEmbedder, topic_weight: float
) -> Any:
    scores, topics, columns = network(batch, teacher.tokenizer.pad_token_id)
    sizes = np.diff(batch.starts)
    real = _tensor(np.arange(sizes.max()) < sizes[:, None])
    table = scores.new_full(real.shape, -1e4)
    table = table.masked_scatter(real, _candidate_scores(network, batch, scores, columns))
    table = table.log_softmax(dim=1)
    right = torch.zeros_like(real).masked_scatter(real, _tensor(batch.right))
    choice = -table.masked_fill(~right, -1e4).logsumexp(dim=1)
    smoothing = -(table * real).sum(dim=1) / real.sum(dim=1)
    # Ranking against other words' senses too aligns contexts with definitions in general,
    # which is what a sense with no example depends on.
    answers = _tensor(columns[argmax(batch.right, batch.starts)])
    alignment = functional.cross_entropy(scores, answers, reduction="none")
    loss = (0.95 * choice + 0.05 * smoothing + 0.15 * alignment).mean()
    if not batch.taught:
        return loss
    taught = functional.cosine_similarity(topics[batch.taught], teacher.embed(batch.lessons))
    return loss + topic_weight * (1 - taught).mean()


@torch.no_grad()
def accuracy(network: Network, dataset: Dataset, padding: int) -> float:
    network.eval()
    hits = []
    for group in dataset.plan(2000):
        batch = dataset.batch(group)
        scores, _, columns = network(batch, padding)
        flat = _candidate_scores(network, batch, scores, columns).cpu().numpy()
        hits.append(batch.right[argmax(flat, batch.starts)])
    network.train()
    return 100 * float(np.concatenate(hits).mean())
