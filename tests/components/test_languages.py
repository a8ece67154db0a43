"""Senses in languages other than English, with spacy-wsd-languages."""

import json
import os
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_wsd import InputError, explain, read_corpus, render

ROOT = Path(__file__).parents[2]
BENCH, BANK = "bench.n.01", "depository_financial_institution.n.01"
FRENCH = [
    "# Un petit wordnet\tfra\t-\tCC0",
    "09917593-n\tfra:lemma\tenfant",
    "09917593-n\tfra:def\t0\tune jeune personne",
    "09917593-n\tfra:lemma\tgamin",
    "10249950-n\tfra:lemma\tavocat",
    "07764847-n\tfra:lemma\tavocat",
    "07710616-n\tfra:lemma\tpomme de terre",
    "09917593-n\tfra:lemma\t",
    "14869976-n\tfra:lemma\ttache",  # WordNet 3.0 has no such synset.
]


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.PlatformDirs.user_data_dir", str(tmp_path / "data"))


def labelling(lang, **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("sense_classifier", config=config)
    return nlp


def senses(doc):
    return {sense.text: sense.sense for sense in doc._.senses}


def test_the_context_decides(spanish):
    assert spanish("Me senté en un banco del parque.")[4]._.sense == BENCH
    assert spanish("El banco me concedió un préstamo.")[1]._.sense == BANK


@pytest.mark.parametrize(
    ("lang", "text", "word", "sense"),
    [
        ("it", "La pesca del tonno è vietata.", "pesca", "fishing.n.0"),
        ("pt", "Comi uma manga madura.", "manga", "mango.n.02"),
        ("pt", "A manga da camisa está suja.", "manga", "sleeve.n.01"),
        ("ca", "La fulla de l'arbre és verda.", "fulla", "leaf.n.01"),
    ],
)
def test_each_bundled_language_without_a_tagger(languages, lang, text, word, sense):
    assert senses(labelling(lang)(text))[word].startswith(sense)


@pytest.mark.parametrize(
    ("text", "word", "lemma"),
    [
        ("Quiero sentarme aquí.", "sentarme", "sentarse"),
        ("No se dio cuenta del error.", "dio cuenta", "darse_cuenta"),
        ("Vamos a la playa los fines de semana.", "fines de semana", "fin_de_semana"),
        ("Tienes que comprarlo hoy.", "comprarlo", "comprar"),
        ("Muélalos con un poco de sal.", "Muélalos", "moler"),
        ("Ayer actualicé el programa.", "actualicé", "actualizar"),
    ],
)
def test_clitics_reflexives_and_expressions(spanish, text, word, lemma):
    assert {sense.text: sense.lemma for sense in spanish(text)._.senses}[word] == lemma


@pytest.mark.parametrize(
    ("lang", "text", "tag", "guess", "lemma"),
    [
        ("pt", "Ela usa uma saia comprida", "ADJ", "cumprir", "comprido"),
        ("it", "Ha due amiche ricchissime", "ADJ", "ricchissima", "ricco"),
        ("es", "Las colas eran larguísimas", "ADJ", "larguísimo", "largo"),
        ("ca", "Porta una camisa nova", "", "", "nou"),
    ],
)
def test_a_feminine_or_a_superlative_that_the_lemmatizer_misses(
    languages, lang, text, tag, guess, lemma
):
    doc = (nlp := labelling(lang)).make_doc(text)
    doc[-1].pos_, doc[-1].lemma_ = tag, guess
    assert nlp(doc)[-1]._.sense_lemma == lemma


def test_names_and_auxiliaries_get_no_sense(spanish):
    assert list(senses(spanish("Rosa Blanco ha comprado un coche."))) == ["comprado", "coche"]


def test_synonyms_are_in_the_language_and_outlast_the_pipeline(spanish):
    data = DocBin(docs=[spanish("Aparcó el coche en el garaje.")], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(data).get_docs(spacy.Vocab())
    (car,) = doc[2:3]._.senses
    assert (car.sense, car.id, car.key, car.group) == ("car.n.01", "02958343-n", "", "car.n.01")
    assert "automóvil" in car.synonyms and not {"coche", "car"} & {*car.synonyms}
    assert car.definition.startswith("a motor vehicle") and car.group_score >= car.score
    assert pickle.loads(pickle.dumps(car)) == car


def test_a_sense_that_the_user_sets_keeps_its_word(spanish):
    token = spanish("Me senté en un banco.")[4]
    token._.sense = BANK
    assert (token._.sense, token._.sense_lemma, token._.sense_key) == (BANK, "banco", "")


def test_offensive_senses_can_be_barred(spanish, languages):
    nlp, text = labelling("es", offensive=False), "Ese cabrón me robó la cartera."
    assert [sense.text for sense in spanish(text)._.senses if sense.offensive] == ["cabrón"]
    assert "cabrón" not in senses(nlp(text))


def test_explain_and_render(spanish):
    doc = spanish("Me senté en un banco del parque.")
    explanation = explain(doc[4])
    assert explanation.candidates[0].sense == BENCH
    assert "parque" in [reason.name for reason in explanation.reasons]
    assert BENCH in render(doc)


def test_the_commands(languages, cli, tmp_path):
    text, span = "El banco me concedió un préstamo.", {"start": 3, "end": 8, "lemma": "banco.n"}
    data = tmp_path / "gold.jsonl"
    data.write_text(json.dumps({"text": text, "spans": [{**span, "label": "08420278-n"}]}))
    assert BANK in cli("annotate", data, "--pipeline", "blank:es").out
    assert f"banco: {BANK}" in cli("explain", text, "banco", "--pipeline", "blank:es").out
    for raw in ([], ["--raw"]):
        assert "100.0" in cli("evaluate", data, "--pipeline", "blank:es", *raw).out.split("\n")[2]


def test_without_the_package_the_error_names_the_line():
    nlp = labelling("es")
    with pytest.raises(InputError, match="pip install ./languages"):
        nlp("Un banco.")
    assert "pip install ./languages" in (ROOT / "README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("lang", "config", "message"),
    [
        ("fr", {}, "spacy-wsd download fr"),
        ("de", {}, "option `wordnet`"),
        ("es", {"model": "fast"}, "is for English"),
        ("en", {"wordnet": "a.tab"}, "other than English"),
        ("de", {"wordnet": "a.tab"}, "no such wordnet file"),
    ],
)
def test_what_is_missing_is_named(languages, lang, config, message):
    with pytest.raises(InputError, match=message):
        labelling(lang, **config)("Bank")


def test_download_compiles_a_lexicon(languages, cli, tmp_path, monkeypatch):
    (folder := tmp_path / "corpora/omw-1.4/fra").mkdir(parents=True)
    (folder / "wn-data-fra.tab").write_text("\n".join(FRENCH), "utf-8")
    monkeypatch.setattr("nltk.data.path", [str(tmp_path), *__import__("nltk").data.path])
    assert "Un petit wordnet, fra, -, CC0" in cli("download", "fr").out
    nlp = labelling("fr")
    assert senses(nlp("Son avocat a plaidé devant le juge.")) == {"avocat": "lawyer.n.01"}
    assert senses(nlp("Coupez un avocat bien mûr en dés.")) == {"avocat": "avocado.n.01"}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ('"' + text.replace("\t", '","').replace("\n", '\0"\n"') + '"').encode(),
        lambda text: f"Mon lexique\nsynset;type;mot\n{text}\n;;\n".replace("\t", ";").encode(),
        lambda text: text.replace("fra:lemma", "LEMMA").replace("-n", "-N").encode(),
    ],
)
def test_a_wordnet_of_the_users_own(languages, tmp_path, save):
    (path := tmp_path / "own.tab").write_bytes(save("\n".join(FRENCH)))
    doc = labelling("fr", wordnet=str(path))("Les enfants mangent des pommes de terre.")
    assert senses(doc) == {"enfants": "child.n.01", "pommes de terre": "potato.n.01"}
    assert doc._.senses[0].synonyms == ["gamin"]


