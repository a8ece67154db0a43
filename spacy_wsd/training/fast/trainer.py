"""Trains the `fast` model, step by step as `spacy train` hands over batches."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse
from spacy.lang.en import English
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged, quantize, quantized, ranges, unit
from spacy_wsd.corpus.formats.docbin import read_docbin
from spacy_wsd.features.classes import general_hypernym
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import LOCAL_TEMPLATES, FeatureSpec
from spacy_wsd.features.vectors import SPREAD, WordVectors
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.models.all_words import static_network
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.models.all_words.scorer import synset_rows
from spacy_wsd.models.all_words.static_network import Inputs, StaticNetwork
from spacy_wsd.models.base import description
from spacy_wsd.storage.archive import Archive
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.data.semcor import labelled
from spacy_wsd.training.fast.gradients import Step, backpropagate
from spacy_wsd.training.mixture import SignalTable, fit_mixture, named_mixture

_SPEC = FeatureSpec(
    ["local", "vectors"], "en", templates={"local": [*LOCAL_TEMPLATES["local"], "pos:-1", "pos:+1"]}
)
_WIDTHS = {"slot_width": 56, "mean_width": 96}  # How many of the vectors' leading axes are read.
_SIGNALS = ["prior", "plural", *static_network.SIGNALS, "document_sentence_topic"]
_HASHED_SIZE = 1 << 21
_STEP = 256  # Targets per gradient step.
_PRIOR, _TOPIC = 0.6, 2.0  # The weights of these signals while the rest is being learned.
_CONTEXT_SHARES = (0.7, 0.7, 0.35)  # Of the near words, the sentence and the wide context.
_RATES = {
    "hidden": 0.007,
    "symbols": 0.02,
    "output": 0.007,
    "projection": 0.03,
    "rows": 0.025,
    "hashed": 0.03,
}


def topic_vectors(glosses: Glosses, vectors: WordVectors) -> np.ndarray:
    """A static vector for what WordNet says of each synset and its relatives."""
    index, table = glosses.index, unit(vectors.table.astype(np.float32))

    def total(texts: Iterable[str]) -> np.ndarray:
        words = (re.findall("[a-z]+", text.lower()) for text in texts)
        rows = Ragged.of([[vectors.row(word, index) for word in text] for text in words])
        weights = vectors.weights[rows.values].astype(np.float32)
        bags = sparse.csr_matrix((weights, rows.values, rows.starts), (glosses.size, len(table)))
        return unit(bags @ table)

    definitions = total(map(glosses.definition, range(glosses.size)))
    examples = total(" ".join(synset.examples()) for synset in glosses.objects)
    names = total(" ".join(synset.lemma_names()) for synset in glosses.objects)
    return glosses.spread(unit(definitions + 0.5 * examples + 0.5 * names))


class RankerTrainer:
    def __init__(
        self,
        synsets: str,
        lemmas: str,
        vectors: str,
        held_out: str,
        homonyms: str,
        homonym_share: float,
        hidden: int,
        width: int,
        seed: int,
    ) -> None:
        paths = {"synsets": synsets, "lemmas": lemmas, "vectors": vectors}
        resources = Resources({kind: Archive.from_disk(Path(path)) for kind, path in paths.items()})
        self.extractor = Extractor(_SPEC, resources)
        self.index, self.vectors = resources.index, resources.vectors
        self.tuning = [list(read_docbin(Path(p), English().vocab)) for p in (held_out, homonyms)]
        self.shares = [1 - homonym_share, homonym_share]
        self.rng = np.random.default_rng(seed)
        glosses, known = Glosses(self.index), self.index.ambiguous_synsets
        self.topics = topic_vectors(glosses, self.vectors)[known]
        self.classes = glosses.classes[known]
        self.sense_rows = synset_rows(self.index)
        words = self.vectors.words
        self.word_classes = np.array(
            [general_hypernym(self.index, w, _SPEC.class_depth) + 1 for w in words]
        )
        # Brings the whole-number inputs to about unit variance.
        self.input_scales = np.repeat(
            np.array([1 / SPREAD, self.topics.shape[1] ** 0.5 / _SPEC.mean_length], np.float32),
            [len(_SPEC.slots) * _WIDTHS["slot_width"], 3 * _WIDTHS["mean_width"]],
        )
        shapes = {
            "hidden": (len(self.input_scales), hidden, 0.03),
            "symbols": (
                static_network.TAG_ROWS * len(_SPEC.slots) + len(PARTS_OF_SPEECH),
                hidden,
                0.05,
            ),
            "output": (hidden, width, 0.03),
            "projection": (self.topics.shape[1], width, 0.2),
            "rows": (self.classes.shape[1], width, 0.0),
            "hashed": (_HASHED_SIZE, 1, 0.0),
        }
        self.weights = {
            name: self.rng.standard_normal((rows, columns), np.float32) * spread
            for name, (rows, columns, spread) in shapes.items()
        }
        self._squares = {name: np.full(len(w), 0.1, np.float32) for name, w in self.weights.items()}
        self._ranker: Ranker | None = None
        self._seen: set[str] = set()
        self._context_sums, self._uses = np.zeros_like(self.topics), np.zeros((len(known), 1))

    def update(self, docs: Sequence[Doc], dropout: float) -> float:
        """One pass over tagged, gold-labelled documents. Returns the mean loss."""
        tokens = Tokens(docs, _SPEC.longest_sentence)
        gold = labelled(self.index, tokens)
        if not gold.targets.size:
            return 0.0
        classes = self.word_classes.astype(np.uint64)
        ((_, inputs),) = static_network.read_inputs(
            self.extractor, _WIDTHS, classes, tokens, gold.targets, gold.targets.size
        )
        new = np.array([doc.text not in self._seen for doc in docs])
        self._seen.update(doc.text for doc in docs)
        used = gold.right & new[tokens.doc_ids[gold.targets.parts.firsts]][gold.senses.owners]
        contexts = np.tensordot(_CONTEXT_SHARES, inputs.topics[:, gold.senses.owners[used]], 1)
        np.add.at(
            self._context_sums,
            self.sense_rows[gold.senses.values[used]],
            contexts / _SPEC.mean_length,
        )
        np.add.at(self._uses, self.sense_rows[gold.senses.values[used]], 1)

        prior = _PRIOR * gold.prior * gold.natural[gold.senses.owners]
        order, loss = self.rng.permutation(gold.targets.size), 0.0
        for rows in np.array_split(order, -(-len(order) // _STEP)):
            flat = ranges(gold.senses.starts[rows], gold.senses.lengths[rows])
            some = inputs.take(rows)
            loss += self._step(some, gold.senses.take(rows), gold.right[flat], prior[flat], dropout)
        self._ranker = None
        return loss / len(order)

    def _keep(self, shape: tuple[int, ...], dropout: float) -> np.ndarray:
        return (self.rng.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)

    def _step(
        self, inputs: Inputs, senses: Ragged, right: np.ndarray, prior: np.ndarray, dropout: float
    ) -> float:
        rows = self.sense_rows[senses.values]
        topics = self.topics[rows]
        on_topic = (topics * inputs.topics[1:, senses.owners]).sum(axis=(0, 2))
        step = Step(
            dense=inputs.dense * self.input_scales,
            symbols=inputs.symbols,
            starts=senses.starts,
            topics=topics,
            classes=self.classes[rows],
            buckets=static_network.buckets(inputs.keys, senses, _HASHED_SIZE),
            given=prior + _TOPIC / _SPEC.mean_length * on_topic,
            right=right,
        )
        loss, _, gradients = backpropagate(self.weights, step, partial(self._keep, dropout=dropout))
        for name, gradient in gradients.items():
            self._descend(name, *gradient)
        return loss

    def _descend(self, name: str, rows: np.ndarray | slice, gradient: np.ndarray) -> None:
        """AdaGrad, with one history per row."""
        self._squares[name][rows] += (gradient**2).mean(axis=1)
        rates = _RATES[name] / np.sqrt(self._squares[name][rows])
        self.weights[name][rows] -= rates[:, None] * gradient

    def _topics_in_use(self) -> np.ndarray:
        """The topic vectors, moved towards the contexts in which each synset was seen."""
        usual = self._context_sums.sum(axis=0) / max(self._uses.sum(), 1)
        topics = self.topics + (self._context_sums - self._uses * usual) / (self._uses + 5)
        # Without the direction that all contexts share, no sense is close to every one of them.
        return unit(topics - np.outer(topics @ unit(usual), unit(usual))).astype(np.float32)

    @property
    def ranker(self) -> Ranker:
        """The model as it stands, quantized and with its mixture tuned."""
        if self._ranker is None:
            w = self.weights
            senses = self.topics @ w["projection"] + self.classes @ w["rows"]
            hashed, scale = quantize(w["hashed"].T, 31)
            arrays = {
                **quantized("hidden", w["hidden"].T * self.input_scales, 63),
                **quantized("output", w["output"].T),
                **quantized("senses", senses, 15),
                **quantized("topics", self._topics_in_use(), 9),
                "symbols": w["symbols"],
                "hashed": hashed[0],
                "classes": self.word_classes.astype(np.int32),
            }
            resources = self.extractor.resources
            meta = {**description(_SPEC, resources), **_WIDTHS, "hashed_scale": float(scale[0])}

            def assemble(mixture: np.ndarray | None = None) -> Ranker:
                network = StaticNetwork.build(meta | named_mixture(_SIGNALS, mixture), arrays)
                return Ranker.of({**resources.archives, network.kind: network})

            tables = [SignalTable.of(assemble(), docs) for docs in self.tuning]
            self._ranker = assemble(fit_mixture(tables, self.shares))
        return self._ranker
