"""An encoder of the user's choice: here a tiny BERT with random weights."""

import json

import numpy as np
import pytest
import spacy

from spacy_wsd import InputError, read_corpus

save_file = pytest.importorskip("safetensors.numpy").save_file


@pytest.fixture
def folder(tmp_path, java_rows):
    words = sorted({word for text, *_ in java_rows() for word in text.lower().rstrip(".").split()})
    vocab = {word: i for i, word in enumerate(["[UNK]", "[CLS]", "[SEP]", *words])}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "vocab": vocab,
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        },
    }
    config = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2}
    rng, weights = np.random.default_rng(0), {}
    for name, rows, spread in (
        ("word", len(vocab), 1),
        ("position", 512, 0.1),
        ("token_type", 2, 0.1),
    ):
        weights[f"embeddings.{name}_embeddings.weight"] = rng.normal(0, spread, (rows, 64))
    for name in "attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense output.dense".split():
        weights[f"encoder.layer.0.{name}.weight"] = rng.normal(0, 0.1, (64, 64))
        weights[f"encoder.layer.0.{name}.bias"] = np.zeros(64)
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        weights |= {f"{name}.LayerNorm.weight": np.ones(64), f"{name}.LayerNorm.bias": np.zeros(64)}
    save_file(weights, tmp_path / "model.safetensors")
    (tmp_path / "tokenizer.json").write_text(json.dumps(tokenizer))
    (tmp_path / "config.json").write_text(json.dumps(config))
    return tmp_path


def test_it_serves_another_language_and_is_saved(folder, java_csv):
    nlp = spacy.blank("xx")
    classifier = nlp.add_pipe(
        "sense_classifier", config={"encoder": str(folder), "features": ["encoder"]}
    )
    assert classifier.fit(read_corpus(java_csv, nlp))[0].accuracy > 0.7
    nlp.add_pipe("context_clusterer", config={"encoder": str(folder)}).fit(
        read_corpus(java_csv, nlp)
    )
    nlp.to_disk(folder / "saved")
    (folder / "model.safetensors").unlink()
    java = spacy.load(folder / "saved")("The ferry and the rice of Java had volcano with temple.")[
        6
    ]
    assert (java._.sense, java._.sense_cluster[:5]) == ("island", "Java.")


def test_an_unsuitable_model_is_named(folder, java_csv):
    nlp = spacy.blank("xx")
    classifier = nlp.add_pipe("sense_classifier", config={"encoder": str(folder)})
    (folder / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(InputError, match="gpt2"):
        classifier.fit(read_corpus(java_csv, nlp))
    (folder / "config.json").write_text('{"model_type": "bert", "hidden_act": "relu"}')
    with pytest.raises(InputError, match="activation is 'relu'.*'gelu'"):
        classifier.fit(read_corpus(java_csv, nlp))
    (folder / "model.safetensors").unlink()
    with pytest.raises(InputError, match="lacks model.safetensors"):
        classifier.fit(read_corpus(java_csv, nlp))
