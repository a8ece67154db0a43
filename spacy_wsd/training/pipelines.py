"""What both trainings end with: a calibrated ranker, measured and saved in a pipeline."""

from collections.abc import Mapping
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_wsd.components.classifier import ALL_WORDS, PER_WORD
from spacy_wsd.downloads import ensure
from spacy_wsd.errors import InputError
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.training import calibration
from spacy_wsd.training.data.texts import ASSETS

TRAINING = Path("training")
FOLDERS = {"accurate": TRAINING / "accurate", "fast": TRAINING / "model-best"}
TAGGER = "en_core_web_sm"


def load_tagger(lang: str = "en", *exclude: str) -> Language:
    ensure(name := TAGGER if lang == "en" else f"{lang}_core_news_md")
    return spacy.load(name, exclude=exclude)


def finish(ranker: Ranker, settings: Mapping[str, float]) -> Ranker:
    """`settings` is a config's section `calibration`."""
    case = calibration.Case(ranker, load_tagger(), ASSETS)
    (case,) = calibration.calibrated([case], settings["group_bar"])
    print(calibration.held_out_table([case]))
    return case.ranker


def save(ranker: Ranker) -> None:
    nlp = load_tagger()  # One that has read nothing, so its vocabulary holds no text.
    classifier = nlp.add_pipe("sense_classifier", config={"model": ranker.name})
    classifier.set_models({ALL_WORDS: ranker})  # type: ignore[attr-defined]
    nlp.to_disk(FOLDERS[ranker.name])
    print(f"Saved the pipeline to {FOLDERS[ranker.name]}.")


def trained(name: str) -> Ranker:
    """The model of this name in training/, or else the bundled one."""
    if not FOLDERS[name].is_dir():
        return Ranker.bundled(name)
    classifier = spacy.load(FOLDERS[name]).get_pipe("sense_classifier")
    if PER_WORD in classifier.models:  # type: ignore[attr-defined]
        raise InputError(f"{FOLDERS[name]} has your own senses. Run `train` without data.")
    return classifier.ranker  # type: ignore[attr-defined]
