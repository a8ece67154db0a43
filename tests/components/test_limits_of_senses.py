"""A use that has none of the user's senses is left alone, or to the bundled model."""

import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_wsd import explain, read_corpus
from spacy_wsd.components.scoring import judge

CLOUDS = [
    "The lidar produced a dense cloud of two million points.",
    "We downsample the cloud before meshing it.",
    "Each scan yields a cloud that must be registered to the last.",
    "Remove outliers from the cloud with a voxel filter.",
    "The scanner exports the cloud as a PLY file.",
    "Normals are estimated for every point in the cloud.",
    "Align the two clouds with ICP.",
    "Photogrammetry gave a sparse cloud of the building.",
]
CLINICAL = {
    "prothrombin time": "PT and INR were elevated on warfarin.|Check PT and PTT before surgery.|"
    "Prolonged PT suggests liver dysfunction.|Vitamin K corrected the PT.",
    "physical therapy": "Refer to PT for gait training.|Back pain improved with six weeks of PT.|"
    "He walked 50 feet with PT today.|Continue home PT for shoulder strengthening.",
}
ROWS = [(text, "cloud", "points") for text in CLOUDS]
ROWS += [(text, "PT", sense) for sense, texts in CLINICAL.items() for text in texts.split("|")]


@pytest.fixture(scope="module")
def train(tmp_path_factory, write_table):
    def make(nlp, rows, inventory=None, **config):
        path = write_table(tmp_path_factory.mktemp("data") / "a.csv", rows)
        classifier = nlp.add_pipe("sense_classifier", config=config)
        classifier.fit(read_corpus(path, nlp) if rows else (), inventory=inventory, nlp=nlp)
        return nlp

    return make


@pytest.fixture(scope="module")
def alone(english, train):
    return train(english(), ROWS)


@pytest.fixture(scope="module")
def on_top(english, train):
    return train(english(), ROWS, model="fast")


def found(nlp, text):
    return {sense.text: sense.sense for sense in nlp(text)._.senses}


@pytest.mark.parametrize("learner", ["linear", "tree"])
def test_other_uses_get_no_sense(train, learner):
    nlp = train(spacy.blank("en"), ROWS, learner=learner)
    for text in ("The call is at 3 pm PT.", "Dark clouds gathered.", "Tears clouded her eyes."):
        assert found(nlp, text) == {}
    assert found(nlp, "We merged the clouds from three scanners.") == {"clouds": "points"}
    assert "PT" in found(nlp, "Hold warfarin and recheck PT and INR.")


def test_one_sense_is_not_thereby_certain(alone):
    assert 0.5 < alone("Segment the ground plane from the cloud.")[6]._.sense_score < 1


def test_a_given_target_is_always_answered(alone):
    doc = alone.make_doc("Dark clouds gathered.")
    doc.spans["gold_senses"] = [Span(doc, 1, 2, "points", kb_id="clouds")]
    assert judge(alone, alone.get_pipe("sense_classifier"), [doc])[0][1:] == ("points", 1)


def test_other_uses_fall_through(on_top, fast):
    for text in ("Dark clouds gathered.", "Tears clouded her eyes.", "The PT boat sank."):
        assert on_top(text)._.senses == fast(text)._.senses != []
    assert found(on_top, "The PT boat sank.")["PT boat"] == "pt_boat.n.01"
    assert found(on_top, "We merged the clouds from three scanners.")["clouds"] == "points"


def test_a_filter_does_not_change_who_answers(english, on_top):
    nlp = english("sense_classifier", lemmas=["PT boat"], model="fast")
    nlp.get_pipe("sense_classifier").from_bytes(on_top.get_pipe("sense_classifier").to_bytes())
    assert found(nlp, "The PT boat sank.") == {"PT boat": "pt_boat.n.01"}


def test_explain_says_that_no_sense_fits(alone, on_top):
    saved = DocBin(docs=[alone("Dark clouds gathered.")], store_user_data=True)
    (doc,) = saved.get_docs(alone.vocab)
    left = explain(doc[1])
    assert (left.candidates, [c.sense for c in left.declined]) == ([], ["points"])
    assert "unlike your examples" in str(left)
    passed = explain(on_top("Dark clouds gathered.")[1])
    assert passed.candidates[0].sense == "cloud.n.02" and passed.reasons
    assert "left to the bundled model" in str(passed)
    assert not explain(on_top("Remove outliers from the cloud.")[4]).declined


