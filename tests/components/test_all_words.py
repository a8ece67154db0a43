import json
import os
import re
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import Matcher
from spacy.tokens import Doc, Span

from spacy_wsd import InputError, explain
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.archive import Archive, pack_archive


def cases(name):
    lines = (Path(__file__).parent.parent / "cases" / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in lines.splitlines()]


def word(doc, text):
    return next(token for token in doc if token.text == text)


def model_of(nlp):
    return nlp.get_pipe_config("sense_classifier")["model"]


def test_one_line_and_every_attribute(english):
    doc = english("sense_classifier")("She paid the cheque into the bank.")
    bank = doc[6]
    assert bank._.sense == "depository_financial_institution.n.01"
    assert (bank._.sense_key, bank._.sense_lemma) == ("bank%1:14:00::", "bank")
    assert bank._.supersense == "noun.group"
    assert bank._.sense_definition == bank._.synset.definition()
    assert bank._.synset.name() == bank._.sense
    assert bank._.sense_candidates[0] == (bank._.sense, bank._.sense_score)
    assert len(bank._.sense_candidates) >= 10
    assert bank._.sense_group == bank._.sense
    assert bank._.sense_score < bank._.sense_group_score <= 1
    assert [sense.text for sense in doc._.senses] == ["paid", "cheque", "bank"]
    she = doc[0]._
    assert (she.sense, she.sense_key, she.sense_score, she.synset) == ("", "", 0.0, None)
    assert (she.sense_group, she.sense_group_score) == ("", 0.0)
    assert (she.sense_candidates, she.sense_tokens, she.collocations) == ([], [], {})


@pytest.mark.parametrize("case", cases("behaviour"), ids=lambda case: case["why"])
def test_behaviour_cases(nlp, case):
    sense = word(nlp(case["text"]), case["word"])._.sense
    pattern = "^$" if case.get("none") else case.get("matches", "$^.")
    assert sense in case.get("any_of", ()) or re.search(pattern, sense)


def test_homonyms_in_any_case(nlp):
    def accuracy(change):
        rows = cases("homonyms")
        docs = nlp.pipe(change(row["text"]) for row in rows)
        spans = (d.char_span(r["start"], r["end"]) for d, r in zip(docs, rows, strict=True))
        return sum(
            s[0]._.sense_key in r["sense_keys"] for s, r in zip(spans, rows, strict=True)
        ) / len(rows)

    plain = accuracy(str)
    assert plain >= {"fast": 0.8, "accurate": 0.9}[model_of(nlp)]
    assert min(accuracy(str.title), accuracy(str.upper)) >= plain - 0.1


@pytest.mark.parametrize(
    ("text", "token", "lemma", "parts"),
    [
        ("Please turn the old radio off.", "off", "turn_off", ["turn", "off"]),
        ("She gave up smoking.", "gave", "give_up", ["gave", "up"]),
        ("The interest\nrates rose.", "rates", "interest_rate", ["interest", "rates"]),
        ("We ate ice-cream.", "ice", "ice_cream", ["ice", "-", "cream"]),
        ("Both mothers-in-law came.", "law", "mother-in-law", ["mothers", "-", "in", "-", "law"]),
        ("Albert Einstein wrote it.", "Albert", "albert_einstein", ["Albert", "Einstein"]),
        ("They live in a white house.", "house", "house", ["house"]),
        ("The children sleep in one bed.", "sleep", "sleep", ["sleep"]),
        ("He put the cup on the table.", "put", "put", ["put"]),
        ("The leaves fell from the tree.", "leaves", "leaf", ["leaves"]),
        ("She needs her glasses to read.", "glasses", "glasses", ["glasses"]),
        ("They drank two glasses of wine.", "glasses", "glass", ["glasses"]),
        ("The shuttle was readied.", "readied", "ready", ["readied"]),
        ("Three geese fly to Java.", "geese", "goose", ["geese"]),
        ("Most Americans agree.", "Americans", "american", ["Americans"]),
        ("We flew to Paris on Monday.", "Paris", "paris", ["Paris"]),
        ("She works at Morgan Stanley.", "Morgan", "", []),
        ("Mr. Bush Opens New Bridge", "Bush", "", []),
    ],
)
def test_targets(nlp, text, token, lemma, parts):
    found = word(nlp(text), token)
    assert (found._.sense_lemma, [t.text for t in found._.sense_tokens]) == (lemma, parts)
    assert {t._.sense for t in found._.sense_tokens} <= {found._.sense}


