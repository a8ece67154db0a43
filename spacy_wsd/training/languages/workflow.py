"""From raw assets to the archives of `spacy-wsd-languages`, by the code that trains `accurate`."""

from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import spacy

from spacy_wsd.lexicons.installed import BUNDLED_LANGUAGES
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.tables import percent
from spacy_wsd.training import calibration
from spacy_wsd.training.bundling import MULTILINGUAL
from spacy_wsd.training.data import development
from spacy_wsd.training.data.labelled import Labelled
from spacy_wsd.training.data.lessons import LABELS, NATIVE, TRANSLATIONS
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


class _Stage(NamedTuple):
    settings: Settings
    training: list[Dataset]
    checkpoint: Path


class _Stages(NamedTuple):
    run: Run
    stages: list[_Stage]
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

        translated = [Translated(lang, english, ASSETS) for lang in config["translated"]]

        def datasets(*sources: int) -> list[Dataset]:
            return [dataset(each.words(*sources)) for each in translated]

        with_examples = datasets(TRANSLATIONS, NATIVE)
        data = {
            "english": [run.training],
            "translations": [run.training, *datasets(TRANSLATIONS)],
            "examples": [run.training, *with_examples],
            "passages": [*with_examples, *datasets(LABELS)],
        }
        stages = [
            _Stage(replace(run.settings, **config.get(n, {})), own, FOLDER / f"multilingual-{n}.pt")
            for n, own in data.items()
        ]
        return cls(run, stages, {lang: checked(lang) for lang in config["measured"]})

    def senses(self) -> dict[str, float]:
        return {
            lang: self.run._replace(checked=own).score().senses
            for lang, own in self.checked.items()
        }

    def report(self) -> str:
        return "development: " + ", ".join(f"{n} {percent(s)}" for n, s in self.senses().items())


def finetune_multilingual() -> None:
    stages, earlier = _Stages.prepare(), 0.0
    for settings, training, checkpoint in stages.stages:
        if checkpoint.exists() and checkpoint.stat().st_mtime < earlier:
            checkpoint.unlink()  # It went on from another run of the stage before.
        finetune.fit(stages.run.network, settings, training, checkpoint, stages.report)
        earlier = checkpoint.stat().st_mtime


def export_multilingual() -> None:
    stages = _Stages.prepare()
    finetune.load_finished(stages.run.network, *stages.stages[-1])
    lexicons = {lang: own.words.inventory for lang, own in stages.checked.items()}
    model = export.quantized_ranker(stages.run, stages.stages[-1].training, smaller_vocabulary)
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
