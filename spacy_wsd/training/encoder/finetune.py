"""Trains the network, with checkpoints. Needs PyTorch."""

import time
from collections.abc import Callable, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import torch

from spacy_wsd.arrays import softmax
from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import replacing
from spacy_wsd.training.encoder.batches import Dataset
from spacy_wsd.training.encoder.embeddings import DEVICE
from spacy_wsd.training.encoder.network import Network, Settings

_HEAD_RATE, _ROW_RATE = 8e-4, 4e-3
_WARM_UP = 0.05  # Of the steps.
_REPORT = 400  # Steps between checkpoints.


def _identity(settings: Settings, training: Sequence[Dataset]) -> dict[str, Any]:
    return {"settings": vars(settings), "data": [dataset.digest for dataset in training]}


def plan_of(
    settings: Settings, training: Sequence[Dataset]
) -> list[tuple[Dataset, list[np.ndarray]]]:
    """Each step's dataset and windows. Every dataset's steps are spread evenly over the run."""
    rng, steps = np.random.default_rng(settings.seed), []
    for dataset in training:
        own = dataset.plan(settings.passes, settings.batch_pieces, rng)
        steps += [((i + 0.5) / len(own), dataset, windows) for i, windows in enumerate(own)]
    return [step[1:] for step in sorted(steps, key=itemgetter(0))]


def _read(checkpoint: Path, run: dict[str, Any]) -> dict[str, Any] | None:
    """A checkpoint, if it is of this run."""
    saved = torch.load(checkpoint, DEVICE, weights_only=True) if checkpoint.exists() else None
    return saved if saved and saved["run"] == run else None


def load_finished(
    network: Network, settings: Settings, training: Sequence[Dataset], checkpoint: Path
) -> None:
    saved = _read(checkpoint, _identity(settings, training))
    if saved is None or saved["step"] < saved["steps"]:
        raise InputError(
            f"{checkpoint} is no finished run with these settings and data. Fine-tune it first."
        )
    network.load_state_dict(saved["states"][0])


def fit(
    network: Network,
    settings: Settings,
    training: Sequence[Dataset],
    checkpoint: Path | None = None,
    report: Callable[[], str] = str,
) -> None:
    """A checkpoint is resumed only if it is of these settings and this data."""
    plan = plan_of(settings, training)
    dense = {name: p for name, p in network.named_parameters() if p.requires_grad}
    del dense["rows.weight"]
    body = [p for name, p in dense.items() if name.startswith("encoder.")]
    heads = [p for name, p in dense.items() if not name.startswith("encoder.")]
    optimizers = [
        torch.optim.AdamW([{"params": body}, {"params": heads}], betas=(0.9, 0.98), fused=True),
        torch.optim.SparseAdam([network.rows.weight]),
    ]
    done, run = 0, _identity(settings, training)
    if checkpoint and (saved := _read(checkpoint, run)):
        for part, state in zip([network, *optimizers], saved["states"], strict=True):
            part.load_state_dict(state)
        done = saved["step"]

    groups = [group for optimizer in optimizers for group in optimizer.param_groups]
    started, losses = time.monotonic(), []
    for step in range(done + 1, len(plan) + 1):
        torch.manual_seed(settings.seed + step)  # A resumed run draws the same numbers.
        rng, share = np.random.default_rng([settings.seed, step]), (step - 0.5) / len(plan)
        for group, rate in zip(groups, (settings.learn_rate, _HEAD_RATE, _ROW_RATE), strict=True):
            group["lr"] = rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
        dataset, windows = plan[step - 1]
        batch = dataset.batch(windows, rng)
        batch = dataset.with_hidden_groups(batch, rng.random(batch.places.size) < settings.hiding)
        loss = network.train().loss(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(dense.values(), 2.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % _REPORT == 0 or step == len(plan):
            if checkpoint:
                states = [part.state_dict() for part in (network, *optimizers)]
                with replacing(checkpoint) as scratch:
                    torch.save(
                        {"run": run, "step": step, "steps": len(plan), "states": states}, scratch
                    )
            progress = f"step {step}/{len(plan)}  {time.monotonic() - started:.0f} s"
            print(
                progress, f"loss {np.mean(losses[-_REPORT:]):.3f}", report(), sep="  ", flush=True
            )


@torch.no_grad()
def probabilities(network: Network, dataset: Dataset) -> np.ndarray:
    """Of each of the dataset's candidates."""
    chances = np.zeros(len(dataset.words.right), np.float32)
    for windows in dataset.in_order(2000):
        batch = dataset.batch(windows)
        scores = network.eval()(batch)[0].cpu().numpy()
        chances[batch.places.values] = softmax(scores, batch.places.starts)
    return chances
