"""Writes a BERT-style encoder's weights as an int8 ONNX graph of ONNX Runtime's fused operators.

The graph takes `pieces`, one unpadded row of ids, and gives `states`, one row per piece. Where the
weights have `shapes`, it takes a row of those too.
Activations are quantized per call, so one window per call keeps answers independent of batching.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from spacy_wsd.arrays import quantize

# Seven bits: x86 processors without VNNI overflow on products of full 8-bit weights.
_WEIGHT_LEVELS = 63
_RUNTIME = "com.microsoft"


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(
        self, operator: str, *inputs: str | np.ndarray, domain: str = "", **options: Any
    ) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **options))
        return output

    def _constant(self, value: np.ndarray) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

    def linear(self, rows: str, weight: np.ndarray, bias: np.ndarray | str = "") -> str:
        whole, scales = quantize(weight, _WEIGHT_LEVELS)
        return self.add("DynamicQuantizeMatMul", rows, whole.T, scales, "", bias, domain=_RUNTIME)

    def attention(self, rows: str, weight: np.ndarray, bias: np.ndarray, heads: int) -> str:
        """`weight` has the rows of the queries, the keys and the values."""
        small, scale, zero = outputs = [f"{rows}.{part}" for part in ("small", "scale", "zero")]
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [rows], outputs))
        whole, scales = quantize(weight, _WEIGHT_LEVELS)
        inputs = (small, whole.T, bias, scale, scales, "", zero)
        return self.add("QAttention", *inputs, domain=_RUNTIME, num_heads=heads)


def build_graph(
    weights: Mapping[str, np.ndarray],
    config: Mapping[str, Any],
    head: tuple[np.ndarray, np.ndarray] | None = None,
    peaks: Mapping[str, np.ndarray] | None = None,
) -> bytes:
    """`weights` and `config` are named as in Hugging Face. `head` adds the output `heads`.

    `peaks` has, for some linear layers, the largest value seen in each input channel.
    """
    graph, epsilon = _Graph(), config["layer_norm_eps"]

    def pair(name: str) -> tuple[np.ndarray, np.ndarray]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def linear(rows: str, name: str) -> str:
        weight, bias = pair(name)
        if peaks and name in peaks:
            # A few channels are far larger than the rest, and would take all 8 bits. Moving half
            # of their size into the weights (SmoothQuant) halves the error.
            sizes = np.sqrt(np.maximum(peaks[name] / np.median(peaks[name]), 1))
            rows, weight = graph.add("Mul", rows, 1 / sizes), weight * sizes
        return graph.linear(rows, weight, bias)

    def add_and_norm(rows: str, skip: str, name: str) -> str:
        # As one operator, the two take a quarter of the encoder's time.
        total = graph.add("Add", rows, skip)
        return graph.add("LayerNormalization", total, *pair(f"{name}.LayerNorm"), epsilon=epsilon)

    whole, scales = quantize(weights["embeddings.word_embeddings.weight"], _WEIGHT_LEVELS)
    words = graph.add("Cast", graph.add("Gather", whole, "pieces"), to=TensorProto.FLOAT)
    words = graph.add("Mul", words, graph.add("Gather", scales[:, None], "pieces"))
    inputs = ["pieces"]
    if "shapes.weight" in weights:
        inputs.append("shapes")
        words = graph.add("Add", words, graph.add("Gather", weights["shapes.weight"], "shapes"))
    # RoBERTa numbers positions from one past its padding id.
    first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    places = weights["embeddings.position_embeddings.weight"][None, first:]
    places = places + weights["embeddings.token_type_embeddings.weight"][0]
    length = graph.add("Shape", "pieces", start=1)
    used = graph.add("Slice", places, np.zeros(1, np.int64), length, np.ones(1, np.int64))
    states = add_and_norm(words, used, "embeddings")

    for i in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{i}"
        parts = [pair(f"{layer}.attention.self.{name}") for name in ("query", "key", "value")]
        weight, bias = map(np.concatenate, zip(*parts, strict=True))
        attended = graph.attention(states, weight, bias, config["num_attention_heads"])
        attended = linear(attended, f"{layer}.attention.output.dense")
        states = add_and_norm(attended, states, f"{layer}.attention.output")
        inner = linear(states, f"{layer}.intermediate.dense")
        outer = linear(graph.add("Gelu", inner, domain=_RUNTIME), f"{layer}.output.dense")
        states = add_and_norm(outer, states, f"{layer}.output")

    outputs = {"states": states}
    if head is not None:
        outputs["heads"] = graph.add("Add", graph.add("MatMul", states, head[0].T), head[1])
    graph.nodes += [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
    definition = helper.make_graph(
        graph.nodes,
        "encoder",
        [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"]) for name in inputs],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        graph.constants,
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return helper.make_model(definition, opset_imports=versions, ir_version=8).SerializeToString()
