import spacy

from spacy_wsd import read_corpus


def test_every_kind_of_feature(english):
    doc = english("collocation_featurizer")("The ballerina walked to the bank of the river.")
    features = doc[5]._.collocations
    assert {"word:-1=the", "tag:+1=IN", "stem:+2=the", "word=river", "word:left=walked"} <= set(
        features
    )
    assert {
        "hypernym=dancer.n.01",
        "hypernym=entity.n.01",
        "similar=dancer",
        "definition=ballet",
    } <= set(features)
    assert (
        "hypernym=financial_institution.n.01" not in features
    )  # The target is not its own context.
    assert features["word=river"] > features["word=ballerina"]
    assert doc[4]._.collocations == {}


def test_features_can_be_switched_and_need_no_english():
    nlp = spacy.blank("es")
    nlp.add_pipe("collocation_featurizer", config={"features": ["form", "words", "hypernyms"]})
    assert set(nlp("Los gatos corrieron.")[1]._.collocations) == {"word:0=gatos", "word=corr"}


def trained(tmp_path, write_table, rows, features, lang="xx"):
    nlp = spacy.blank(lang)
    featurizer = nlp.add_pipe("collocation_featurizer", config={"features": features})
    path = write_table(tmp_path / "a.csv", [(f"bat {text}", "bat", sense) for text, sense in rows])
    return nlp, featurizer.fit(read_corpus(path, nlp)).collocations["bat"]


def test_word_collocations_follow_the_papers_thresholds(tmp_path, write_table):
    # P(a) is 0.5. "edge" gains exactly 20%, "even" nothing, and "once" is seen only once.
    rows = [("cave edge even", "a")] * 2 + [("edge once", "a"), ("cave", "a"), ("cave", "a")]
    rows += [("ball edge even", "b")] * 2 + [("ball", "b")] * 3
    nlp, chosen = trained(tmp_path, write_table, rows, ["WordColl", "WordColl*"])
    assert chosen["WordColl"] == {"a": ["word=cave", "word=edge"], "b": ["word=ball"]}
    assert chosen["WordColl*"][:2] == ["word=ball", "word=cave"]
    assert set(nlp("bat edge cave")[0]._.collocations) == {
        "WordColl[a]=yes",
        "WordColl[b]=no",
        "WordColl*=cave",
    }


def test_class_based_collocations_reach_unseen_words(tmp_path, write_table):
    rows = [("ballerina", "a")] * 5 + [("hammer", "b")] * 5 + [("volcano", "c")] * 4
    features = ["HyperColl", "HyperColl*", "SimilarColl", "DictColl"]
    nlp, chosen = trained(tmp_path, write_table, rows, features, "en")
    assert "definition=dancer" in chosen["DictColl"]["a"]
    assert chosen["DictColl"]["c"] == chosen["SimilarColl"]["c"] == []  # Seen only four times.
    assert len(chosen["HyperColl*"]) == 10
    found = nlp("bat choreographer")[0]._.collocations
    assert "SimilarColl[a]=yes" in found
    assert "HyperColl[c]=yes" in nlp("bat mountain")[0]._.collocations


def test_a_trained_featurizer_can_be_narrowed(tmp_path, write_table):
    rows = [("cave dark", "a"), ("cave cold", "a"), ("ball red", "b"), ("ball new", "b")]
    nlp, _ = trained(tmp_path, write_table, rows, ["form", "WordColl", "WordColl*"])
    nlp.to_disk(tmp_path / "saved")
    config = {"components.collocation_featurizer.features": ["WordColl*"]}
    narrowed = spacy.load(tmp_path / "saved", config=config)
    assert set(narrowed("bat cave")[0]._.collocations) == {"WordColl*=cave"}
