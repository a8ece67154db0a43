"""Runs each page's examples in order.

A `python` block is run, and a `text` block right after it is its output. An `sh` block is run by
the shell; a `bash` block is not. A block with a file name after its language is that file.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import nltk
import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"^```(\w+) ?(\S*)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, tmp_path, monkeypatch, capsys, request):
    if page.name in ("README.md", "languages.md"):
        request.getfixturevalue("languages")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    # Ray stays on the loopback interface and reports nothing. Without this file in the home
    # folder, it would still ask cloud metadata services where it is.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    monkeypatch.setenv("NLTK_DATA", os.pathsep.join(nltk.data.path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / link).exists()
    for language, file, code, output in BLOCK.findall(text):
        if file:
            Path(file).write_text(code, "utf-8")
        elif language == "sh":
            subprocess.run(["sh", "-ec", code], check=True)
        elif language == "python":
            capsys.readouterr()
            exec(code, names)
            assert not output or capsys.readouterr().out == output
