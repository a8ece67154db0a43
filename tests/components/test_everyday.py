"""What the bundled models make of ordinary text, with a tagger and without."""

import json
import math
import re
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_wsd import explain, render


def blank(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sense_classifier", config=config)
    return nlp


@pytest.fixture(scope="module", params=["tagger", "no tagger"])
def accurate(request, english):
    return english("sense_classifier") if request.param == "tagger" else blank()


def read(nlp, marked):
    """The attributes of the word in [brackets]."""
    start = marked.index("[")
    return (
        nlp(re.sub(r"[\[\]]", "", marked)).char_span(start, start + 1, alignment_mode="expand")[0]._
    )


def test_traps(accurate):
    lines = (Path(__file__).parents[1] / "cases/traps.jsonl").read_text("utf-8").splitlines()
    passed = 0
    for case in map(json.loads, lines):
        doc = accurate(case["text"])
        token = doc.char_span(case["start"], case["start"] + 1, alignment_mode="expand")[0]
        sense = "+" if token._.sense and not token._.sense_key else token._.sense
        passed += sense.replace(".s.", ".a.") in [s.replace(".s.", ".a.") for s in case["any_of"]]
        assert not any(record.offensive for record in doc._.senses if token in record.tokens)
    assert passed >= 39


@pytest.mark.parametrize(
    "marked",
    [
        "Dear Anna [Carpenter],\nThanks for your letter.",
        "She [has] finished, and we will leave.",
        "She has finished, and we [will] leave.",
        "Swallow [2]-4 capsules with water.",
    ],
)
def test_no_sense(accurate, marked):
    assert read(accurate, marked).sense == ""


@pytest.mark.parametrize(
    ("marked", "lemma"),
    [
        ("She [taped] the note to the door.", "tape"),
        ("She [tapped] on the door.", "tap"),
        ("We install the [soft\u00adware] tonight.", "software"),
        ("We install the [soft\u200bware] tonight.", "software"),
        ("The [govern]-\nment raised taxes.", "government"),
        ("The govern-\n[ment] raised taxes.", "government"),
    ],
)
def test_spellings(accurate, marked, lemma):
    assert read(accurate, marked).sense_lemma == lemma


def test_invisible_characters_change_nothing(nlp):
    classifier, words = (
        nlp.get_pipe("sense_classifier"),
        "The in|terest on the mort|gage rose".split(),
    )
    docs = (
        Doc(nlp.vocab, [w.replace("|", mark) for w in words]) for mark in ("", "\u00ad", "\u200b")
    )
    plain, *others = ([t._.sense_candidates for t in classifier(doc)] for doc in docs)
    assert others == [plain, plain] and plain[1]


def test_explain_compares_the_senses_that_it_names(nlp):
    doc = nlp("The swim was cold.", disable=["sense_classifier"])
    doc[1].pos_ = "VERB"
    found = explain(nlp.get_pipe("sense_classifier")(doc)[1])
    odds = math.log(found.candidates[0].probability / found.candidates[1].probability)
    assert sum(r.effect for r in found.reasons if r.kind == "signal") == pytest.approx(
        odds, abs=0.03
    )


def test_a_word_with_one_sense_is_not_certain(accurate):
    token = read(accurate, "The [giraffe] ate leaves.")
    assert token.sense_candidates == [("giraffe.n.01", token.sense_score)]
    assert 0.9 < token.sense_score < 1


@pytest.mark.parametrize(
    "other", ["The river flowed past its muddy shore.", "We fished from the bank of the river."]
)
def test_a_clear_sentence_keeps_its_sense(nlp, other):
    clear = "She paid the money into her account at the [bank]."
    groups = {read(nlp, text).sense_group for text in (f"{clear} {other}", f"{other} {clear}")}
    assert groups == {read(nlp, clear).sense_group} == {"depository_financial_institution.n.01"}


def test_an_added_sense(accurate):
    doc = accurate("Our photos are backed up to the cloud.")
    cloud = doc[7]._
    assert (cloud.sense, cloud.sense_key, cloud.synset) == ("cloud.n.x01", "", None)
    assert cloud.supersense == "noun.artifact" and "servers" in cloud.sense_definition
    assert "cloud.n.x01" in str(explain(doc[7])) and "lacks this sense" in render(doc)
    doc[1]._.sense = "cloud.n.x01"
    assert doc[1]._.sense_definition == cloud.sense_definition


def test_without_additions():
    text = "Our photos are backed up to the cloud. A dark cloud hid the sun."
    every, some = blank()(text), blank(additions=False)(text)
    assert [(s.text, s.sense, s.score) for s in some._.senses] == [
        (s.text, s.sense, s.score) for s in every._.senses if s.key
    ]
    assert not some[7]._.sense and some[11]._.sense
    assert not any(".x0" in sense for s in some._.senses for sense, _ in s.candidates)
    assert explain(some[11]).reasons


def test_without_offensive_senses():
    text = "Shut up, you stupid asshole, and feed the dog."
    every, some = blank()(text), blank(offensive=False)(text)
    assert [s.text for s in every._.senses if s.offensive] == ["asshole"]
    assert "Offensive" in render(every)
    assert [s.text for s in some._.senses] == [s.text for s in every._.senses if not s.offensive]


def test_an_entity_with_an_id_is_obeyed(english):
    nlp, text = english("sense_classifier"), "I bought a ripe apple today."
    assert nlp(text)[4]._.sense
    ruler = nlp.add_pipe("entity_ruler", before="ner")
    ruler.add_patterns([{"label": "ORG", "pattern": "apple", "id": "apple"}])
    assert not nlp(text)[4]._.sense


@pytest.mark.parametrize(("label", "sense"), [("PERSON", ""), ("FOOD", "apple.n.01")])
def test_any_entity_is_obeyed_without_a_tagger(label, sense):
    nlp = blank()
    doc = nlp.make_doc("I bought a ripe apple today.")
    doc.ents = [Span(doc, 4, 5, label)]
    assert nlp(doc)[4]._.sense == sense


@pytest.mark.parametrize(("pos", "key"), [("VERB", "dog%2"), ("NOUN", "dog%1"), ("X", "")])
@pytest.mark.parametrize("clear_tag", [True, False])
def test_a_part_of_speech_is_obeyed_after_a_tagger(nlp, pos, key, clear_tag):
    doc = nlp("The old dog barked.", disable=["sense_classifier"])
    doc[2].pos_ = pos
    if clear_tag:
        doc[2].tag_ = ""
    assert nlp.get_pipe("sense_classifier")(doc)[2]._.sense_key[:5] == key


WORDS = "turn off the bank - \n \n\n . Interest rates in IT gave it up e mail \u200b 3".split(" ")


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=9), max_size=3), st.booleans())
def test_any_words_give_sound_answers_in_any_batch(nlp, texts, spaced):
    classifier = nlp.get_pipe("sense_classifier")

    def docs():
        return (Doc(nlp.vocab, words, [spaced] * len(words)) for words in texts)

    for together, alone in zip(classifier.pipe(docs()), map(classifier, docs()), strict=True):
        assert [t._.sense_candidates for t in together] == [t._.sense_candidates for t in alone]
        for record in alone._.senses:
            total = sum(chance for _, chance in record.candidates)
            assert 0 < record.score <= record.group_score <= total + 1e-9 < 1.001
            assert {token._.sense for token in record.tokens} == {record.sense}
