"""Trains the `fast` model."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from spacy_wsd.arrays import Ragged, quantize, quantized, unit
from spacy_wsd.features.classes import general_hypernym
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import LOCAL_TEMPLATES, FeatureSpec
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory import wordnet
from spacy_wsd.models.all_words import opinions, static_network
from spacy_wsd.models.all_words.prior import Prior, kinds_of
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.models.all_words.static_network import StaticNetwork
from spacy_wsd.models.base import description
from spacy_wsd.targets.readings import NO_SENSE
from spacy_wsd.training import calibration
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.data.lessons import EXAMPLES, WORDNET
from spacy_wsd.training.fast.gradients import Step, backpropagate, sense_vectors
from spacy_wsd.training.fast.teaching import Taught
from spacy_wsd.training.fast.vectors import SPREAD
from spacy_wsd.training.tables import sense_table

_TEMPLATES = [*LOCAL_TEMPLATES["local"], "word:-1,0", "word:0,+1", "pos:-1", "pos:+1"]
_SPEC = FeatureSpec(["local", "vectors"], "en", templates={"local": _TEMPLATES}, mean_length=127)
_TAGS = "NOUN VERB ADJ ADV PROPN AUX ADP DET PRON PART NUM CCONJ SCONJ PUNCT".split()
_INPUTS: dict[str, Any] = {
    "slot_width": 40,  # How many of the vectors' leading axes are read.
    "mean_width": 72,
    "flag": 8,  # Of the size of the other inputs.
    "flags": {
        **{f"pos:{slot}": _TAGS for slot in ("-2", "-1", "0", "+1", "+2")},
        **{f"capitals:{slot}": ["0", "1", "2"] for slot in ("-1", "0", "+1")},
        "tag:0": "NNS VB VBD VBG VBN VBP VBZ JJR RP MD".split(),
    },
}
_HASHED_SIZE = 1 << 21
_STEP = 1024  # Words per gradient step.
# The weights of these signals while the rest is being learned.
_GIVEN = {"tag": 2.0, "tagged as a name": 2.0, "tagged as a function word": 2.0}
_TOPIC = (3.0, 3.0, 1.0)  # What the near words, the sentence and the wide context first count for.
_RATES = {"hidden": 0.007, "output": 0.007, "projection": 0.04, "rows": 0.04, "hashed": 0.05}


@dataclass(frozen=True)
class Settings:
    seed: int
    epochs: int
    hidden: int
    width: int
    straight: int
    dropout: float
    unlabelled: int
    sources: list[str]


class Words(NamedTuple):
    """What training keeps of the taught words."""

    dense: np.ndarray
    keys: np.ndarray
    senses: Ragged
    given: np.ndarray
    wanted: np.ndarray


def topic_vectors(glosses: Glosses, vectors: WordVectors) -> np.ndarray:
    """A static vector for what the inventory says of each synset and its relatives."""
    index, table = glosses.index, unit(vectors.table.astype(np.float32))

    def total(texts: Iterable[str]) -> np.ndarray:
        words = (re.findall("[a-z]+", text.lower()) for text in texts)
        rows = Ragged.of([[vectors.row(word, index) for word in text] for text in words])
        weights = vectors.weights[rows.values].astype(np.float32)
        bags = sparse.csr_matrix((weights, rows.values, rows.starts), (glosses.size, len(table)))
        return unit(bags @ table)

    synsets = range(glosses.size)
    definitions = total(wordnet.definition(index.graph, synset) for synset in synsets)
    examples = total(" ".join(wordnet.examples(index.graph, synset)) for synset in synsets)
    names = total(" ".join(index.synonyms(synset)) for synset in synsets)
    topics = glosses.spread(unit(definitions + 0.5 * examples + 0.5 * names))
    return unit(topics - topics.mean(axis=0))


class Trainer:
    def __init__(self, settings: Settings, teacher: Ranker, vectors: WordVectors) -> None:
        self.settings, self.index, self.prior = settings, teacher.index, teacher.prior
        self.extractor = Extractor(_SPEC, Resources({**self.index.archives, "vectors": vectors}))
        self.rng, glosses = np.random.default_rng(settings.seed), Glosses(self.index)
        self.topics = np.pad(topic_vectors(glosses, vectors), [(0, len(NO_SENSE)), (0, 0)])
        self.classes = sparse.block_diag(
            [glosses.classes, np.eye(len(NO_SENSE))], "csr", np.float32
        )
        classes = [general_hypernym(self.index, w, _SPEC.class_depth) + 1 for w in vectors.words]
        self.word_classes = np.array(classes, np.uint64)
        self.is_meant = np.zeros(len(self.topics), bool)

        slots, mean = len(_SPEC.slots) * _INPUTS["slot_width"], _INPUTS["mean_width"]
        flags, straight = sum(map(len, _INPUTS["flags"].values())), settings.straight
        # Brings the whole-number inputs to about unit variance.
        scales = np.array(
            [1 / SPREAD, mean**0.5 / _SPEC.mean_length, 2 / _INPUTS["flag"]], np.float32
        )
        self.input_scales = scales.repeat([slots, len(_TOPIC) * mean, flags])
        shapes = {
            "hidden": (len(self.input_scales), straight + settings.hidden, 0.03),
            "output": (settings.hidden, settings.width - straight, 0.03),
            "projection": (self.topics.shape[1], settings.width, 0.2),
            "rows": (self.classes.shape[1], settings.width, 0.0),
            "hashed": (_HASHED_SIZE, 1, 0.0),
        }
        w = self.weights = {
            name: self.rng.standard_normal((rows, columns), np.float32) * spread
            for name, (rows, columns, spread) in shapes.items()
        }
        # At first, the straight units compare the context's means with the sense's topic.
        w["hidden"][:, :straight] = 0
        means = np.vstack([share * np.eye(mean, straight) for share in _TOPIC])
        w["hidden"][slots : slots + len(means), :straight] = means / mean**0.5
        w["projection"][:, :straight] = np.eye(len(w["projection"]), straight)
        self._squares = {name: np.full(len(w[name]), 0.1, np.float32) for name in w}

    def read(self, taught: Taught) -> Words:
        (words, wanted), index = taught, self.index
        tokens, readings, kinds = words.tokens, words.readings, kinds_of(index, words.readings)
        read = static_network.input_reader(
            self.extractor, _INPUTS, self.word_classes, tokens, readings.positions
        )
        inputs = map(read, static_network.chunks(len(readings.positions)))
        dense, keys = map(np.concatenate, zip(*inputs, strict=True))
        # In a sentence that was written for a sense, frequency says little.
        written = (words.sources >= EXAMPLES) & (words.sources <= WORDNET)
        given = self.prior.scores(tokens, readings, kinds)
        given *= np.where(written, 0.3, 1).repeat(readings.senses.lengths)
        classes = opinions.classes_of(index, tokens, readings, kinds)
        for name, weight in _GIVEN.items():
            given += weight * opinions.tables()[name][classes]
        self.is_meant[readings.synsets[wanted > 0.5]] = True
        senses = Ragged(readings.senses.starts, readings.senses.values.astype(np.int32))
        dense = dense.astype(np.int8)
        return Words(dense, keys, senses, given.astype(np.float16), wanted.astype(np.float16))

    def fit(self, parts: Iterable[Words]) -> None:
        dense, keys, senses, given, wanted = zip(*parts, strict=True)
        columns = np.concatenate(given), np.concatenate(wanted)
        words = Words(np.concatenate(dense), np.concatenate(keys), Ragged.join(senses), *columns)
        epochs, steps = self.settings.epochs, -(-words.senses.size // _STEP)
        for epoch in range(epochs):
            batches, loss = np.array_split(self.rng.permutation(words.senses.size), steps), 0.0
            for step, rows in enumerate(batches, epoch * steps):
                loss += self._step(words, rows, min(1, 2 - 2 * step / (epochs * steps)))
            print(f"epoch {epoch + 1}/{epochs}  loss {loss / words.senses.size:.3f}", flush=True)

    def _keep(self, shape: tuple[int, ...]) -> np.ndarray:
        dropout = self.settings.dropout
        return (self.rng.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)

    def _step(self, words: Words, rows: np.ndarray, rate: float) -> float:
        senses, places = words.senses.take(rows), words.senses.places(rows)
        ids = senses.values
        synsets = np.where(ids < 0, ids + len(self.topics), self.index.sense_synsets[ids])
        synsets, columns = np.unique(synsets, return_inverse=True)
        step = Step(
            dense=words.dense[rows] * self.input_scales,
            topics=self.topics[synsets],
            classes=self.classes[synsets],
            candidates=Ragged(senses.starts, columns),
            buckets=static_network.buckets(words.keys[rows], senses, _HASHED_SIZE),
            given=words.given[places].astype(np.float32),
            wanted=words.wanted[places].astype(np.float32),
        )
        loss, gradients = backpropagate(self.weights, step, self._keep)
        for name, (some, gradient) in gradients.items():  # AdaGrad, with one history per row.
            squares = (
                self._squares[name][some]
                + np.einsum("ij,ij->i", gradient, gradient) / gradient.shape[1]
            )
            self._squares[name][some] = squares
            self.weights[name][some] -= (rate * _RATES[name] / np.sqrt(squares))[:, None] * gradient
        return loss

    def ranker(self) -> Ranker:
        """The model as it stands, quantized."""
        w, resources = self.weights, self.extractor.resources
        hashed, scale = quantize(
            w["hashed"].T.clip(*np.quantile(w["hashed"], [1e-5, 1 - 1e-5])), 15
        )
        arrays = {
            **quantized("hidden", w["hidden"].T * self.input_scales),
            **quantized("output", w["output"].T),
            **sense_table(sense_vectors(w, self.topics, self.classes), self.index, self.is_meant),
            "hashed": hashed[0],
            "classes": self.word_classes.astype(np.int32),
        }
        mixture = {**dict.fromkeys(["prior", "collocations", "network"], 1.0), **_GIVEN}
        meta = {
            **description(_SPEC, resources),
            **_INPUTS,
            "straight": self.settings.straight,
            "hashed_scale": float(scale[0]),
            "mixture": {name: [weight, weight] for name, weight in mixture.items()},
        }
        archives = {**resources.archives, Prior.kind: self.prior}
        return calibration.assemble(StaticNetwork, meta, arrays, archives)
