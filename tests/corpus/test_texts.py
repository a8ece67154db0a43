import io
import json
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_wsd.corpus.lines import MAX_LINE
from spacy_wsd.corpus.texts import MAX_PARAGRAPH, MAX_TEXT, read_texts
from spacy_wsd.errors import InputError


def read(path, content, **options):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    errors = []
    return [one[:3] for one in read_texts([path], on_error=errors.append, **options)], errors


def test_wrapped_lines_are_one_paragraph(tmp_path):
    records, errors = read(path := tmp_path / "a.txt", "\ufeff\r\nOne\r\n two.\r\n \r\nThree.")
    assert records == [("One two.", {}, f"{path}:2"), ("Three.", {}, f"{path}:5")]
    assert not errors


@pytest.mark.parametrize("unit", ["A line of text.\n", "One sentence here. "])
def test_an_endless_paragraph_is_cut_at_an_end(tmp_path, unit):
    content = unit * (MAX_LINE // len(unit) + 5000)
    records, _ = read(tmp_path / "a.txt", content)
    assert all(len(text) <= MAX_PARAGRAPH and text.endswith(".") for text, *_ in records)
    assert " ".join(text for text, *_ in records).split() == content.split()


def test_bad_bytes_cost_one_line(tmp_path):
    records, [error] = read(tmp_path / "a.txt", b"One.\ncaf\xe9\nTwo.\n")
    assert [text for text, *_ in records] == ["One.", "Two."]
    assert "a.txt:2: this is not UTF-8" in error


def test_jsonl_keeps_its_fields_and_outlives_bad_records(tmp_path):
    long = [b'{"text": "%s"}' % (b"x" * size) for size in (MAX_TEXT + 1, MAX_LINE + 1)]
    bad = [b"{oops", b"[1]", b'{"id": 2}', b'{"text": "\xff"}', b"[" * 100_000, *long]
    good = b'{"id": 1, "text": "Hi", "meta": {"a": [null]}}'
    records, errors = read(path := tmp_path / "a.jsonl", b"\n".join([good, *bad, good]))
    fields = {"id": 1, "meta": {"a": [None]}}
    assert records == [("Hi", fields, f"{path}:1"), ("Hi", fields, f"{path}:9")]
    assert [error.split(": ")[0] for error in errors] == [f"{path}:{n}" for n in range(2, 9)]


def test_each_line_as_a_text(tmp_path):
    records, _ = read(tmp_path / "a.txt", "id,text\r\n\n one\ttwo \n", lines=True)
    assert [text for text, *_ in records] == ["id,text", "", " one\ttwo "]


def test_a_table_outlives_bad_rows(tmp_path):
    records, errors = read(tmp_path / "a.csv", b'text\nOne\ncaf\xe9\n"A" b\nN\0\nTwo\n')
    assert [text for text, *_ in records] == ["One", "Two"]
    assert sorted(error.split(":")[1] for error in errors) == ["3", "4", "5"]
    assert "--encoding" in min(errors)


def test_every_column_is_kept(tmp_path):
    [(_, fields, _)], _ = read(tmp_path / "a.csv", ",id,id,text,id_2,,\n0,a,b,Hi,c,d,\n")
    assert fields == {"column_1": "0", "id": "a", "id_3": "b", "id_2": "c", "column_6": "d"}


def test_a_long_list_of_records_is_streamed(tmp_path):
    rows = [{"id": i, "text": f"{i} ]}}" * 4000} for i in range(3 * MAX_LINE // 24_000)]
    records, errors = read(tmp_path / "a.json", json.dumps(rows))
    assert ([{**fields, "text": text} for text, fields, _ in records], errors) == (rows, [])


@pytest.mark.parametrize(
    "content", [b"id,text\n7,Hi\n", b'id\ttext\r\n7\t"Hi"', b"Row no.;Text\n7;Hi\n8;Ho"]
)
def test_a_table_on_standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    first, *_ = read_texts([], on_error=pytest.fail)
    assert (first.text, [*first.fields.values()], first.source) == ("Hi", ["7"], "<stdin>:2")


@pytest.mark.parametrize("title", [b"sep=,", b"# Exported: today", b"My texts,"])
def test_a_table_on_standard_input_may_have_a_title(monkeypatch, title):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(title + b"\nid,text\n7,Hi\n")))
    assert [one[:2] for one in read_texts([], on_error=pytest.fail)] == [("Hi", {"id": "7"})]


def test_a_folder_outlives_a_bad_file(tmp_path):
    (tmp_path / "a.png").write_bytes(bytes(100))
    (tmp_path / "b.csv").write_text("id,text\n7,Hi\n")
    errors = []
    assert [r[:2] for r in read_texts([tmp_path], on_error=errors.append)] == [("Hi", {"id": "7"})]
    assert len(errors) == 1
    with pytest.raises(InputError, match="no such file"):
        read_texts([tmp_path / "missing"], on_error=errors.append)


@pytest.mark.parametrize(("paths", "content"), [([], b"Hi\n"), ([Path("-")], b'{"text": "Hi"}')])
def test_standard_input(monkeypatch, paths, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert [one[:3] for one in read_texts(paths, on_error=pytest.fail)] == [("Hi", {}, "<stdin>:1")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot wait on a pipe")
def test_a_pause_on_a_pipe_ends_the_paragraph(monkeypatch):
    out, into = os.pipe()
    with open(out) as stdin, open(into, "wb", buffering=0) as writer:
        monkeypatch.setattr(sys, "stdin", stdin)
        records = read_texts([], on_error=pytest.fail)
        writer.write(b"One\ntwo.\n")
        assert next(records).text == "One two."
        writer.write(b"Three.\n")
        writer.close()
        assert [one[:3] for one in records] == [("Three.", {}, "<stdin>:3")]


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")))
def test_no_character_is_lost(tmp_path, text):
    records, _ = read(tmp_path / "a.txt", f"a{text}")
    assert " ".join(text for text, *_ in records).split() == f"a{text}".split()
