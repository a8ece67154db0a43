"""Fine-tuning, export and the learning curve, with a tiny model on made-up labels."""

import io
import re
import shutil
from contextlib import redirect_stdout
from functools import cache
from itertools import count
from pathlib import Path

import pytest
import spacy

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.__main__ import main
from spacy_wsd.training.data.__main__ import main as data_main

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")

from spacy_wsd.features.encoder import onnx_graph  # noqa: E402
from spacy_wsd.training.encoder import finetune, run, workflow  # noqa: E402
from spacy_wsd.training.encoder.network import Network  # noqa: E402

CHECKPOINT = Path("training/encoder/checkpoint.pt")


@pytest.fixture(scope="module")
def finetuned(tmp_path_factory, make_project, tiny_model):
    folder = make_project(tmp_path_factory.mktemp("project"))
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
    tiny_model(folder / "tiny", initializer_range=0.1, **sizes)
    config = spacy.util.load_config(folder / "configs/encoder.cfg")
    small = {"encoder": "tiny", "learn_rate": 0.003}
    config["finetune"] |= {**small, "definitions": "tiny", "width": 8, "batch_pieces": 200}
    config["finetune"]["passes"] = {"labels": 8}
    config["curve"] |= {**small, "passes": 8}
    config.to_disk(folder / "configs/encoder.cfg")
    with pytest.MonkeyPatch.context() as patch:
        # These spare reading WordNet for each command.
        patch.setattr(workflow, "compile_wordnet", LemmaIndex.bundled)
        patch.setattr(run, "Glosses", cache(run.Glosses))
        patch.setattr(run, "definition_vectors", cache(run.definition_vectors))
        patch.chdir(folder)
        assert main(["finetune"]) == 0
        yield folder


@pytest.fixture(scope="module")
def exported(finetuned):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["export"]) == 0
    return printed.getvalue()


@pytest.fixture
def copy(finetuned, tmp_path, monkeypatch):
    ignored = shutil.ignore_patterns("accurate")
    monkeypatch.chdir(shutil.copytree(finetuned, tmp_path / "copy", ignore=ignored))


def steps(monkeypatch, stop=None):
    """Fine-tunes, and returns how many steps that took. With `stop`, Ctrl-C comes at that one."""
    taken, loss = count(1), Network.loss

    def counted(*arguments):
        if next(taken) == stop:
            raise KeyboardInterrupt
        return loss(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Network, "loss", counted)
        assert main(["finetune"]) == (130 if stop else 0)
    return next(taken) - 1


def checkpoint():
    return torch.load(CHECKPOINT, weights_only=True)


def test_the_exported_pipeline_has_learned(finetuned, exported, share_solved):
    assert share_solved(spacy.load(finetuned / "training/accurate")) >= 0.95
    rows = re.findall(r"\| (en_core_web_sm|no tagger) +\| ([\d.]+)", exported)
    assert [float(senses) >= 95 for _, senses in rows] == [True, True]


def test_an_interrupted_run_ends_with_the_same_weights(copy, monkeypatch, capsys):
    whole = checkpoint()
    CHECKPOINT.unlink()
    monkeypatch.setattr(finetune, "_REPORT", 200)
    steps(monkeypatch, stop=210)
    assert main(["export"]) == 1
    assert "Fine-tune it first" in capsys.readouterr().err
    assert steps(monkeypatch) == whole["step"] - 200
    torch.testing.assert_close(checkpoint()["states"][0], whole["states"][0], rtol=0, atol=0)


def test_a_changed_label_starts_it_anew(copy, monkeypatch):
    path = Path("assets/labels/written.tsv")
    path.write_text(path.read_text().replace("name", "none", 1))
    assert steps(monkeypatch, stop=3) == 3


def test_export_refuses_what_quantization_ruins(copy, capsys, monkeypatch):
    monkeypatch.setattr(onnx_graph, "_WEIGHT_LEVELS", 0.51)
    assert main(["export"]) == 1
    assert "int8 costs" in capsys.readouterr().err and not Path("training/accurate").exists()


def test_the_curve_rises(copy, capsys):
    assert data_main(["curve", "0.01", "1"]) == 0
    few, many = re.findall(r"^\| [\d,]+ +\| ([\d.]+)", capsys.readouterr().out, re.MULTILINE)
    assert float(few) < 90 < float(many)
