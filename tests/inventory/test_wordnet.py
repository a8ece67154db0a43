"""Definitions and `Synset` objects. These must pass with every supported release of NLTK."""

import os
import re
import shutil
import zipfile

import pytest

from spacy_wsd.downloads import corpus_folder
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex

DOG = "a member of the genus Canis"


@pytest.mark.parametrize(
    ("sense", "definition"),
    [
        ("hapless.s.01", "deserving or inciting pity"),
        ("cow.n.01", "female of domestic cattle"),
        ("pleat.v.02", "fold into pleats"),
        ("roundup.n.02", "a summary list"),
        ("refocus.v.01", "focus once again"),
        ("carrot.n.04", 'promise of reward as in "carrot and stick"'),
        ("stride.n.03", 'significant progress (especially in the phrase "make strides")'),
        ("strew.v.01", 'spread by scattering ("straw" is archaic)'),
        ("superoxide.n.02", "the univalent anion O2-"),
    ],
)
def test_a_definition_is_whole_and_has_no_examples(word, sense, definition):
    assert word(sense)._.sense_definition == definition


def test_no_definition_holds_debris():
    index = LemmaIndex.bundled()
    definitions = [wordnet.describe(index, synset) for synset in range(len(index.graph))]
    assert len(definitions) >= 117_659
    debris = re.compile(r"^\W*$|; *;|; ?- ?[A-Z]|[;:, ]$")
    assert [d for d in definitions if debris.search(d) or d.count('"') % 2] == []


def test_after_nltk_has_looked_up_an_adjective(fresh):
    done = fresh("""
from nltk.corpus import wordnet
good = wordnet.synsets("good", "a")[0]
print(word("good.a.01")._.synset == good, word("dog.n.01")._.sense_definition)
""")
    assert done.stdout.startswith(f"True {DOG}"), done.stderr


_WALK = """
import sys
from concurrent.futures import ThreadPoolExecutor
from spacy_wsd.inventory.lemmas import LemmaIndex

names = LemmaIndex.bundled().graph.names[:117_659:40]

def walk(token):
    synset = token._.synset
    around = sorted(s.offset() for s in synset.hypernyms() + synset.hyponyms())
    return token._.sense_definition, around, synset.lemmas()[0].count(), synset.lemma_names("spa")

def walk_from(start):
    return [walk(token) for token in tokens[start::4]]

tokens = [word(name) for name in names]
"""


@pytest.fixture(scope="module")
def walked_alone(fresh):
    done = fresh(_WALK + "print([walk_from(start) for start in range(4)])")
    assert len(done.stdout) > 100_000, done.stderr
    return done.stdout


def test_threads_read_what_one_thread_does(fresh, walked_alone):
    script = """
sys.setswitchinterval(1e-5)
print(list(ThreadPoolExecutor(4).map(walk_from, range(4))))
"""
    done = fresh(_WALK + script)
    assert (done.stdout == walked_alone) is True, done.stderr


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize(
    "before",
    ["walk(tokens[0])", "ThreadPoolExecutor().submit(walk, tokens[0]); time.sleep(0.5)"],
    ids=["after reading", "while another thread loads"],
)
def test_forked_processes_do_too(fresh, walked_alone, before):
    script = f"""
import multiprocessing, time
{before}
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(walk_from, range(4)))
"""
    done = fresh(_WALK + script)
    assert (done.stdout == walked_alone) is True, done.stderr


def test_zipped_data_with_no_multilingual_corpus(fresh, tmp_path):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora/wordnet.zip", "w") as archive:
        for file in corpus_folder("wordnet").iterdir():
            archive.write(file, f"wordnet/{file.name}")
    script = """
dog = word("dog.n.01")
print(min(dog._.synset.hypernyms()).name(), dog._.sense_definition)
dog._.synset.lemma_names("spa")
"""
    done = fresh(script, tmp_path)
    assert done.stdout.startswith(f"canine.n.02 {DOG}"), done.stderr
    assert "spacy-wsd download omw" in done.stderr and "Warning" not in done.stderr


def _edited(folder, edit):
    copy = shutil.copytree(corpus_folder("wordnet"), folder / "corpora/wordnet")
    for file in copy.glob("data.*"):
        file.write_bytes(edit(file.read_bytes()))
    return folder


def test_another_wordnet_is_named_and_not_read(fresh, tmp_path):
    data = _edited(tmp_path, lambda text: text.replace(b"WordNet 3.0", b"WordNet 3.1"))
    done = fresh("print(word('dog.n.01')._.sense_definition); word('dog.n.01')._.synset", data)
    assert "(a kind of " in done.stdout
    warning, error = (line for line in done.stderr.splitlines() if "is not WordNet 3.0. " in line)
    assert "Warning" in warning and "InputError" in error and str(tmp_path) in error


@pytest.mark.parametrize("edit", [lambda t: t[:9000], lambda t: t.replace(b"\n", b"\r\n")])
def test_damaged_data_gives_no_wrong_definition(fresh, tmp_path, edit):
    done = fresh("print(word('dog.n.01')._.sense_definition)", _edited(tmp_path, edit))
    assert not done.stdout and "no synset at byte 2084071 of data.noun. Remove it" in done.stderr


def test_a_damaged_zip_file_is_named(fresh, tmp_path):
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora/wordnet.zip").write_text("half a download")
    done = fresh("from spacy_wsd.cli import main; main(['download', 'wordnet'])", tmp_path)
    assert "wordnet.zip" in done.stderr and "Traceback" not in done.stderr
