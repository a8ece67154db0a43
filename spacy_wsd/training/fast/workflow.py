"""From raw assets and the `accurate` model to the `fast` one."""

from functools import partial

import spacy
from tqdm import tqdm

from spacy_wsd.downloads import ensure
from spacy_wsd.features.vectors import WordVectors
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training import pipelines
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.fast.teaching import labelled_lessons, taught, unlabelled_lessons
from spacy_wsd.training.fast.trainer import Settings, Trainer
from spacy_wsd.training.fast.vectors import compile_vectors

_CONFIG, _VECTORS = "configs/fast.cfg", pipelines.TRAINING / "vectors.npz"
_VECTOR_SOURCE = "en_core_web_lg"


def _vectors(index: LemmaIndex) -> WordVectors:
    if not _VECTORS.exists():
        ensure(_VECTOR_SOURCE)
        print("Reducing the word vectors.", flush=True)
        compile_vectors(spacy.load(_VECTOR_SOURCE), index).to_disk(_VECTORS)
    return WordVectors.from_disk(_VECTORS)


def train_fast() -> None:
    config = spacy.util.load_config(_CONFIG)
    settings, teacher = Settings(**config["training"]), pipelines.trained("accurate")
    ensure("wordnet")
    lessons = labelled_lessons(teacher.index, ASSETS, settings.sources)
    lessons += unlabelled_lessons(ASSETS, settings.unlabelled)
    trainer = Trainer(settings, teacher, _vectors(teacher.index))
    tagger = partial(
        pipelines.load_tagger("en", "parser", "ner", "lemmatizer").pipe, batch_size=128
    )
    parts = tqdm(taught(teacher, lessons, tagger), "Reading", unit=" parts", mininterval=30)
    trainer.fit(map(trainer.read, parts))
    pipelines.save(pipelines.finish(trainer.ranker(), config["calibration"]))
