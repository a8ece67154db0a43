"""All that one training of the encoder works with."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from tqdm import tqdm
from transformers import AddedToken, AutoTokenizer

from spacy_wsd.training.data import development
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.data.labelled import Labelled
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.encoder import finetune
from spacy_wsd.training.encoder.batches import Dataset
from spacy_wsd.training.encoder.counts import Counts
from spacy_wsd.training.encoder.embeddings import DEVICE, definition_vectors
from spacy_wsd.training.encoder.network import Network, Settings
from spacy_wsd.training.pipelines import TRAINING

CONFIG, FOLDER = "configs/encoder.cfg", TRAINING / "encoder"


class Run(NamedTuple):
    """An untrained network, and its English data."""

    network: Network
    counts: Counts
    training: Dataset
    checked: Dataset  # The development set.

    @classmethod
    def of(cls, settings: Settings, words: Labelled, definitions: str | None = None) -> "Run":
        """`definitions` names the model that embeds them. A student has none: see `learn_from`."""
        index, glosses = words.inventory, Glosses(words.inventory)
        held = development.development_set(index, ASSETS).only_labelled()
        if definitions:
            words, vectors = words.only_labelled(), definition_vectors(glosses, definitions, FOLDER)
        else:
            vectors = np.zeros((glosses.size, settings.width))
        counts, tokenizer = Counts(words), _tokenizer(settings.encoder)
        torch.manual_seed(settings.seed)
        return cls(
            Network(settings, vectors, glosses.classes).to(DEVICE),
            counts,
            Dataset(words, counts, tokenizer, counted=True),
            Dataset(held, counts, tokenizer, counted=False),
        )

    def learn_from(
        self, teacher: "Run", more: Sequence[Dataset], checkpoint: Path, report: Callable[[], str]
    ) -> None:
        """Imitates the teacher on every word of the English data and of `more`."""
        network, tokenizer = teacher.network, teacher.training.tokenizer
        self.network.start_from(network.sense_table(), network.prior)
        taught = [
            own.with_teacher(finetune.answers(network, own.split_by(tokenizer)))
            for own in tqdm([self.training, *more], "The teacher reads", mininterval=30)
        ]
        finetune.fit(self.network, taught, checkpoint, report)

    def score(self) -> development.Score:
        words, chances = (
            self.checked.words,
            finetune.probabilities(self.network, self.checked),
        )
        return development.score(words, development.likeliest(words, chances))


def _tokenizer(name: str) -> Any:
    """Words are split one by one, and SentencePiece would spend a piece on a space before a stop.

    Those would be 7% of all pieces.
    """
    tokenizer = AutoTokenizer.from_pretrained(name)
    known = tokenizer.get_vocab()
    split = [mark for mark in ".," if mark in known and len(tokenizer.tokenize(mark)) > 1]
    tokenizer.add_tokens([AddedToken(mark, single_word=True, normalized=False) for mark in split])
    return tokenizer