def test_the_report_claims_no_accuracy_for_one_sense(tmp_path, write_table, capsys):
    nlp = spacy.blank("en")
    docs = read_corpus(write_table(tmp_path / "a.csv", ROWS[:8]), nlp)
    (score,) = nlp.add_pipe("sense_classifier").fit(docs)
    assert (score.examples, score.accuracy, score.baseline) == (8, None, None)
    assert score.kept > 0.8
    assert "one sense" in capsys.readouterr().out


def test_definitions_have_limits_too(train):
    inventory = [("cloud", "points", "a set of 3D points from a scanner")]
    nlp = train(spacy.blank("en"), [], inventory)
    assert found(nlp, "We merged the clouds from three scanners.") == {"clouds": "points"}
    assert found(nlp, "Tears clouded her eyes.") == {}


def test_without_an_encoder_a_context_of_new_words_is_left_alone(train, java_rows):
    nlp = train(spacy.blank("xx"), java_rows())
    assert found(nlp, "Yesterday we saw a volcano in Java") == {"Java": "island"}
    assert found(nlp, "Our kitten Java sleeps all day") == {}


def test_a_label_of_wordnet_keeps_its_meaning(train, fast):
    labels = ["bank.n.01", "bank%1:14:00::", "02787772-n"]
    texts = ["A muddy river bank.", "The bank lent money.", "The bank has marble walls."]
    rows = [(text, "bank", label) for text, label in zip(texts, labels, strict=True)]
    nlp = train(spacy.blank("en"), rows, features=["words"])
    names = ["bank.n.01", "depository_financial_institution.n.01", "bank.n.09"]
    for text, label, name in zip(texts, labels, names, strict=True):
        (own,), doc = nlp(text)._.senses, fast("bank")
        doc[0]._.sense = name
        (usual,) = doc._.senses
        assert own.sense == label and own.tokens[0]._.synset.name() == name
        for field in ("key", "id", "definition", "supersense", "group", "hypernyms"):
            assert getattr(own, field) == getattr(usual, field) != ""
        assert own.group_score >= own.score


def test_a_noun_leaves_the_verb_alone(english, train):
    rows = [("The bank shut.", "bank.n", "money"), ("A muddy bank.", "bank.n", "river")]
    nlp = train(english(), rows, features=["words"])
    assert [t.i for t in nlp("They bank online at the bank.") if t._.sense] == [5]


@pytest.mark.parametrize("word", ["banks", "Banks", "bank", "banks.n"])
def test_a_row_with_another_form_joins_its_word(train, word):
    rows = [(f"The bank {n} lent money.", "bank.n", "money") for n in range(3)]
    nlp = train(spacy.blank("en"), [*rows, ("Muddy banks.", word, "river")], features=["words"])
    assert [(s.lemma, s.sense) for s in nlp("The banks lent money.")._.senses] == [
        ("bank", "money")
    ]
    assert len(nlp("A bank")[1]._.sense_candidates) == 2


def test_a_form_with_senses_of_its_own_stays_a_word(train):
    rows = [(f"{n} {w}", w, s) for w in ("arm", "arms") for n, s in enumerate("121212")]
    nlp = train(spacy.blank("en"), rows, features=["words"])
    assert [sense.lemma for sense in nlp("arm arms")._.senses] == ["arm", "arms"]


def test_abbreviations_keep_their_capitals(train):
    rows = [("Tell us if the US is normal.", "US", "scan"), ("Go to the OR.", "OR", "theatre")]
    rows += [("Give PT a call.", "PT", "therapy"), ("The pt is well.", "pt", "patient")]
    nlp = train(spacy.blank("en"), [*rows, ("He has COVID.", "COVID", "flu")], features=["form"])
    text = "Call us or the OR, or use Us, US, two ORs, a Pt and covid."
    assert list(found(nlp, text)) == ["OR", "US", "ORs", "Pt", "covid"]
    nlp = train(spacy.blank("en"), [], [("theatre", "a", "a room", "OR")], features=["form"])
    assert list(found(nlp, "THEATRE or OR")) == ["THEATRE", "OR"]


@pytest.mark.parametrize(
    ("lang", "word", "forms", "others"),
    [
        ("es", "banco", "bancos Bancos", "banca bancas bancario"),
        ("es", "luz", "luces", "lucir"),
        ("es", "operación", "operaciones", "operar"),
        ("fr", "cheval", "chevaux", "chevalet"),
        ("it", "banco", "banchi", "banca banche"),
        ("en", "plan", "plans planned planning", "planes planed planet"),
        ("en", "sing", "sings sang singing", "singed singer"),
    ],
)
def test_inflections_are_found_without_a_tagger(train, lang, word, forms, others):
    nlp = train(spacy.blank(lang), [(f"1 {word}", word, "a")], features=["form"])
    assert list(found(nlp, f"{others} {forms}")) == forms.split()
