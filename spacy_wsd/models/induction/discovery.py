"""Fits and describes the clusters of one word."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.association import association
from spacy_wsd.features.blocks import Matrix, gram, squared_lengths
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.ngrams import ContextWords, WordFilter
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.induction import partitions
from spacy_wsd.models.induction.assigner import (
    WordClusters,
    context_vectors,
    dense_vectors,
    signatures,
)
from spacy_wsd.models.induction.count_space import CountSpace
from spacy_wsd.models.induction.known_senses import KnownSenses
from spacy_wsd.models.induction.sampling import Context, ContextSample, as_tokens, in_order
from spacy_wsd.models.induction.settings import ClusterSettings
from spacy_wsd.text.spelling import normalize
from spacy_wsd.text.tokens import Tokens

SIGNATURE_REACH = 12
# The mean cosine above which the bundled encoder's groups are one sense. Chosen on Senseval-3's
# training data.
_APART = 0.70
# With an encoder, an occurrence needs this share of the score that a cluster's members have on
# average, or else `_NEAR`. Chosen on the same data, with one sense left out at a time.
_SHARE, _NEAR = 0.65, 0.55
_SHOWN, _EXCERPT = 14, 40  # Words to each side in a concordance line, and in an example to learn.
_WORDS, _EXAMPLES = 8, 5
_DESCRIBED_SCOPE = 20

Line = tuple[str, str, str]  # The text before, of and after the target.


class Cluster(NamedTuple):
    id: str
    size: int  # Of all the occurrences; an estimate where only a sample was clustered.
    descriptive: list[str]  # The commonest words around its occurrences.
    discriminating: list[str]  # Those that tell it best from the other clusters.
    examples: list[str]  # The most typical first.
    name: str = ""  # The sense that the bundled model suggests, if it has one that fits.

    @property
    def definition(self) -> str:
        """Of the suggested sense."""
        synset = LemmaIndex.bundled().find_synset(self.name) if self.name else None
        return "" if synset is None else wordnet.describe(LemmaIndex.bundled(), synset)


class Discovery(NamedTuple):
    """What fitting found for a word. Those from `lines` on have one row per sampled context."""

    word: str
    count: int  # type: ignore[assignment]
    marked: bool  # Whether the data marked the occurrences.
    clusters: list[Cluster]
    lines: list[Line]  # The most typical of their cluster first.
    excerpts: list[Line]  # The same with more of the text.
    labels: np.ndarray  # -1 for a context that is far from every cluster.
    scores: np.ndarray
    points: np.ndarray  # The first two principal components.
    featureless: np.ndarray


def _label_contexts(
    extractor: Extractor,
    settings: ClusterSettings,
    space: CountSpace | None,
    tokens: Tokens,
    parts: Ragged,
    dense: np.ndarray,
) -> tuple[Matrix, np.ndarray]:
    """Each context's vector, and its cluster by size: 0 is the largest, and -1 has no features."""

    def vectors_of(tokens: Tokens, dense: np.ndarray) -> Matrix:
        words = extractor.context_words(tokens, parts) if space else None
        return context_vectors(extractor, settings, space, words, dense)

    vectors = vectors_of(tokens, dense)
    known = np.flatnonzero(squared_lengths(vectors) > 0)
    rng, encoded = np.random.default_rng(settings.seed), "encoder" in extractor.spec.names

    def reference() -> Matrix:
        """The same words dealt out to the contexts at random."""
        if encoded:  # Shuffled words are not a sentence, so the encoder's columns are shuffled.
            return rng.permuted(partitions.dense(vectors[known]), axis=0)
        words = extractor.context_words(tokens, parts)
        dealt = tokens.shuffled(words.positions[words.unigrams()], rng)
        static = dense_vectors(extractor, extractor.dense(dealt, parts, None), None, parts.size)
        return vectors_of(dealt, static)[known]

    tuned = encoded and extractor.resources.encoder.meta["heads"][0]
    found = partitions.cluster(vectors[known], settings, reference, _APART if tuned else None)
    _, firsts, found, sizes = np.unique(
        found, return_index=True, return_inverse=True, return_counts=True
    )
    labels = np.full(parts.size, -1)
    labels[known] = np.argsort(np.lexsort((firsts, -sizes)))[found]
    return vectors, labels


