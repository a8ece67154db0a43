"""Files past each stated limit are refused, in a process with little memory to spare."""

import os
import subprocess
import sys
import zipfile
import zlib

import pytest

SCRIPT = """
import resource, sys, spacy
from pathlib import Path
from spacy_wsd import InputError, read_corpus
import lxml.etree, openpyxl
nlp = spacy.blank("en")
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (600 << 20),) * 2)
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        sum(1 for _ in read_corpus(path, nlp))
    except InputError as error:
        print(str(error).splitlines()[-1])
"""


@pytest.mark.skipif(not os.path.exists("/proc/self/statm"), reason="caps memory as Linux does")
def test_limits_hold_under_a_memory_cap(tmp_path):
    megabyte = b"a" * (1 << 20)
    packer = zlib.compressobj(9)
    first, block = (packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    (tmp_path / "bomb.spacy").write_bytes(first + block * 2100)
    with (
        zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/sharedStrings.xml", "w") as file,
    ):
        for _ in range(260):
            file.write(megabyte)
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
    sentence = '<corpus><text id="d"><sentence id="s">{}</sentence></text></corpus>'
    files = {
        "deep.jsonl": '{"text": "a", "x": ' + "[" * 100_000 + "]" * 100_000 + "}",
        "entities.xml": f'<!DOCTYPE corpus [<!ENTITY e0 "a">{entities}]>'
        + sentence.format("<wf>&e12;</wf>"),
        "huge.xml": sentence.format(f"<wf>{'a' * 1000}</wf>" * 70_000),
        "line.csv": "text,word,sense\n" + "a" * 30_000_000,
        "text.jsonl": '{"text": "' + "a " * 600_000 + '"}',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path], capture_output=True, text=True)
    names = sorted(path.name for path in tmp_path.iterdir())
    assert [line.split(":")[0] for line in done.stdout.splitlines()] == [
        str(tmp_path / name) for name in names
    ], done.stdout + done.stderr
    assert "emory" not in done.stdout.replace(str(tmp_path), "")