@pytest.mark.parametrize(
    ("pos", "lemma", "entry"),
    [("VERB", "see", "see%2"), ("VERB", "saw", "saw%2"), ("NOUN", "", "saw%1")],
)
def test_tags_that_the_user_set_are_respected(nlp, pos, lemma, entry):
    doc = Doc(
        nlp.vocab, ["They", "saw", "planks"], pos=["PRON", pos, "NOUN"], lemmas=["they", lemma, ""]
    )
    assert nlp.get_pipe("sense_classifier")(doc)[1]._.sense_key.startswith(entry)


def test_gold_labels_are_never_read(nlp):
    def answer(label):
        doc = nlp("We sat on the bank.")
        doc.spans["gold_senses"] = [Span(doc, 4, 5, label, kb_id="bank.n")]
        return nlp.get_pipe("sense_classifier").predict([doc], given=True)[0].answers

    assert answer("bank%1:17:01::") == answer("bank%1:14:00::") != []


def test_options(english):
    def labelled(**config):
        doc = english("sense_classifier", model="fast", **config)(
            "The big bank raised interest rates."
        )
        return {sense.lemma: sense.score for sense in doc._.senses}

    everything = labelled()
    assert labelled(pos=["verb", "ADJ"]) == {w: everything[w] for w in ("big", "raise")}
    assert list(labelled(lemmas=["Bank", "interest rate"])) == ["bank", "interest_rate"]
    assert (
        labelled(threshold=0.8) == {w: p for w, p in everything.items() if p >= 0.8} != everything
    )


@pytest.mark.parametrize(("overwrite", "kept"), [(True, False), (False, True)])
def test_overwrite(english, overwrite, kept):
    nlp = english("sense_classifier", model="fast", overwrite=overwrite)
    doc = nlp("The bank raised interest rates.", disable=["sense_classifier"])
    doc[4]._.sense = "mine"
    nlp.get_pipe("sense_classifier")(doc)
    assert doc[1]._.sense
    assert [t._.sense for t in doc[3:5]] == (["", "mine"] if kept else ["interest_rate.n.01"] * 2)


def test_writing_a_sense_keeps_the_rest_consistent(fast):
    doc = fast("The bank turned the radio off.")
    doc[1]._.sense = "bank.n.01"
    assert (doc[1]._.sense_key, doc[1]._.supersense) == ("bank%1:17:01::", "noun.object")
    assert doc[1]._.sense_candidates == [("bank.n.01", 1.0)]
    doc[2]._.sense = "mine"
    assert (doc[5]._.sense, doc[5]._.sense_key, doc[5]._.synset) == ("mine", "", None)
    doc[5]._.sense = ""
    assert (doc[2]._.sense, doc[2]._.sense_score) == ("", 0.0)


@given(st.integers(0, 11), st.integers(2, 4), st.booleans())
def test_retokenizing_never_moves_a_sense(fast, start, length, merge):
    doc = fast("The database firm turned the radio off as interest rates rose sharply.")
    letters = lambda tokens: "".join("".join(t.text for t in tokens).split())  # noqa: E731
    before = {(letters(s.tokens), s.sense) for s in doc._.senses}
    with doc.retokenize() as retokenizer:
        if merge:
            retokenizer.merge(doc[start : start + length])
        else:
            token = doc[start]
            retokenizer.split(token, [token.text[:1], token.text[1:]], [(token, 1), (token, 1)])
    after = {(letters(t._.sense_tokens), t._.sense) for t in doc if t._.sense}
    assert after <= before
    assert len(after) >= len(before) - length
    assert all(len(t) > 1 for t in doc if t._.sense)


