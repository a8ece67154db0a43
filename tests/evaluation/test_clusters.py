from pathlib import Path
from statistics import harmonic_mean, mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import v_measure_score

from spacy_wsd.corpus.keys import Answer, read_key
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.cluster_scores import (
    aggregate,
    confusion_matrix,
    score_clusters,
    score_one_cluster,
    score_words,
)


def test_senseclusters_measures():
    senses = [*"aaaaab", *"aabbbb", *"aaab", *"ab"]
    clusters = [0] * 6 + [1] * 6 + [2] * 4 + [None, ""]
    confusion = confusion_matrix(senses, clusters)
    assert confusion.counts.tolist() == [[5, 1], [2, 4], [3, 1]]
    assert confusion.mapping == {0: "a", 1: "b"}
    assert score_clusters(senses, clusters)[:3] == pytest.approx((0.75, 0.5, 0.6))


def test_one_cluster_baseline():
    score = score_one_cluster("aabb")
    assert score == pytest.approx((0.5, 0.5, 0.5, 0.5, 0, 2 / 3, 1, 4))


def test_degenerate_input():
    assert score_clusters([], []) == aggregate([]) == (0,) * 8
    assert score_clusters("ab", [None, None]).f1 == 0
    with pytest.raises(InputError, match="2 senses but 1"):
        score_clusters("ab", [0])


def test_words_are_weighted_by_their_instances():
    key = {f"{i}": Answer.of(w, [s]) for i, (w, s) in enumerate(zip("xxxy", "aaba", strict=True))}
    assert aggregate(score_words(None, key).values()).recall == 0.75
    assert aggregate(score_words({}, key).values()).recall == 0


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 3)), max_size=20))
def test_measures_agree_with_their_definitions(pairs):
    pairs = [("a", 0), ("b", 1), *pairs]
    senses, clusters = zip(*pairs, strict=True)
    score = score_clusters(senses, clusters)
    precision = mean(pairs.count(pair) / clusters.count(pair[1]) for pair in pairs)
    recall = mean(pairs.count(pair) / senses.count(pair[0]) for pair in pairs)
    assert score.b_cubed == pytest.approx(harmonic_mean([precision, recall]))
    assert score.v_measure == pytest.approx(v_measure_score(senses, clusters), abs=1e-9)
    assert score == score_clusters(senses[::-1], clusters[::-1])
    assert score_clusters(senses, senses)[:6] == pytest.approx([1] * 6)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("mfs_all", (63.4, 0)), ("random1", (32, 4.6)), ("1cl1inst", (0.1, 31.7))],
)
def test_reference_baselines(name, expected):
    task = Path(__file__).parents[2] / "assets/semeval2010-task14/evaluation/unsup_eval"
    if not task.is_dir():
        pytest.skip("SemEval-2010 is not in assets/")
    words = score_words(read_key(task / f"baselines/{name}.key"), read_key(task / "keys/all.key"))
    score = aggregate(words.values())
    assert (round(100 * score.paired_f, 1), round(100 * score.v_measure, 1)) == expected
