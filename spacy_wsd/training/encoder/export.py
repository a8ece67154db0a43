"""A trained network as the archives of a ranker, in int8."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from spacy_wsd.features.encoder.pretrained import build_encoder, model_folder
from spacy_wsd.features.encoder.runtime import Encoder
from spacy_wsd.features.resources import Resources
from spacy_wsd.models.all_words.encoder_scorer import EncoderScorer
from spacy_wsd.models.all_words.prior import Prior
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.models.base import description
from spacy_wsd.targets.readings import NO_SENSE
from spacy_wsd.training import calibration
from spacy_wsd.training.encoder.batches import SPEC, Batch, Dataset
from spacy_wsd.training.encoder.counts import Counts
from spacy_wsd.training.encoder.finetune import plan_of
from spacy_wsd.training.encoder.network import PriorNetwork
from spacy_wsd.training.encoder.run import Run
from spacy_wsd.training.tables import sense_table

_PRIOR_UNIT = 1 / 8  # In log odds.
_PIECES = "embeddings.word_embeddings.weight"
_SAMPLE = 12  # Batches on which the sizes of activations are measured.

# From a tokenizer's rules and the vectors of its word pieces, the same with fewer pieces.
Pruner = Callable[[dict[str, Any], np.ndarray], tuple[dict[str, Any], np.ndarray]]


@torch.no_grad()
def quantized_ranker(run: Run, training: Sequence[Dataset], prune: Pruner | None = None) -> Ranker:
    """Unless the run's settings are `counted`, the ranker takes any language's lemmas."""
    network, index = run.network.eval(), run.counts.index
    plan = plan_of(run.settings, training)[:_SAMPLE]
    batches = (dataset.batch(windows) for dataset, windows in plan)
    encoder = _encoder(run, batches, prune)
    resources = Resources({**index.archives, encoder.kind: encoder})

    parts = np.array_split(np.arange(len(index.graph)), 16)
    vectors = [network.sense_vectors(part).cpu().numpy() for part in parts]
    senses = np.vstack([*(v[: -len(NO_SENSE)] for v in vectors), vectors[0][-len(NO_SENSE) :]])
    meta = description(SPEC, resources) | {"mixture": {"prior": [1, 1], "encoder": [1, 1]}}
    archives = {**resources.archives, Prior.kind: _prior(network.prior, run.counts)}
    words = run.training.words
    # In some other language, any synset may have rivals.
    is_meant = np.full(len(senses), not run.settings.counted)
    is_meant[words.readings.synsets[words.right]] = True
    arrays = sense_table(senses, index, is_meant)
    if not run.settings.counted:
        del meta["needs"]["lemmas"]
        arrays["frequencies"] = run.counts.of_synsets()
    return calibration.assemble(EncoderScorer, meta, arrays, archives)


def _encoder(run: Run, batches: Iterable[Batch], prune: Pruner | None) -> Encoder:
    network, rules = run.network, json.loads(run.training.tokenizer.backend_tokenizer.to_str())
    state = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    weights = {name.removeprefix("encoder."): value for name, value in state.items()}
    head = state["context.weight"], state["context.bias"]
    if prune:
        rules, weights[_PIECES] = prune(rules, weights[_PIECES])
    peaks = input_peaks(network.encoder, lambda: list(map(network, batches)))
    return build_encoder(model_folder(run.settings.encoder), weights, head, peaks, rules)


@torch.no_grad()
def input_peaks(model: Any, run: Callable[[], object]) -> dict[str, np.ndarray]:
    """The largest input to each channel of the feed-forward layers, while `run` runs them."""
    peaks: dict[str, np.ndarray] = {}

    def note(layer: str, _: Any, inputs: tuple[torch.Tensor]) -> None:
        largest = inputs[0].abs().amax(dim=(0, 1)).float().cpu().numpy()
        peaks[layer] = np.maximum(peaks.get(layer, 0), largest)

    hooks = [
        module.register_forward_pre_hook(partial(note, layer))
        for layer, module in model.named_modules()
        if layer.startswith("encoder.") and layer.endswith(".dense") and "attention" not in layer
    ]
    run()
    for hook in hooks:
        hook.remove()
    return peaks


def _prior(network: PriorNetwork, counts: Counts) -> Prior:
    def whole(values: torch.Tensor) -> np.ndarray:
        return np.rint(values.cpu().numpy() / _PRIOR_UNIT).clip(-127, 127).astype(np.int8)

    kinds = {"kinds": network.of_kinds().cpu().numpy()}
    if not network.counted:
        return Prior.build({}, kinds)
    senses = np.append(np.arange(len(counts.index.sense_synsets)), sorted(NO_SENSE.values()))
    of_senses = network.of_senses(counts.of_senses(senses))
    # Only differences count, so a form that was never seen can score 0.
    of_forms = network.of_forms(counts.of_forms(np.append(counts.forms, -1)))
    arrays = {
        "senses": whole(of_senses - of_senses.median()),
        "forms": whole(of_forms[:-1] - of_forms[-1]),
        "key_steps": np.diff(counts.forms, prepend=0).astype(np.uint32),
    }
    return Prior.build({"unit": _PRIOR_UNIT, "floor": 0}, arrays | kinds)
