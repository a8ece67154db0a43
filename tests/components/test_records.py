"""An answer stays on its own word, whatever is done to the Doc."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_wsd import explain

SPEECH = (
    "The cat sat. The dog ran. The hen ate. The bank rose. The bank lent money. The bank of the "
    "river fell. Banks fail. Banks slope. Interest rates rose. Interest rates fell. The cat ran. "
    "They turned it off. They turned it in."
)


def answers(tokens):
    return [(t.text, t._.sense_candidates, [m.text for m in t._.sense_tokens]) for t in tokens]


@given(st.lists(st.integers(0, 12), min_size=1, max_size=6))
def test_splitting_and_joining_keeps_each_sense_on_its_word(fast, numbers):
    sentences = list(fast(SPEECH).sents)
    chosen = [sentences[number] for number in numbers]
    joined = Doc.from_docs([sentence.as_doc(copy_user_data=True) for sentence in chosen])
    assert answers(joined) == answers(token for sentence in chosen for token in sentence)


def test_the_cat_stays_a_cat(fast):
    first, _, third = (s.as_doc(copy_user_data=True) for s in fast(SPEECH[:38]).sents)
    assert [s.lemma for s in Doc.from_docs([first, third])._.senses] == ["cat", "sit", "hen", "eat"]


def test_a_sense_outlasts_changes_to_its_neighbours(fast):
    doc = Doc.from_docs([fast("Hello."), fast("New York lawyers rewrote contracts.")])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
        retokenizer.split(doc[5], ["re", "wrote"], [(doc[5], 1), (doc[5], 1)])
    assert (doc[3].text, doc[3]._.sense) == ("lawyers", "lawyer.n.01")


def test_running_again_removes_the_sense_of_what_is_no_longer_a_target(fast):
    doc = fast("The bank and the dog.")
    doc[1].pos_, doc[2]._.sense = "X", "mine"
    fast.get_pipe("sense_classifier")(doc)
    assert [t._.sense for t in doc] == ["", "", "mine", "", "dog.n.01", ""]


def test_two_classifiers_keep_each_others_senses(english):
    nlp = english("sense_classifier", model="fast", pos=["NOUN"])
    nlp.add_pipe("sense_classifier", "verbs", config={"model": "accurate", "pos": ["VERB"]})
    doc = nlp("The dog chased a ball.")
    assert [sense.lemma for sense in doc._.senses] == ["dog", "chase", "ball"]
    signals = [{r.name for r in explain(doc[i]).reasons} for i in (2, 4)]
    assert ["encoder" in names for names in signals] == [True, False]


def test_collocations_are_those_of_when_the_component_ran(english):
    nlp = english("collocation_featurizer")
    early, late = nlp("The bank of the river."), nlp("The bank of the river.")
    late[4].lemma_, late[2].tag_ = "piano", "XX"
    assert late[1]._.collocations == early[1]._.collocations
    assert "word=river" in late[1]._.collocations


def test_the_featurizer_needs_no_tagger(english):
    nlp = spacy.blank("en")
    featurizer = nlp.add_pipe("collocation_featurizer")
    docs = [nlp.make_doc("Interest rates of banks."), english()("Interest rates of banks.")]
    plain, tagged = featurizer.pipe(docs)
    assert [t._.collocations.get("word:-1=interest") for t in plain] == [None, 1, None, None, None]
    assert "hypernym=financial_institution.n.01" in plain[0]._.collocations
    assert [bool(t._.collocations) for t in tagged] == [True, True, False, True, False]


def test_explain_needs_the_same_doc(fast):
    doc = fast("We sat on the bank of the river.")
    doc[4].pos_ = "VERB"
    with pytest.raises(ValueError, match="run it again"):
        explain(doc[4])


def test_joining_keeps_what_the_user_wrote(fast):
    parts = [
        s.as_doc(copy_user_data=True) for s in fast("The cat sat down here. The dog ran.").sents
    ]
    parts[0][0]._.sense, parts[0][1]._.sense, parts[0][2]._.sense = "mine", "pet", ""
    assert [t._.sense for t in Doc.from_docs(parts)[:3]] == ["mine", "pet", ""]


def test_a_left_out_sentence_of_the_same_shape_changes_nothing(fast):
    muddy, (_, other) = (
        fast("The bank was muddy."),
        fast("The bank was broke. It lent money.").sents,
    )
    joined = Doc.from_docs([muddy, other.as_doc(copy_user_data=True)])
    assert joined[1]._.sense_candidates == muddy[1]._.sense_candidates


def test_a_removed_sense_is_filled_in_again(english):
    nlp = english("sense_classifier", model="fast", overwrite=False)
    doc = nlp("The dog barked.")
    doc[1]._.sense = ""
    assert nlp.get_pipe("sense_classifier")(doc)[1]._.sense == "dog.n.01"


def test_running_again_after_training_removes_the_bundled_senses(english):
    nlp = english("sense_classifier", features=["words"])
    doc, classifier = nlp("The bank was muddy."), nlp.get_pipe("sense_classifier")
    classifier.fit(inventory=[("bank", "shore", "muddy land")])
    assert [sense.sense for sense in classifier(doc)._.senses] == ["shore"]