def test_merging_an_expression_keeps_its_sense(fast):
    doc = fast("Then interest rates rose.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    assert doc[1]._.sense == "interest_rate.n.01"


def test_spans_and_joined_docs_keep_their_senses(fast):
    first, second = fast("A dog barked. Interest rates rose."), fast("He turned it off.")
    senses = [t._.sense for t in (*first, *second)]
    assert [t._.sense for t in Doc.from_docs([first, second])] == senses
    assert [t._.sense for t in first[4:].as_doc(copy_user_data=True)] == senses[4 : len(first)]


@pytest.mark.parametrize(
    "name", ["sense", "sense_key", "sense_lemma", "sense_score", "sense_definition", "supersense"]
)
def test_matcher(fast, name):
    doc, matcher = fast("She paid the cheque into the bank."), Matcher(fast.vocab)
    value = doc[6]._.get(name)
    matcher.add("bank", [[{"_": {name: {"==": value} if name == "sense_score" else value}}]])
    assert [start for _, start, _ in matcher(doc)] == [6]


def test_a_long_text_without_sentence_breaks(nlp):
    size = 200_000 if model_of(nlp) == "fast" else 4_000
    doc = Doc(
        nlp.vocab,
        ["river", "bank", "x" * 30, "and"] * (size // 4),
        pos=["NOUN", "NOUN", "X", "CCONJ"] * (size // 4),
    )
    nlp.get_pipe("sense_classifier")(doc)
    assert {doc[i]._.sense for i in (1, size // 2 + 1, size - 3)} == {"bank.n.01"}


@pytest.mark.parametrize(
    "config",
    [{"model": "huge"}, {"threshold": 2}, {"pos": ["DET"]}, {"lemmas": "bank"}, {"threads": 0}]
    + [
        {"additions": "no"},
        {"offensive": 3},
        {"learner": "forest"},
        {"features": ["colour"]},
        {"encoder": "e", "features": ["words"]},
    ],
)
def test_a_bad_option_fails_at_add_pipe(config):
    with pytest.raises(ValueError, match=next(iter(config))):
        spacy.blank("en").add_pipe("sense_classifier", config=config)


def test_another_language_says_what_to_do():
    nlp = spacy.blank("es")
    nlp.add_pipe("sense_classifier")
    with pytest.raises(InputError, match="train"):
        nlp("the bank")
    with pytest.raises(InputError, match="train"):
        list(nlp.pipe(["the bank"]))


def test_a_misspelt_lemma_is_named(english):
    with pytest.raises(InputError, match="bnak"):
        english("sense_classifier", model="fast", lemmas=["bnak"])("the bank")


def test_without_wordnet_data(tmp_path):
    script = """
import nltk, spacy, spacy_wsd
nltk.data.path.clear()
nlp = spacy.blank("en")
token = nlp.add_pipe("sense_classifier", config={"model": "fast"})(
    spacy.tokens.Doc(nlp.vocab, ["cheque"], pos=["NOUN"]))[0]
print(token._.sense_definition)
token._.synset
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ
    )
    assert done.stdout == "bank check, check, cheque (a kind of bill of exchange)\n"
    assert "spacy-wsd download wordnet" in done.stderr


def test_beside_spacy_wordnet_and_the_featurizer(english, fast):
    pytest.importorskip("spacy_wordnet.wordnet_annotator")
    text = "She paid the cheque into the bank."
    doc = english("spacy_wordnet", "collocation_featurizer", "sense_classifier", model="fast")(text)
    assert doc[6]._.synset in doc[6]._.wordnet.synsets()
    assert [t._.sense_candidates for t in doc] == [t._.sense_candidates for t in fast(text)]


def test_the_medium_pipeline():
    nlp = spacy.load("en_core_web_md")
    nlp.add_pipe("sense_classifier")
    assert nlp("A bat flew out of the cave.")[1]._.sense == "bat.n.01"


def test_explain(nlp):
    doc = nlp("The soprano held the high note for a while.")
    found = explain(doc[5])
    assert [c[:2] for c in found.candidates] == doc[5]._.sense_candidates
    assert found.candidates[0].definition in str(found)
    assert "soprano" in [r.name for r in found.reasons if r.kind == "context word" and r.effect > 0]
    odds = found.candidates[0].probability / found.candidates[1].probability
    assert 2.71828 ** sum(r.effect for r in found.reasons if r.kind == "signal") == pytest.approx(
        odds, rel=0.05
    )
    assert "no sense" in str(explain(doc[0]))


def test_ids_only_ever_grow():
    """Saved Docs refer to synsets by number, and those of format 1 to senses."""
    index = LemmaIndex.bundled()
    keys = " ".join(map(index.sense_key, range(206_941)))
    assert zlib.crc32(keys.encode()) == 277393156
    assert zlib.crc32(" ".join(index.graph.names[:117_659]).encode()) == 342607511


@pytest.mark.parametrize(
    "meta", [{"format": 99}, {"kind": "fast", "format": 99}, {"kind": "new", "format": 2}]
)
def test_a_later_format_is_refused(meta):
    with pytest.raises(InputError, match="Upgrade"):
        Archive.from_bytes(pack_archive(meta, {}))
