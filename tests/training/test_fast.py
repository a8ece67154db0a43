"""A small run of the training of `fast`."""

from unittest.mock import Mock

import numpy as np
import pytest
import spacy
from spacy.cli.train import train

from spacy_wsd import read_corpus
from spacy_wsd.corpus.formats.docbin import write_docbin
from spacy_wsd.corpus.passages import make_doc
from spacy_wsd.downloads import corpus_folder
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.text.vocab import PrivateTokenizer
from spacy_wsd.training.__main__ import main
from spacy_wsd.training.data.semcor import semcor_passages
from spacy_wsd.training.mixture import SignalTable


@pytest.fixture(scope="module")
def project(tmp_path_factory, make_project, english):
    """Trained on twelve of SemCor's files and the riddles, and tuned on one file and others."""
    folder, tagger = make_project(tmp_path_factory.mktemp("project")), english()
    files, corpus = folder / "semcor/brown1/tagfiles", folder / "training/corpus"
    files.mkdir(parents=True)
    for file in sorted(corpus_folder("semcor").glob("brown1/tagfiles/*.xml"))[:13]:
        (files / file.name).write_bytes(file.read_bytes())
    (corpus / "dev.spacy").rename(folder / "riddles.spacy")
    known = list(read_corpus(corpus / "train.spacy", tagger))
    for name, passages in zip(("train", "dev"), semcor_passages(folder / "semcor"), strict=True):
        docs = (make_doc(PrivateTokenizer(tagger), passage) for passage in passages)
        tagged = list(tagger.pipe(docs, disable=["parser", "ner"]))
        write_docbin(corpus / f"{name}.spacy", tagged + known * (name == "train"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        train("configs/fast.cfg", "training", overrides={"training.eval_frequency": 3})
    return folder


@pytest.fixture(scope="module")
def trained(project):
    return spacy.load(project / "training/model-best")


def test_the_all_words_model_trains(trained, share_solved):
    assert share_solved(trained) >= 0.9
    assert trained.meta["performance"]["sense_p"] > 0.6


@pytest.mark.parametrize(
    ("signal", "least", "most"), [("network", 90, 100), ("collocations", 90, 100), ("prior", 0, 50)]
)
def test_each_learned_signal_beats_the_prior_alone(project, trained, signal, least, most):
    ranker = trained.get_pipe("sense_classifier").ranker
    table = SignalTable.of(ranker, list(read_corpus(project / "riddles.spacy", trained)))
    alone = np.tile(np.array(ranker.signal_names) == signal, (4, 1))
    assert least <= 100 * table.hits(alone).mean() <= most


def test_it_is_bundled_beside_the_encoder_only_if_their_senses_agree(project, monkeypatch, capsys):
    monkeypatch.chdir(project)
    (data := project / "spacy_wsd/data").mkdir(parents=True)
    index = Ranker.bundled("accurate").index
    with monkeypatch.context() as patch:
        patch.setattr(
            Ranker.bundled("accurate"), "index", Mock(ambiguous_synsets=index.ambiguous_synsets[1:])
        )
        assert main(["bundle"]) == 1
    assert "train-encoder" in capsys.readouterr().err and not any(data.iterdir())
    assert main(["bundle"]) == 0
    assert {file.stem for file in data.iterdir()} == {"synsets", "lemmas", "vectors", "fast"}
