"""An encoder's vector for a word meets a vector for each candidate, in one softmax."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from spacy_wsd.features.encoder.runtime import SHAPES
from spacy_wsd.models.all_words.prior import KINDS
from spacy_wsd.targets.readings import NO_SENSE
from spacy_wsd.training.data.lessons import GLOSSES, RECASED, SOURCES
from spacy_wsd.training.encoder.batches import Batch
from spacy_wsd.training.encoder.counts import FORM_WIDTH, SENSE_WIDTH
from spacy_wsd.training.encoder.embeddings import BFLOAT16, DEVICE

_IMPOSSIBLE = -1e4
_GAIN = 3  # Of the prior's parts, so that they learn faster than the rest.


@dataclass(frozen=True)
class Settings:
    encoder: str
    definitions: str
    seed: int
    width: int
    batch_pieces: int
    learn_rate: float
    hiding: float
    counted: bool
    aligning: float
    passes: dict[str, float]
    weights: dict[str, float]


def tensor(array: np.ndarray) -> torch.Tensor:
    return torch.as_tensor(array, device=DEVICE)


def _small(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, 32), nn.GELU(), nn.Linear(32, 1))


class PriorNetwork(nn.Module):
    """A sum of three parts, each of which becomes one of the tables of a `Prior`."""

    def __init__(self, *, counted: bool) -> None:
        super().__init__()
        self.counted = counted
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

    def forward(self, batch: Batch) -> torch.Tensor:
        sources, kinds = batch.sources.repeat(batch.places.lengths), tensor(batch.kinds).long()
        # In a sentence that was written for a sense, frequency says nothing.
        usual = (self.of_senses(batch.of_senses) + self.of_forms(batch.of_forms)) * tensor(
            (sources <= GLOSSES) & self.counted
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
        # Dropout takes a quarter of a CPU's time, so masking input words regularizes instead.
        # The fused attention is far slower there than the plain one.
        no_dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.encoder = AutoModel.from_pretrained(
            settings.encoder, add_pooling_layer=False, attn_implementation="eager", **no_dropout
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        hidden, width, size = self.encoder.config.hidden_size, settings.width, definitions.shape[1]
        self.definitions = tensor(definitions).to(torch.bfloat16 if BFLOAT16 else torch.float32)
        self.classes = classes
        self.weights = np.array([settings.weights.get(name, 1) for name in SOURCES], np.float32)
        self.shapes = nn.Embedding(SHAPES, hidden)  # The encoder itself reads lower case.
        self.rows = nn.Embedding(classes.shape[1], width, sparse=True)
        self.no_sense = nn.Parameter(torch.zeros(len(NO_SENSE), width))
        for table in (self.shapes, self.rows):
            nn.init.zeros_(table.weight)
        self.direct = nn.Linear(size, width, bias=False)
        self.deep = nn.Sequential(nn.Linear(size, 384), nn.GELU(), nn.Linear(384, width))
        self.context = nn.Linear(hidden, width)
        self.prior, self.aligning = PriorNetwork(counted=settings.counted), settings.aligning

    @torch.no_grad()
    def start_from(self, no_sense: np.ndarray) -> None:
        """For definitions that are a trained model's sense vectors: they come out as they are."""
        nn.init.eye_(self.direct.weight)
        for weights in self.deep[-1].parameters():
            nn.init.zeros_(weights)
        self.no_sense.copy_(tensor(no_sense) / _GAIN)

    def sense_vectors(self, synsets: np.ndarray) -> torch.Tensor:
        """A row for each synset, and then those of no sense."""
        definitions, classes = self.definitions[tensor(synsets).long()], self.classes[synsets]
        used, columns = np.unique(classes.indices, return_inverse=True)
        rows = functional.embedding_bag(
            tensor(columns),
            self.rows(tensor(used)),
            tensor(classes.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=functional.dropout(tensor(classes.data), 0.2, self.training),
        )
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            defined = self.direct(definitions) + self.deep(definitions)
        return torch.vstack([defined.float() + rows, _GAIN * self.no_sense])

    def forward(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor, np.ndarray]:
        """The candidates' scores; each word's for all the batch's synsets; and their columns."""
        inputs = self.encoder.embeddings.word_embeddings(tensor(batch.pieces))
        inputs = inputs + self.shapes(tensor(batch.shapes))
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            states = self.encoder(inputs_embeds=inputs, attention_mask=tensor(batch.is_piece))
        starts, places = map(tensor, batch.own_pieces)
        flat = states.last_hidden_state.float().flatten(0, 1)
        words = functional.embedding_bag(places, flat, starts[:-1], mode="mean")

        synsets = np.unique(batch.synsets[batch.synsets >= 0])
        senses = self.sense_vectors(synsets)
        columns = np.where(
            batch.synsets < 0, batch.synsets + len(senses), synsets.searchsorted(batch.synsets)
        )
        everything = self.context(functional.dropout(words, 0.1, self.training)) @ senses.T
        own = everything.flatten().index_select(
            0, tensor(batch.places.owners * len(senses) + columns)
        )
        return own + self.prior(batch), everything, columns

    def loss(self, batch: Batch) -> torch.Tensor:
        scores, everything, columns = self(batch)
        lengths, weights = batch.places.lengths, tensor(self.weights[batch.sources])
        real = np.arange(lengths.max()) < lengths[:, None]
        table = scores.new_zeros(real.shape).masked_scatter(tensor(real), scores)

        def total(among: np.ndarray) -> torch.Tensor:
            mask = np.zeros_like(real)
            mask[real] = among
            return table.masked_fill(tensor(~mask), _IMPOSSIBLE).logsumexp(dim=1)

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
        return ((missed + 0.5 * within + self.aligning * aligned) * weights).mean()
