"""What training reports can be trusted, and it keeps up with large data."""

import io
import random

import numpy as np
import pytest
import spacy
from spacy.tokens import Span

from spacy_wsd.models.per_word import ridge


def fitted(rows, **config):
    nlp = spacy.blank("xx")
    docs = [nlp(text) for text, _ in rows]
    for doc, (_, sense) in zip(docs, rows, strict=True):
        doc.spans["gold_senses"] = [Span(doc, 0, 1, sense)]
    (score,) = nlp.add_pipe("sense_classifier", config=config).fit(docs, verbose=False)
    return nlp, score


def noise(rng, count=6):
    return " ".join(f"w{rng.randrange(3000)}" for _ in range(count))


@pytest.mark.parametrize("learner", ["linear", "naive_bayes"])
def test_repeated_rows_do_not_leak_across_folds(learner):
    rng = random.Random(0)
    rows = [(f"bat {noise(rng)}", rng.choice("ab")) for _ in range(60)]
    retyped = [(f"{text.upper()}!", sense) for text, sense in rows]
    (_, once), (nlp, twice) = fitted(rows, learner=learner), fitted(rows + retyped, learner=learner)
    assert twice.accuracy == pytest.approx(once.accuracy, abs=0.1)
    assert twice.accuracy < 0.65
    assert max(nlp(f"bat {noise(rng)}")[0]._.sense_score for _ in range(20)) < 0.8


def test_the_baseline_is_the_share_of_the_commonest_sense():
    rng = random.Random(0)
    assert fitted([(f"bat {noise(rng)}", s) for s in "abc" * 6])[1].baseline == pytest.approx(1 / 3)


@pytest.mark.parametrize("rows", [[("bat x", "a")], [("bat x", "a")] * 3])
def test_one_distinct_example_is_not_held_out(rows):
    assert fitted(rows)[1][1:5] == (0, 1, None, None)


def test_many_senses_with_either_solver(monkeypatch):
    rng = random.Random(0)
    rows = [(f"bat {noise(rng, 2)} s{n % 40} {noise(rng)}", f"s{n % 40}") for n in range(400)]
    exact, score = fitted(rows)
    monkeypatch.setattr(ridge, "_MOST_DUAL", 10)
    iterative, other = fitted(rows)
    assert other.accuracy == pytest.approx(score.accuracy, abs=0.01)
    assert score.accuracy > 0.9
    found = [dict(nlp("bat w1 s7 w2")[0]._.sense_candidates) for nlp in (exact, iterative)]
    assert np.argmax([found[1][f"s{n}"] for n in range(40)]) == 7
    assert found[1] == pytest.approx(found[0], abs=0.02)


def test_the_report_survives_a_narrow_terminal(monkeypatch):
    nlp, terminal = spacy.blank("xx"), io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr("sys.stdout", terminal)
    nlp.add_pipe("sense_classifier").fit(inventory=[("банк", "берег", "реки")])
    terminal.flush()
    assert b"\\u0431\\u0430" in terminal.buffer.getvalue()
