import io
import json
import subprocess
import sys

import pytest
import spacy

from spacy_wsd import read_corpus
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
    monkeypatch.setattr("spacy.language.Language.pipe", interrupt)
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
    cli("train", java_csv, tmp_path / "x", "--pipeline", "blank:en", *FAST)
    assert "goose.n.01" in cli("annotate", text, "--pipeline", tmp_path / "x").out


def test_annotate_keeps_to_the_senses_asked_for(cli, tmp_path):
    (text := tmp_path / "a.txt").write_text("The asshole took a selfie with my dog.")

    def words(*options):
        printed = cli("annotate", text, "--format", "jsonl", *options).out
        return {sense["text"] for sense in json.loads(printed)["senses"]}

    assert words() - words("--no-offensive") == {"asshole"}
    assert "selfie" in words() - words("--no-additions")


def test_an_input_is_never_overwritten(cli, text):
    assert "among the input" in cli("annotate", text, "--output", text, status=1).err
    assert "among the input" in cli("convert", text.parent, text, status=1).err
    assert text.read_text().startswith("Three geese")


def test_files_are_compared_and_not_their_names(cli, text, tmp_path, monkeypatch):
    (other := tmp_path / "A.TXT2").hardlink_to(text)
    assert "among the input" in cli("annotate", text, "--output", other, status=1).err
    with text.open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert "among the input" in cli("annotate", "--output", text, status=1).err
    (data := tmp_path / "t.data.xml").write_text(RAGANATO)
    (key := tmp_path / "t.gold.key.txt").write_text("d000.s000.t001 goose%1:18:00::\n")
    assert "among the input" in cli("evaluate", data, "--answers", key, status=1).err
    twice = ("--answers", tmp_path / "out", "--jsonl", tmp_path / "out")
    assert "two outputs" in cli("cluster", text, *twice, status=1).err


@pytest.mark.parametrize("content", [b"text\ncaf\xe9\n", b"name\nBo\n", b"text\n"])
def test_the_old_output_stays_when_nothing_can_be_read(cli, tmp_path, content):
    (data := tmp_path / "a.csv").write_bytes(content)
    (out := tmp_path / "old.jsonl").write_text("old")
    assert "left as it was" in cli("annotate", data, *FAST, "--output", out, status=1).err
    assert out.read_text() == "old"


def test_annotate_in_another_encoding_with_exact_fields(cli, tmp_path):
    fields = {"n": 10**30, "small": 1e-30, "sum": 0.1 + 0.2, "text": "Café geese"}
    (data := tmp_path / "a.jsonl").write_text(json.dumps(fields, ensure_ascii=False), "cp1252")
    out = cli("annotate", data, *FAST, "--format", "jsonl", "--encoding", "cp1252").out
    assert out.startswith(data.read_text("cp1252")[:-1])


@pytest.mark.parametrize("command", ["convert", "evaluate", "train"])
def test_a_labelled_command_needs_an_instance(cli, tmp_path, command):
    (data := tmp_path / "a.jsonl").write_text('{"text": "A bat.", "marks": [[2, 5, "animal"]]}')
    out = [] if command == "evaluate" else [tmp_path / "out"]
    printed = cli(command, data, *out, "--pipeline", "blank:en", status=1).err
    assert "no sense labels" in printed or "no instance" in printed
    assert list(tmp_path.iterdir()) == [data]


def test_labels_of_another_inventory_are_explained(cli, java_csv, tmp_path):
    assert "another inventory" in cli("evaluate", java_csv, *FAST, status=1).err
    (data := tmp_path / "a.csv").write_text(
        "text,word,sense\nGeese flew.,goose,goose.n.03\nA bat.,bat,mine\n"
    )
    assert "1 of 2 instances have only senses" in cli("evaluate", data, *FAST).err
    for name in "ab":
        (tmp_path / name).write_text(f"bat bat.1 {name}")
    assert "different inventories" in cli("score", tmp_path / "a", tmp_path / "b").err


def test_labels_with_spaces_survive_answers_and_keys(cli, java_rows, write_table, tmp_path):
    rows = [(text, word, f"the {sense}") for text, word, sense in java_rows(5)]
    data, key, blank = write_table(tmp_path / "a.csv", rows), tmp_path / "key", "blank:xx"
    cli("train", data, model := tmp_path / "m", "--pipeline", blank)
    cli("evaluate", data, "--pipeline", model, "--answers", key)
    cli("train", data, model, "--pipeline", blank, "--key", key)
    assert spacy.load(model)("A volcano in Java")[3]._.sense == "the island"
    lines = key.read_text().splitlines()
    (bare := tmp_path / "bare").write_text("\n".join(line.split("!!")[0] for line in lines))
    assert "15 of 15 of 15" in cli("evaluate", data, "--pipeline", model, "--key", bare).out
    assert "15 of 15 of 15" in cli("score", key, bare).out


