"""The workflows, run as a user of the wheel would run them."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.cli.evaluate import evaluate
from spacy.cli.package import package
from spacy.cli.train import train

from spacy_wsd import read_corpus
from spacy_wsd.cli import main
from spacy_wsd.corpus.formats.docbin import write_docbin
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.extended import full_inventory

ROOT = Path(__file__).parent.parent.parent


def test_the_wheel_trains_outside_the_checkout(tmp_path, java_rows, write_table):
    def python(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 65e6
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert "template" in python("-c", "from spacy_wsd.project import PROJECT; print(PROJECT)")
    python("-m", "spacy_wsd", "init", "work")
    # The wheel and a checkout give the same project: the training data, and no outside data.
    assert main(["init", str(tmp_path / "own")]) == 0
    shipped, written, own = (
        {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
        for folder in (tmp_path / "site/spacy_wsd/template", tmp_path / "work", tmp_path / "own")
    )
    assert shipped == written == own
    assert {Path("assets/labels/dev.tsv"), Path("assets/examples/modifiers.tsv")} < shipped
    fetched = {Path(a["dest"]).parts[:2] for a in srsly.read_yaml(ROOT / "project.yml")["assets"]}
    assert fetched.isdisjoint(path.parts[:2] for path in shipped)
    data = write_table(tmp_path / "my senses.csv", java_rows())
    printed = python("-m", "spacy", "project", "run", "train", "work", "--vars.data", str(data))
    assert "most frequent" in printed
    assert (
        spacy.load(tmp_path / "work/training/model-best")("A volcano in Java")[3]._.sense
        == "island"
    )


def test_spacy_train_evaluate_and_package(tmp_path, java_csv):
    train(ROOT / "configs/own-senses.cfg", tmp_path, overrides={"paths.train": str(java_csv)})
    nlp, original = spacy.load(tmp_path / "model-best"), spacy.load("en_core_web_sm")
    text = "The ferry passed a volcano in Java."
    assert [(t.tag_, t.lemma_) for t in nlp(text)] == [(t.tag_, t.lemma_) for t in original(text)]
    assert nlp(text)[6]._.sense == "island"
    write_docbin(tmp_path / "gold.spacy", read_corpus(java_csv, nlp))
    assert evaluate(str(tmp_path / "model-best"), tmp_path / "gold.spacy")["sense_f"] == 1
    (tmp_path / "packages").mkdir()
    package(
        tmp_path / "model-best",
        tmp_path / "packages",
        name="java",
        create_sdist=False,
        create_wheel=False,
    )
    (packaged,) = tmp_path.glob("packages/*/en_java/en_java-*")
    assert "spacy-wsd" in spacy.util.load_meta(packaged / "meta.json")["requirements"]
    assert spacy.load(packaged)(text)[6]._.sense == "island"


def test_the_bundled_lexicon_is_what_wordnet_compiles_to():
    pytest.importorskip("spacy_wordnet")
    from spacy_wsd.inventory.compiler import compile_wordnet

    compiled, bundled = full_inventory(ROOT / "assets", compile_wordnet()), LemmaIndex.bundled()
    for kind, archive in compiled.archives.items():
        for name, array in archive.arrays().items():
            assert array.tobytes() == bundled.archives[kind].array(name).tobytes()
