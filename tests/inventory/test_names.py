"""The names of senses and of attributes."""

import pytest
from nltk.corpus import wordnet
from spacy.training import Example

from spacy_wsd import read_corpus
from spacy_wsd.inventory.lemmas import LemmaIndex


def test_nltk_finds_every_adjective_by_its_name():
    index = LemmaIndex.bundled()
    graph = index.graph
    adjectives = [i for i in range(len(graph)) if graph.pos[i] == 2 and not graph.is_added(i)]
    names = list(map(index.synset_name, adjectives))
    assert len(set(names)) == 18_156
    assert [wordnet.synset(name).offset() for name in names] == graph.offsets[adjectives].tolist()
    assert list(map(index.find_synset, names)) == adjectives


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("good.s.06", "good.a.06"),  # Its lemma has earlier senses that are not satellites.
        ("good.a.06", "good.a.06"),
        ("hapless.a.01", "hapless.s.01"),
        ("hapless.s.01", "hapless.s.01"),
    ],
)
def test_either_spelling_of_a_satellite_can_be_written(word, written, name):
    token = word(written)
    assert token._.sense == name
    assert token._.synset == wordnet.synset(name) and token._.synset.pos() == "s"


@pytest.mark.parametrize("spelling", [".a.", ".s."])
def test_either_spelling_is_right_in_gold_data(fast, tmp_path, write_table, spelling):
    text = "They told us a hilarious story."
    gold = f"hilarious{spelling}01"
    path = write_table(tmp_path / "gold.csv", [(text, "hilarious", gold)])
    (reference,) = read_corpus(path, fast)
    assert fast.evaluate([Example(fast.make_doc(text), reference)])["sense_f"] == 1


def test_an_extension_of_the_users_is_kept(fresh):
    done = fresh("""
from spacy.tokens import Doc, Token
Token.set_extension("synset", default="mine", force=True)
classifier = nlp.add_pipe("sense_classifier", config={"model": "fast"})
token = classifier(Doc(nlp.vocab, ["cheque"], pos=["NOUN"]))[0]
print(token._.synset, token._.sense)
Token.remove_extension("synset")
spacy_wsd.register_extensions()
print(token._.synset.name())
""")
    assert done.stdout == "mine check.n.01\ncheck.n.01\n", done.stderr
    assert done.stderr.count("is an extension of yours") == 1
