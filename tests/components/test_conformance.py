"""What holds for every component, in every state."""

import ast
import json
import multiprocessing
import pickle
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Token

from spacy_wsd import InputError, read_corpus

TEXTS = [
    "She paid the cheque into the bank. Please turn the radio off.",
    "",
    "The developer wrote the server code in Java, and interest rates rose. Me senté en un banco.",
    " \n\t ",
    "BAT FOUND IN JAVA KITCHEN",
    "We took the ferry to Java 🌋, see https://example.org/java?x=1 for a well-known\ntemple.",
    "A cup of java, " * 60,
]
READ = """
def read(doc):
    return [
        [t._.sense, t._.sense_key, t._.sense_lemma, t._.sense_score, t._.sense_cluster,
         [list(pair) for pair in t._.sense_candidates], [m.i for m in t._.sense_tokens],
         t._.collocations if t.i < 30 else None, t._.sense_cluster_score]
        for t in doc
    ]
"""
exec(READ, space := {})
read = space["read"]

STATES = {
    "fast": ("sense_classifier", {"model": "fast"}, False),
    "accurate": ("sense_classifier", {}, False),
    "own": ("sense_classifier", {}, True),
    "own on fast": ("sense_classifier", {"model": "fast", "learner": "tree"}, True),
    "featurizer": ("collocation_featurizer", {}, False),
    "trained featurizer": ("collocation_featurizer", {}, True),
    "clusterer": ("context_clusterer", {}, True),
    "counts": ("context_clusterer", {"features": ["unigrams", "bigrams", "vectors"]}, True),
}


@pytest.fixture(scope="module", params=[*STATES, "spanish"])
def pipeline(request, english, java_csv):
    if request.param not in STATES:
        return request.getfixturevalue(request.param)
    factory, config, trained = STATES[request.param]
    nlp = english(factory, **config)
    if trained:
        nlp.get_pipe(factory).fit(read_corpus(java_csv, nlp))
    return nlp


@pytest.fixture(scope="module")
def expected(pipeline):
    answers = [read(pipeline(text)) for text in TEXTS]
    assert any(token[0] or token[4] or token[7] for token in answers[2])
    return answers


