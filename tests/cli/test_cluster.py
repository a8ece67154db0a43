"""`cluster` with several corpora, and on the way to a classifier."""

import json

import pytest
import spacy

OPTIONS = ("--target", "java", "--pipeline", "blank:en", "--config", "counts")


def table_in(printed):
    rows = (line.strip("|").split("|") for line in printed.splitlines() if line.startswith("|"))
    header, _, *rest = ([cell.strip() for cell in row] for row in rows)
    return header, rest


@pytest.fixture
def corpora(java_rows, tmp_path, monkeypatch, write_table):
    monkeypatch.chdir(tmp_path)
    records = [
        {"text": text, "date": "1999-03-01", "score": 7, "tags": ["<b>", "trip"]}
        for text, *_ in java_rows(20, ["island"])
    ]
    records.append({"text": "Nothing here.", "year": 987})
    (tmp_path / "travel.jsonl").write_text("\n".join(map(json.dumps, records)))
    rows = [(text, "2020") for text, *_ in java_rows(15, ["language"]) + java_rows(5, ["island"])]
    write_table(tmp_path / "code.csv", rows, ("text", "Year"))
    return "travel.jsonl", "code.csv"


def test_corpora_are_compared_and_fields_kept(cli, corpora, tmp_path):
    header, rows = table_in(cli("cluster", *corpora, *OPTIONS, "--jsonl", "out.jsonl").out)
    assert header[:2] == ["java by corpus", "uses"]
    assert rows == [["travel.jsonl", "20", "100%", "-"], ["code.csv", "20", "25%", "75%"]]
    first, *_, last = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (first["corpus"], first["date"], first["input_score"]) == (corpora[0], "1999-03-01", 7)
    assert last["Year"] == "2020" and 0 < last["score"] <= 1


def test_a_field_is_compared(cli, corpora, tmp_path):
    rows = table_in(cli("cluster", *corpora, *OPTIONS, "--by", "year").out)[1]
    assert [row[:3] for row in rows] == [
        ["987", "0", "-"],
        ["1999", "20", "100%"],
        ["2020", "20", "25%"],
    ]
    rows = table_in(cli("cluster", *corpora, *OPTIONS, "--by", "tags", "--report", "a.html").out)[1]
    assert [row[:2] for row in rows] == [["<b>", "20"], ["trip", "20"], ["(none)", "20"]]
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "<h3>By tags</h3>" in page and "<th>&lt;b&gt;</th>" in page and "<td>75%</td>" in page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--by", "author", "--table", "a.csv"), "one of: corpus, file, date"),
        (("--table", "a.json"), "ends in .csv"),
        (("--table", "code.csv"), "among the input files"),
    ],
)
def test_a_mistake_writes_nothing(cli, corpora, tmp_path, options, message):
    assert message in cli("cluster", *corpora, *OPTIONS, *options, status=1).err
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(corpora)


def test_a_renamed_table_trains_a_classifier(cli, corpora, tmp_path):
    cli("cluster", *corpora, *OPTIONS, "--table", "clusters.tsv")
    lines = (path := tmp_path / "clusters.tsv").read_text("utf-8").splitlines()
    lines[1:3] = ["java.1\tisland", "java.2\tlanguage"]
    path.write_text("\n".join(lines), "utf-8")
    cli("train", path, "own", "--pipeline", "blank:en")
    doc = spacy.load(tmp_path / "own")("The compiler and the server of Java had bug with code.")
    assert doc[6]._.sense == "language"
