"""Inputs that `annotate` could misread without a word."""

import json
import subprocess
import sys

import pytest

OPTIONS = ("--model", "fast", "--format", "jsonl")


def test_blank_lines_alone_do_not_replace_the_output(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes("café\n\ncafé\n".encode("cp1252"))
    (old := tmp_path / "old.jsonl").write_text("old")
    cli("annotate", tmp_path / "a.txt", *OPTIONS, "--lines", "--output", old, status=1)
    assert old.read_text() == "old"


def test_the_context_is_labelled_where_the_text_is_one_word(cli, tmp_path):
    (tmp_path / "a.csv").write_text("context,text\nThree geese flew.,geese\n")
    row = json.loads(cli("annotate", tmp_path / "a.csv", *OPTIONS).out)
    assert (row["text"], row["input_text"], len(row["senses"])) == ("Three geese flew.", "geese", 2)


def test_html_after_a_comment_is_refused(cli, tmp_path):
    (tmp_path / "a.txt").write_text("<!-- saved -->\n<p>Three geese flew.</p>")
    assert "HTML" in cli("annotate", tmp_path / "a.txt", *OPTIONS, status=1).err


@pytest.mark.parametrize("header", ["Text", "sentence"])
def test_one_column_on_standard_input(header):
    command = [sys.executable, "-m", "spacy_wsd", "annotate", *OPTIONS]
    done = subprocess.run(
        command, input=f"{header}\nA dog.\nA cat.\n", capture_output=True, text=True
    )
    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == ["A dog.", "A cat."]
