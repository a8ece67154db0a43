"""The int8 ONNX graph against the PyTorch model that it was written from."""

import numpy as np
import pytest
import spacy

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.encoder.pretrained import build_encoder, load_pretrained
from spacy_wsd.features.encoder.runtime import SHAPES
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.text.tokens import Tokens

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from spacy_wsd.training.encoder.export import input_peaks  # noqa: E402

pytestmark = pytest.mark.parametrize("family", ["bert", "xlm-roberta"])

WORDS = "The pilot and the poet saw a red crane by the old bank".split()  # "by" has two pieces.
SIZES = {
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "initializer_range": 0.12,
}
TOLERANCE = 0.05  # Rounding to int8 gives about half of this.


def encode(encoder):
    """With each word as a target."""
    tokens = Tokens([spacy.blank("en")(" ".join(WORDS))], 80)
    return encoder.encode(tokens, Ragged.singles(np.arange(len(WORDS))), FeatureSpec([], "en"), 1)


def reference(model, folder, shapes=None):
    """The sentence's pieces, and PyTorch's mean state of each word and of the other words."""
    pieces = transformers.AutoTokenizer.from_pretrained(folder)(WORDS, is_split_into_words=True)
    with torch.no_grad():
        inputs = model.embeddings.word_embeddings(torch.tensor([pieces["input_ids"]]))
        if shapes is not None:  # Only the first word has a capital.
            inputs += torch.tensor(shapes[[int(word == 0) for word in pieces.word_ids()]])
        states = model(inputs_embeds=inputs).last_hidden_state[0, 1:-1].numpy()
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


def peaks_of(model, pieces):
    return input_peaks(model, lambda: model(torch.tensor([pieces])))


def test_the_head_and_the_shapes(tiny_model, tmp_path, family):
    model, rng = tiny_model(tmp_path, family, **SIZES), np.random.default_rng(0)
    sizes = (24, 64), 24, (SHAPES, 64)
    weight, bias, shapes = (rng.standard_normal(size, np.float32) / 8 for size in sizes)
    pieces, plain, _ = reference(model, tmp_path)
    _, words, _ = reference(model, tmp_path, shapes)
    weights = weights_of(model) | {"shapes.weight": shapes}
    small = build_encoder(tmp_path, weights, (weight, bias), peaks_of(model, pieces))
    assert error(encode(small).states, words) < TOLERANCE < error(plain, words)
    tokens = Tokens([spacy.blank("en")(" ".join(WORDS))], 80)
    alone = small.contexts(tokens, np.arange(len(WORDS)), FeatureSpec([], "en"), 1)
    for contexts in (encode(small).contexts, alone):
        assert error(contexts, words @ weight.T + bias) < TOLERANCE


def test_smoothing_rescues_outlying_channels(tiny_model, tmp_path, family):
    model = tiny_model(tmp_path, family, **SIZES)
    with torch.no_grad():
        for layer in model.encoder.layer:
            layer.intermediate.dense.bias[:2] += 150
            layer.output.dense.weight[:, :2] /= 150
    pieces, words, _ = reference(model, tmp_path)
    plain, smoothed = (
        error(encode(build_encoder(tmp_path, weights_of(model), peaks=peaks)).states, words)
        for peaks in (None, peaks_of(model, pieces))
    )
    assert smoothed < 2 * TOLERANCE < plain
