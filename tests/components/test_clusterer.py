import unicodedata

import numpy as np
import pytest
import spacy

from spacy_wsd import InputError, read_corpus
from spacy_wsd.evaluation.cluster_scores import score_clusters
from spacy_wsd.models.induction import partitions
from spacy_wsd.models.induction.settings import ClusterSettings


def fitted(texts, lang="xx", targets=("java",), **config):
    nlp = spacy.blank(lang)
    config.setdefault("stop_words", ["the", "and", "of", "had", "with"])
    found = nlp.add_pipe("context_clusterer", config=config).fit(iter(texts), targets)
    return nlp, found


def assigned(nlp, texts):
    return [t._.sense_cluster for doc in nlp.pipe(texts) for t in doc if t._.sense_cluster]


@pytest.mark.parametrize(
    "config",
    [
        *({"clusters": rule} for rule in ("auto", "pk2", "pk3")),
        *({"clusters": 3, "method": m} for m in ("single", "kmeans", "bisection")),
        {"clusters": 3, "method": "complete", "svd": 3},  # Unreduced, the farthest pairs all tie.
        *(
            {"clusters": 3, "similarity": s, "weighting": "binary"}
            for s in ("jaccard", "dice", "overlap", "matching")
        ),
        {"svd": 4, "clusters": 3},
        {"order": 2, "clusters": 3},
        {"order": 2, "svd": 4, "clusters": 3, "features": ["cooccurrences"], "window": 9},
        *(
            {
                "order": 2,
                "clusters": 3,
                "features": ["bigrams"],
                "window": 9,
                "association": a,
                "max_rank": 300,
            }
            for a in ("log_likelihood", "pmi", "dice", "chi_squared", "t_score", "fisher")
        ),
        {
            "features": ["unigrams", "target_cooccurrences"],
            "association": "pmi",
            "min_score": 0.1,
            "clusters": 3,
        },
        {"lang": "en", "features": ["unigrams", "vectors"]},
    ],
    ids=str,
)
def test_three_senses_are_found_and_assigned(java_rows, config):
    if config.get("order") == 2:  # The target would link every word to every other.
        config = {**config, "stop_words": ["the", "and", "of", "had", "with", "java"]}
    nlp, (found,) = fitted([text for text, *_ in java_rows(40)], **config)
    assert len(found.clusters) == 3
    texts, _, senses = zip(*java_rows(10, seed=1), strict=True)
    assert score_clusters(senses, assigned(nlp, texts)).f1 >= 0.9


def test_the_gap_statistic_keeps_senses_apart(java_rows):
    texts, _, senses = zip(*java_rows(40), strict=True)
    nlp, (found,) = fitted(texts, clusters="gap")
    assert 3 <= len(found.clusters) == len(set(zip(senses, assigned(nlp, texts), strict=True))) < 10


@pytest.mark.parametrize("rule", ["auto", "gap"])
def test_one_cluster_is_a_possible_answer(java_rows, rule):
    _, (found,) = fitted([text for text, *_ in java_rows(80, ["island"])], clusters=rule)
    assert len(found.clusters) == 1


def test_the_default_for_english_reads_meaning():
    river = [
        "We fished from the bank of the river.",
        "Reeds grew along the muddy bank.",
        "The boat drifted to the far bank.",
        "Willows lined the bank of the stream.",
    ]
    money = [
        "The bank approved my loan.",
        "She opened an account at the bank.",
        "The bank raised its fees.",
        "He owes the bank a lot of money.",
    ]
    nlp, _ = fitted(river + money, "en", ["bank"])
    shore, lender = assigned(nlp, ["Otters slid down the bank.", "My bank sent a statement."])
    assert assigned(nlp, river + money) == [shore] * 4 + [lender] * 4
    assert {shore, lender} == {"bank.1", "bank.2"}
    assert len(fitted(money, "en", ["bank"])[1][0].clusters) == 1


@pytest.mark.parametrize(("cosine", "clusters"), [(0.4, 2), (0.8, 1)])
@pytest.mark.parametrize("length", [0.5, 1, 2])
def test_the_level_that_parts_senses_is_a_cosine(cosine, clusters, length):
    vectors = length * np.repeat([[1, 0], [cosine, (1 - cosine**2) ** 0.5]], 4, axis=0)
    labels = partitions.cluster(vectors, ClusterSettings(similarity="dice"), lambda: None, 0.72)
    assert len(set(labels)) == clusters


@pytest.mark.parametrize("method", ["average", "kmeans"])
@pytest.mark.parametrize(
    ("size", "cosine", "clusters"),
    [(1, 0.6, 1), (3, 0.6, 1), (60, 0.6, 2), (1, 0.3, 2), (3, 0.5, 2)],
)
def test_a_small_group_must_be_further_apart(size, cosine, clusters, method):
    noise = 0.2 * np.eye(100 + size)  # No two contexts are the same sentence.
    senses = np.repeat([[1, 0], [cosine, (1 - cosine**2) ** 0.5]], [100, size], axis=0)
    settings = ClusterSettings(method=method)
    labels = partitions.cluster(np.hstack([senses, noise]), settings, lambda: None, 0.7)
    assert len(set(labels)) == clusters