@pytest.mark.parametrize(
    ("lang", "lemma", "text", "word", "synset"),
    [
        ("fr", "œuf", "Il mange un oeuf dur.", "oeuf", "07840804-n"),
        ("fr", "oeuf", "Il mange un œuf dur.", "œuf", "07840804-n"),
        ("he", "!כֶּלֶב", "יש לי כלב גדול.", "כלב", "02084071-n"),
        ("ar", "كَلْب", "عندي كلب كبير.", "كلب", "02084071-n"),
        ("zh", "学校", "他在学校看书。", "学校", "08276720-n"),
    ],
)
def test_a_lemma_is_found_as_people_type_it(languages, tmp_path, lang, lemma, text, word, synset):
    (path := tmp_path / "own.tab").write_text(f"{synset}\tlemma\t{lemma}", "utf-8")
    doc = labelling(lang, wordnet=str(path))(text)
    assert [(sense.text, sense.id) for sense in doc._.senses] == [(word, synset)]


def test_a_verbs_ending_is_no_pronoun(spanish):
    token = spanish("Los lunes vamos tras las luces y los exámenes.")[2]
    assert token._.sense_lemma != "irse"


def test_a_wordnet_of_one_word(languages, tmp_path):
    (path := tmp_path / "own.tab").write_text(FRENCH[1], "utf-8")
    nlp = labelling("fr", wordnet=str(path))
    assert senses(nlp("Un enfant joue.")) == {"enfant": "child.n.01"}
    doc = nlp(Doc(nlp.vocab, ["Un", "enfant", "joue"], pos=["DET", "NOUN", "VERB"]))
    assert senses(doc) == {"enfant": "child.n.01"}


