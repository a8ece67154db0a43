"""A saved pipeline holds nothing readable of its training text, unless that is asked for."""

import pickle
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc

from spacy_wsd import explain, read_corpus

SECRETS = ["Zebediah", "quillfeather@example.org", "Thistlewood"]


@pytest.fixture
def data(tmp_path, java_rows, write_table):
    """Each secret is in one place: beside two targets, in a repeated row, and with no target."""
    rows = [*java_rows(), ("Java, Zebediah said, is Java.", "Java", "coffee")]
    rows += rows[-1:]
    rows += [("Mail quillfeather@example.org about Java.", "Java", "island")] * 2
    (folder := tmp_path / "data").mkdir()
    write_table(folder / "a.csv", rows)
    (folder / "b.txt").write_text("Dr Thistlewood is away.")
    return folder


def leaked(folder):
    contents = []
    for path in filter(Path.is_file, folder.rglob("*")):
        if path.suffix == ".npz":
            with zipfile.ZipFile(path) as archive:
                contents += map(archive.read, archive.namelist())
        else:
            contents.append(path.read_bytes())
    everything = b" ".join(contents).lower()
    return [secret for secret in SECRETS if secret[:11].lower().encode() in everything]


@pytest.mark.filterwarnings("ignore:The word is there more than once")
@pytest.mark.parametrize("base", ["en_core_web_sm", "blank:xx"])
def test_fit(base, data, tmp_path):
    nlp = spacy.load(base)
    nlp.add_pipe("collocation_featurizer").fit(read_corpus(data, nlp))
    nlp.add_pipe("sense_classifier").fit(list(read_corpus(data, nlp)))
    clusterer = nlp.add_pipe("context_clusterer")
    clusterer.fit([doc.text for doc in read_corpus(data, nlp)], ["java"])
    nlp.to_disk(tmp_path / "saved")
    assert leaked(tmp_path / "saved") == []
    assert b"of Java had" not in pickle.dumps(clusterer)
    assert all(cluster.examples for cluster in clusterer.clusters["java"])
    reasons = explain(spacy.load(tmp_path / "saved")("A volcano in Java")[3]).reasons
    assert "word=volcano" in [reason.name for reason in reasons]


@pytest.mark.filterwarnings("ignore:The word is there more than once")
def test_the_commands(cli, data, tmp_path):
    cli("train", data, tmp_path / "out/trained")
    cli("cluster", data, "--target", "java", "--save", tmp_path / "out/clusters")
    config = Path(__file__).parents[2] / "configs/own-senses.cfg"
    train(config, tmp_path / "out/spacy", overrides={"paths.train": str(data)})
    assert leaked(tmp_path / "out") == []


@pytest.mark.parametrize("save_examples", [False, True])
def test_examples_are_saved_on_request(save_examples, tmp_path):
    nlp = spacy.blank("en")
    clusterer = nlp.add_pipe("context_clusterer", config={"save_examples": save_examples})
    clusterer.fit(["Zebediah drank java."], ["java"])
    nlp.to_disk(tmp_path)
    (cluster,) = spacy.load(tmp_path).get_pipe("context_clusterer").clusters["java"]
    assert cluster.examples == ["Zebediah drank java."] * save_examples


@pytest.mark.parametrize("base", ["en_core_web_sm", "en_core_web_md"])
def test_a_corpus_is_annotated_as_any_text_is(base, tmp_path):
    def annotations(doc):
        return [
            (t.text, t.norm_, t.tag_, str(t.morph), t.lemma_, t.dep_, t.ent_type_, t.is_stop)
            for t in doc
        ]

    text = "Zebediah can't see the saws, which he'd left in Paris (sadly)."
    (tmp_path / "a.txt").write_text(text)
    nlp = spacy.load(base)
    nlp.vocab["sadly"].is_stop = True
    (doc,) = nlp.pipe(read_corpus(tmp_path / "a.txt", nlp))
    assert "Zebediah" not in nlp.vocab.strings or base.endswith("md")
    assert annotations(doc) == annotations(nlp(text))


def test_a_tokenizer_of_another_kind(tmp_path):
    nlp = spacy.blank("zh")
    (tmp_path / "a.txt").write_text("我爱银行", "utf-8")
    assert [t.text for doc in read_corpus(tmp_path / "a.txt", nlp) for t in doc] == list("我爱银行")
    assert "银" not in nlp.vocab.strings
    assert nlp("银行")[0].text == "银"


def test_two_corpora_can_be_joined(java_csv):
    nlp = spacy.blank("en")
    first = next(read_corpus(java_csv, nlp))
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ISLE", "pattern": "Java"}])
    joined = nlp(Doc.from_docs([first, next(read_corpus(java_csv, nlp))]))
    assert [entity.label_ for entity in joined.ents] == ["ISLE"] * 2
