"""The commands of project.yml, as `spacy project run` hands them over."""

import gzip
import io
import re
import runpy
import sys
import tarfile
from pathlib import Path

import pytest
import spacy
from weasel.util import commands, load_project_config

from spacy_wsd.training.__main__ import main as step


@pytest.fixture
def run(cli, tmp_path, monkeypatch, capsys):
    """Runs a command of a new project in this process, split up as it is on Windows."""
    cli("init", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "is_windows", True)

    def run(name, status=0, **values):
        config = load_project_config(
            tmp_path, overrides={f"vars.{k}": v for k, v in values.items()}
        )
        for line in next(one["script"] for one in config["commands"] if one["name"] == name):
            _, _, module, *arguments = commands.split_command(line)
            monkeypatch.setattr(sys, "argv", [module, *arguments])
            monkeypatch.delitem(sys.modules, f"{module}.__main__", raising=False)
            with pytest.raises(SystemExit) as end:
                runpy.run_module(module, run_name="__main__")
            if end.value.code:
                break
        printed = capsys.readouterr()
        assert end.value.code == status, printed.err
        return printed

    return run


def test_variables_reach_their_commands_on_windows(run, java_rows, write_table):
    write_table(Path("my senses.csv"), java_rows())
    run("train", data="my senses.csv", pipeline="blank:xx")
    assert spacy.load("training/model-best")("A volcano in Java")[3]._.sense == "island"
    printed = run("cluster", data="my senses.csv", target="java", pipeline="blank:xx")
    assert "45 occurrences" in printed.out


def test_every_variable_is_in_a_quoted_option(run):
    script = [
        line for one in load_project_config(Path(), False)["commands"] for line in one["script"]
    ]
    words = [word for line in script for word in commands.split_command(line) if "$" in word]
    assert words and all(re.fullmatch(r'"--\w+=\$\{vars\.\w+\}"', word) for word in words)


def test_an_inventory_alone_is_trained_on(run):
    Path("i.csv").write_text(
        "word,sense,definition\nbat,animal,flies at night\nbat,club,hits a ball"
    )
    run("train", inventory="i.csv", pipeline="blank:xx")
    assert spacy.load("training/model-best")("bat and ball")[0]._.sense == "club"


@pytest.mark.parametrize("name", ["key", "config", "pipeline"])
def test_no_variable_is_ignored_for_want_of_data(run, name):
    assert f"vars.{name} is for training on your own" in run("train", 1, **{name: "x"}).err


def pack(path, names):
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for name in names:
            member = tarfile.TarInfo(f"repository-commit/{name}")
            member.size = 4
            archive.addfile(member, io.BytesIO(b"data"))


def test_assets_are_pinned_and_unpacked_into_place(run):
    assert "spacy project assets --extra" in run("unpack", 1).err
    folders = (
        "SemEval-2010/test_data SemEval-2010/evaluation masc technical written_2 src/yaml other"
    )
    for asset in load_project_config(Path())["assets"]:
        assert re.search(r"/[0-9a-f]{40}(/|$)", asset["url"])
        if asset["dest"].endswith(".tar.gz"):
            pack(Path(asset["dest"]), [f"{folder}/a/b.xml" for folder in folders.split()])
        elif asset["dest"].endswith(".gz"):
            Path(asset["dest"]).write_bytes(gzip.compress(b"data"))
    run("unpack")
    found = Path("assets/english-training").rglob("*.xml")
    assert sorted("/".join(path.parts[2:]) for path in found if path.read_text() == "data") == [
        "glosses/adv.xml",
        "glosses/verb.xml",
        "masc/masc/a/b.xml",
        "oanc/technical/a/b.xml",
        "oanc/written_2/a/b.xml",
    ]


def test_an_archive_cannot_write_outside_its_place(tmp_path):
    pack(archive := tmp_path / "a.tar.gz", ["data/good", "data/../../bad"])
    assert step(["unpack", str(archive), str(tmp_path / "place"), "data"]) == 1
    assert list(tmp_path.iterdir()) == [archive]
