"""Fits and describes the clusters of one word."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from spacy.vocab import Vocab

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.association import association
from spacy_wsd.features.blocks import gram
from spacy_wsd.features.ngrams import Bags, WordFilter
from spacy_wsd.features.samples import Context, Sample, as_tokens, in_order
from spacy_wsd.features.terms import normalize
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.models import clustering
from spacy_wsd.models.clustering import Vectors
from spacy_wsd.models.clusters import APART, Vectorizer, WordClusters, signatures
from spacy_wsd.models.space import Space

_WORDS, _EXAMPLES = 8, 5
_DESCRIBED_SCOPE = 20

Line = tuple[str, str, str]  # The text before, of and after the target.


class Cluster(NamedTuple):
    id: str
    size: int  # Of all the occurrences; an estimate where only a sample was clustered.
    descriptive: list[str]  # The commonest words around its occurrences.
    discriminating: list[str]  # Those that tell it best from the other clusters.
    examples: list[str]  # The most typical first.


class Discovery(NamedTuple):
    """What fitting found for a word. The last four have one row per sampled context."""

    word: str
    count: int  # type: ignore[assignment]
    marked: bool  # Whether the data marked the occurrences.
    clusters: list[Cluster]
    lines: list[Line]  # The most typical of their cluster first.
    labels: np.ndarray
    points: np.ndarray  # The first two principal components.
    featureless: np.ndarray


def _label_contexts(
    reader: Vectorizer, space: Space | None, tokens: Tokens, parts: Ragged
) -> tuple[Vectors, np.ndarray]:
    """Each context's vector, and its cluster by size: 0 is the largest, and -1 has no features."""
    settings, dense = reader.settings, reader.dense(tokens, parts)
    bags = reader.bags(tokens, parts)
    vectors = reader.vectors(space, bags, dense)
    known = np.flatnonzero(clustering.squares(vectors) > 0)
    rng, encoded = np.random.default_rng(settings.seed), "encoder" in reader.features

    def reference() -> Vectors:
        """The same words dealt out to the contexts at random."""
        if encoded:  # Shuffled words are not a sentence, so the encoder's columns are shuffled.
            return rng.permuted(clustering.dense(vectors[known]), axis=0)
        dealt = tokens.shuffled(bags.positions[bags.unigrams()], rng)
        return reader.vectors(space, reader.bags(dealt, parts), reader.dense(dealt, parts))[known]

    tuned = encoded and reader.resources.encoder.meta["heads"][0]
    found = clustering.cluster(vectors[known], settings, reference, APART if tuned else None)
    _, firsts, found, sizes = np.unique(found, True, True, True)
    labels = np.full(len(parts.lengths), -1)
    labels[known] = np.argsort(np.lexsort((firsts, -sizes)))[found]
    return vectors, labels


def discover(
    reader: Vectorizer,
    vocab: Vocab,
    sample: Sample,
    background: Sequence[Context],
    stop_words: Collection[str],
) -> tuple[WordClusters, Discovery]:
    """The features are chosen in `background` where there is one."""
    name, contexts, settings = sample.name, in_order(sample.contexts), reader.settings
    tokens, parts = as_tokens(vocab, contexts)
    space = None
    if reader.counted:
        source = as_tokens(vocab, in_order(background)) if background else (tokens, parts)
        space = Space.learn(reader.bags(*source), reader.counted, settings)
    vectors, labels = _label_contexts(reader, space, tokens, parts)
    featureless, labels = labels < 0, np.maximum(labels, 0)

    adding = clustering.members(labels)
    sizes = adding @ ~featureless + 1e-9
    centroids = (clustering.dense(adding @ vectors).T / sizes).astype(np.float32)
    known_as, firsts = np.unique(signatures(tokens, parts), return_index=True)
    squares = adding @ clustering.squares(vectors) / sizes
    model = WordClusters(space, np.ascontiguousarray(centroids), squares, known_as, labels[firsts])

    typical = model.likeness(vectors, settings.similarity)[np.arange(len(labels)), labels]
    order = np.argsort(-typical, kind="stable")
    lines = [contexts[i].line(vocab) for i in order]
    shares = np.diff(np.rint(np.cumsum([0, *np.bincount(labels)]) * sample.count / len(labels)))
    clusters = []
    for label, words in enumerate(_words(tokens, parts, labels, stop_words)):
        texts = ("".join(lines[i]) for i in np.flatnonzero(labels[order] == label))
        examples = list(dict.fromkeys(texts))[:_EXAMPLES]
        clusters.append(Cluster(f"{name}.{label + 1}", int(shares[label]), *words, examples))
    rows = labels[order], _points(vectors)[order], featureless[order]
    return model, Discovery(name, sample.count, sample.marked, clusters, lines, *rows)


def _words(
    tokens: Tokens, parts: Ragged, labels: np.ndarray, stop_words: Collection[str]
) -> list[tuple[list[str], list[str]]]:
    keys = WordFilter(stop_words, 1).keys(tokens)
    keys[np.isin(keys, keys[parts.values])] = 0
    bags = Bags.of(tokens, keys, parts, _DESCRIBED_SCOPE)
    kept = bags.unigrams()
    _, firsts, columns = np.unique(bags.keys[kept], return_index=True, return_inverse=True)
    names = np.array([normalize(tokens.text(i)) for i in bags.positions[kept][firsts]], object)
    present = np.unique(np.column_stack([bags.owners[kept], columns]), axis=0)
    counts = np.zeros((labels.max() + 1, len(names)))
    np.add.at(counts, (labels[present[:, 0]], present[:, 1]), 1)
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


def _points(vectors: Vectors) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    products = gram(vectors)
    axes, strengths, _ = randomized_svd(clustering.centred(products), 2, random_state=0)
    return np.pad(axes * np.sqrt(strengths), [(0, 0), (0, 2 - len(strengths))])
