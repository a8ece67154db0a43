"""A small run of the training of `fast`."""

import io
import re
from contextlib import redirect_stdout

import numpy as np
import pytest
import spacy

from spacy_wsd.arrays import argmax
from spacy_wsd.models.all_words.prior import Prior, form_keys
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.training import pipelines
from spacy_wsd.training.__main__ import main
from spacy_wsd.training.data.development import development_set
from spacy_wsd.training.data.texts import ASSETS


@pytest.fixture(scope="module")
def printed(tmp_path_factory, make_project):
    folder = make_project(tmp_path_factory.mktemp("project"))
    config = spacy.util.load_config(folder / "configs/fast.cfg")
    config["training"] |= {"sources": [], "epochs": 30}
    config.to_disk(folder / "configs/fast.cfg")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        with redirect_stdout(io.StringIO()) as output:
            assert main(["train"]) == 0
        yield output.getvalue()


def test_it_learns_senses_and_when_to_give_none(printed, share_solved, fast):
    assert share_solved(spacy.load("training/model-best")) >= 0.9 > 0.6 > share_solved(fast)
    assert float(re.search(r"en_core_web_sm +\| ([\d.]+)", printed)[1]) >= 90


def test_it_names_the_corpus_that_it_went_without(printed):
    assert "Going on without oanc" in printed


@pytest.mark.parametrize(
    ("signal", "least", "most"), [("network", 60, 100), ("collocations", 60, 100), ("prior", 0, 40)]
)
def test_each_learned_signal_beats_the_prior_alone(printed, signal, least, most):
    ranker = pipelines.trained("fast")
    words = development_set(ranker.index, ASSETS).only_labelled()
    scores = ranker.signals(words.tokens, words.readings)[0][signal]
    # What a signal says of a candidate in every context is no more than a prior.
    pairs = np.stack([form_keys(words.tokens, words.readings), words.readings.synsets])
    kinds = np.unique(pairs, axis=1, return_inverse=True)[1].ravel()
    scores = scores - (np.bincount(kinds, scores) / np.bincount(kinds))[kinds]
    is_rival = np.isin(words.readings.synsets, words.readings.synsets[words.right])
    scores = np.where(is_rival, scores, -np.inf)
    assert least <= 100 * words.right[argmax(scores, words.readings.senses.starts)].mean() <= most


def test_it_is_bundled_only_beside_the_model_that_taught_it(printed, monkeypatch, capsys):
    (data := pipelines.TRAINING.parent / "spacy_wsd/data").mkdir(parents=True)
    other = Prior.build({}, {"senses": np.zeros(1)})
    with monkeypatch.context() as patch:
        patch.setitem(Ranker.bundled("accurate").archives, "prior", other)
        assert main(["bundle"]) == 1
    assert "Run `train` again" in capsys.readouterr().err and not any(data.iterdir())
    assert main(["bundle"]) == 0
    kinds = {"synsets", "lemmas", "prior", "vectors", "fast", "encoder", "accurate"}
    assert {file.stem for file in data.iterdir()} == kinds
