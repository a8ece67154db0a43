"""The two stages of fine-tuning, with their checkpoints. Needs PyTorch."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from torch import nn

from spacy_wsd.errors import InputError
from spacy_wsd.storage.files import replacing
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.encoder.batches import Dataset, Substitutes
from spacy_wsd.training.encoder.embeddings import DEVICE, SentenceEmbedder
from spacy_wsd.training.encoder.network import Network, Settings, accuracy, batch_loss

_CHECKPOINT, _REFINED = "checkpoint.pt", "refined.pt"
_HEAD_RATE, _ROW_RATE = 4e-4, 3e-3
_WARM_UP, _REPORT = 150, 200  # Steps.

_Plan = list[tuple[Dataset, list[range]]]


@dataclass(frozen=True)
class Refinement:
    epochs: int
    replay: float
    rate: float


def _read(path: Path, settings: dict[str, Any]) -> dict[str, Any] | None:
    """A checkpoint, if it is of a run with these settings."""
    saved = torch.load(path, map_location=DEVICE, weights_only=True) if path.exists() else None
    return saved if saved and saved["settings"] == settings else None


def load_network(
    settings: Settings, refinement: Refinement, glosses: Glosses, folder: Path
) -> Network:
    saved = _read(folder / _REFINED, {**vars(settings), "refinement": vars(refinement)})
    if saved is None:
        raise InputError(f"{folder} has no checkpoint with these settings. Run `finetune-encoder`.")
    network = Network(settings, glosses, folder).to(DEVICE)
    network.load_state_dict(saved["states"][0])
    return network.eval()


class Trainer:
    def __init__(
        self,
        settings: Settings,
        glosses: Glosses,
        load: Callable[[str], Sequence[Doc]],
        folder: Path,
    ) -> None:
        """`load` gives the corpora `train`, `written`, `dev` and `homonyms`."""
        torch.manual_seed(settings.seed)
        self.settings, self.folder = settings, folder
        self.network = Network(settings, glosses, folder).to(DEVICE).train()
        self.teacher = SentenceEmbedder(settings.encoder)
        self.substitutes = Substitutes(glosses, settings.substitution)
        self.train, self.written, dev, homonyms = (
            Dataset(glosses, load(name), self.teacher.tokenizer, balanced=name == "written")
            for name in ("train", "written", "dev", "homonyms")
        )
        self.held_out = {"dev": dev, "homonyms": homonyms}

    def run(self, refinement: Refinement) -> None:
        """SemCor and WordNet first, then the written examples. Each resumes from its checkpoint."""
        settings, rng = self.settings, np.random.default_rng(self.settings.seed)

        def passes(dataset: Dataset, count: int) -> _Plan:
            plans = [dataset.plan(settings.batch_pieces, rng) for _ in range(count)]
            return [(dataset, group) for plan in plans for group in plan]

        data = [self.train.digest, self.written.digest]
        self._stage(passes(self.train, settings.epochs), 1.0, _CHECKPOINT, vars(settings), data[:1])
        written, replayed = passes(self.written, refinement.epochs), passes(self.train, 1)
        replayed = replayed[: round(refinement.replay * len(replayed))]
        # Both are spread evenly over the stage.
        places = np.concatenate([np.linspace(0, 1, len(part)) for part in (written, replayed)])
        both = written + replayed
        plan = [both[i] for i in np.argsort(places, kind="stable")]
        identity = {**vars(settings), "refinement": vars(refinement)}
        self._stage(plan, refinement.rate, _REFINED, identity, data)

    def _stage(
        self, plan: _Plan, scale: float, file: str, identity: dict[str, Any], data: list[str]
    ) -> None:
        """A checkpoint is resumed only if it has this `identity`, and these digests of `data`."""
        network, settings = self.network, self.settings
        dense = {name: p for name, p in network.named_parameters() if p.requires_grad}
        del dense["rows.weight"]
        heads = [p for name, p in dense.items() if not name.startswith("encoder.")]
        body = [p for name, p in dense.items() if name.startswith("encoder.")]
        optimizers = [
            torch.optim.AdamW(
                [{"params": body}, {"params": heads}],
                weight_decay=0.01,
                betas=(0.9, 0.98),
                fused=True,
            ),
            torch.optim.SparseAdam([network.rows.weight]),
        ]
        done, run = 0, {"settings": identity, "data": data}
        if (saved := _read(self.folder / file, identity)) and saved.get("data") == data:
            for part, state in zip([network, *optimizers], saved["states"], strict=True):
                part.load_state_dict(state)
            done = saved["step"]
        groups = [group for optimizer in optimizers for group in optimizer.param_groups]

        started, losses = time.monotonic(), []
        for step in range(done + 1, len(plan) + 1):
            torch.manual_seed(settings.seed + step)  # A resumed run draws the same numbers.
            rng = np.random.default_rng([settings.seed, step])
            ramp = min(step / _WARM_UP, (len(plan) - step + 1) / max(len(plan) - _WARM_UP, 1), 1)
            for group, rate in zip(
                groups, (settings.learn_rate, _HEAD_RATE, _ROW_RATE), strict=True
            ):
                group["lr"] = rate * scale * ramp
            dataset, windows = plan[step - 1]
            batch = dataset.batch(windows, rng, self.substitutes)
            loss = batch_loss(network, batch, self.teacher, settings.topic_weight)
            loss.backward()
            nn.utils.clip_grad_norm_(dense.values(), 2.0)
            for optimizer in optimizers:
                optimizer.step()
                optimizer.zero_grad()
            losses.append(loss.item())
            if step % _REPORT == 0 or step == len(plan):
                states = [part.state_dict() for part in (network, *optimizers)]
                with replacing(self.folder / file) as scratch:
                    torch.save({**run, "step": step, "states": states}, scratch)
                padding = self.teacher.tokenizer.pad_token_id
                scores = (
                    f"{n} {accuracy(network, d, padding):.1f}" for n, d in self.held_out.items()
                )
                progress = f"step {step}/{len(plan)}  {time.monotonic() - started:.0f} s"
                print(
                    progress,
                    f"loss {np.mean(losses[-_REPORT:]):.3f}",
                    *scores,
                    sep="  ",
                    flush=True,
                )
