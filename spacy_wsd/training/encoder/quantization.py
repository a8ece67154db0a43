"""What the int8 graph needs from the PyTorch model: the sizes of its inputs, and a reference."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import torch

from spacy_wsd.features.encoder.runtime import Encoder


@torch.no_grad()
def input_peaks(model: Any, texts: Iterable[list[int]]) -> dict[str, np.ndarray]:
    """The largest input to each channel of the feed-forward layers, on these rows of pieces."""
    peaks: dict[str, np.ndarray] = {}

    def note(layer: str, _: Any, inputs: tuple[torch.Tensor]) -> None:
        peaks[layer] = np.maximum(peaks.get(layer, 0), inputs[0][0].abs().amax(0).cpu().numpy())

    hooks = [
        module.register_forward_pre_hook(partial(note, layer))
        for layer, module in model.named_modules()
        if layer.startswith("encoder.") and layer.endswith(".dense") and "attention" not in layer
    ]
    for pieces in texts:
        model(torch.tensor([pieces], device=model.device))
    for hook in hooks:
        hook.remove()
    return peaks


def unquantized(encoder: Encoder, model: Any, head: tuple[np.ndarray, np.ndarray]) -> Encoder:
    """An encoder that runs the PyTorch model that `encoder` was built from. Never save it."""
    twin = Encoder.build({**encoder.meta, "float": True}, encoder.arrays())
    vars(twin)["_session"] = _FloatSession(model, head)
    return twin


class _FloatSession:
    """Stands in for ONNX Runtime's session."""

    def __init__(self, model: Any, head: tuple[np.ndarray, np.ndarray]) -> None:
        self.model, self.head = model, head

    @torch.no_grad()
    def run(self, _: None, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        pieces = torch.as_tensor(inputs["pieces"], device=self.model.device)
        states = self.model(pieces).last_hidden_state.cpu().numpy()
        return [states, states @ self.head[0].T + self.head[1]]
