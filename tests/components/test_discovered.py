"""What discovered senses are good for: their names and scores, and a classifier trained on them."""

import csv
import pickle
import random

import openpyxl
import pytest
import spacy

from spacy_wsd import InputError, read_corpus

MONEY = [
    "The bank approved my loan.",
    "She opened an account at the bank.",
    "The bank raised its fees again.",
    "He owes the bank a lot of money.",
    "Two men robbed the bank at noon.",
    "The bank is closed on Sundays.",
    "Meet me outside the bank.",
    "The central bank cut rates.",
]
RIVER = ["We fished from the bank of the river.", '=Reeds; grew "along" the\nmuddy bank, café.']
FOG = "A bank of fog rolled in."
LENDER = "depository_financial_institution.n.01"


def fitted(texts, word="bank", lang="en", **config):
    nlp = spacy.blank(lang)
    clusterer = nlp.add_pipe("context_clusterer", config=config)
    clusterer.fit(texts, [word])
    return nlp, clusterer


@pytest.fixture(scope="module")
def banks():
    return fitted([*MONEY, *RIVER, FOG])


def test_one_sense_leaves_no_crumbs_and_a_rare_one_is_found():
    assert [c.size for c in fitted(MONEY)[1].clusters["bank"]] == [8]
    clusters = fitted([*MONEY, RIVER[0]])[1].clusters["bank"]
    assert [(c.size, c.name) for c in clusters] == [(8, LENDER), (1, "bank.n.01")]


def test_names_are_suggested_only_where_the_inventory_has_one():
    texts = ["Apple sued Samsung.", "Shares of Apple rose.", "Apple released a new iPhone."]
    firm, fruit = fitted([*texts, "She ate an apple.", "Peel the apple."], "apple")[1].clusters[
        "apple"
    ]
    assert (firm.name, firm.definition, fruit.name) == ("", "", "apple.n.01")
    assert "fruit" in fruit.definition
    assert fitted(["Restart the kubelet."], "kubelet")[1].clusters["kubelet"][0].name == ""
    assert fitted(MONEY, lang="xx", min_frequency=1)[1].clusters["bank"][0].name == ""
    counted = fitted(MONEY, features=["vectors"], clusters=1)[1]
    assert counted.clusters["bank"][0].name == LENDER


def test_an_occurrence_far_from_every_cluster_gets_none(tmp_path):
    nlp, clusterer = fitted(MONEY)
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        near, far = pipeline("My bank sent a statement.")[1]._, pipeline(RIVER[0])[4]._
        assert near.sense_cluster == "bank.1" and 0.6 < near.sense_cluster_score < 1
        assert (far.sense_cluster, far.sense_cluster_score) == ("", 0)
    assert spacy.load(tmp_path).get_pipe(clusterer.name).clusters["bank"][0].name == LENDER


def test_a_marked_occurrence_always_gets_a_cluster(tmp_path, write_table):
    nlp, clusterer = fitted(MONEY)
    path = write_table(tmp_path / "a.csv", [(RIVER[0], "bank")], ("text", "word"))
    clusterer.set_annotations(
        docs := list(read_corpus(path, nlp)), clusterer.predict(docs, given=True)
    )
    assert docs[0][4]._.sense_cluster == "bank.1"


def test_with_counts_an_occurrence_needs_a_known_word():
    nlp, _ = fitted(["hot java"] * 2, "java", "xx")
    assert [nlp(text)[1]._.sense_cluster for text in ("hot java", "cold java")] == ["java.1", ""]


def examples(docs):
    return sorted((d.text, s.start_char, s.label_) for d in docs for s in d.spans["gold_senses"])


