"""What is saved today keeps its answers in a release with more senses and other constants."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import spacy
from spacy.tokens import DocBin

import spacy_wsd
from spacy_wsd.inventory.additions import Addition, with_additions
from spacy_wsd.inventory.lemmas import LemmaIndex

TEXTS = [
    "She paid the cheque into the bank, and the developer rewrote the old server code in Java.",
    "The ferry passed a volcano and a temple near Java " * 12,
]
PIPELINES = {
    "fast": ("sense_classifier", {"model": "fast"}),
    "accurate": ("sense_classifier", {}),
    "own": ("sense_classifier", {}),
    "featurizer": ("collocation_featurizer", {}),
    "clusters": ("context_clusterer", {"features": ["unigrams", "vectors", "encoder"]}),
}
READ = """
def read(docs):
    return [
        [t._.sense_key, [list(c) for c in t._.sense_candidates], t._.sense_cluster, t._.collocations]
        for doc in docs for t in doc
    ]
"""
LATER = f"""{READ}
import json, sys, spacy, spacy_wsd
from spacy.tokens import DocBin
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.lemmas import LemmaIndex
assert FeatureSpec.near == 2 and "aardvarkish.n" in LemmaIndex.bundled().entry_ids
sm, found = spacy.load("en_core_web_sm"), {{}}
for name, (factory, config) in {PIPELINES!r}.items():
    component = sm.create_pipe(factory, config=config).from_disk(name)
    saved = DocBin(store_user_data=True).from_disk(name + ".spacy").get_docs(sm.vocab)
    found[name] = [read(component.pipe(sm.pipe({TEXTS!r}))), read(saved)]
print(json.dumps(found))
"""


def later_release(folder):
    """A copy of the package with one more sense, and each whole-number feature setting halved."""
    package = shutil.copytree(Path(spacy_wsd.__file__).parent, folder / "spacy_wsd")
    words = ["aardvarkish", "bank", "cheque"]
    added = Addition("aardvarkish.n.x01", words, ["x"], "animal.n.01", "noun.animal", "", "new")
    for kind, archive in with_additions(LemmaIndex.bundled(), [added]).archives.items():
        archive.to_disk(package / "data" / f"{kind}.npz")
    path = package / "features/specification.py"
    halved = re.sub(r"(?<=: int = )[\d_]+", lambda m: str(int(m[0]) // 2), path.read_text())
    path.write_text(halved.replace("0.35", "0.9").replace('"word:-2", ', ""))


def test_saved_pipelines_and_docs_keep_their_answers(english, java_csv, tmp_path):
    exec(READ, space := {})
    expected = {}
    for name, (factory, config) in PIPELINES.items():
        nlp = english(factory, **config)
        if name in ("own", "clusters"):
            nlp.get_pipe(factory).fit(spacy_wsd.read_corpus(java_csv, nlp), nlp=nlp)
        docs = list(nlp.pipe(TEXTS))
        nlp.get_pipe(factory).to_disk(tmp_path / name)
        DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / f"{name}.spacy")
        expected[name] = [space["read"](docs)] * 2
        assert any(map(any, expected[name][0]))
    later_release(tmp_path / "site")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", LATER], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == expected


def test_the_config_chooses_the_bundled_model(english, tmp_path):
    english("sense_classifier", model="fast").to_disk(tmp_path)
    nlp = spacy.load(tmp_path, config={"components.sense_classifier.model": "accurate"})
    scores = [[t._.sense_score for t in p(TEXTS[0])] for p in (nlp, english("sense_classifier"))]
    assert scores[0] == scores[1] != [t._.sense_score for t in spacy.load(tmp_path)(TEXTS[0])]
