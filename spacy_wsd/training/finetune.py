"""Fine-tunes the encoder together with the sense vectors and the topic head. Needs PyTorch."""

import time
from collections.abc import Callable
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
from spacy_wsd.errors import InputError
from spacy_wsd.storage import replacing
from spacy_wsd.training.batches import Batch, Dataset, Substitutes
from spacy_wsd.training.embeddings import BFLOAT16, DEVICE, SentenceEmbedder, embed_glosses, padded
from spacy_wsd.training.glosses import Glosses

_CHECKPOINT = "checkpoint.pt"


@dataclass(frozen=True)
class Settings:
    encoder: str
    definitions: str
    seed: int
    epochs: int
    width: int
    batch_pieces: int
    learn_rate: float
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

        known = glosses.lexicon.ambiguous_synsets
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


def _loss(network: Network, batch: Batch, teacher: SentenceEmbedder, topic_weight: float) -> Any:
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
def _accuracy(network: Network, dataset: Dataset, padding: int) -> float:
    network.eval()
    hits = []
    for group in dataset.plan(2000):
        batch = dataset.batch(group)
        scores, _, columns = network(batch, padding)
        flat = _candidate_scores(network, batch, scores, columns).cpu().numpy()
        hits.append(batch.right[argmax(flat, batch.starts)])
    network.train()
    return 100 * float(np.concatenate(hits).mean())


def _checkpoint(settings: Settings, folder: Path) -> dict[str, Any] | None:
    """The last checkpoint, if it is of a run with these settings."""
    if not (folder / _CHECKPOINT).exists():
        return None
    saved = torch.load(folder / _CHECKPOINT, map_location=DEVICE, weights_only=True)
    return saved if saved["settings"] == vars(settings) else None


def load_network(settings: Settings, glosses: Glosses, folder: Path) -> Network:
    saved = _checkpoint(settings, folder)
    if saved is None:
        raise InputError(f"{folder} has no checkpoint with these settings. Run `finetune-encoder`.")
    network = Network(settings, glosses, folder).to(DEVICE)
    network.load_state_dict(saved["states"][0])
    return network.eval()


def finetune(
    settings: Settings, glosses: Glosses, load: Callable[[str, Any], Dataset], folder: Path
) -> None:
    """Train from `folder`'s checkpoint if there is one. `load` reads a corpus for a tokenizer."""
    torch.manual_seed(settings.seed)
    network = Network(settings, glosses, folder).to(DEVICE).train()
    teacher = SentenceEmbedder(settings.encoder)
    train = load("train", teacher.tokenizer)
    dev = {name: load(name, teacher.tokenizer) for name in ("dev", "homonyms")}
    substitutes = Substitutes(glosses, settings.substitution)
    rng = np.random.default_rng(settings.seed)
    plan = [g for _ in range(settings.epochs) for g in train.plan(settings.batch_pieces, rng)]

    dense = {name: p for name, p in network.named_parameters() if p.requires_grad}
    del dense["rows.weight"]
    heads = [p for name, p in dense.items() if not name.startswith("encoder.")]
    body = [p for name, p in dense.items() if name.startswith("encoder.")]
    groups = [{"params": body, "lr": settings.learn_rate}, {"params": heads, "lr": 4e-4}]
    optimizers = [
        torch.optim.AdamW(groups, weight_decay=0.01, betas=(0.9, 0.98), fused=True),
        torch.optim.SparseAdam([network.rows.weight], lr=3e-3),
    ]
    rates = [group["lr"] for optimizer in optimizers for group in optimizer.param_groups]
    done = 0
    if saved := _checkpoint(settings, folder):
        for part, state in zip([network, *optimizers], saved["states"], strict=True):
            part.load_state_dict(state)
        done = saved["step"]
    groups = [group for optimizer in optimizers for group in optimizer.param_groups]

    started, losses = time.monotonic(), []
    for step in range(done + 1, len(plan) + 1):
        torch.manual_seed(settings.seed + step)  # A resumed run draws the same numbers.
        rng = np.random.default_rng([settings.seed, step])
        for group, rate in zip(groups, rates, strict=True):
            group["lr"] = rate * min(step / 150, (len(plan) - step + 1) / (len(plan) - 150), 1)
        batch = train.batch(plan[step - 1], rng, substitutes)
        loss = _loss(network, batch, teacher, settings.topic_weight)
        loss.backward()
        nn.utils.clip_grad_norm_(dense.values(), 2.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0 or step == len(plan):
            elapsed = time.monotonic() - started
            line = f"step {step}/{len(plan)}  {elapsed:.0f} s  loss {np.mean(losses[-50:]):.3f}"
            if step % 400 == 0 or step == len(plan):
                for name, dataset in dev.items():
                    accuracy = _accuracy(network, dataset, teacher.tokenizer.pad_token_id)
                    line += f"  {name} {accuracy:.1f}"
            if step % 200 == 0 or step == len(plan):
                states = [part.state_dict() for part in (network, *optimizers)]
                with replacing(folder / _CHECKPOINT) as scratch:
                    torch.save(
                        {"settings": vars(settings), "step": step, "states": states}, scratch
                    )
            print(line, flush=True)