def test_cluster_takes_a_texts_label_as_its_targets(cli, java_rows, write_table, tmp_path):
    rows = [*((text, sense) for text, _, sense in java_rows()), ("No target here.", "island")]
    data = write_table(tmp_path / "a.csv", rows, ("text", "label"))
    out = cli(
        "cluster", data, "--target", "java", "--pipeline", "blank:en", "--config", "counts"
    ).out
    assert "java: 45 occurrences, 3 clusters" in out
    assert "java, one cluster" in out


def test_clustered_occurrences_can_be_trained_on(cli, java_rows, tmp_path, monkeypatch):
    text = "\n".join(f"{'so ' * 40}{text} Or jv." for text, *_ in java_rows(5))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    options = ("--pipeline", "blank:xx", "--lines", "--jsonl", out := tmp_path / "a.jsonl")
    cli("cluster", "-", "--target", "java|jv", *options)
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    out.write_text("".join(json.dumps({**row, "sense": row["form"]}) + "\n" for row in rows))
    docs = read_corpus(out, spacy.blank("xx"))
    found = [(span.text, span.label_) for doc in docs for span in doc.spans["gold_senses"]]
    assert found == [("Java", "Java"), ("jv", "jv")] * 15


def test_help_and_usage_need_no_heavy_import(cli):
    assert "Missing argument" in cli("train", status=2).err
    assert "--n-process" in cli("annotate", "--n-process", 0, status=2).err
    code = "import sys, spacy_wsd.cli as c; c.main(['annotate', '-h']); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "--encoding" in words and {"spacy", "numpy", "rich"}.isdisjoint(words)


def test_cluster_keeps_record_ids_and_replaces_a_whole_pipeline(cli, java_csv, tmp_path):
    other = {"senses": [{"sense": "x"}], "label": "glad", "class": 2}
    (data := tmp_path / "a.jsonl").write_text(
        json.dumps({"id": "d7", "text": "hot " * 40 + "java", **other})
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


@pytest.mark.parametrize("command", ["evaluate", "cluster"])
@pytest.mark.parametrize("suffix", ["csv", "xml"])
@pytest.mark.filterwarnings("ignore:The filters")
def test_files_that_share_an_id_lose_no_answer(cli, java_csv, tmp_path, command, suffix):
    content = {
        "csv": "id,text,word,sense\n1,Hot Java,Java,coffee\n",
        "xml": '<lexelt item="Java"><instance id="1"><answer instance="1" senseid="coffee"/>'
        "<context>Hot <head>Java</head></context></instance></lexelt>",
    }
    (data := tmp_path / "data").mkdir()
    for name in "ab":
        (data / f"{name}.{suffix}").write_text(content[suffix])
    cli("train", java_csv, tmp_path / "own", "--pipeline", "blank:xx")
    cli(command, data, "--pipeline", tmp_path / "own", "--answers", tmp_path / "answers")
    assert list(read_key(tmp_path / "answers")) == ["Java 1", "1#2"]


def test_score_matches_bare_numbers_with_or_without_their_word(cli, tmp_path):
    (tmp_path / "a").write_text("bank 1 river\nbat 2 club\n")
    (tmp_path / "b").write_text("1 river\n2 animal\n")
    for first, second in ("ab", "ba"):
        assert "1 of 2 of 2" in cli("score", tmp_path / first, tmp_path / second).out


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
    assert 40 < len(read_key(tmp_path / "out.key")) <= 45  # A few have no word that is counted.


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["annotate", "missing.txt"], "missing.txt"),
        (["explain", "A bat.", "cat", *FAST], "no word 'cat'"),
        (["explain", "A bat.", "bat", "--pipeline", "nowhere"], "spacy-wsd download"),
        (["explain", "A bat.", "bat", "--pipeline", "blank:es", *FAST], "for English"),
        (["train", "a.csv", "out", "--config", "lupsa"], "another command"),
        (["explain", "A caf\udce9.", "A"], "encoding"),
        (["annotate", "--output", "a.jsonl.gz"], "not compressed"),
        (["download", "everything"], "Cannot fetch"),
    ],
)
def test_mistakes_get_a_message(cli, arguments, message):
    assert message in cli(*arguments, status=1).err
