"""Fine-tuning, export and bundling, with a tiny model on made-up corpora."""

import io
import re
import shutil
from contextlib import redirect_stdout
from itertools import count

import pytest
import spacy
import srsly

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.storage.archive import Archive
from spacy_wsd.training.__main__ import main

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")

from spacy_wsd.features.encoder import onnx_graph  # noqa: E402
from spacy_wsd.training.encoder import finetune, workflow  # noqa: E402
from spacy_wsd.training.encoder.network import batch_loss  # noqa: E402


@pytest.fixture(scope="module")
def finetuned(tmp_path_factory, make_project, tiny_model, english):
    folder = make_project(tmp_path_factory.mktemp("project"))
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
    tiny_model(folder / "tiny", initializer_range=0.1, **sizes)
    config = spacy.util.load_config(folder / "configs/encoder.cfg")
    config["finetune"] |= {"encoder": "tiny", "definitions": "tiny", "width": 8, "epochs": 6}
    config["finetune"] |= {"batch_pieces": 130, "learn_rate": 0.003}
    config["refine"] |= {"epochs": 1, "replay": 0.2}
    config["export"]["topic_width"] = 8
    config.to_disk(folder / "configs/encoder.cfg")
    english("sense_classifier", model="fast").to_disk(folder / "training/model-best")
    glosses = workflow.Glosses(LemmaIndex.bundled())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workflow, "Glosses", lambda _: glosses)  # Spares reading WordNet each time.
        patch.chdir(folder)
        assert main(["finetune"]) == 0
        yield folder


@pytest.fixture(scope="module")
def exported(finetuned):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["export"]) == 0
    return printed.getvalue()


@pytest.fixture
def copy(finetuned, exported, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(finetuned, tmp_path / "copy"))
    return tmp_path / "copy"


@pytest.fixture
def steps(monkeypatch):
    """Fine-tunes, and returns how many steps that took. With `stop`, Ctrl-C comes at that one."""

    def run(stop=None):
        taken = count(1)

        def loss(*arguments):
            if next(taken) == stop:
                raise KeyboardInterrupt
            return batch_loss(*arguments)

        monkeypatch.setattr(finetune, "batch_loss", loss)
        assert main(["finetune"]) == (130 if stop else 0)
        return next(taken) - 1

    return run


def checkpoint(folder, name):
    return torch.load(folder / f"training/encoder/{name}.pt", weights_only=True)


def test_the_exported_pipeline_has_learned(finetuned, exported, share_solved):
    assert share_solved(spacy.load(finetuned / "training/model-best")) <= 0.7
    assert share_solved(spacy.load(finetuned / "training/accurate")) >= 0.95
    rows = re.findall(r"\| (h[^|]*?) +\| (\d+) +\| ([\d.]+) +\| ([\d.]+)", exported)
    assert [(name, int(size)) for name, size, *_ in rows] == [
        ("held-out SemCor", 80),
        ("homonyms", 80),
        ("homonyms with no written example", 40),
    ]
    assert min(float(score) for row in rows for score in row[2:]) >= 95


def test_an_interrupted_run_ends_with_the_same_weights(finetuned, copy, steps):
    first, second = (checkpoint(finetuned, name) for name in ("checkpoint", "refined"))
    for file in copy.glob("training/encoder/*.pt"):
        file.unlink()
    steps(stop=210)
    assert checkpoint(copy, "checkpoint")["step"] == 200
    assert steps() == first["step"] - 200 + second["step"]
    torch.testing.assert_close(
        checkpoint(copy, "refined")["states"][0], second["states"][0], rtol=0, atol=0
    )


def test_new_examples_redo_the_second_stage_only(copy, steps, riddles):
    srsly.write_jsonl(copy / "assets/examples/more.jsonl", riddles(40, seed=4))
    assert steps() == checkpoint(copy, "refined")["step"]


def test_export_needs_the_checkpoint_of_its_settings(copy, capsys):
    assert main(["export", "--encoder=another"]) == 1
    assert "Run `finetune-encoder`" in capsys.readouterr().err


def test_export_refuses_what_quantization_ruins(copy, capsys, monkeypatch):
    shutil.rmtree(copy / "training/accurate")
    monkeypatch.setattr(onnx_graph, "_WEIGHT_LEVELS", 0.51)
    assert main(["export"]) == 1
    assert "int8 costs" in capsys.readouterr().err and not (copy / "training/accurate").exists()


def test_bundling_writes_the_trained_model_and_no_more(copy):
    data = copy / "spacy_wsd/data"
    data.mkdir(parents=True)
    (data / "lexicon.npz").touch()
    assert main(["bundle"]) == 0
    bundled = Ranker.of({file.stem: Archive.from_disk(file) for file in data.iterdir()})
    trained = spacy.load(copy / "training/accurate").get_pipe("sense_classifier").ranker
    assert bundled.digest == trained.digest
