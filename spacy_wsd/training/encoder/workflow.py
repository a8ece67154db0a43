"""From raw assets to the `accurate` model: fine-tuning, then export to int8."""

import spacy

from spacy_wsd.downloads import ensure
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.compiler import compile_wordnet
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.tables import percent
from spacy_wsd.training import pipelines
from spacy_wsd.training.data import development
from spacy_wsd.training.data.extended import full_inventory
from spacy_wsd.training.data.labelled import Labelled
from spacy_wsd.training.data.lessons import all_lessons
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.encoder import export, finetune
from spacy_wsd.training.encoder.network import Settings
from spacy_wsd.training.encoder.run import CONFIG, FOLDER, Run

_CHECKPOINT = FOLDER / "checkpoint.pt"
_MOST_LOSS = 0.5  # Points of accuracy that quantization may cost.


def prepare(config: str, encoder: str | None = None) -> Run:
    settings = spacy.util.load_config(config)["finetune"]
    settings = Settings(**{**settings, "encoder": encoder or settings["encoder"]})
    ensure("wordnet")
    index = full_inventory(ASSETS, compile_wordnet())
    return Run.of(settings, index, all_lessons(index, ASSETS, settings.passes))


def finetune_encoder(encoder: str | None) -> None:
    run = prepare(CONFIG, encoder)

    def report() -> str:
        score = run.score()
        return f"development: senses {percent(score.senses)}, groups {percent(score.groups)}"

    finetune.fit(run.network, run.settings, [run.training], _CHECKPOINT, report)


def export_encoder(encoder: str | None) -> None:
    run = prepare(CONFIG, encoder)
    finetune.load_finished(run.network, run.settings, [run.training], _CHECKPOINT)
    ranker = export.quantized_ranker(run, [run.training])
    check_rounding(run.score().senses, rounded_score(ranker, run.checked.words))
    pipelines.save(pipelines.finish(ranker, spacy.util.load_config(CONFIG)["calibration"]))


def rounded_score(ranker: Ranker, words: Labelled) -> float:
    chosen = development.likeliest(words, ranker.probabilities(words.tokens, words.readings))
    return development.score(words, chosen).senses


def check_rounding(exact: float, small: float) -> None:
    print(f"Senses on the development set: {percent(exact)} in float, {percent(small)} in int8.")
    if 100 * (exact - small) > _MOST_LOSS:
        raise InputError(f"int8 costs more than {_MOST_LOSS} points. Nothing was saved.")
