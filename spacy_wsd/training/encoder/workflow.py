"""From raw assets to the `accurate` model: a teacher, its student, and export to int8."""

from functools import partial

import spacy

from spacy_wsd.downloads import ensure
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.compiler import compile_wordnet
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.tables import percent
from spacy_wsd.training import pipelines
from spacy_wsd.training.data import development
from spacy_wsd.training.data.extended import full_inventory
from spacy_wsd.training.data.labelled import Labelled, read_lessons
from spacy_wsd.training.data.lessons import all_lessons
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.data.unlabelled import english_lessons
from spacy_wsd.training.encoder import export, finetune
from spacy_wsd.training.encoder.batches import Dataset
from spacy_wsd.training.encoder.network import Settings
from spacy_wsd.training.encoder.run import CONFIG, FOLDER, Run

TEACHER, _CHECKPOINT = FOLDER / "teacher.pt", FOLDER / "checkpoint.pt"
_MOST_LOSS = 0.5  # Points of accuracy that quantization may cost.
_PART = 4000  # Paragraphs that are read at a time.


def english_words() -> Labelled:
    ensure("wordnet")
    index, config = full_inventory(ASSETS, compile_wordnet()), spacy.util.load_config(CONFIG)
    sources = {*config["teacher"]["passes"], *config["finetune"]["passes"]}
    return read_lessons(index, all_lessons(index, ASSETS, sources))


def trained_teacher(words: Labelled) -> Run:
    config = spacy.util.load_config(CONFIG)
    run = Run.of(Settings(**config["teacher"]), words, config["definitions"]["encoder"])
    finetune.fit(run.network, [run.training], TEACHER, partial(_report, run))
    return run


def _student(words: Labelled, encoder: str | None) -> Run:
    settings = spacy.util.load_config(CONFIG)["finetune"]
    return Run.of(Settings(**{**settings, "encoder": encoder or settings["encoder"]}), words)


def _report(run: Run) -> str:
    score = run.score()
    return f"development: senses {percent(score.senses)}, groups {percent(score.groups)}"


def finetune_encoder(encoder: str | None) -> None:
    words = english_words()
    teacher, run = trained_teacher(words), _student(words, encoder)
    lessons = english_lessons(ASSETS, ["masc", "oanc"])
    parts = (lessons[i : i + _PART] for i in range(0, len(lessons), _PART))
    unlabelled = [
        Dataset(
            read_lessons(words.inventory, own), run.counts, run.training.tokenizer, counted=False
        )
        for own in parts
    ]
    finetune.discard_if_older(_CHECKPOINT, TEACHER)
    run.learn_from(teacher, unlabelled, _CHECKPOINT, partial(_report, run))


def export_encoder(encoder: str | None) -> None:
    run = _student(english_words(), encoder)
    finetune.load_finished(run.network, run.training, _CHECKPOINT)
    ranker = export.quantized_ranker(run, [run.checked])
    check_rounding(run.score().senses, rounded_score(ranker, run.checked.words))
    pipelines.save(pipelines.finish(ranker, spacy.util.load_config(CONFIG)["calibration"]))


def rounded_score(ranker: Ranker, words: Labelled) -> float:
    chosen = development.likeliest(words, ranker.probabilities(words.tokens, words.readings))
    return development.score(words, chosen).senses


def check_rounding(exact: float, small: float) -> None:
    print(f"Senses on the development set: {percent(exact)} in float, {percent(small)} in int8.")
    if 100 * (exact - small) > _MOST_LOSS:
        raise InputError(f"int8 costs more than {_MOST_LOSS} points. Nothing was saved.")
