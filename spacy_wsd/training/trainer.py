"""Trains the `fast` model, step by step as `spacy train` hands over batches."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from spacy.lang.en import English
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged, quantize, quantized, ranges, unit
from spacy_wsd.corpus.docbin import read_docbin
from spacy_wsd.features import local
from spacy_wsd.features.static import NORM, static_context_for
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.vectors import SPREAD, Vectors
from spacy_wsd.models import collocation_scorer as scorer
from spacy_wsd.models.collocation_scorer import CollocationScorer, Inputs
from spacy_wsd.models.ranker import Ranker
from spacy_wsd.training.examples import labelled
from spacy_wsd.training.glosses import Glosses
from spacy_wsd.training.mixture import Sample, cross_entropy, fit_mixture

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


def topic_vectors(glosses: Glosses, vectors: Vectors) -> np.ndarray:
    """A static vector for what WordNet says of each synset and its relatives."""
    lexicon, table = glosses.lexicon, unit(vectors.table.astype(np.float32))

    def total(texts: Iterable[str]) -> np.ndarray:
        words = (re.findall("[a-z]+", text.lower()) for text in texts)
        rows = Ragged.of([[vectors.row(word, lexicon) for word in text] for text in words])
        weights = vectors.weights[rows.values].astype(np.float32)
        bags = sparse.csr_matrix((weights, rows.values, rows.starts), (glosses.size, len(table)))
        return unit(bags @ table)

    definitions = total(synset.definition() for synset in glosses.objects)
    examples = total(" ".join(synset.examples()) for synset in glosses.objects)
    names = total(" ".join(synset.lemma_names()) for synset in glosses.objects)
    return glosses.spread(unit(definitions + 0.5 * examples + 0.5 * names))


class RankerTrainer:
    def __init__(
        self,
        lexicon: str,
        vectors: str,
        held_out: str,
        homonyms: str,
        homonym_share: float,
        hidden: int,
        width: int,
        seed: int,
    ) -> None:
        self.lexicon, self.vectors = (
            Lexicon.from_disk(Path(lexicon)),
            Vectors.from_disk(Path(vectors)),
        )
        self.tuning = [list(read_docbin(Path(p), English().vocab)) for p in (held_out, homonyms)]
        self.shares = [1 - homonym_share, homonym_share]
        self.rng = np.random.default_rng(seed)
        glosses, known = Glosses(self.lexicon), self.lexicon.ambiguous_synsets
        self.topics = topic_vectors(glosses, self.vectors)[known]
        self.classes = glosses.classes[known]
        self.sense_rows = scorer.synset_rows(self.lexicon)
        words = self.vectors.words
        self.word_classes = np.array([local.hypernym_class(self.lexicon, w) + 1 for w in words])
        # Brings the whole-number inputs to about unit variance.
        self.input_scales = np.repeat(
            np.array([1 / SPREAD, self.topics.shape[1] ** 0.5 / NORM], np.float32),
            [len(local.SLOTS) * scorer.SLOT_WIDTH, 3 * scorer.MEAN_WIDTH],
        )
        shapes = {
            "hidden": (len(self.input_scales), hidden, 0.03),
            "symbols": (scorer.SYMBOLS, hidden, 0.05),
            "output": (hidden, width, 0.03),
            "projection": (self.topics.shape[1], width, 0.2),
            "rows": (self.classes.shape[1], width, 0.0),
            "hashed": (1 << scorer.HASH_BITS, 1, 0.0),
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
        tokens, static = Tokens(docs), static_context_for(self.vectors, self.lexicon)
        gold = labelled(self.lexicon, tokens)
        if not gold.targets.size:
            return 0.0
        slots, classes = local.neighbourhood(tokens, gold.targets.parts), self.word_classes
        inputs = scorer.read_inputs(
            static, classes.astype(np.uint64), tokens, static.rows(tokens), slots, gold.targets
        )
        new = np.array([doc.text not in self._seen for doc in docs])
        self._seen.update(doc.text for doc in docs)
        used = gold.right & new[tokens.doc_ids[gold.targets.parts.firsts]][gold.senses.owners]
        contexts = np.tensordot(_CONTEXT_SHARES, inputs.topics[:, gold.senses.owners[used]], 1)
        np.add.at(self._context_sums, self.sense_rows[gold.senses.values[used]], contexts / NORM)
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
        w, owners, rows = self.weights, senses.owners, self.sense_rows[senses.values]
        dense = inputs.dense * self.input_scales * self._keep(inputs.dense.shape, dropout)
        hidden = dense @ w["hidden"] + w["symbols"][inputs.symbols].sum(axis=1)
        gate = (hidden > 0) * self._keep(hidden.shape, dropout)
        hidden *= gate
        context = (hidden @ w["output"])[owners]
        topics, classes = self.topics[rows], self.classes[rows]
        classes.data *= self._keep(classes.data.shape, dropout)
        vectors = topics @ w["projection"] + classes @ w["rows"]
        places = scorer.buckets(inputs.keys, senses)
        given = prior + _TOPIC / NORM * (topics * inputs.topics[1:, owners]).sum(axis=(0, 2))
        # Each learns alone: the hashed weights would memorize, and leave the network nothing.
        loss, d_scores = cross_entropy(
            given + (vectors * context).sum(axis=1), senses.starts, right
        )
        _, d_hashed = cross_entropy(
            given + w["hashed"][places, 0].sum(axis=1), senses.starts, right
        )
        d_scores, d_hashed = (d.astype(np.float32)[:, None] for d in (d_scores, d_hashed))
        d_vectors = d_scores * context
        d_context = np.add.reduceat(d_scores * vectors, senses.starts[:-1])
        d_hidden = d_context @ w["output"].T * gate
        self._descend("output", slice(None), hidden.T @ d_context)
        self._descend("hidden", slice(None), dense.T @ d_hidden)
        self._descend("projection", slice(None), topics.T @ d_vectors)
        self._scatter("rows", Ragged(classes.indptr, classes.indices), classes.data, d_vectors)
        for name, table, gradient in (
            ("symbols", inputs.symbols, d_hidden),
            ("hashed", places, d_hashed),
        ):
            used = Ragged(np.arange(0, table.size + 1, table.shape[1]), table.ravel())
            self._scatter(name, used, np.ones(table.size, np.float32), gradient)
        return loss

    def _scatter(self, name: str, used: Ragged, shares: np.ndarray, gradient: np.ndarray) -> None:
        """Descend on the rows of a table that each row of `gradient` was a weighted sum of."""
        rows, columns = np.unique(used.values, return_inverse=True)
        sums = sparse.csr_matrix((shares, columns, used.starts), (len(gradient), len(rows)))
        self._descend(name, rows, sums.T @ gradient)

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
            meta = {"hashed_scale": float(scale[0])}

            def assemble(**more: object) -> Ranker:
                fast = CollocationScorer.build({**meta, **more}, arrays)
                return Ranker({"lexicon": self.lexicon, "vectors": self.vectors, "fast": fast})

            draft = assemble()
            mixture = fit_mixture([Sample.of(draft, docs) for docs in self.tuning], self.shares)
            self._ranker = assemble(mixture=mixture.round(4).tolist())
        return self._ranker
