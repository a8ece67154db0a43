"""The components within spaCy's own training, sourcing and scoring."""

import gc

import pytest
import spacy
from spacy.lang.en import English
from spacy.training import Example

from spacy_wsd import InputError, read_corpus

TEXT = "The ferry passed a volcano near Java."


def examples(nlp, path):
    return [Example(nlp.make_doc(doc.text), doc) for doc in read_corpus(path, nlp)]


def sourced(english, source):
    nlp = english()
    return nlp, nlp.add_pipe("sense_classifier", source=source)


def candidates(nlp):
    return nlp(TEXT)[6]._.sense_candidates


@pytest.mark.parametrize("keeps_source", [True, False])
def test_a_sourced_component_trains_with_its_new_pipeline(english, java_csv, keeps_source):
    config = {"features": ["pos", "stems", "words"]}
    direct, source = english("sense_classifier", **config), spacy.blank("en")
    direct.get_pipe("sense_classifier").fit(read_corpus(java_csv, direct))
    source.add_pipe("sense_classifier", config=config)
    nlp, classifier = sourced(english, source)
    if not keeps_source:
        del source
    classifier.fit(read_corpus(java_csv, nlp))
    assert candidates(nlp) == candidates(direct) != []


def test_a_component_in_two_pipelines_asks_which(english):
    source, rows = spacy.blank("en"), [("Java", "island", "a volcano"), ("Java", "drink", "a cup")]
    source.add_pipe("sense_classifier")
    nlp, classifier = sourced(english, source)
    with pytest.raises(InputError, match=r"several pipelines.*nlp=nlp"):
        classifier.fit(inventory=rows)
    classifier.fit(inventory=rows, nlp=nlp)
    assert nlp(TEXT)[6]._.sense == "island"


def test_update_says_that_fit_is_the_way(java_csv):
    nlp = spacy.blank("xx")
    classifier = nlp.add_pipe("sense_classifier")
    labelled = examples(nlp, java_csv)
    with pytest.raises(InputError, match=r"\.fit\(docs\)"):
        nlp.update(labelled)
    nlp.initialize(lambda: labelled[:30])
    assert classifier.labels == ("coffee", "island", "language")
    assert nlp.update(labelled[:30]) == {} == nlp.update([Example.from_dict(nlp("Java"), {})])
    with pytest.raises(InputError, match=r"\.fit\(docs\)"):
        nlp.update(labelled[30:])


@spacy.registry.scorers("tests.count_labels")
def make_label_counter():
    return lambda examples, *, labels, **_: {"labels": len(labels), "examples": len(examples)}


@pytest.mark.parametrize(
    ("factory", "score"), [("sense_classifier", "sense_f"), ("context_clusterer", "cluster_f")]
)
def test_the_scorer_can_be_replaced(java_csv, factory, score):
    def evaluate(**config):
        nlp = spacy.blank("en")
        nlp.add_pipe(factory, config={"features": ["vectors"], **config}).fit(
            read_corpus(java_csv, nlp)
        )
        return nlp.evaluate(examples(nlp, java_csv))

    assert evaluate()[score] > 0.9
    own = evaluate(scorer={"@scorers": "tests.count_labels"})
    assert (own["labels"], own["examples"], score in own) == (3, 45, False)


def test_a_component_whose_pipeline_is_gone(english):
    bare, tagged = (make().add_pipe("context_clusterer") for make in (English, english))
    gc.collect()
    assert bare.fit(["Hot java."], ["java"])[0].count == 1
    with pytest.raises(InputError, match="no pipeline"):
        tagged.fit(["Hot java."], ["java"])


def test_fit_after_the_heap_was_frozen(english, java_csv):
    nlp = english("sense_classifier", features=["pos", "words"])
    gc.freeze()
    try:
        assert nlp.get_pipe("sense_classifier").fit(read_corpus(java_csv, nlp))[0].examples == 45
    finally:
        gc.unfreeze()
