import random
import shutil
from pathlib import Path

import pytest

from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.training.data.labels import Label, write_labels

ROOT = Path(__file__).parents[2]
INVENTORY = ("added-senses.tsv", "groups.tsv", "offensive.tsv")

# Only the words before it tell a word's answers apart. That is beyond the prior, and beyond all
# that WordNet says about a topic, so only learned weights can get it right.
_ANSWERS = {
    "bank": ("bank%1:17:01::", "bank%1:14:00::", "name"),
    "crane": ("crane%1:06:00::", "crane%1:05:00::", "none"),
}
_CUES = ("red old", "old red", "red red")
_FILLERS = "teacher doctor farmer sailor driver painter singer pilot baker lawyer nurse poet"


@pytest.fixture(scope="session")
def riddles():
    """Makes `(text, word, answer)` rows, in which each answer is as frequent as its rivals."""

    def make(count, seed):
        rng, rows = random.Random(seed), []
        for _ in range(count // 6):
            for word, answers in _ANSWERS.items():
                opening = "The {} and the {} saw the".format(*rng.sample(_FILLERS.split(), 2))
                pairs = zip(_CUES, answers, strict=True)
                rows += [(f"{opening} {cue} {word}.", word, answer) for cue, answer in pairs]
        return rows

    return make


@pytest.fixture(scope="session")
def share_solved(riddles):
    def score(nlp):
        rows = riddles(60, seed=99)
        keys = (doc[-2]._.sense_key for doc in nlp.pipe(text for text, _, _ in rows))
        return sum(key == a * ("%" in a) for key, (_, _, a) in zip(keys, rows, strict=True)) / 60

    return score


@pytest.fixture(scope="session")
def make_project(riddles):
    """Fills a folder with labelled riddles, and no outside data."""

    def make(folder):
        shutil.copytree(ROOT / "configs", folder / "configs")
        WordVectors.bundled().to_disk(folder / "training/vectors.npz")
        for seed, (name, place, count) in enumerate([("written", "", 900), ("dev", "dev", 240)]):
            rows, passages = riddles(count, seed), folder / "assets/passages" / place
            passages.mkdir(parents=True)
            (passages / "riddles.txt").write_text("\n".join(text for text, _, _ in rows))
            labels = [
                Label(f"{name}/riddles/{n}", text.rindex(word), word, (answer,), "")
                for n, (text, word, answer) in enumerate(rows, 1)
            ]
            write_labels(name, labels, folder / "assets")
        write_labels("oanc", [Label("oanc/a/b", 0, "bank", ("name",), "")], folder / "assets")
        for name in INVENTORY:
            shutil.copy(ROOT / "assets" / name, folder / "assets")
        return folder

    return make


@pytest.fixture
def labelling_project(tmp_path, monkeypatch):
    """The working folder, with a few passages and next to no outside text."""
    files = {
        "passages/chat.txt": "%%\nStore it to the cloud.\n%%\nMr Baker sat on the river bank.\n"
        "%%\nThe quick brown fox jumps over the lazy dog again.\n",
        "passages/dev/news.txt": "The quick brown fox jumps over the lazy dog.\nA steep bank.\n",
        **{name: (ROOT / "assets" / name).read_text("utf-8") for name in INVENTORY},
        "english-training/masc/none": "",
        "english-training/oanc/none": "",
    }
    for name, content in files.items():
        (path := tmp_path / "assets" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_wsd.training.data.rounds.BENCHMARKS", ())
    for module in ("rounds", "texts"):
        monkeypatch.setattr(f"spacy_wsd.training.data.{module}.corpus_folder", lambda _: tmp_path)
