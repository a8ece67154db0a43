"""The components and the corpus reader, which spaCy finds through entry points.

spaCy imports this module for every pipeline, related or not, so it imports the rest on use.
"""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_wsd.models.induction.settings import ClusterSettings

_SENSE_ATTRIBUTES = (
    "sense sense_key sense_id sense_lemma sense_tokens sense_score sense_candidates "
    "sense_definition sense_group sense_group_score synset supersense"
).split()


@registry.scorers("spacy_wsd.sense_scorer.v1")
def make_sense_scorer() -> Callable:
    from spacy_wsd.components.scoring import score_senses

    return score_senses


@registry.scorers("spacy_wsd.cluster_scorer.v1")
def make_cluster_scorer() -> Callable:
    from spacy_wsd.components.scoring import score_discovered

    return score_discovered


@Language.factory(
    "collocation_featurizer", assigns=["token._.collocations"], default_config={"features": None}
)
def make_collocation_featurizer(nlp: Language, name: str, features: list[str] | None) -> Any:
    from spacy_wsd.components.featurizer import CollocationFeaturizer

    return CollocationFeaturizer(nlp, name, features=features)


@Language.factory(
    "sense_classifier",
    assigns=[*(f"token._.{name}" for name in _SENSE_ATTRIBUTES), "doc._.senses", "span._.senses"],
    default_config={
        "model": None,
        "wordnet": None,
        "threshold": 0.0,
        "overwrite": True,
        "lemmas": None,
        "pos": None,
        "additions": True,
        "offensive": True,
        "threads": None,
        "learner": "linear",
        "features": None,
        "encoder": None,
        "scorer": {"@scorers": "spacy_wsd.sense_scorer.v1"},
    },
    default_score_weights={"sense_f": 1.0, "sense_p": 0.0, "sense_r": 0.0},
)
def make_sense_classifier(
    nlp: Language,
    name: str,
    model: str | None,
    wordnet: str | None,
    threshold: float,
    overwrite: bool,
    lemmas: list[str] | None,
    pos: list[str] | None,
    additions: bool,
    offensive: bool,
    threads: int | None,
    learner: str,
    features: list[str] | None,
    encoder: str | None,
    scorer: Callable | None,
) -> Any:
    options = dict(locals())
    from spacy_wsd.components.classifier import SenseClassifier

    return SenseClassifier(**options)


@Language.factory(
    "context_clusterer",
    assigns=["token._.sense_cluster", "token._.sense_cluster_score"],
    default_config={
        "targets": None,
        "encoder": None,
        "threads": None,
        "save_examples": False,
        "scorer": {"@scorers": "spacy_wsd.cluster_scorer.v1"},
        **asdict(ClusterSettings()),
    },
    default_score_weights={
        "cluster_f": 1.0,
        "cluster_paired_f": 0.0,
        "cluster_v_measure": 0.0,
        "cluster_b_cubed": 0.0,
    },
)
def make_context_clusterer(
    nlp: Language,
    name: str,
    targets: list[str] | dict[str, list[str]] | None,
    encoder: str | None,
    threads: int | None,
    save_examples: bool,
    scorer: Callable | None,
    features: list[str] | None,
    scope: int,
    window: int,
    min_frequency: int,
    stop_words: bool | list[str],
    longer_than: int,
    association: str | None,
    min_score: float | None,
    max_rank: int | None,
    order: int,
    weighting: str,
    svd: int | None,
    similarity: str,
    method: str,
    clusters: int | str,
    max_clusters: int,
    sample: int,
    min_count: int,
    seed: int,
) -> Any:
    options = dict(locals())
    from spacy_wsd.components.clusterer import ContextClusterer

    return ContextClusterer(**options)


@registry.callbacks("spacy_wsd.keep_text_private.v1")
def make_privacy_callback() -> Callable[[Language], Language]:
    """For `spacy train`, which puts the development texts in the vocabulary that it saves."""
    from spacy_wsd.text.vocab import PrivateTokenizer

    def keep_private(nlp: Any) -> Language:
        nlp.make_doc = PrivateTokenizer(nlp)
        return nlp

    return keep_private


@registry.readers("spacy_wsd.SenseCorpus.v1")
def make_sense_corpus(
    path: str | None, key: str | None = None, encoding: str = "utf-8"
) -> Callable[[Language], Iterator[Example]]:
    """Examples from a file or folder in any supported format, read once."""
    from spacy_wsd.corpus.gold import get_instances
    from spacy_wsd.corpus.reading import read_corpus
    from spacy_wsd.errors import InputError

    examples: list[Example] = []

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise InputError("The corpus has no path. Set --paths.train and --paths.dev.")
        if not examples:
            docs = list(read_corpus(path, nlp, key=key or None, encoding=encoding))
            if not any(instance.senses for doc in docs for instance in get_instances(doc)):
                raise InputError(f"{path} has no sense labels. Add a `sense` column or a key.")
            for doc in docs:
                words, spaces = [t.text for t in doc], [bool(t.whitespace_) for t in doc]
                examples.append(Example(Doc(doc.vocab, words, spaces), doc))
        return iter(examples)

    return read
