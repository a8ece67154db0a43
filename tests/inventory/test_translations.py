"""WordNet's classes for the words of other languages."""

import pytest

pytest.importorskip("spacy_wordnet")

_LINES = [
    "# A wordnet\tspa\t-\tCC0",
    "02084071-n\tlemma\tperro",
    "02114100-n\tspa:lemma\tlobo",
    "02764044-n\tlemma\thacha",
    "03623556-n\tlemma\tcuchillo",
    "14869976-n\tlemma\tmancha",  # WordNet 3.0 has no such synset,
    "00003093-b\tlemma\tapenas",  # nor such a part of speech.
]
_TRAIN = """
nlp = spacy.blank({lang!r})
classifier = nlp.add_pipe("sense_classifier", config={{"features": ["words", "hypernyms"]}})
classifier.fit(spacy_wsd.read_corpus({table!r}, nlp), verbose=False)
print("translations" in classifier.models["per_word"].archives)
print(*(nlp(f"El gato y el {{other}}.")[1]._.sense for other in ("lobo", "cuchillo")))
"""


@pytest.fixture
def train(fresh, tmp_path, write_table):
    rows = [("El gato y el perro.", "gato", "animal"), ("El gato y el hacha.", "gato", "tool")]
    table = str(write_table(tmp_path / "gato.csv", rows))

    def run(lines, lang="es", before=""):
        if lines:
            (tmp_path / "corpora/omw/spa").mkdir(parents=True)
            (tmp_path / "corpora/omw/spa/wn-data-spa.tab").write_text("\n".join(lines))
        return fresh(
            before + _TRAIN.format(lang=lang, table=table), tmp_path if not before else None
        )

    return run


def test_synsets_that_wordnet_lacks_are_passed_over(train):
    done = train(_LINES)
    assert done.stdout == "True\nanimal tool\n", done.stderr


def test_after_nltk_has_looked_up_an_adjective(train):
    done = train(None, before="nltk.corpus.wordnet.synsets('good')")
    assert done.stdout == "True\nanimal tool\n", done.stderr


def test_a_damaged_wordnet_is_an_error(train):
    done = train([*_LINES[:2], "02114100-n lobo"])
    assert not done.stdout and "wn-data-spa.tab, line 3" in done.stderr


@pytest.mark.parametrize(("lines", "lang"), [(None, "es"), (_LINES, "de"), (_LINES, "xx")])
def test_a_language_with_no_wordnet_trains_without_one(train, lines, lang):
    done = train(lines, lang)
    assert done.stdout.startswith("False\n"), done.stderr
