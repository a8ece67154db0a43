"""How the commands load and save pipelines."""

import json
from pathlib import Path

import pytest
import spacy

from spacy_wsd.cli.pipelines import save_pipeline


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("failing", [2, 7])  # While the old parts move out, and the new ones in.
def test_a_failed_save_leaves_the_earlier_pipeline(tmp_path, monkeypatch, failing):
    earlier = spacy.blank("xx")
    earlier.add_pipe("sentencizer")
    save_pipeline(earlier, tmp_path / "model")
    before, rename, calls = contents(tmp_path), Path.rename, []

    def unreliable(source, place):
        calls.append(source)
        if len(calls) == failing:
            raise OSError("The disk is full.")
        return rename(source, place)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(OSError, match="disk is full"):
        save_pipeline(spacy.blank("en"), tmp_path / "model")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "options",
    [(), ("--model", "fast"), ("--threshold", 0), ("--no-additions",), ("--no-offensive",)],
)
def test_an_option_for_senses_adds_them_to_clusters(cli, tmp_path, options):
    nlp = spacy.blank("en")
    nlp.add_pipe("context_clusterer", config={"features": ["unigrams"]}).fit(["hot tea"] * 2, "tea")
    nlp.to_disk(tmp_path / "model")
    (text := tmp_path / "a.txt").write_text("She drank hot tea.")
    printed = cli("annotate", text, "--pipeline", tmp_path / "model", "--format", "jsonl", *options)
    record = json.loads(printed.out)
    assert [(c["cluster"], c["score"]) for c in record["clusters"]] == [("tea.1", 1)]
    assert bool(record["senses"]) == bool(options)


def test_an_installed_pipeline_that_is_broken_is_not_called_missing(cli, tmp_path, monkeypatch):
    (tmp_path / "xx_broken.py").write_text("raise ImportError('its weights are gone')")
    (tmp_path / "xx_broken-1.0.dist-info").mkdir()
    (tmp_path / "xx_broken-1.0.dist-info/METADATA").write_text("Name: xx_broken\nVersion: 1.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    message = cli("explain", "A bank.", "bank", "--pipeline", "xx_broken", status=1).err
    assert "Cannot load the pipeline xx_broken: its weights are gone" in message
    assert "download" in cli("explain", "A bank.", "bank", "--pipeline", "xx_absent", status=1).err
