"""Records, ids and hints: what an application takes away."""

import json
import pickle
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_wsd import InputError, explain, read_corpus
from spacy_wsd.components.attributes.meanings import find_synset, meaning_of


def test_a_record(fast):
    dog = fast("The dogs barked.")._.senses[0]
    assert (dog.text, dog.start, dog.end, dog.id, dog.ili) == ("dogs", 4, 8, "02084071-n", "i46360")
    assert dog.tokens[0]._.sense_id == dog.id and dog.supersense == "noun.animal"
    assert "domestic dog" in dog.synonyms and "dog" not in dog.synonyms
    assert dog.hypernyms[0] in ("canine.n.02", "domestic_animal.n.01")
    assert "animal.n.01" in dog.hypernyms and not dog.offensive and dog.parts == []
    assert dog.candidates == dog.tokens[0]._.sense_candidates
    assert not hasattr(dog, "colour")


def test_records_pickle_and_are_json_as_annotate_writes_it(fast, cli, tmp_path):
    (tmp_path / "a.txt").write_text(text := "She has lung cancer, so turn the radio off.")
    doc = fast(text)
    records = doc._.senses
    copies = pickle.loads(pickle.dumps(records))
    assert copies == records and [c.definition for c in copies] == [r.definition for r in records]
    plain = [record.to_dict() for record in records]
    assert json.loads(json.dumps(doc.to_json(underscore=["senses"])))["_"]["senses"] == plain
    printed = cli("annotate", tmp_path / "a.txt", "--model", "fast", "--format", "jsonl").out
    rounded = json.loads(json.dumps(plain), parse_float=lambda text: round(float(text), 4))
    assert json.loads(printed)["senses"] == rounded


def test_words_keep_their_senses_in_some_expressions(english):
    nlp = english("sense_classifier")
    doc = nlp("She has lung cancer, so she gave up hot dogs.")
    (saved,) = (
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    )
    for own in (doc, saved):
        parts = {record.text: record.parts for record in own._.senses}
        assert [
            (p.sense, own.text[p.start : p.end], p.tokens[0].text) for p in parts["lung cancer"]
        ] == [
            ("lung.n.01", "lung", "lung"),
            ("cancer.n.01", "cancer", "cancer"),
        ]
        assert "dog.n.01" not in [part.sense for part in parts["hot dogs"]]


def test_a_span_has_the_records_inside_it(fast):
    doc = fast("Interest rates rose, and the dog barked.")
    assert doc[:]._.senses == doc._.senses
    assert [[s.text for s in span._.senses] for span in (doc[:1], doc[1:3], doc[:2], doc[3:3])] == [
        [],
        ["rose"],
        ["Interest rates"],
        [],
    ]


def test_an_id_is_a_label(fast, cli, tmp_path, write_table):
    doc = fast("The curious dog barked.")
    assert doc[1]._.sense_id.endswith("-a")
    doc[2]._.sense = "10114209-n"
    assert (doc[2]._.sense, doc[2]._.sense_key) == ("frump.n.01", "dog%1:18:01::")
    data = write_table(tmp_path / "a.csv", [("The dog barked.", "dog", "02084071-n")])
    assert "100.0" in cli("evaluate", data, "--model", "fast").out


def test_interlingual_ids_are_the_published_ones():
    path = Path(__file__).parents[2] / "assets/wordnet-links/ili-map-pwn30.tab"
    if not path.exists():
        pytest.skip("the map is not in assets/")
    for ili, place in map(str.split, path.read_text().splitlines()[::97]):
        assert meaning_of("", find_synset(place))[1:3] == (place.replace("s", "a"), ili)


def hinted(nlp, text, hint):
    doc = nlp.make_doc(text)
    doc._.sense_hint = hint
    return doc


def test_a_hint_is_read_and_not_labelled(nlp):
    hints = ["muddy river, fishing, reeds", "", "loan, savings account"]
    docs = list(nlp.pipe(hinted(nlp, "the bank", hint) for hint in hints))
    assert [[s.text for s in doc._.senses] for doc in docs] == [["bank"]] * 3
    assert [docs[i][1]._.supersense for i in (0, 2)] == ["noun.object", "noun.group"]
    for doc, hint in zip(docs, hints, strict=True):
        assert doc._.senses == nlp(hinted(nlp, "the bank", hint))._.senses
    assert "river" in [reason.name for reason in explain(docs[0][1]).reasons]
    with pytest.raises(InputError, match="must be a string"):
        nlp(hinted(nlp, "the bank", ["river"]))


def test_a_hint_helps_the_users_own_senses(java_csv):
    nlp = spacy.blank("en")
    nlp.add_pipe("collocation_featurizer")
    nlp.add_pipe("sense_classifier").fit(read_corpus(java_csv, nlp), verbose=False)
    docs = nlp.pipe(hinted(nlp, "Java", h) for h in ("volcano and ferry in Java", "compiler bug"))
    assert [[s.sense for s in doc._.senses] for doc in docs] == [["island"], ["language"]]
