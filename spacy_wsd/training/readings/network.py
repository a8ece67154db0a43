"""An encoder's vector for a word meets a vector for each candidate, in one softmax."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from spacy_wsd.training.data.labels import NO_SENSE
from spacy_wsd.training.encoder.embeddings import BFLOAT16, DEVICE
from spacy_wsd.training.encoder.network import TuningSettings
from spacy_wsd.training.readings.candidates import Counts

SHAPES = 6  # A word's `letter_case`, with or without a line break before it.
IMPOSSIBLE = -1e4


@dataclass(frozen=True)
class ReadingSettings(TuningSettings):
    hiding: float


class ReadingBatch(NamedTuple):
    """Arrays with a row per window, and then with a row per word, padded with zeros."""

    pieces: np.ndarray
    shapes: np.ndarray
    is_piece: np.ndarray
    pooling: np.ndarray  # Averages the flattened pieces into the words.
    synsets: np.ndarray  # Negative for "no sense".
    features: np.ndarray
    possible: np.ndarray
    right: np.ndarray
    kept: np.ndarray
    is_own: np.ndarray  # A sense of the word alone.


def tensor(array: np.ndarray) -> torch.Tensor:
    return torch.as_tensor(array, device=DEVICE)


class ReadingNetwork(nn.Module):
    def __init__(
        self, settings: ReadingSettings, definitions: np.ndarray, classes: sparse.csr_matrix
    ) -> None:
        super().__init__()
        no_dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.encoder = AutoModel.from_pretrained(
            settings.encoder, add_pooling_layer=False, **no_dropout
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        hidden, width, size = self.encoder.config.hidden_size, settings.width, definitions.shape[1]
        self.definitions, self.classes = tensor(definitions), classes
        self.shapes = nn.Embedding(SHAPES, hidden)  # The encoder itself reads lower case.
        self.rows = nn.EmbeddingBag(classes.shape[1], width, mode="sum", sparse=True)
        for table in (self.shapes, self.rows):
            nn.init.zeros_(table.weight)
        self.direct = nn.Linear(size, width, bias=False)
        self.deep = nn.Sequential(nn.Linear(size, 384), nn.GELU(), nn.Linear(384, width))
        self.context = nn.Linear(hidden, width)
        self.no_sense = nn.Linear(hidden, len(NO_SENSE))
        self.prior = nn.Sequential(nn.Linear(Counts.WIDTH, 48), nn.GELU(), nn.Linear(48, 1))

    def sense_vectors(self, synsets: np.ndarray) -> torch.Tensor:
        definitions, classes = (
            self.definitions[tensor(synsets).long()].float(),
            self.classes[synsets],
        )
        weights = functional.dropout(tensor(classes.data), 0.2, self.training)
        rows = self.rows(tensor(classes.indices), tensor(classes.indptr[:-1]), weights)
        return (self.direct(definitions) + self.deep(definitions)).float() + rows

    def forward(self, batch: ReadingBatch) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The candidates' scores; each word's for all the batch's synsets; and their columns."""
        synsets, columns = np.unique(np.maximum(batch.synsets, 0), return_inverse=True)
        inputs = self.encoder.embeddings.word_embeddings(tensor(batch.pieces))
        inputs = inputs + self.shapes(tensor(batch.shapes))
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            states = self.encoder(inputs_embeds=inputs, attention_mask=tensor(batch.is_piece))
            senses = self.sense_vectors(synsets)
        words = tensor(batch.pooling) @ states.last_hidden_state.float().flatten(0, 1)
        words = functional.dropout(words, 0.1, self.training)
        everything = self.context(words) @ senses.T
        places = tensor(columns.reshape(batch.synsets.shape))
        no_sense = self.no_sense(words).gather(1, tensor(np.maximum(-batch.synsets - 1, 0)).long())
        scores = torch.where(tensor(batch.synsets < 0), no_sense, everything.gather(1, places))
        scores = scores + 3 * self.prior(tensor(batch.features).float())[..., 0]
        return scores.masked_fill(~tensor(batch.possible), IMPOSSIBLE), everything, places

    def loss(self, batch: ReadingBatch) -> torch.Tensor:
        def missed(scores: torch.Tensor, wanted: np.ndarray) -> torch.Tensor:
            chances = scores.log_softmax(dim=1).masked_fill(~tensor(wanted), IMPOSSIBLE)
            return -(chances.logsumexp(dim=1) * tensor(wanted).any(dim=1)).sum()

        scores, everything, places = self(batch)
        # Within an expression, a word's own senses compete among themselves.
        within = missed(scores.masked_fill(~tensor(batch.is_own), IMPOSSIBLE), batch.kept)
        # Ranking against other words' senses too aligns contexts with definitions in general,
        # which is what a sense with no example depends on.
        rows, columns = np.nonzero(batch.right & (batch.synsets >= 0))
        aligned = functional.cross_entropy(everything[rows], places[rows, columns], reduction="sum")
        return (missed(scores, batch.right) + 0.5 * within + 0.15 * aligned) / len(scores)
