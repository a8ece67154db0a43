"""An encoder's vector for a word meets a vector for each candidate, in one softmax."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from spacy_wsd.features.encoder.runtime import SHAPES
from spacy_wsd.models.all_words.prior import KINDS
from spacy_wsd.targets.readings import NO_SENSE
from spacy_wsd.training.data.labelled import UNLABELLED
from spacy_wsd.training.data.lessons import GLOSSES, LABELS, RECASED, SOURCES
from spacy_wsd.training.encoder.batches import Batch
from spacy_wsd.training.encoder.counts import FORM_WIDTH, SENSE_WIDTH
from spacy_wsd.training.encoder.embeddings import BFLOAT16, DEVICE

_IMPOSSIBLE = -1e4
_GAIN = 3  # Of the prior's parts, so that they learn faster than the rest.
_TEMPERATURE = 2  # Of the softmaxes in which a student is compared with its teacher.


@dataclass(frozen=True)
class Settings:
    encoder: str
    layers: int
    frozen_pieces: bool
    dropout: float
    seed: int
    width: int
    batch_pieces: int
    learn_rate: float
    hiding: float
    counted: bool
    aligning: float
    imitating: float
    passes: dict[str, float]
    weights: dict[str, float]


class Output(NamedTuple):
    scores: torch.Tensor  # Per candidate.
    contexts: torch.Tensor  # Per content word.
    everything: torch.Tensor  # Each asked word's score for all the batch's synsets.
    columns: np.ndarray  # Each candidate's place among those.


def tensor(array: np.ndarray) -> torch.Tensor:
    return torch.as_tensor(array, device=DEVICE)


def _small(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, 32), nn.GELU(), nn.Linear(32, 1))


class PriorNetwork(nn.Module):
    """A sum of three parts, each of which becomes one of the tables of a `Prior`."""

    def __init__(self) -> None:
        super().__init__()
        self.sense_part, self.form_part = _small(SENSE_WIDTH), _small(FORM_WIDTH)
        self.kind_part = nn.Parameter(torch.zeros(3, KINDS))
        # Other sources have habits of their own, which these take up in training alone.
        self.habits = nn.Parameter(torch.zeros(len(SOURCES), KINDS + SENSE_WIDTH))

    def of_senses(self, counts: np.ndarray) -> torch.Tensor:
        return _GAIN * self.sense_part(tensor(counts).float())[:, 0]

    def of_forms(self, counts: np.ndarray) -> torch.Tensor:
        return _GAIN * self.form_part(tensor(counts).float())[:, 0]

    def of_kinds(self) -> torch.Tensor:
        return _GAIN * self.kind_part

    def forward(self, batch: Batch, *, counted: bool) -> torch.Tensor:
        sources = np.where(batch.sources == UNLABELLED, LABELS, batch.sources)
        sources, kinds = sources.repeat(batch.places.lengths), tensor(batch.kinds).long()
        # In a sentence that was written for a sense, frequency says nothing.
        usual = (self.of_senses(batch.of_senses) + self.of_forms(batch.of_forms)) * tensor(
            (sources <= GLOSSES) & counted
        )
        traits = torch.hstack([functional.one_hot(kinds, KINDS), tensor(batch.of_senses).float()])
        habits = (traits @ self.habits.T).gather(1, tensor(sources)[:, None])[:, 0]
        of_kinds = self.of_kinds().flatten().index_select(0, tensor(batch.capitals) * KINDS + kinds)
        return usual + of_kinds + _GAIN * habits * tensor(sources > RECASED)


class Network(nn.Module):
    def __init__(
        self, settings: Settings, definitions: np.ndarray, classes: sparse.csr_matrix
    ) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            settings.encoder,
            add_pooling_layer=False,
            # On a CPU, the fused attention is far slower than the plain one.
            attn_implementation="eager" if DEVICE == "cpu" else "sdpa",
            hidden_dropout_prob=settings.dropout,
            attention_probs_dropout_prob=settings.dropout,
        )
        del self.encoder.encoder.layer[settings.layers :]
        self.encoder.embeddings.word_embeddings.requires_grad_(not settings.frozen_pieces)
        hidden, width, size = self.encoder.config.hidden_size, settings.width, definitions.shape[1]
        self.definitions = nn.Buffer(torch.tensor(definitions, dtype=torch.float32))
        self.classes, self.settings = classes, settings
        self.weights = np.array([*(settings.weights.get(s, 1) for s in SOURCES), 0], np.float32)
        self.shapes = nn.Embedding(SHAPES, hidden)  # The encoder itself reads lower case.
        self.rows = nn.Embedding(classes.shape[1], width, sparse=True)
        self.no_sense = nn.Parameter(torch.zeros(len(NO_SENSE), width))
        for table in (self.shapes, self.rows):
            nn.init.zeros_(table.weight)
        self.direct = nn.Linear(size, width, bias=False)
        self.deep = nn.Sequential(nn.Linear(size, 384), nn.GELU(), nn.Linear(384, width))
        self.context = nn.Linear(hidden, width)
        self.prior = PriorNetwork()

    @torch.no_grad()
    def start_from(self, senses: np.ndarray, prior: PriorNetwork) -> None:
        """Takes over a teacher's `sense_table`, as its definitions, and its prior."""
        self.definitions.copy_(tensor(senses[: -len(NO_SENSE)]))
        self.no_sense.copy_(tensor(senses[-len(NO_SENSE) :]) / _GAIN)
        nn.init.eye_(self.direct.weight)
        for weights in self.deep[-1].parameters():
            nn.init.zeros_(weights)
        self.prior.load_state_dict(prior.state_dict())

    @torch.no_grad()
    def sense_table(self) -> np.ndarray:
        """The `sense_vectors` of all synsets."""
        parts = np.array_split(np.arange(len(self.definitions)), 16)
        vectors = [self.eval().sense_vectors(part).cpu().numpy() for part in parts]
        return np.vstack([*(v[: -len(NO_SENSE)] for v in vectors), vectors[0][-len(NO_SENSE) :]])

    def sense_vectors(self, synsets: np.ndarray) -> torch.Tensor:
        """A row for each synset, and then those of no sense."""
        definitions, classes = self.definitions[tensor(synsets).long()], self.classes[synsets]
        used, columns = np.unique(classes.indices, return_inverse=True)
        rows = functional.embedding_bag(
            tensor(columns).long(),
            self.rows(tensor(used).long()),
            tensor(classes.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=functional.dropout(tensor(classes.data), 0.2, self.training),
        )
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            defined = self.direct(definitions) + self.deep(definitions)
        return torch.vstack([defined.float() + rows, _GAIN * self.no_sense])

    def forward(self, batch: Batch) -> Output:
        inputs = self.encoder.embeddings.word_embeddings(tensor(batch.pieces))
        inputs = inputs + self.shapes(tensor(batch.shapes))
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            states = self.encoder(inputs_embeds=inputs, attention_mask=tensor(batch.is_piece))
        starts, places = map(tensor, batch.own_pieces)
        flat = states.last_hidden_state.float().flatten(0, 1)
        words = functional.embedding_bag(places, flat, starts[:-1], mode="mean")

        synsets = np.union1d(batch.synsets[batch.synsets >= 0], [0])  # Never none.
        senses = self.sense_vectors(synsets)
        columns = np.where(
            batch.synsets < 0, batch.synsets + len(senses), synsets.searchsorted(batch.synsets)
        )
        contexts = self.context(functional.dropout(words, 0.1, self.training and not batch.taught))
        everything = contexts[: batch.places.size] @ senses.T
        own = everything.flatten().index_select(
            0, tensor(batch.places.owners * len(senses) + columns)
        )
        prior = self.prior(batch, counted=self.settings.counted)
        return Output(own + prior, contexts, everything, columns)

    def loss(self, batch: Batch) -> torch.Tensor:
        scores, contexts, everything, columns = self(batch)
        lengths, weights = batch.places.lengths, tensor(self.weights[batch.sources])
        real = np.arange(lengths.max(initial=1)) < lengths[:, None]
        cells = tensor(np.flatnonzero(real))

        def table(values: torch.Tensor, among: np.ndarray) -> torch.Tensor:
            """A row of candidates per word."""
            values = values.masked_fill(tensor(~among), _IMPOSSIBLE)
            return (
                values.new_full((real.size,), _IMPOSSIBLE)
                .scatter(0, cells, values)
                .view(real.shape)
            )

        def total(among: np.ndarray) -> torch.Tensor:
            return table(scores, among).logsumexp(dim=1)

        missed = total(batch.possible) - total(batch.right)
        # Within an expression, a word's own senses compete among themselves.
        within = (total(batch.is_own) - total(batch.kept)) * tensor(batch.places.any(batch.kept))
        # Ranking against other words' senses too aligns contexts with definitions in general,
        # which is what a sense with no example depends on.
        meant = np.flatnonzero(batch.right & (batch.synsets >= 0))
        rows, firsts = np.unique(batch.places.owners[meant], return_index=True)
        answers = np.full(len(lengths), -100)  # Which PyTorch ignores.
        answers[rows] = columns[meant[firsts]]
        aligned = functional.cross_entropy(everything, tensor(answers), reduction="none")
        losses = (missed + 0.5 * within + self.settings.aligning * aligned) * weights
        if batch.taught is None:
            return losses.mean()
        wanted = tensor(batch.taught.scores).float()

        def divergence(among: np.ndarray) -> torch.Tensor:
            own, theirs = (
                (table(s, among) / _TEMPERATURE).log_softmax(1) for s in (scores, wanted)
            )
            return _TEMPERATURE * (theirs.exp() * (theirs - own)).sum(dim=1)

        in_expression = tensor(batch.places.any(~batch.is_own & (batch.synsets >= 0)))
        losses = (
            losses + divergence(batch.possible) + 0.5 * divergence(batch.is_own) * in_expression
        )
        apart = self._distance(contexts, tensor(batch.taught.contexts).float())
        return losses.sum() / max(len(losses), 1) + self.settings.imitating * apart

    def _distance(self, contexts: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        """The squared error in the scores of all synsets, as a share of the teacher's variance.

        It needs no candidates, so it teaches in languages that have no lexicon too.
        """
        spread = self.definitions[::16].T.cov()
        error, whole = ((rows @ spread * rows).sum() for rows in (contexts - wanted, wanted))
        return error / (whole + 1)
