"""The int8 ONNX graph against the PyTorch model that it was written from."""

import numpy as np
import pytest
import spacy

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.encoder.pretrained import build_encoder, load_pretrained
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.text.tokens import Tokens

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from spacy_wsd.training.encoder.quantization import input_peaks, unquantized  # noqa: E402

pytestmark = pytest.mark.parametrize("family", ["bert", "xlm-roberta"])

WORDS = "The pilot and the poet saw a red crane by the old bank".split()  # "by" has two pieces.
SIZES = {
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "initializer_range": 0.12,
}
WIDTHS = (24, 16)
TOLERANCE = 0.05  # Rounding to int8 gives about half of this.


def encode(encoder):
    """With each word as a target."""
    tokens = Tokens([spacy.blank("en")(" ".join(WORDS))], 80)
    return encoder.encode(tokens, Ragged.singles(np.arange(len(WORDS))), FeatureSpec([], "en"), 1)


def reference(model, folder):
    """The sentence's pieces, and PyTorch's mean state of each word and of the other words."""
    pieces = transformers.AutoTokenizer.from_pretrained(folder)(WORDS, is_split_into_words=True)
    with torch.no_grad():
        states = model(torch.tensor([pieces["input_ids"]])).last_hidden_state[0, 1:-1].numpy()
    own = np.arange(len(WORDS))[:, None] == pieces.word_ids()[1:-1]
    return pieces["input_ids"], *(m @ states / m.sum(1, keepdims=True) for m in (own, ~own))


def error(found, wanted):
    assert found.shape == wanted.shape
    return np.linalg.norm(found - wanted) / np.linalg.norm(wanted)


def weights_of(model):
    return {name: value.numpy() for name, value in model.state_dict().items()}


@pytest.mark.parametrize("masked_lm", [False, True])
def test_a_named_encoder(tiny_model, tmp_path, family, masked_lm):
    model = tiny_model(tmp_path, family, masked_lm, **SIZES)
    _, words, others = reference(model, tmp_path)
    encoded = encode(load_pretrained(str(tmp_path)))
    assert error(encoded.states, words) < TOLERANCE
    assert error(encoded.topics, others) < TOLERANCE


def test_the_heads(tiny_model, tmp_path, family):
    model, rng = tiny_model(tmp_path, family, **SIZES), np.random.default_rng(0)
    pieces, words, others = reference(model, tmp_path)
    weight, bias = (rng.standard_normal(shape, np.float32) for shape in ((56, 64), 56))
    small = build_encoder(
        tmp_path, weights_of(model), (weight / 8, bias), WIDTHS, input_peaks(model, [pieces])
    )
    contexts, of_target, _ = np.split(words @ weight.T / 8 + bias, [24, 40], axis=1)
    topics = of_target + (others @ weight.T / 8 + bias)[:, 40:]
    exact = unquantized(small, model, (weight / 8, bias))
    for encoder, tolerance in ((small, TOLERANCE), (exact, 1e-5)):
        for found, wanted in zip(encode(encoder), (words, contexts, topics), strict=True):
            assert error(found, wanted) < tolerance


def test_smoothing_rescues_outlying_channels(tiny_model, tmp_path, family):
    model = tiny_model(tmp_path, family, **SIZES)
    with torch.no_grad():
        for layer in model.encoder.layer:
            layer.intermediate.dense.bias[:2] += 150
            layer.output.dense.weight[:, :2] /= 150
    pieces, words, _ = reference(model, tmp_path)
    plain, smoothed = (
        error(encode(build_encoder(tmp_path, weights_of(model), peaks=peaks)).states, words)
        for peaks in (None, input_peaks(model, [pieces]))
    )
    assert smoothed < 2 * TOLERANCE < plain
