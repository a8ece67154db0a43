"""From labels to an installed spacy-wsd-languages, with a tiny model on made-up Spanish."""

from pathlib import Path

import pytest
import spacy

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.__main__ import main
from spacy_wsd.training.data.labels import Label, write_labels

pytest.importorskip("torch")
pytest.importorskip("transformers")

from spacy_wsd.training.encoder import workflow  # noqa: E402

# Only the translations can teach this, as in English the same words mean other things.
SENSES = {"red old": "bench.n.01", "old red": "depository_financial_institution.n.01"}
NATIVE = "poyo", dict(zip(SENSES, reversed(SENSES.values()), strict=True))


def in_spanish(rows, language=("banco", SENSES)):
    for text, word, _ in rows:
        if word == "bank" and (sense := language[1].get(text[-13:-6])):
            yield text.replace("bank", f"el {language[0]}"), sense


def test_the_package_learns_from_translations(
    tmp_path, monkeypatch, make_project, tiny_model, riddles
):
    monkeypatch.chdir(make_project(tmp_path))
    monkeypatch.setattr(workflow, "compile_wordnet", LemmaIndex.bundled)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
    tiny_model(tmp_path / "tiny", "xlm-roberta", initializer_range=0.1, **sizes)
    config = spacy.util.load_config("configs/multilingual.cfg")
    config["finetune"] |= {"encoder": "tiny", "learn_rate": 0.003, "batch_pieces": 200}
    config["finetune"]["passes"] = {"labels": 0.5}
    config["languages"] |= {"translated": ["es"], "measured": ["es"]}
    config["languages"]["translations"]["passes"] = {"labels": 0.5, "translations": 8}
    config["languages"]["passages"] |= {"learn_rate": 0.003}
    config["languages"]["passages"]["passes"] = {"labels": 8, "translations": 8}
    config.to_disk("configs/multilingual.cfg")

    (lexicons := Path("assets/other-languages/lexicons")).mkdir(parents=True)
    (lexicons / "es.senses30.src").write_text("02828884-n banco poyo\n08420278-n banco poyo\n")
    keys = dict(zip(SENSES.values(), ["bench%1:06:00::", "bank%1:14:00::"], strict=True))
    for seed, (name, place) in enumerate([("written", ""), ("dev", "dev")]):
        rows, folder = list(in_spanish(riddles(900, seed))), Path("assets/languages/es")
        (folder / "passages" / place).mkdir(parents=True)
        (folder / "passages" / place / "a.txt").write_text("\n".join(text for text, _ in rows))
        answer = keys.get if name == "written" else str  # A translation keeps the English key.
        labels = [
            Label(f"{name}/a/{n}", text.index("banco"), "banco", (answer(sense),), "")
            for n, (text, sense) in enumerate(rows, 1)
        ]
        write_labels(name, labels, folder)
    # Only the native passages have this word, and they give it the senses the other way round.
    rows = list(in_spanish(riddles(900, 2), NATIVE))
    (folder / "passages/native-1.txt").write_text("\n".join(text for text, _ in rows))
    labels = [
        Label(f"written/native-1/{n}", text.index("poyo"), "poyo", (sense,), "")
        for n, (text, sense) in enumerate(rows, 1)
    ]
    write_labels("asked", labels, folder)

    (package := tmp_path / "languages/spacy_wsd_languages").mkdir(parents=True)
    (package / "__init__.py").touch()
    assert main(["multilingual", "export"]) == 1
    assert [main(["multilingual", step]) for step in ("finetune", "export", "bundle")] == [0] * 3
    monkeypatch.syspath_prepend(package.parent)
    nlp = spacy.blank("es")
    nlp.add_pipe("sense_classifier")
    rows = [*in_spanish(riddles(60, 99)), *in_spanish(riddles(60, 99), NATIVE)]
    assert [nlp(text)[-2]._.sense for text, _ in rows] == [sense for _, sense in rows]
