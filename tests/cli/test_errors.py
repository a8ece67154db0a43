"""`--errors`: what went wrong, as a table to correct or as a page."""

import csv
import json
import re

import openpyxl
import pytest
import spacy

from spacy_wsd import read_corpus

SLIP = "=1+1 <b>\nThe volcano and the ferry of Java had rice with jungle."
BLANK = ("--pipeline", "blank:xx")


@pytest.fixture
def data(tmp_path, java_rows, write_table):
    (tmp_path / "data").mkdir()
    return write_table(tmp_path / "data/java.csv", [*java_rows(8), (SLIP, "Java", "coffee")])


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_corrected_table_replaces_its_rows(cli, data, tmp_path, write_table):
    errors = data.with_name("errors.csv")
    assert "wrong: 1," in cli("train", data, tmp_path / "a", *BLANK, "--errors", errors).out
    worst = table(errors)[0]
    assert worst["text"] == "'" + SLIP.replace("\n", " ")
    assert [worst[c] for c in ("sense", "answer", "source")] == ["coffee", "island", f"{data}:26"]
    write_table(errors, [{**worst, "sense": "island"}.values()], list(worst))
    printed = cli("train", data.parent, tmp_path / "b", *BLANK).out
    assert "| Java | 25       | 3      | 100.0 " in printed
    again = {**worst, "sense": "", "source": f"{errors}:2"}
    write_table(data.with_name("again.csv"), [again.values()], list(worst))
    printed = cli("train", data.parent, tmp_path / "b", *BLANK)
    assert "| Java | 24 " in printed.out and "corrects the sense of 2 records" in printed.err
    assert (
        "is among the input" in cli("train", data, tmp_path / "b", "--errors", data, status=1).err
    )


def test_the_featurizer_follows_a_correction(cli, data, tmp_path, write_table):
    errors, nlp = data.with_name("errors.csv"), spacy.blank("xx")
    cli("train", data, tmp_path / "a", *BLANK, "--errors", errors)
    worst = table(errors)[0]
    write_table(errors, [{**worst, "sense": "island"}.values()], list(worst))
    featurizer = nlp.add_pipe("collocation_featurizer")
    before = featurizer.fit(read_corpus(data, nlp)).collocations
    with pytest.warns(match="corrects the sense"):
        after = featurizer.fit(read_corpus(data.parent, nlp)).collocations
    data.write_text(data.read_text("utf-8").removesuffix("coffee\n") + "island\n", "utf-8")
    assert before != after == featurizer.fit(read_corpus(data, nlp)).collocations


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".jsonl"])
def test_every_table_reads_back(cli, data, tmp_path, suffix):
    errors = tmp_path / f"errors{suffix}"
    cli("train", data, tmp_path / "a", *BLANK, "--errors", errors)
    doc = next(read_corpus(errors, spacy.blank("xx")))
    assert doc.text == SLIP.replace("\n", " ")
    assert [(s.text, s.label_) for s in doc.spans["gold_senses"]] == [("Java", "coffee")]


def test_evaluate_lists_the_worst_first(cli, data, java_csv, tmp_path, write_table):
    cli("train", java_csv, tmp_path / "a", *BLANK)
    rows = [("Java volcano cup", "Java", "island|coffee"), ("No Rust here", "Rust", "language")]
    rows += [("Java volcano ferry", "Java", "island"), (SLIP, "Java", "coffee")]
    command = "evaluate", write_table(data, rows), "--pipeline", tmp_path / "a", "--errors"
    cli(*command, tmp_path / "errors.csv")
    assert [(row["problem"], row["id"]) for row in table(tmp_path / "errors.csv")] == [
        ("wrong", "java.5"),
        ("no answer", "java.3"),
        ("doubtful", "java.2"),
    ]
    cli(*command, tmp_path / "errors.html", "--raw")
    page = (tmp_path / "errors.html").read_text("utf-8")
    assert "&lt;b&gt;" in page and "<mark>Java</mark>" in page and "java.csv:5" in page
    assert ".html" in cli(*command, tmp_path / "errors.pdf", status=1).err


def test_gold_labels_may_mix_keys_and_added_senses(cli, tmp_path):
    rows = [
        ("We store our photos in the cloud.", ["cloud%1:17:00::", "cloud.n.x01"]),
        ("We store our files in the cloud.", ["cloud%1:17:00::", "cloud%cloud.n.x01"]),
        ("Rain fell from a dark cloud.", ["cloud.n.x01", "cloud%1:17:00::"]),
    ]
    lines = (json.dumps({"text": text, "word": "cloud", "sense": gold}) for text, gold in rows)
    (path := tmp_path / "gold.jsonl").write_text("\n".join(lines))
    errors = tmp_path / "errors.csv"
    printed = cli("evaluate", path, "--pipeline", "blank:en", "--raw", "--errors", errors).out
    assert "wrong: 0, no answer: 0" in printed


def test_a_correction_is_known_by_its_letters(cli, data, tmp_path, write_table):
    errors, command = data.with_name("errors.csv"), ("train", data.parent, tmp_path / "b", *BLANK)
    cli("train", data, tmp_path / "a", *BLANK, "--errors", errors)
    worst = table(errors)[0]

    def edit(old, new):
        write_table(errors, [{**worst, "text": worst["text"].replace(old, new)}.values()], [*worst])

    edit(" with jungle.", "\u00a0with jungle!")
    assert "| Java | 25 " in cli(*command).out
    edit("jungle", "jingle")
    printed = cli(*command)
    assert "| Java | 26 " in printed.out and "matches no example" in printed.err
    edit("Java", "Bali")
    assert "errors.csv:2: 'Java' is not at offset" in cli(*command, status=1).err


def test_a_correction_outlasts_a_key_and_a_conversion(cli, data, tmp_path, write_table):
    errors, key = data.with_name("errors.csv"), tmp_path / "a.key"
    key.write_text("Java java.26 coffee\n")
    cli("train", data, tmp_path / "a", *BLANK, "--errors", errors)
    worst = table(errors)[0]
    write_table(errors, [{**worst, "sense": "island"}.values()], list(worst))
    cli("convert", data.parent, tmp_path / "a.spacy", "--key", key)
    docs = read_corpus(tmp_path / "a.spacy", spacy.blank("xx"))
    spans = [span for doc in docs for span in doc.spans["gold_senses"] if "=1+1" in doc.text]
    assert [span.label_ for span in spans] == ["island"]


@pytest.mark.parametrize("text", ["=Java", "'-Java", "@Java; =1+1", "Java \uffff"])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_text_stays_text(cli, tmp_path, write_table, text, suffix):
    data = write_table(tmp_path / "a.csv", [(text, "Java", "+a"), ("A Java", "Java", "-b")])
    errors = tmp_path / f"errors{suffix}"
    cli("train", data, tmp_path / "a", *BLANK, "--errors", errors)
    docs = read_corpus(errors, spacy.blank("xx"))
    found = {doc.spans["gold_senses"][0].label_: doc.text for doc in docs}
    assert found["+a"].startswith(text.removesuffix("\uffff")) and found["-b"] == "A Java"
    if suffix == ".jsonl":
        assert text in [json.loads(line)["text"] for line in errors.read_text("utf-8").splitlines()]
    elif suffix == ".csv":
        assert not re.search(r'(^|,)"?[=+@-]', errors.read_text("utf-8-sig"), re.MULTILINE)
    else:
        cells = [cell for row in openpyxl.load_workbook(errors).active for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
