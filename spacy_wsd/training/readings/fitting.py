"""Trains the network on some labelled sets, and gives its probabilities for others."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoTokenizer

from spacy_wsd.training.encoder.embeddings import DEVICE
from spacy_wsd.training.readings.candidates import Counts
from spacy_wsd.training.readings.dataset import ReadingSet
from spacy_wsd.training.readings.network import ReadingNetwork, ReadingSettings
from spacy_wsd.training.readings.synset_inputs import definition_vectors, synset_classes

_HEAD_RATE, _ROW_RATE = 8e-4, 4e-3
_WARM_UP = 0.06  # Of the steps.


def fit_and_predict(
    settings: ReadingSettings,
    training: Sequence[ReadingSet],
    others: Sequence[ReadingSet],
    groups: np.ndarray,
    folder: Path,
) -> list[np.ndarray]:
    """For each of `others`, the probability of each candidate. `folder` is for caches."""
    index, tokenizer = training[0].pool.index, AutoTokenizer.from_pretrained(settings.encoder)
    counts = Counts(index, (one.table for one in training if one.natural))
    for one in (*training, *others):
        one.prepare(counts, tokenizer, counted=one.natural and one in training)
    senses = np.concatenate([one.table.senses.values for one in (*training, *others)])
    synsets = np.unique(index.sense_synsets[senses[senses >= 0]])
    definitions = definition_vectors(index, synsets, settings.definitions, folder)
    torch.manual_seed(settings.seed)
    network = ReadingNetwork(settings, definitions, synset_classes(index, folder)).to(DEVICE)
    _fit(network.train(), settings, training, groups)
    return [_predict(network.eval(), one) for one in others]


def _fit(
    network: ReadingNetwork,
    settings: ReadingSettings,
    sets: Sequence[ReadingSet],
    groups: np.ndarray,
) -> None:
    rng, plan = np.random.default_rng(settings.seed), []
    for _ in range(settings.epochs):
        epoch = [(one, windows) for one in sets for windows in one.plan(settings.batch_pieces, rng)]
        plan += [epoch[i] for i in rng.permutation(len(epoch))]
    dense = {n: p for n, p in network.named_parameters() if p.requires_grad and n != "rows.weight"}
    parts = [
        [p for n, p in dense.items() if n.startswith("encoder.") == body] for body in (True, False)
    ]
    optimizers = [
        torch.optim.AdamW([{"params": part} for part in parts], betas=(0.9, 0.98), fused=True),
        torch.optim.SparseAdam([network.rows.weight]),
    ]
    rates = settings.learn_rate, _HEAD_RATE, _ROW_RATE
    for step, (one, windows) in enumerate(tqdm(plan, "Training", mininterval=30)):
        done = (step + 0.5) / len(plan)
        for group, rate in zip((g for o in optimizers for g in o.param_groups), rates, strict=True):
            group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        batch, places = one.batch(windows, rng)
        hide = rng.random(len(places)) < settings.hiding
        network.loss(one.with_hidden_groups(batch, places, groups, hide)).backward()
        torch.nn.utils.clip_grad_norm_(dense.values(), 2.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()


@torch.no_grad()
def _predict(network: ReadingNetwork, words: ReadingSet) -> np.ndarray:
    chances = np.zeros(len(words.table.right), np.float32)
    for windows in tqdm(words.plan(2000), "Reading", mininterval=30):
        batch, places = words.batch(windows)
        chances[places[batch.possible]] = (
            network(batch)[0].softmax(dim=1).cpu().numpy()[batch.possible]
        )
    return chances
