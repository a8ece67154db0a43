"""All that one training of the encoder works with."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import AddedToken, AutoTokenizer

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data import development
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.data.labelled import read_lessons
from spacy_wsd.training.data.lessons import Lesson
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.encoder import finetune
from spacy_wsd.training.encoder.batches import Dataset
from spacy_wsd.training.encoder.counts import Counts
from spacy_wsd.training.encoder.embeddings import DEVICE, definition_vectors
from spacy_wsd.training.encoder.network import Network, Settings
from spacy_wsd.training.pipelines import TRAINING, trained

CONFIG, FOLDER = "configs/encoder.cfg", TRAINING / "encoder"


class Run(NamedTuple):
    """An untrained network, and its data."""

    settings: Settings
    network: Network
    counts: Counts
    training: Dataset
    checked: Dataset  # The development set.

    @classmethod
    def of(cls, settings: Settings, index: LemmaIndex, lessons: Sequence[Lesson]) -> "Run":
        words = read_lessons(index, lessons).only_labelled()
        held = development.development_set(index, ASSETS).only_labelled()
        counts, tokenizer = Counts(words), _tokenizer(settings.encoder)
        return cls(
            settings,
            _network(settings, Glosses(index)).to(DEVICE),
            counts,
            Dataset(words, counts, tokenizer, counted=True),
            Dataset(held, counts, tokenizer, counted=False),
        )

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


def _network(settings: Settings, glosses: Glosses) -> Network:
    if settings.definitions != "accurate":
        definitions = definition_vectors(glosses, settings.definitions, FOLDER)
        torch.manual_seed(settings.seed)
        return Network(settings, definitions, glosses.classes)
    weights = trained("accurate").learned.weights
    table = weights["senses"] * weights["senses_scales"].astype(np.float32)[:, None]
    senses, no_sense = np.split(table, [glosses.size])
    torch.manual_seed(settings.seed)
    network = Network(settings, senses, glosses.classes)
    network.start_from(no_sense)
    return network