def discover(
    extractor: Extractor,
    settings: ClusterSettings,
    sample: ContextSample,
    background: Sequence[Context],
    stop_words: Collection[str],
    threads: int | None,
) -> tuple[WordClusters, Discovery]:
    """The features are chosen in `background` where there is one."""
    name, contexts = sample.name, in_order(sample.contexts)
    longest = extractor.spec.longest_sentence
    tokens, parts = as_tokens(contexts, longest)
    space = None
    if settings.counted:
        source = as_tokens(in_order(background), longest) if background else (tokens, parts)
        space = CountSpace.learn(extractor.context_words(*source), settings)
    senses = KnownSenses.of(extractor, name, tokens, parts)
    profile, views = senses.profile() if senses else None, extractor.dense(tokens, parts, threads)
    dense = dense_vectors(extractor, views, profile, parts.size)
    vectors, labels = _label_contexts(extractor, settings, space, tokens, parts, dense)
    featureless, labels = labels < 0, np.maximum(labels, 0)

    known_as = signatures(tokens, parts.firsts, SIGNATURE_REACH)
    model = _fitted(vectors, labels, featureless, known_as, "encoder" in extractor.spec.names)
    model = model._replace(space=space, profile=profile)
    scores = model.scores(vectors, labels)
    words = _words(tokens, parts, labels, stop_words)
    if not sample.marked:
        labels = np.where(scores >= model.floors[labels], labels, -1)

    names = [""] * len(words)
    if senses:
        chances = profile.chances(views["contexts"]) if profile else senses.chances()
        names = [senses.name(chances[labels == label]) for label in range(len(words))]
    order = np.argsort(-scores, kind="stable")
    lines, excerpts = ([contexts[i].line(reach) for i in order] for reach in (_SHOWN, _EXCERPT))
    sizes = np.diff(np.rint(np.cumsum(np.bincount(labels + 1)) * sample.count / len(labels)))
    clusters = []
    for label, size in enumerate(sizes.astype(int).tolist()):
        texts = ("".join(lines[i]) for i in np.flatnonzero(labels[order] == label))
        examples = list(dict.fromkeys(texts))[:_EXAMPLES]
        clusters.append(Cluster(f"{name}.{label + 1}", size, *words[label], examples, names[label]))
    rows = (column[order] for column in (labels, scores, _points(vectors), featureless))
    return model, Discovery(name, sample.count, sample.marked, clusters, lines, excerpts, *rows)


def _fitted(
    vectors: Matrix,
    labels: np.ndarray,
    featureless: np.ndarray,
    known_as: np.ndarray,
    encoded: bool,
) -> WordClusters:
    adding = partitions.members(labels)
    sizes = adding @ ~featureless + 1e-9
    centroids = np.ascontiguousarray(partitions.dense(adding @ vectors).T / sizes, np.float32)
    squares = adding @ squared_lengths(vectors) / sizes
    usual = squared_lengths(centroids.T) / np.maximum(squares, 1e-9)  # The members' mean score.
    # Two contexts of one sense often share few words, so with counts any likeness will do.
    floors = np.minimum(_SHARE * usual, _NEAR if encoded else 1e-6)
    known_as, firsts = np.unique(known_as, return_index=True)
    return WordClusters(None, None, centroids, squares, known_as, labels[firsts], floors)


def _words(
    tokens: Tokens, parts: Ragged, labels: np.ndarray, stop_words: Collection[str]
) -> list[tuple[list[str], list[str]]]:
    keys = WordFilter(stop_words, 1).keys(tokens)
    keys[np.isin(keys, keys[parts.values])] = 0
    around = ContextWords.of(tokens, keys, parts, _DESCRIBED_SCOPE)
    kept = around.unigrams()
    _, firsts, columns = np.unique(around.keys[kept], return_index=True, return_inverse=True)
    names = np.array([normalize(tokens.text(i)) for i in around.positions[kept][firsts]], object)
    present = np.unique(np.column_stack([around.owners[kept], columns]), axis=0)
    counts = np.zeros((labels.max() + 1, len(names)))
    np.add.at(counts, (labels[present[:, 0]], present[:, 1]), 1)
    # A model is saved with these words, so none may be from just one place in the text.
    places = signatures(tokens, around.positions[kept], 2)
    distinct = np.unique(np.column_stack([columns.astype(np.uint64), places]), axis=0)
    counts *= np.bincount(distinct[:, 0].astype(int), minlength=len(names)) > 1
    totals, found = counts.sum(axis=0), []
    for own, size in zip(counts, np.bincount(labels), strict=True):
        strength = association("log_likelihood", own, totals, size, len(labels))
        strength *= own / size > totals / len(labels)
        ranked = (
            np.argsort(-by, kind="stable")[: min(_WORDS, np.count_nonzero(by))]
            for by in (own, strength)
        )
        common, telling = (names[best].tolist() for best in ranked)
        found.append((common, telling))
    return found


def _points(vectors: Matrix) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    products = gram(vectors)
    axes, strengths, _ = randomized_svd(partitions.centred(products), 2, random_state=0)
    return np.pad(axes * np.sqrt(strengths), [(0, 0), (0, 2 - len(strengths))])