def test_a_given_lemma_with_no_entry_is_read_from_the_word(languages, cli, tmp_path):
    span = {"start": 4, "end": 10, "lemma": "bancos.n", "label": "08420278-n"}
    data = tmp_path / "gold.jsonl"
    data.write_text(json.dumps({"text": "Los bancos dan préstamos.", "spans": [span]}))
    assert "100.0" in cli("evaluate", data, "--pipeline", "blank:es").out.split("\n")[2]


def test_labelling_does_not_import_nltk(languages):
    code = (
        "import spacy, sys; nlp = spacy.blank('es'); nlp.add_pipe('sense_classifier');"
        "print(nlp('Son unas casas preciosas.')[3]._.sense_lemma, 'nltk' in sys.modules)"
    )
    env = {**os.environ, "PYTHONPATH": str(ROOT / "languages")}
    found = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert found.split() == ["precioso", "False"]


def test_a_saved_pipeline_needs_neither_file_nor_package(languages, tmp_path, monkeypatch):
    (path := tmp_path / "own.tab").write_text("\n".join(FRENCH), "utf-8")
    labelling("fr", wordnet=str(path)).to_disk(tmp_path / "saved")
    path.unlink()
    monkeypatch.undo()
    assert senses(spacy.load(tmp_path / "saved")("Un enfant joue.")) == {"enfant": "child.n.01"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n".join([*FRENCH[:2], "10249950-n avocat"]).encode(), "own.tab, line 3: expected"),
        ("\n".join([*FRENCH[:2], "10249950-n\tlemma\tmaître"]).encode("cp1252"), "line 3: not UTF"),
        (b"10249950-n avocat", "line 1: expected"),
        (b"word,sense\nchien,dog\n", "has no row of a WordNet 3.0 synset"),
        (
            "".join(f"02084071-n\tlemma\t{w}\n" for w in ("ძაღლი", "კატა", "ხე")).encode(),
            "Georgian",
        ),
    ],
)
def test_a_wordnet_that_will_not_do(languages, tmp_path, content, message):
    (path := tmp_path / "own.tab").write_bytes(content)
    with pytest.raises(InputError, match=message):
        labelling("xx", wordnet=str(path))("chien")


def test_a_lemma_and_a_tag_of_the_users_are_followed(languages):
    nlp, words = labelling("es"), ["Ayer", "vino", "tarde", "."]
    doc = Doc(
        nlp.vocab, words, pos=["ADV", "VERB", "ADV", "PUNCT"], lemmas=["ayer", "venir", "", ""]
    )
    assert nlp(doc)[1]._.sense_lemma == "venir"
    doc = Doc(
        nlp.vocab, ["Mi", "papa", "ríe"], pos=["DET", "NOUN", "VERB"], lemmas=["", "papá", ""]
    )
    assert nlp(doc)[1]._.sense_lemma == "papá"


def test_training_and_clustering_use_its_encoder(languages, tmp_path, write_table):
    uses = {
        "dinero": ["Pedí un préstamo al banco.", "El banco cobra comisiones.", "Mi banco cerró."],
        "asiento": [
            "Me senté en el banco.",
            "Un banco de madera.",
            "Pintaron el banco del jardín.",
        ],
    }
    rows = [(text, "banco", sense) for sense, texts in uses.items() for text in texts]
    nlp = labelling("es")
    nlp.get_pipe("sense_classifier").fit(read_corpus(write_table(tmp_path / "a.csv", rows), nlp))
    # These share no word with the examples but the target.
    assert nlp("Aquel banco concede hipotecas")[1]._.sense == "dinero"
    clusterer = spacy.blank("es").add_pipe("context_clusterer", config={"clusters": 2})
    clusterer.fit([row[0] for row in rows], targets=["banco"])
    assert all("encoder" in model.archives for model in clusterer.models.values())


def test_the_wheel_holds_only_data(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=ROOT / "languages", check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert wheel.stat().st_size < 90e6
    assert {"NOTICE", "encoder.npz", "lemmas-ca.npz"} < names
    assert [name for name in names if name.endswith(".py")] == ["__init__.py"]


def test_senses_are_discovered_with_the_multilingual_encoder(languages):
    money = ["El banco me concedió un préstamo.", "Abrí una cuenta en el banco."]
    seats = ["Me senté en un banco del parque.", "Pintaron los bancos de madera."]
    nlp = spacy.blank("es")
    nlp.add_pipe("context_clusterer", config={"clusters": 2}).fit([*money, *seats], ["banco"])
    # It shares no content word with the texts above.
    texts = "El banco subió los intereses.", *money, *seats
    new, *known = ([t._.sense_cluster for t in nlp(text) if t._.sense_cluster] for text in texts)
    assert new == known[0] == known[1] != known[2] == known[3]