@pytest.mark.parametrize("batch_size", [1, 3, 100])
def test_batching_changes_nothing(pipeline, expected, batch_size):
    assert [read(doc) for doc in pipeline.pipe(TEXTS, batch_size=batch_size)] == expected
    assert [read(doc) for doc in pipeline.pipe(TEXTS[::-1])] == expected[::-1]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_worker_processes(pipeline, expected, method, monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    assert [read(doc) for doc in pipeline.pipe(TEXTS, n_process=2, batch_size=2)] == expected


def test_threads(pipeline, expected):
    from concurrent.futures import ThreadPoolExecutor

    name, component = pipeline.pipeline[-1]
    docs = [pipeline(text, disable=[name]) for text in TEXTS * 3]
    with ThreadPoolExecutor(4) as pool:
        assert [read(doc) for doc in pool.map(component, docs)] == expected * 3


def test_pickle_and_bytes(pipeline, expected, languages):
    assert [read(doc) for doc in pickle.loads(pickle.dumps(pipeline)).pipe(TEXTS)] == expected
    name, component = pipeline.pipeline[-1]
    fresh = pipeline.create_pipe(name).from_bytes(component.to_bytes())
    assert [read(fresh(pipeline(text, disable=[name]))) for text in TEXTS] == expected


def test_saved_pipeline_needs_no_bundled_model(pipeline, tmp_path, languages):
    """The answers are compared as they are stored, since naming them takes the inventory."""
    pipeline.to_disk(tmp_path / "saved")
    script = """
import json, sys, spacy, spacy_wsd.storage.archive as archive
from pathlib import Path
archive.BUNDLED = Path(sys.argv[1], "nothing")
nlp = spacy.load(Path(sys.argv[1], "saved"))
print(ascii([doc.user_data for doc in nlp.pipe(json.load(sys.stdin))]))
"""
    command = [sys.executable, "-c", script, tmp_path]
    done = subprocess.run(command, input=json.dumps(TEXTS), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert ast.literal_eval(done.stdout) == [doc.user_data for doc in pipeline.pipe(TEXTS)]


def test_no_documents(pipeline):
    component = pipeline.pipeline[-1][1]
    predictions = component.predict([])
    component.set_annotations([], predictions)
    assert [list(prediction.answers) for prediction in predictions] in ([[]], [[], []])


def test_running_again_changes_nothing(pipeline, expected):
    assert [read(doc) for doc in pipeline.pipeline[-1][1].pipe(pipeline.pipe(TEXTS))] == expected


def test_an_error_of_the_whole_batch_is_not_swallowed(pipeline, monkeypatch):
    component = pipeline.pipeline[-1][1]
    predict = type(component).predict

    def one_at_a_time(self, docs):
        if len(docs) > 1:
            raise MemoryError
        return predict(self, docs)

    monkeypatch.setattr(type(component), "predict", one_at_a_time)
    with pytest.raises(MemoryError):
        list(pipeline.pipe(TEXTS))


def test_a_component_does_not_hold_its_pipeline(pipeline):
    assert b"spacy.lang" not in pickle.dumps(pipeline.pipeline[-1][1])


def is_ours(name):
    getter = Token.has_extension(name) and Token.get_extension(name)[2]
    return getattr(getter, "__module__", "").startswith("spacy_wsd.")


def test_what_is_assigned_is_declared(pipeline):
    name, component = pipeline.pipeline[-1]
    doc = pipeline(TEXTS[2])
    found = {f"token._.{n}" for n in dir(doc[0]._) if is_ours(n) and any(t._.get(n) for t in doc)}
    found |= {"doc._.senses"} if doc._.senses else set()
    assert found <= set(pipeline.get_pipe_meta(name).assigns)
    assert not pipeline.analyze_pipes()["problems"].get(name)
    assert pipeline.pipe_labels[name] == list(component.labels)


def test_docs_survive_serialization(pipeline, expected):
    docs = list(pipeline.pipe(TEXTS))
    assert [read(Doc(pipeline.vocab).from_bytes(doc.to_bytes())) for doc in docs] == expected
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    loaded = DocBin(store_user_data=True).from_bytes(data).get_docs(spacy.blank("en").vocab)
    assert [read(doc) for doc in loaded] == expected


def test_a_damaged_model_is_refused(pipeline, tmp_path):
    name, component = pipeline.pipeline[-1]
    component.to_disk(tmp_path)
    file = max(tmp_path.iterdir(), key=lambda path: path.stat().st_size)
    file.write_bytes(file.read_bytes()[:-100])
    with pytest.raises(InputError, match="truncated or damaged"):
        pipeline.create_pipe(name).from_disk(tmp_path)
    file.unlink()
    with pytest.raises(InputError, match="lacks"):
        pipeline.create_pipe(name).from_disk(tmp_path)
    with pytest.raises(InputError, match="truncated or damaged"):
        pipeline.create_pipe(name).from_bytes(component.to_bytes()[:-100])


WORDS = st.sampled_from("Java bank turn off the - . interest rates THE WELL known \n 's".split(" "))


@given(st.lists(WORDS | st.text(max_size=6), max_size=12), st.sampled_from([" ", ""]))
def test_any_text(pipeline, words, separator):
    doc = pipeline(separator.join(words))
    for token, (sense, _, _, score, _, candidates, members, *_) in zip(doc, read(doc), strict=True):
        assert bool(sense) == (score > 0) == (token.i in members)
        assert not sense or 0.45 <= sum(p for _, p in candidates) < 1.0001


def test_every_entry_point_resolves():
    points = [point for point in distribution("spacy-wsd").entry_points if "spacy_" in point.group]
    assert len(points) == 7
    for point in points:
        assert callable(point.load())
        assert getattr(spacy.registry, point.group.removeprefix("spacy_")).get(point.name)


def test_unrelated_pipelines_pay_nothing():
    script = """
import sys, spacy
spacy.blank("en").add_pipe("sentencizer")
assert not spacy.tokens.Token.has_extension("sense")
heavy = {"sklearn", "scipy", "nltk", "onnxruntime", "spacy_wsd.storage.archive"} & set(sys.modules)
assert not heavy, heavy
"""
    subprocess.run([sys.executable, "-c", script], check=True)
