"""The committed training data is whole, and still fits the texts that it points into."""

from collections import Counter
from pathlib import Path

import pytest
import spacy

from spacy_wsd import InputError, read_corpus
from spacy_wsd.inventory.groups import read_groups, read_marks
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data import labels, overlap
from spacy_wsd.training.data.extended import GROUPS, MARKED, full_inventory
from spacy_wsd.training.data.texts import corpus_of, read_texts
from spacy_wsd.training.data.writing import read_examples

ROOT = Path(__file__).parents[2]
ASSETS = ROOT / "assets"


@pytest.fixture(scope="module")
def index():
    return full_inventory(ASSETS)


@pytest.fixture(scope="module")
def everything():
    return {
        path.stem: labels.read_labels(path.stem, ASSETS) for path in ASSETS.glob("labels/*.tsv")
    }


def texts_of(corpus):
    try:
        return read_texts(corpus, ASSETS)
    except InputError:
        pytest.skip(f"{corpus} is not in assets/")


@pytest.mark.parametrize("corpus", ["written", "dev", "semcor", "masc", "oanc"])
def test_labels_line_up(index, everything, corpus):
    own = [
        label for file in everything.values() for label in file if corpus_of(label.text) == corpus
    ]
    assert len(own) > 10_000
    assert list(labels.faults(own, texts_of(corpus), index)) == []


def test_development_documents_are_labelled_twice_and_kept_out(everything):
    first, second = ({label.place for label in everything[name]} for name in ("dev", "dev-second"))
    assert first == second
    training = {label.text for name in labels.TRAINING_FILES for label in everything[name]}
    assert training.isdisjoint(text for text, _ in first)


def test_no_case_or_development_text_is_trained_on(everything):
    cases = overlap.texts_in(ROOT.glob("tests/cases/*.jsonl"))
    kept_out = overlap.KeptOut([*cases, *(text.text for text in texts_of("dev").values())])
    found = overlap.shared_with(
        kept_out, everything["written"], texts_of("written"), read_examples(ASSETS)
    )
    assert list(found) == []


def test_every_added_sense_has_five_examples(index):
    senses = [index.find_label(example.sense) for example in read_examples(ASSETS)]
    assert None not in senses
    counts = Counter(index.graph.names[synset] for synset in index.sense_synsets[senses])
    assert [name for name in index.graph.added if counts[name] < 5] == []


def test_the_examples_are_a_corpus():
    docs = list(read_corpus(ASSETS / "examples", spacy.blank("en")))
    assert all(doc.spans["gold_senses"] for doc in docs)
    assert {doc.text for doc in docs} == {example.text for example in read_examples(ASSETS)}


def test_the_bundled_inventory_is_that_of_the_assets(index):
    assert index is LemmaIndex.bundled()


def test_groups_and_marks(index):
    groups = index.sense_groups
    slope, lender, building = map(
        index.find_key, ["bank%1:17:01::", "bank%1:14:00::", "bank%1:06:00::"]
    )
    assert groups[building] == lender != groups[slope]
    assert len(read_groups(ASSETS / GROUPS, index)) >= 8000
    assert set(read_marks(ASSETS / MARKED, index).values()) == {"slur", "obscene"}
