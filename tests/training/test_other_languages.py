"""Translating labels and mending a lexicon through the commands, and the committed results."""

import re
from pathlib import Path

import pytest

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.lexicons.compiler import compile_lexicon
from spacy_wsd.lexicons.installed import BUNDLED_LANGUAGES, lexicon
from spacy_wsd.training.data.labels import Label, read_labels, write_labels
from spacy_wsd.training.data.texts import read_texts
from spacy_wsd.training.data.writing import read_examples, read_written, write_example_batches
from spacy_wsd.training.languages.__main__ import main
from spacy_wsd.training.languages.lexicons import read_reviews

ASSETS = Path(__file__).parents[2] / "assets"
BATCHES, SPANISH = Path("training/batches"), Path("assets/languages/es")
SLOPE = "bank%1:17:01::"


@pytest.fixture
def project(labelling_project):
    """Two labelled passages, and a wordnet in which "orilla" is a dog."""
    files = {
        "passages/chat.txt": "%%\nSteep bank.\n%%\nMuddy bank.\n",
        "other-languages/lexicons/es.senses30.src": "02084071-n perro orilla chucho\n",
        "languages/es/passages/dev/news.txt": "Un perro nada.\n",
    }
    for name, content in files.items():
        (path := Path("assets", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")
    labels = [Label(f"written/chat/{n}", 6, "bank", (SLOPE,), "") for n in (1, 2)]
    write_labels("written", labels, Path("assets"))


def answer(batch, text):
    (BATCHES / batch / "page1.answers").write_text(text, "utf-8")
    return main(["collect", "es", str(BATCHES / batch)])


def page(batch):
    return (BATCHES / batch / "page1.txt").read_text("utf-8")


def test_translations_carry_labels_and_mend_the_lexicon(project, capsys):
    assert main(["translate", "t"]) == 0
    assert "Steep bank|1." in page("t01")
    for wrong, message in [("=== 1\nLa orilla|1.", "lacks passage 2"), ("=== 1\nx|7", "no word")]:
        assert answer("t01", wrong) == 1
        assert message in capsys.readouterr().err and not (SPANISH / "labels").exists()
    assert answer("t01", "=== 1\nHa|F visto la orilla|1.\n=== 2\nUna orilla|1 alta.") == 0
    found = [(own.start, own.word, *own.answers) for own in read_labels("written", SPANISH)]
    assert found == [(0, "Ha", "function"), (12, "orilla", SLOPE), (4, "orilla", SLOPE)]

    assert main(["review", "r", "es"]) == 0
    assert re.search(r"orilla\.n\n1\* .*dog.*\n2 bank: sloping land", page("r01"))
    assert answer("r01", "orilla.n: 3") == 1
    assert answer("r01", "orilla.n: 2") == 0
    assert "orilla.n\t+bank.n.01\tdog.n.01" in (SPANISH / "lexicon.tsv").read_text("utf-8")

    Path("glossary.txt").write_text("alto.a high\n")
    assert main(["review", "g", "es", "glossary.txt"]) == 0 and answer("g01", "alto.a: 1") == 0
    assert main(["ask", "a", "es", "--corpus", "written"]) == 0
    assert re.findall("⟦(.*)⟧", page("a01")) == ["alta"] and answer("a01", "alta 1:0") == 0
    assert [(own.word, *own.answers) for own in read_labels("asked", SPANISH)] == [("alta", "none")]


def test_a_glossary_offers_senses_and_development_words_are_asked(project):
    Path("glossary.txt").write_text("can.n dog\n")
    assert main(["review", "r", "es", "glossary.txt"]) == 0
    assert answer("r01", "can.n: 1") == 0
    assert "can.n\t+dog.n.01" in (SPANISH / "lexicon.tsv").read_text("utf-8")
    assert main(["ask", "d", "es"]) == 0
    assert "⟦perro⟧" in page("d01") and answer("d01", "perro 1:1") == 0
    assert [(own.word, *own.answers) for own in read_labels("dev", SPANISH)] == [
        ("perro", "dog.n.01")
    ]


def test_examples_are_asked_for_the_meanings_that_have_few_labels(project, capsys):
    assert main(["translate", "t"]) == 0
    assert answer("t01", "=== 1\nLa orilla|1.\n=== 2\nUna orilla|1 alta.") == 0
    assert main(["review", "r", "es"]) == 0 and answer("r01", "orilla.n: 2 | 1") == 0
    assert main(["examples", "e", "es"]) == 0
    assert re.search(r"orilla\.n\n 1 .*sloping land.*\n 2 .*dog", page("e01"))
    assert "perro" not in page("e01")
    assert answer("e01", "1 | La [ribera] del río.") == 1
    assert "needs its own word" in capsys.readouterr().err
    assert answer("e01", "1 | Las [orillas] del río.") == 0
    assert [*read_examples(SPANISH)] == [("orilla.n", "bank.n.01", 4, 11, "Las orillas del río.")]
    # With that example, the slope has three labels.
    assert main(["examples", "f", "es"]) == 0
    assert re.search(r"orilla\.n\n - .*sloping land.*\n 1 .*dog", page("f01"))


@pytest.mark.parametrize(
    ("lang", "entry", "form", "is_accepted"),
    [
        ("es", "ir.v", "Fue", True),
        ("es", "irse.v", "fue", True),
        ("es", "ir_de_compras.v", "fue de compras", True),
        ("es", "oler.v", "huele", True),
        ("es", "oler.v", "Huélelo", True),
        ("es", "oler.v", "olía", True),
        ("es", "oler.v", "fue", False),
        ("es", "ser.n", "fue", False),
        ("es", "beber.v", "huele", False),
        ("en", "go.v", "went", True),
        ("en", "run.v", "went", False),
    ],
)
def test_an_example_may_have_an_irregular_form(tmp_path, lang, entry, form, is_accepted):
    index = english = LemmaIndex.bundled()
    if lang != "en":
        forms = {("fue", "ir"), ("fue", "ser"), ("huele", "oler")}
        index = compile_lexicon(lang, {entry: [0]}, english, {}, forms)
    write_example_batches(index, index.senses(index.entry_ids[entry])[:1], tmp_path, "e")
    (tmp_path / "e01/page1.answers").write_text(f"1 | [{form}] ayer.", "utf-8")
    examples, problems = read_written(tmp_path / "e01")
    assert (len(examples), len(problems)) == (is_accepted, not is_accepted)


@pytest.mark.parametrize("folder", sorted(ASSETS.glob("languages/??")), ids=lambda path: path.name)
def test_labels_line_up(folder):
    assert len(read_labels("dev", folder)) >= 1000
    for name, corpus in (("written", "written"), ("asked", "written"), ("dev", "dev")):
        if labels := read_labels(name, folder):
            texts = read_texts(corpus, folder)
            assert all(texts[text].text.startswith(word, at) for text, at, word, *_ in labels)


@pytest.mark.parametrize("lang", BUNDLED_LANGUAGES)
def test_the_bundled_lexicons_have_their_reviews(languages, lang):
    english = LemmaIndex.bundled()
    index, reviews = (
        LemmaIndex.of(lexicon(lang), english.graph),
        read_reviews(lang, english, ASSETS),
    )
    assert len(reviews) >= 3000
    for entry, review in reviews.items():
        own = index.synsets(index.entry_ids[entry]) if entry in index.entry_ids else []
        assert list(own) == [synset for group in review.groups for synset in group]
