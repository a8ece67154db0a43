"""Trains the network, with checkpoints. Needs PyTorch."""

import time
from collections.abc import Callable, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import torch

from spacy_wsd.arrays import Ragged, softmax
from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import replacing
from spacy_wsd.training.encoder.batches import Dataset, Taught
from spacy_wsd.training.encoder.embeddings import DEVICE
from spacy_wsd.training.encoder.network import Network, Settings

_HEAD_RATE, _ROW_RATE = 8e-4, 4e-3
_WARM_UP = 0.05  # Of the steps.
_REPORT = 400  # Steps between checkpoints.
_READING = 2000 if DEVICE == "cpu" else 32_000  # Pieces in a batch that is only read.


def _identity(settings: Settings, training: Sequence[Dataset]) -> dict[str, Any]:
    return {"settings": vars(settings), "data": [dataset.digest for dataset in training]}


def plan_of(settings: Settings, training: Sequence[Dataset]) -> list[tuple[Dataset, Ragged]]:
    """Each step's dataset and windows. Every dataset's steps are spread evenly over the run."""
    rng, steps = np.random.default_rng(settings.seed), []
    for dataset in training:
        own = dataset.plan(settings.passes, settings.batch_pieces, rng)
        steps += [((i + 0.5) / len(own), dataset, windows) for i, windows in enumerate(own)]
    return [step[1:] for step in sorted(steps, key=itemgetter(0))]


def _read(checkpoint: Path, run: dict[str, Any]) -> dict[str, Any] | None:
    """A checkpoint, if it has this run's settings, and its datasets begin with this run's."""
    if not checkpoint.exists():
        return None
    saved = torch.load(checkpoint, DEVICE, weights_only=True)
    begun = saved["run"] | {"data": saved["run"]["data"][: len(run["data"])]}
    return saved if begun == run else None


def discard_if_older(checkpoint: Path, teachers: Path) -> None:
    """It would go on from another run of its teacher."""
    if checkpoint.exists() and checkpoint.stat().st_mtime < teachers.stat().st_mtime:
        checkpoint.unlink()


def load_finished(network: Network, first: Dataset, checkpoint: Path) -> None:
    """Of the run's datasets only the `first` is compared, which spares reading the others."""
    saved = _read(checkpoint, _identity(network.settings, [first]))
    if saved is None or saved["step"] < saved["steps"]:
        raise InputError(
            f"{checkpoint} is no finished run with these settings and data. Fine-tune it first."
        )
    network.load_state_dict(saved["states"][0])


class Learner:
    """A network with its optimizers."""

    def __init__(self, network: Network) -> None:
        self.network = network
        dense = {name: p for name, p in network.named_parameters() if p.requires_grad}
        del dense["rows.weight"]
        body = [p for name, p in dense.items() if name.startswith("encoder.")]
        heads = [p for name, p in dense.items() if not name.startswith("encoder.")]
        self._dense = body + heads
        self.optimizers = [
            torch.optim.AdamW([{"params": body}, {"params": heads}], betas=(0.9, 0.98), fused=True),
            torch.optim.SparseAdam([network.rows.weight]),
        ]

    def step(self, number: int, share: float, dataset: Dataset, windows: Ragged) -> float:
        """`share` says how much of the run is over. Returns the loss."""
        settings = self.network.settings
        torch.manual_seed(settings.seed + number)  # A resumed run draws the same numbers.
        rng = np.random.default_rng([settings.seed, number])
        groups = [group for optimizer in self.optimizers for group in optimizer.param_groups]
        for group, rate in zip(groups, (settings.learn_rate, _HEAD_RATE, _ROW_RATE), strict=True):
            group["lr"] = rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
        batch = dataset.batch(windows, rng)
        batch = dataset.with_hidden_groups(batch, rng.random(batch.places.size) < settings.hiding)
        loss = self.network.train().loss(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._dense, 2.0)
        for optimizer in self.optimizers:
            optimizer.step()
            optimizer.zero_grad()
        return loss.item()


def fit(
    network: Network,
    training: Sequence[Dataset],
    checkpoint: Path | None = None,
    report: Callable[[], str] = str,
) -> None:
    """A checkpoint is resumed only if it is of these settings and this data."""
    plan, learner = plan_of(network.settings, training), Learner(network)
    parts: list[Any] = [network, *learner.optimizers]
    done, run = 0, _identity(network.settings, training)
    if checkpoint and (saved := _read(checkpoint, run)) and saved["run"] == run:
        for part, state in zip(parts, saved["states"], strict=True):
            part.load_state_dict(state)
        done = saved["step"]

    started, losses = time.monotonic(), []
    for step in range(done + 1, len(plan) + 1):
        losses.append(learner.step(step, (step - 0.5) / len(plan), *plan[step - 1]))
        if step % _REPORT == 0 or step == len(plan):
            if checkpoint:
                states = [part.state_dict() for part in parts]
                with replacing(checkpoint) as scratch:
                    torch.save(
                        {"run": run, "step": step, "steps": len(plan), "states": states}, scratch
                    )
            progress = f"step {step}/{len(plan)}  {time.monotonic() - started:.0f} s"
            print(
                progress, f"loss {np.mean(losses[-_REPORT:]):.3f}", report(), sep="  ", flush=True
            )


@torch.no_grad()
def answers(network: Network, dataset: Dataset) -> Taught:
    scores = np.zeros(len(dataset.right), np.float32)
    contexts = np.zeros((dataset.content_rows.max() + 1, network.settings.width), np.float16)
    for windows in dataset.in_order(_READING):
        batch = dataset.batch(windows)
        output = network.eval()(batch)
        scores[batch.places.values] = output.scores.cpu().numpy()
        contexts[batch.content_rows] = output.contexts.half().cpu().numpy()
    return Taught(scores, contexts)


def probabilities(network: Network, dataset: Dataset) -> np.ndarray:
    """Of each of the dataset's candidates."""
    return softmax(answers(network, dataset).scores, dataset.words.readings.senses.starts)
