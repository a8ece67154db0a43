import pytest
import spacy
from spacy.tokens import Span

from spacy_wsd import InputError, explain, read_corpus

NEW = {
    "Our developer fixed a bug in the JAVA server code.": "language",
    "The ferry passed a volcano on the coast of Java.": "island",
    "A mug of java with milk and sugar, please.": "coffee",
}
INVENTORY = [
    ("discharge", "release", "a patient leaves the hospital and goes home", ("d/c",)),
    ("discharge", "fluid", "pus or fluid oozing from an infected wound"),
]


def senses(nlp, texts):
    return [sense.sense for doc in nlp.pipe(texts) for sense in doc._.senses]


def trained(nlp, path, **config):
    nlp.add_pipe("sense_classifier", config=config).fit(read_corpus(path, nlp))
    return nlp


@pytest.mark.parametrize("lang", ["en", "xx"])
@pytest.mark.parametrize("learner", ["linear", "naive_bayes"])
def test_blank_pipelines_learn(java_csv, lang, learner):
    assert senses(trained(spacy.blank(lang), java_csv, learner=learner), NEW) == list(NEW.values())


def test_the_tree_learns_selected_collocations(java_csv):
    nlp = trained(spacy.blank("xx"), java_csv, learner="tree", features=["form", "WordColl"])
    assert senses(nlp, NEW) == list(NEW.values())


def test_training_reports_and_changes_nothing_else(english, java_csv, capsys):
    nlp = english("sense_classifier")
    docs, tagger = list(read_corpus(java_csv, nlp)), nlp.get_pipe("tagger").to_bytes()
    (score,) = nlp.get_pipe("sense_classifier").fit(docs)
    assert (score.word, score.examples, score.senses) == ("Java", 45, 3)
    assert score.accuracy > 0.9 > 0.4 > score.baseline
    assert "most frequent" in capsys.readouterr().out
    assert nlp.get_pipe("tagger").to_bytes() == tagger
    assert not docs[0].has_annotation("TAG")
    assert senses(nlp, NEW) == list(NEW.values())


def test_on_top_of_a_bundled_model(english, java_csv):
    doc = trained(english(), java_csv, model="fast")("The ferry passed a volcano in Java.")
    assert (doc[1]._.sense, doc[6]._.sense) == ("ferry.n.01", "island")
    assert (doc[6]._.sense_lemma, doc[6]._.sense_key, doc[6]._.synset) == ("Java", "", None)


