"""What a release saved keeps its answers. These files are never regenerated."""

import json
import shutil
import warnings
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_wsd
from spacy_wsd.models.all_words import ranker
from spacy_wsd.storage.archive import Archive, pack_archive

FORMAT_1 = Path(__file__).parent / "format-1"


def test_components_of_format_1():
    nlp = spacy.blank("xx")
    for name in ("collocation_featurizer", "sense_classifier", "context_clusterer"):
        nlp.add_pipe(name).from_disk(FORMAT_1 / name)
    for text, answers in json.loads((FORMAT_1 / "answers.json").read_text()).items():
        found = [t._ for t in nlp(text) if t._.sense]
        assert [
            [t.sense, round(t.sense_score, 3), t.sense_cluster, sorted(t.collocations)]
            for t in found
        ] == answers


def test_documents_of_format_1():
    spacy_wsd.register_extensions()
    (doc,) = (
        DocBin(store_user_data=True)
        .from_disk(FORMAT_1 / "labelled.spacy")
        .get_docs(spacy.blank("en").vocab)
    )
    assert [(sense.text, sense.sense) for sense in doc._.senses] == [
        ("turned off", "switch_off.v.01"),
        ("radio", "radio_receiver.n.01"),
    ]


ENGLISH = FORMAT_1 / "english"
ANSWERS = json.loads((ENGLISH / "answers.json").read_text())
FACTORIES = {
    **dict.fromkeys(["linear", "no-encoder", "tree"], "sense_classifier"),
    **dict.fromkeys(["clusters", "counts"], "context_clusterer"),
    "featurizer": "collocation_featurizer",
}


def saved_docs(name):
    docbin = DocBin(store_user_data=True).from_disk(ENGLISH / f"{name}.spacy")
    return list(docbin.get_docs(spacy.blank("en").vocab))


def assert_answers(docs, recorded):
    """An adjective satellite may now be spelled with `.a.`."""

    def name(sense):
        return sense.replace(".s.", ".a.")

    for doc, rows in zip(docs, recorded, strict=True):
        answered = [t.i for t in doc if t._.sense or t._.sense_cluster or t._.collocations]
        assert answered == [row[0] for row in rows]
        for i, sense, key, lemma, candidates, cluster, members, collocations in rows:
            t = doc[i]._
            assert (name(t.sense), t.sense_key, t.sense_lemma) == (name(sense), key, lemma)
            assert (t.sense_cluster, [m.i for m in t.sense_tokens]) == (cluster, members)
            assert t.collocations == pytest.approx(collocations, abs=2e-4)
            # Another processor may round the bundled encoder's sums differently.
            assert {name(s): p for s, p in t.sense_candidates} == pytest.approx(
                {name(s): p for s, p in candidates}, abs=0.03 if key else 2e-4
            )


def english_component(name, folder):
    """The resources are kept once for all these models."""
    shutil.copytree(ENGLISH / name, folder)
    shutil.copytree(ENGLISH / "resources", folder, dirs_exist_ok=True)
    config = {"features": ["local", "words", "similar", "WordColl"]} if name == "featurizer" else {}
    return spacy.blank("en").create_pipe(FACTORIES[name], config=config), folder


@pytest.mark.parametrize("name", FACTORIES)
def test_english_components_of_format_1(name, tmp_path):
    component, folder = english_component(name, tmp_path / "old")
    for _ in ("as it was saved", "saved again"):
        docs = saved_docs("texts")
        component.from_disk(folder)
        assert_answers(component.pipe(docs[: len(ANSWERS[name])]), ANSWERS[name])
        component.to_disk(folder)


@pytest.mark.parametrize("name", ["fast", "accurate"])
def test_an_all_words_model_of_format_1_becomes_todays(name, english, tmp_path, monkeypatch):
    """Its weights are never read, so an archive of the same version stands in for each."""
    stand_in = Archive.from_bytes(pack_archive({"format": 1}, {}))
    kinds = ["lexicon", "vectors", "fast", *(["encoder", "accurate"] * (name == "accurate"))]
    for kind in kinds:
        stand_in.to_disk(tmp_path / f"{kind}-{stand_in.digest}.npz")
    index = Archive.from_disk(ENGLISH / name / "index.npz").meta
    assert sorted(index["state"]["ranker"]) == sorted(kinds)
    released = index["state"]["ranker"][name]
    index = {**index, "state": {"ranker": dict.fromkeys(kinds, stand_in.digest)}}
    (tmp_path / "index.npz").write_bytes(pack_archive(index, {}))

    nlp, text = english("sense_classifier"), "We store the photos in the cloud."
    with pytest.warns(UserWarning, match="train it again"):
        nlp.get_pipe("sense_classifier").from_disk(tmp_path)
    todays = english("sense_classifier", model=name)(text)
    assert [t._.sense_candidates for t in nlp(text)] == [t._.sense_candidates for t in todays]
    assert released in ranker._RELEASED
    monkeypatch.setattr(ranker, "_RELEASED", {stand_in.digest})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        nlp.get_pipe("sense_classifier").from_disk(tmp_path)


def test_clusters_of_format_1_keep_their_examples(tmp_path):
    component, folder = english_component("counts", tmp_path / "old")
    clusters = component.from_disk(folder).clusters["bank"]
    assert "The bank approved my loan." in [text for c in clusters for text in c.examples]


def test_english_documents_of_format_1():
    spacy_wsd.register_extensions()
    docs = saved_docs("labelled")
    assert_answers(docs, ANSWERS["labelled"])
    assert docs[-1][4]._.sense_definition == "the edge of a stream"
    docs[0][1]._.sense = ""
    assert [t._.sense for t in docs[0][1:4]] == ["", "", "check.n.01"]
