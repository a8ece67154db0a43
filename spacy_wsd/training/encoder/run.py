"""All that one training of the encoder works with."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from transformers import AutoTokenizer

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
from spacy_wsd.training.pipelines import TRAINING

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
        counts, tokenizer = Counts(words), AutoTokenizer.from_pretrained(settings.encoder)
        glosses = Glosses(index)
        definitions = definition_vectors(glosses, settings.definitions, FOLDER)
        torch.manual_seed(settings.seed)
        return cls(
            settings,
            Network(settings, definitions, glosses.classes).to(DEVICE),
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