@pytest.mark.parametrize("lang", ["en", "xx"])
def test_an_inventory_alone(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("sense_classifier").fit(inventory=INVENTORY)
    texts = ["Yellow discharge from the wound.", "Plan d/c from hospital, home on Friday."]
    assert senses(nlp, texts) == ["fluid", "release"]
    assert nlp(texts[0])[1]._.sense_definition == INVENTORY[1][2]


def test_examples_improve_on_an_inventory(tmp_path, write_table):
    rows = [(f"Zorp discharge {n} blick.", "discharge", "release") for n in range(3)]
    rows += [(f"Quux discharge {n} frob.", "discharge", "fluid") for n in range(3)]
    nlp = spacy.blank("xx")
    docs = read_corpus(write_table(tmp_path / "a.csv", rows), nlp)
    nlp.add_pipe("sense_classifier").fit(docs, inventory=INVENTORY)
    assert senses(nlp, ["zorp discharge", "quux discharge", "pus discharge"]) == [
        "release",
        "fluid",
        "fluid",
    ]


def with_inventory(path, inventory):
    nlp = spacy.blank("xx")
    classifier = nlp.add_pipe("sense_classifier")
    return nlp, classifier.fit(read_corpus(path, nlp), inventory=inventory)


@pytest.mark.parametrize(("marked", "defined"), [(".n", ""), ("", ".n")])
def test_an_inventory_joins_examples_whichever_has_the_tag(tmp_path, write_table, marked, defined):
    rows = [("Zorp discharge.", f"discharge{marked}", "release")]
    inventory = [(word + defined, *rest) for word, *rest in INVENTORY]
    nlp, scores = with_inventory(write_table(tmp_path / "a.csv", rows), inventory)
    assert [score.word for score in scores] == [f"discharge{marked}"]
    found = [nlp(text)[-1]._.sense_definition for text in ("Zorp discharge", "pus oozing d/c")]
    assert found == [INVENTORY[0][2], INVENTORY[1][2]]


def test_a_definition_follows_its_sense_or_is_refused(tmp_path, write_table):
    rows = [("They discharge.", "discharge.v", "release"), ("A discharge.", "discharge.n", "fluid")]
    path = write_table(tmp_path / "a.csv", rows)
    _, scores = with_inventory(path, INVENTORY)
    assert [(score.word, score.senses) for score in scores] == [(row[1], 1) for row in rows]
    with pytest.raises(InputError, match="'spark'.*'discharge.n' or 'discharge.v'"):
        with_inventory(path, [("discharge", "spark", "a flow of current")])
    with pytest.raises(InputError, match="'fluid'.*two definitions"):
        with_inventory(path, [*INVENTORY, ("discharge.n", "fluid", "a liquid")])
    write_table(path, [("A discharge.", "discharge", "fluid")])
    with pytest.raises(InputError, match="'discharge.v' and 'discharge.n'"):
        with_inventory(path, [(word, sense, "something") for _, word, sense in rows])


def test_words_are_found_by_lemma_and_as_terms(english, tmp_path, write_table):
    rows = [
        ("A heart attack struck.", "heart attack", "mi"),
        ("We discharge him.", "discharge", "out"),
    ]
    rows += [("I like C++ a lot.", "C++", "code"), ("My heart aches.", "heart", "organ")]
    nlp = trained(english(), write_table(tmp_path / "a.csv", rows), features=["words"])
    doc = nlp("Two Heart-Attacks, then heart attacks; she was discharged, knows c++, has a heart.")
    found = [(sense.text, sense.sense, sense.score) for sense in doc._.senses]
    assert found == [
        ("Heart-Attacks", "mi", 1),
        ("heart attacks", "mi", 1),
        ("discharged", "out", 1),
        ("c++", "code", 1),
        ("heart", "organ", 1),
    ]


def test_a_pipe_that_merges_tokens_does_not_move_the_labels(english, java_csv):
    nlp = trained(english("merge_noun_chunks"), java_csv, features=["words"])
    assert senses(nlp, ["The ferry had rice with coast in Java.", "The volcano had jungle."]) == [
        "island"
    ]


def test_the_rest_of_an_expression_keeps_a_sense(english):
    nlp = english("sense_classifier", model="fast", features=["words"])
    nlp.get_pipe("sense_classifier").fit(inventory=[("interest", "money", "paid on a loan")])
    assert [sense.lemma for sense in nlp("Interest rates rose.")._.senses] == [
        "interest",
        "rate",
        "rise",
    ]


def test_awkward_text_and_forms():
    nlp = spacy.blank("xx")
    rows = [("heart attack", "a", "chest \0 pain", "m/i"), ("heart attack", "b", "a shock")]
    classifier = nlp.add_pipe("sense_classifier")
    classifier.fit(inventory=rows)
    assert senses(
        nlp, ["m/i \0 pain", "m i", "my heart\n\nAttack now", "a heart\nattack shock"]
    ) == ["a", "b"]
    with pytest.raises(InputError, match="row 1: there is no definition"):
        classifier.fit(inventory=[("bat", "club")])


def test_several_labels_on_one_example():
    nlp = spacy.blank("xx")
    docs = [nlp(text) for text in ("red bat", "red bat", "blue bat")]
    for doc, labels in zip(docs, ("ab", "a", "c"), strict=True):
        doc.spans["gold_senses"] = [Span(doc, 1, 2, label) for label in labels]
    nlp.add_pipe("sense_classifier").fit(docs)
    assert [sense for sense, _ in nlp("red bat")[1]._.sense_candidates] == ["a", "b", "c"]


def test_no_labels(tmp_path, write_table):
    path = write_table(tmp_path / "a.csv", [("I like Java.", "Java")], ("text", "word"))
    with pytest.raises(InputError, match="no sense labels"):
        trained(spacy.blank("xx"), path)


def test_hypernyms_in_spanish(tmp_path, write_table):
    pytest.importorskip("spacy_wordnet")
    rows = [(f"El gato y el {w}.", "gato", "animal") for w in ("perro", "lobo", "caballo")]
    rows += [(f"El gato y el {w}.", "gato", "tool") for w in ("hacha", "cuchillo", "taladro")]
    nlp = trained(spacy.blank("es"), write_table(tmp_path / "a.csv", rows), features=["hypernyms"])
    assert senses(nlp, ["El gato y el león.", "El gato y el cincel."]) == ["animal", "tool"]


@pytest.mark.parametrize("config", [{}, {"learner": "tree", "features": ["WordColl"]}])
def test_explain(java_csv, config):
    nlp = trained(spacy.blank("xx"), java_csv, **config)
    found = explain(nlp("Yesterday we saw a volcano in Java")[-1])
    assert found.candidates[0].sense == "island"
    assert [r.name for r in found.reasons if r.kind == "context word"][0] == "volcano"
    assert any(r.kind == "collocation" for r in found.reasons)
