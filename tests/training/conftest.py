import random
import shutil
from pathlib import Path

import pytest
import srsly

from spacy_wsd import read_corpus
from spacy_wsd.corpus.formats.docbin import write_docbin
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory.lemmas import LemmaIndex

# Only the order of "red" and "old" tells a word's two senses apart. That is beyond the prior,
# and beyond all that WordNet says about a topic, so only learned weights can get it right.
_SENSES = {
    "bank": ("bank%1:17:01::", "bank%1:14:00::"),
    "crane": ("crane%1:06:00::", "crane%1:05:00::"),
}
_FILLERS = "teacher doctor farmer sailor driver painter singer pilot baker lawyer nurse poet"


@pytest.fixture(scope="session")
def riddles():
    """Makes labelled records, in which each sense is as frequent as its rival."""

    def make(count, seed):
        rng, records = random.Random(seed), []
        for _ in range(count // 4):
            for word, keys in _SENSES.items():
                opening = "The {} and the {} saw the ".format(*rng.sample(_FILLERS.split(), 2))
                for key, order in zip(keys, ("red old ", "old red "), strict=True):
                    start = len(opening + order)
                    place = {"start": start, "end": start + len(word)}
                    text = f"{opening}{order}{word}."
                    records.append({"text": text, **place, "lemma": word, "sense_keys": [key]})
        return records

    return make


@pytest.fixture(scope="session")
def share_solved(riddles):
    def score(nlp):
        records = riddles(40, seed=99)
        docs = nlp.pipe(record["text"] for record in records)
        pairs = zip(docs, records, strict=True)
        return sum([doc[-2]._.sense_key] == record["sense_keys"] for doc, record in pairs) / 40

    return score


@pytest.fixture(scope="session")
def make_project(english, riddles):
    """Fills a folder as `prepare` would, with riddles for corpora."""

    def make(folder):
        shutil.copytree(Path(__file__).parents[2] / "configs", folder / "configs")
        for kind, archive in LemmaIndex.bundled().archives.items():
            archive.to_disk(folder / f"training/{kind}.npz")
        WordVectors.bundled().to_disk(folder / "training/vectors.npz")
        (folder / "assets/examples").mkdir(parents=True)
        srsly.write_jsonl(
            folder / "assets/examples/written.jsonl",
            [r for r in riddles(80, seed=3) if r["lemma"] == "bank"],
        )
        tagger = english()
        corpora = {"train": 400, "dev": 80, "homonyms": 80}
        for seed, (name, count) in enumerate(corpora.items()):
            source = folder / f"assets/{name}-dev.jsonl"
            srsly.write_jsonl(source, riddles(count, seed))
            docs = tagger.pipe(read_corpus(source, tagger), disable=["parser", "ner"])
            write_docbin(folder / f"training/corpus/{name}.spacy", docs)
        return folder

    return make


@pytest.fixture
def labelling_project(tmp_path, monkeypatch):
    """The working folder, with a few passages and one added sense, and next to no outside text."""
    files = {
        "passages/chat.txt": "%%\nStore it to the cloud.\n%%\nMr Baker sat on the river bank.\n"
        "%%\nThe quick brown fox jumps over the lazy dog again.\n",
        "passages/dev/news.txt": "The quick brown fox jumps over the lazy dog.\nA steep bank.\n",
        "added-senses.tsv": "name\twords\tsynonyms\thypernym\tsupersense\toewn\tdefinition\n"
        "cloud.n.x01\tcloud\tservers\tnetwork.n.01\tnoun.artifact\t\tremote computers\n",
        "groups.tsv": "entry\tgroups\n",
        "offensive.tsv": "sense\tmark\n",
        "english-training/masc/none": "",
        "english-training/oanc/none": "",
    }
    for name, content in files.items():
        (path := tmp_path / "assets" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_wsd.training.data.rounds.BENCHMARKS", ())
    for module in ("rounds", "texts"):
        monkeypatch.setattr(f"spacy_wsd.training.data.{module}.corpus_folder", lambda _: tmp_path)
