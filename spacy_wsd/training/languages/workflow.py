"""From raw assets to the archives of `spacy-wsd-languages`, by the code that trains `accurate`."""

from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np
import spacy

from spacy_wsd.features.encoder.pretrained import model_folder
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.lexicons.installed import BUNDLED_LANGUAGES
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.tables import percent
from spacy_wsd.training import calibration
from spacy_wsd.training.bundling import MULTILINGUAL
from spacy_wsd.training.data import development
from spacy_wsd.training.data.labelled import Labelled
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.encoder import export, finetune, workflow
from spacy_wsd.training.encoder.batches import Dataset
from spacy_wsd.training.encoder.counts import Counts
from spacy_wsd.training.encoder.network import Settings
from spacy_wsd.training.encoder.run import FOLDER, Run
from spacy_wsd.training.languages.lexicons import folder_of, users_lexicon
from spacy_wsd.training.languages.projection import Translated, tagger_of
from spacy_wsd.training.languages.vocabulary import smaller_vocabulary
from spacy_wsd.training.pipelines import load_tagger

CONFIG = "configs/multilingual.cfg"
_ENGLISH, _ALL = FOLDER / "multilingual-english.pt", FOLDER / "multilingual.pt"


class _Stages(NamedTuple):
    first: Run  # On English.
    settings: Settings  # Of the second stage, like the rest.
    training: list[Dataset]
    checked: dict[str, Dataset]

    @classmethod
    def prepare(cls) -> "_Stages":
        run, config = workflow.prepare(CONFIG), spacy.util.load_config(CONFIG)["languages"]
        english = run.counts.index

        def dataset(words: Labelled) -> Dataset:
            return Dataset(words, Counts(words), run.training.tokenizer, counted=False)

        def checked(lang: str) -> Dataset:
            index, folder = users_lexicon(lang, english, ASSETS), folder_of(lang, ASSETS)
            words = development.development_set(index, folder, tagger_of(lang).pipe, held_out=False)
            return dataset(words.only_labelled())

        translated = (Translated(lang, english, ASSETS).words() for lang in config["translated"])
        return cls(
            run,
            replace(run.settings, **config["finetune"]),
            [run.training, *map(dataset, translated)],
            {lang: checked(lang) for lang in config["measured"]},
        )

    def senses(self) -> dict[str, float]:
        return {
            lang: self.first._replace(checked=own).score().senses
            for lang, own in self.checked.items()
        }

    def report(self) -> str:
        return "development: " + ", ".join(f"{n} {percent(s)}" for n, s in self.senses().items())


def finetune_multilingual() -> None:
    stages = _Stages.prepare()
    first = stages.first
    finetune.fit(first.network, first.settings, [first.training], _ENGLISH, stages.report)
    if _ALL.exists() and _ALL.stat().st_mtime < _ENGLISH.stat().st_mtime:
        _ALL.unlink()  # It went on from another first stage.
    finetune.fit(first.network, stages.settings, stages.training, _ALL, stages.report)


def export_multilingual() -> None:
    stages = _Stages.prepare()
    run = stages.first
    finetune.load_finished(run.network, stages.settings, stages.training, _ALL)
    lexicons = {lang: own.words.inventory for lang, own in stages.checked.items()}
    model = _quantized(stages, list(lexicons.values()))
    rankers = {lang: Ranker.of(model.archives | own.archives) for lang, own in lexicons.items()}
    scores = [workflow.rounded_score(rankers[n], own.words) for n, own in stages.checked.items()]
    workflow.check_rounding(fmean(stages.senses().values()), fmean(scores))

    settings = spacy.util.load_config(CONFIG)["calibration"]
    cases = [
        calibration.Case(ranker, load_tagger(lang), folder_of(lang, ASSETS))
        for lang, ranker in rankers.items()
    ]
    cases = calibration.calibrated(cases, settings["group_bar"])
    print(calibration.held_out_table(cases))
    archives = {kind: own for kind, own in cases[0].ranker.archives.items() if kind != "lemmas"}
    archives |= {
        f"lemmas-{n}": own.archive for n, own in lexicons.items() if n in BUNDLED_LANGUAGES
    }
    for name, archive in archives.items():
        archive.to_disk(MULTILINGUAL / f"{name}.npz")
    print(f"Saved the archives to {MULTILINGUAL}.")


def _quantized(stages: _Stages, lexicons: list[LemmaIndex]) -> Ranker:
    """With the pieces of the training texts and of the bundled lexicons' reviewed words."""
    run, used = stages.first, {piece for own in stages.training for piece in own.pieces.values}
    for index in lexicons:
        if words := index.lemmas(np.flatnonzero(index.archive.array("entry_reviews"))):
            used.update(*run.training.tokenizer(words)["input_ids"])
    folder = model_folder(run.settings.encoder)
    return export.quantized_ranker(
        run, stages.training, lambda vectors: smaller_vocabulary(folder, vectors, used)
    )