def test_named_clusters_train_a_classifier(banks):
    docs = banks[1].labelled({"bank.1": "money", "bank.2": "slope", "bank.3": "slope"})
    assert [label for *_, label in examples(docs)].count("slope") == 3
    assert len(banks[1].labelled({"bank.1": "money", "bank.2": "slope"})) == 10
    nlp = spacy.blank("en")
    nlp.add_pipe("sense_classifier").fit(docs, verbose=False)
    assert nlp("The river burst its bank.")[4]._.sense == "slope"
    with pytest.raises(InputError, match="no cluster 'bank.9'"):
        banks[1].labelled({"bank.9": "money"})
    with pytest.raises(InputError, match="does not hold its occurrences"):
        pickle.loads(pickle.dumps(banks[1])).labelled({"bank.1": "money"})


@pytest.fixture
def edited(banks, tmp_path):
    """Reads the table after a change to its rows, of which the first three are the clusters."""

    def read(change, **dialect):
        banks[1].to_table(path := tmp_path / "a.csv")
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        change(rows)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)
        return examples(read_corpus(path, banks[0]))

    return read


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_the_table_is_read_back_with_its_suggestions(banks, tmp_path, suffix):
    nlp, clusterer = banks
    clusterer.to_table(path := tmp_path / f"a.{suffix}")
    names = {cluster.id: cluster.name for cluster in clusterer.clusters["bank"]}
    found = examples(read_corpus(path, nlp))
    assert found == examples(clusterer.labelled(names))
    assert (RIVER[1].replace("\n", " "), 31, "bank.n.01") in found
    if suffix == "xlsx":
        cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
    else:
        assert "'=Reeds" in path.read_text("utf-8")


def test_clusters_are_named_merged_and_dropped_in_any_order(banks, edited):
    def merge(rows):
        for row, sense in zip(rows, ["money", "slope", "slope"], strict=False):
            row["sense"] = sense
        random.Random(0).shuffle(rows)

    def drop(rows):
        rows[0]["sense"], rows[1]["sense"], rows[-1]["sense"] = "money", " ", "weather"
        del rows[2]

    names = {"bank.1": "money", "bank.2": "slope", "bank.3": "slope"}
    assert edited(merge, delimiter=";") == examples(banks[1].labelled(names))
    kept = {text: sense for text, _, sense in edited(drop)}
    assert kept == {**dict.fromkeys(MONEY, "money"), FOG: "weather"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[1].update(cluster="river"), "a.csv:3: no occurrence is in .* 'river'"),
        (lambda rows: rows[1].update(cluster="bank.1"), "a.csv:3: .* another sense above"),
        (lambda rows: rows[4].update(cluster="river"), "a.csv:6: 'river' is no cluster's id"),
        (lambda rows: [row.update(sense="") for row in rows], "no cluster has a name"),
    ],
)
def test_a_mistake_in_the_table_is_named(edited, change, message):
    with pytest.raises(InputError, match=message):
        edited(change)


@pytest.mark.parametrize(
    ("lang", "word", "text", "forms"),
    [
        ("en", "US", "Tell us about the US.", ["US"]),
        ("en", "plant", "The plants and the planet.", ["plants"]),
        ("es", "banco", "Los bancos y la banca.", ["bancos"]),
        ("tagged", "bank.n", "They bank online at the Bank.", ["Bank"]),
    ],
)
def test_targets_are_matched_as_a_classifiers_words_are(english, lang, word, text, forms):
    nlp = english() if lang == "tagged" else spacy.blank(lang)
    config = {"features": ["unigrams"], "min_frequency": 1, "stop_words": False}
    clusterer = nlp.add_pipe("context_clusterer", config=config)
    (found,) = clusterer.fit([text], [word], background=[text], nlp=nlp)
    assert [form for _, form, _ in found.lines] == forms
    clusterer.from_bytes(clusterer.to_bytes())
    assert [token.text for token in nlp(text) if token._.sense_cluster] == forms


def test_an_abbreviation_that_is_marked_in_small_letters_is_found_so(tmp_path, write_table):
    path = write_table(tmp_path / "a.csv", [("The pt is well.", "PT")], ("text", "word"))
    nlp = spacy.blank("en")
    nlp.add_pipe("context_clusterer").fit(read_corpus(path, nlp))
    assert nlp("The pt is well.")[1]._.sense_cluster == "PT.1"
