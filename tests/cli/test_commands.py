import json
import subprocess
import sys

import pytest
import spacy

from spacy_wsd.corpus.keys import read_key

FAST = ("--model", "fast")
ANNOTATE = [sys.executable, "-m", "spacy_wsd", "annotate", *FAST]
RAGANATO = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en"><text id="d000"><sentence id="d000.s000">
<instance id="d000.s000.t000" lemma="interest_rate" pos="NOUN">Interest rates</instance>
<wf lemma="scare" pos="VERB">scare</wf>
<instance id="d000.s000.t001" lemma="goose" pos="NOUN">geese</instance>
</sentence></text></corpus>
"""


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Three geese crossed\nthe road.\n\nPlease turn the radio off.\n")
    return path


def test_annotate_table_and_conllu(cli, text):
    assert "goose.n.01" in (table := cli("annotate", text, *FAST).out)
    assert "web-footed" in table
    lines = cli("annotate", text, *FAST, "--format", "conllu").out.splitlines()
    rows = [line.split("\t") for line in lines if line[:1].isdigit()]
    assert {len(row) for row in rows} == {10}
    assert rows[1][:4] == ["2", "geese", "goose", "NOUN"]
    assert rows[1][9].startswith("Sense=goose.n.01|SenseKey=goose%1:05:00::")


@pytest.mark.parametrize("processes", [1, 2])
def test_annotate_keeps_fields_and_skips_a_bad_record(cli, tmp_path, processes):
    path, out = tmp_path / "a.jsonl", tmp_path / "out.jsonl"
    good = [
        json.dumps({"id": i, "text": "Geese flew. " * 40, "senses": "mine"}) for i in range(200)
    ]
    path.write_text("\n".join([*good[:2], "{oops", *good[2:]]))
    options = ("--format", "jsonl", "--output", out, "--n-process", processes)
    assert "a.jsonl:3" in cli("annotate", path, *FAST, *options, status=1).err
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [(row["id"], row["input_senses"]) for row in rows] == [(i, "mine") for i in range(200)]
    assert all(row["senses"] == rows[0]["senses"] != [] for row in rows)


def test_annotate_answers_before_its_input_ends():
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*ANNOTATE, "--format", "jsonl"], **options) as process:
        print("Three geese flew.", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["senses"][0]["sense"] == "goose.n.01"


def test_an_interrupted_run_leaves_the_old_output(cli, text, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (out := tmp_path / "out.txt").write_text("old")
    monkeypatch.setattr("spacy_wsd.components.attributes.senses.get_senses", interrupt)
    cli("annotate", text, *FAST, "--output", out, status=130)
    assert out.read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "out.txt"]


def test_convert_evaluate_and_score(cli, tmp_path):
    (data := tmp_path / "t.data.xml").write_text(RAGANATO)
    key = tmp_path / "t.gold.key.txt"
    key.write_text("d000.s000.t000 interest_rate%1:21:00::\nd000.s000.t001 goose%1:18:00::\n")
    cli("convert", data, tmp_path / "t.spacy")
    for source in ([data, "--answers", tmp_path / "out.key"], [tmp_path / "t.spacy", "--raw"]):
        assert "1 of 2 of 2" in cli("evaluate", *source, *FAST).out
    assert (tmp_path / "out.key").read_text().splitlines()[1] == "d000.s000.t001 goose%1:05:00::"
    assert "1 of 2 of 2" in cli("score", tmp_path / "out.key", key).out


@pytest.mark.parametrize("config", ["collocations", "ohara"])
def test_train_then_use(cli, java_csv, tmp_path, config):
    assert "most frequent" in cli("train", java_csv, tmp_path / "m", "--config", config).out
    assert "45 of 45 of 45" in cli("evaluate", java_csv, "--pipeline", tmp_path / "m").out
    explained = cli(
        "explain", "A volcano and a ferry in Java.", "java", "--pipeline", tmp_path / "m"
    )
    assert explained.out.startswith("Java: island")


def test_options_apply_to_a_saved_pipeline(cli, java_csv, tmp_path):
    (config := tmp_path / "c.cfg").write_text('[components.sense_classifier]\nfeatures = ["words"]')
    cli("train", java_csv, tmp_path / "m", "--config", config)
    (text := tmp_path / "a.txt").write_text("Three geese fly to Java.")
    saved = ("annotate", text, "--pipeline", tmp_path / "m")
    assert "Java" not in cli(*saved, "--threshold", 0.9).out
    assert {"Java", "goose.n.01"} <= set(cli(*saved, *FAST).out.split())
    assert (
        "tagger"
        in cli("train", java_csv, tmp_path / "x", "--pipeline", "blank:en", *FAST, status=1).err
    )


def test_an_input_is_never_overwritten(cli, text):
    assert "among the input" in cli("annotate", text, "--output", text, status=1).err
    assert "among the input" in cli("convert", text.parent, text, status=1).err
    assert text.read_text().startswith("Three geese")


def test_cluster_keeps_record_ids_and_replaces_a_whole_pipeline(cli, java_csv, tmp_path):
    (data := tmp_path / "a.jsonl").write_text(
        json.dumps({"id": "d7", "text": "hot " * 40 + "java"})
    )
    out = ("--save", tmp_path / "m", "--jsonl", tmp_path / "m/out.jsonl")
    cli("cluster", data, "--target", "java", "--pipeline", "blank:xx", *out)
    row = json.loads((tmp_path / "m/out.jsonl").read_text())
    assert (row["record"], row["offset"], row["cluster"]) == ("d7", 160, "java.1")
    cli("train", java_csv, tmp_path / "m", "--pipeline", "blank:xx")
    assert not (tmp_path / "m/context_clusterer").exists()


def test_train_from_an_inventory_and_replace_only_pipelines(cli, tmp_path, write_table):
    rows = [("bat", "animal", "flies at night"), ("bat", "club", "hits a ball")]
    data = write_table(tmp_path / "i.csv", rows, ("word", "sense", "definition"))
    assert "not a saved pipeline" in cli("train", data, tmp_path, status=1).err
    for _ in range(2):
        cli("train", data, tmp_path / "m", "--pipeline", "blank:xx")
        (tmp_path / "m" / "notes.txt").touch()
    assert spacy.load(tmp_path / "m")("bat and ball")[0]._.sense == "club"
    assert (tmp_path / "m" / "notes.txt").exists()


def test_cluster_marked_data(cli, java_csv, tmp_path):
    files = [f"--{name}={tmp_path / name}" for name in ("answers", "jsonl", "report", "save")]
    out = cli("cluster", java_csv, "--pipeline", "blank:en", "--config", "counts", *files).out
    assert "Java: 45 occurrences, 3 clusters" in out
    assert "Java, one cluster" in out
    assert len(read_key(tmp_path / "answers")) == 45
    row = json.loads((tmp_path / "jsonl").read_text().splitlines()[0])
    assert row["text"][row["start"] : row["end"]] == "Java"
    assert "Confusion matrix" in (tmp_path / "report").read_text("utf-8")
    assert spacy.load(tmp_path / "save")(row["text"])[6]._.sense_cluster == row["cluster"]


def test_cluster_plain_text(cli, java_rows, tmp_path):
    (tmp_path / "a.txt").write_text("\n\n".join(text for text, *_ in java_rows()))
    options = ("--pipeline", "blank:xx", "--config", "lupsa", "--answers", tmp_path / "out.key")
    assert "45 occurrences" in cli("cluster", tmp_path / "a.txt", "--target", "java", *options).out
    assert len(read_key(tmp_path / "out.key")) == 45


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["annotate", "missing.txt"], "missing.txt"),
        (["explain", "A bat.", "cat", *FAST], "no word 'cat'"),
        (["explain", "A bat.", "bat", "--pipeline", "nowhere"], "spacy-wsd download"),
        (["explain", "A bat.", "bat", "--pipeline", "blank:es", *FAST], "for English"),
        (["train", "a.csv", "out", "--config", "lupsa"], "another command"),
        (["download", "everything"], "Cannot fetch"),
    ],
)
def test_mistakes_get_a_message(cli, arguments, message):
    assert message in cli(*arguments, status=1).err