def test_clusters_are_described_and_their_ids_stable(java_rows):
    texts = [text for text, *_ in java_rows(30, ["island"]) + java_rows(20, ["coffee"])]
    nlp, (found,) = fitted(texts)
    island, coffee = nlp.get_pipe("context_clusterer").clusters["java"]
    assert (island.id, island.size, coffee.id, coffee.size) == ("java.1", 30, "java.2", 20)
    assert set(coffee.descriptive + coffee.discriminating) <= set(
        " ".join(texts[30:]).replace(".", "").split()
    )
    assert set(island.examples) <= set(texts[:30])
    assert fitted(texts[::-1])[1][0].clusters == found.clusters


def test_a_large_corpus_is_sampled(java_rows):
    _, (found,) = fitted((text for text, *_ in java_rows(1000)), sample=200)
    assert (found.count, len(found.labels), sum(c.size for c in found.clusters)) == (
        3000,
        200,
        3000,
    )


def test_frequent_words_and_listed_forms(java_rows):
    texts = [text for text, *_ in java_rows(10)]
    assert [found.word for found in fitted(texts, "en", None, features=["unigrams"])[1]] == ["java"]
    nlp, _ = fitted(texts, targets={"Java": "Javan"})
    assert assigned(nlp, ["a JAVAN volcano"])[0].startswith("Java.")


def test_only_marked_occurrences_count_where_there_are_any(java_csv):
    marked = list(read_corpus(java_csv, spacy.blank("xx")))
    assert fitted(["hot java"] * 200 + marked + ["hot java"] * 200)[1][0].count == len(marked)


@pytest.fixture
def marking(tmp_path, write_table):
    def read(texts, word):
        path = write_table(tmp_path / "a.csv", [(text, word) for text in texts], ("text", "word"))
        return list(read_corpus(path, spacy.blank("xx")))

    return read


@pytest.mark.parametrize(("wanted", "marked"), [("bank", "bank.n"), ("bank.n", "bank")])
def test_listed_forms_join_marks_whichever_has_the_tag(marking, wanted, marked):
    docs = [*marking(["muddy bank"] * 2, marked), "unmarked bank"]
    nlp, (found,) = fitted(docs, targets={wanted: ["banks"]})
    assert (found.count, assigned(nlp, ["muddy banks"])) == (2, ["bank.n.1"])


@pytest.mark.parametrize(("wanted", "marked"), [("java", "java.n"), ("java.n", "java")])
def test_a_marked_background_chooses_the_features(marking, wanted, marked):
    nlp = spacy.blank("xx")
    clusterer = nlp.add_pipe("context_clusterer", config={"clusters": 2})
    texts = ["java red cat dog", "java red ant bee", "java blue cat dog", "java blue ant bee"]
    clusterer.fit(texts, [wanted], background=marking(["java red blue"] * 2, marked))
    first, second, third, fourth = assigned(nlp, texts)
    assert first == second != third == fourth


def test_a_word_that_only_the_background_lacks():
    nlp = spacy.blank("xx")
    with pytest.warns(UserWarning) as caught:
        nlp.add_pipe("context_clusterer").fit(["hot java"] * 2, ["java", "tea"], background=["No."])
    assert [str(warning.message).partition("]")[0] for warning in caught] == [
        "The text never has ['tea'",
        "The background never has ['java'",
    ]


def test_features_from_a_separate_corpus():
    nlp = spacy.blank("xx")
    clusterer = nlp.add_pipe("context_clusterer", config={"clusters": 2})
    texts = ["java red cat dog", "java red ant bee", "java blue cat dog", "java blue ant bee"]
    clusterer.fit(texts, ["java"], background=["java red blue"] * 2)
    first, second, third, fourth = assigned(nlp, texts)
    assert first == second != third == fourth


def test_the_length_filter_counts_letters_in_any_unicode_form():
    cedilla, decomposed = "x şcoală", unicodedata.normalize("NFD", "x școală")
    assert not fitted([cedilla, decomposed], "ro", ["x"], longer_than=5)[1][0].featureless.any()
    with pytest.warns(UserWarning, match="no features"):
        fitted([decomposed] * 2, "ro", ["x"], longer_than=6)


@pytest.mark.parametrize(
    ("text", "has_pair"),
    [("alpha of omega x", True), ("alpha of an omega x", False), ("alpha beta x", False)],
)
@pytest.mark.filterwarnings("ignore:The filters")
def test_a_bigram_has_two_long_words_and_at_most_one_between(text, has_pair):
    _, (found,) = fitted([text] * 2, targets=["x"], features=["bigrams"], longer_than=4)
    assert found.featureless.all() != has_pair


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"lang": "en"},
        {"clusters": 3},
        {"clusters": 3, "method": "kmeans"},
        {"clusters": "gap"},
        {"clusters": "pk2"},
    ],
    ids=str,
)
@pytest.mark.parametrize("count", [1, 2, 9])
def test_one_context_or_identical_ones(count, config):
    nlp, _ = fitted(["Hot java, please."] * count, **config)
    assert assigned(nlp, ["More hot java."]) == ["java.1"]


def test_messages():
    with pytest.raises(InputError, match="never has .'java'"):
        fitted(["Nothing here."])
    with pytest.warns(UserWarning, match="never has .'tea'"):
        fitted(["hot java"], targets=["java", "tea"])
    with pytest.raises(InputError, match="min_count"):
        fitted(["hot java"], targets=None)
    nlp = spacy.blank("xx")
    nlp.add_pipe("context_clusterer")
    with pytest.raises(InputError, match=r"not fitted.*\.fit\("):
        nlp("java")
    for config in ({"method": "ward"}, {"clusters": 0}, {"scope": 1.5}, {"sample": 10**6}):
        with pytest.raises(ValueError, match=next(iter(config))):
            fitted([], **config)
