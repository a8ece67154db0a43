"""The learning curve of the labels."""

import zlib
from collections.abc import Iterator, Sequence

import spacy

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.development import Score
from spacy_wsd.training.data.labels import training_labels
from spacy_wsd.training.data.lessons import labelled_texts, without_bare_paragraphs
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.encoder import finetune
from spacy_wsd.training.encoder.network import Settings
from spacy_wsd.training.encoder.run import CONFIG, Run

_STRETCH = 1000  # Characters. A share of the labels is drawn in these, so that it costs that share.


def learning_curve(index: LemmaIndex, shares: Sequence[float]) -> Iterator[tuple[int, Score]]:
    """For each share of the labels: their number, and the score of a model that had only those.

    A smaller share is read more often, so that all models train for as long.
    """
    config, labels = spacy.util.load_config(CONFIG), training_labels()
    draws = [zlib.crc32(f"{a.text} {a.start // _STRETCH}".encode()) / 2**32 for a in labels]
    for share in shares:
        some = [label for label, draw in zip(labels, draws, strict=True) if draw < share]
        passes = {"labels": config["curve"]["passes"] / share}
        settings = Settings(**{**config["finetune"], **config["curve"], "passes": passes})
        texts = labelled_texts(index, some, ASSETS)
        run = Run.of(
            settings, index, [part for text in texts for part in without_bare_paragraphs(text)]
        )
        finetune.fit(run.network, settings, [run.training])
        yield len(some), run.score()
