"""What a release saved keeps its answers. These files are never regenerated."""

import json
from pathlib import Path

import spacy
from spacy.tokens import DocBin

import spacy_wsd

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
