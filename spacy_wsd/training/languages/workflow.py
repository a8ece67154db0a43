"""From raw assets to the archives of `spacy-wsd-languages`, by the code that trains `accurate`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from statistics import fmean

import spacy

from spacy_wsd.lexicons.installed import BUNDLED_LANGUAGES
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.tables import percent
from spacy_wsd.training import calibration
from spacy_wsd.training.bundling import MULTILINGUAL
from spacy_wsd.training.data import development
from spacy_wsd.training.data.labelled import Labelled, read_lessons
from spacy_wsd.training.data.texts import ASSETS
from spacy_wsd.training.data.unlabelled import europarl_lessons, native_lessons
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
_TEACHER, _CHECKPOINT = FOLDER / "multilingual-teacher.pt", FOLDER / "multilingual.pt"
_NATIVE = 3  # The native passages are few and like users' text, so they count this many times.
_SKIMMED = 0.3  # The share of Europarl that is read in a language without translations.


def _dataset(words: Labelled, run: Run) -> Dataset:
    return Dataset(words, Counts(words), run.training.tokenizer, counted=False)


def _checked(run: Run) -> dict[str, Dataset]:
    checked = {}
    for lang in spacy.util.load_config(CONFIG)["languages"]["measured"]:
        index, folder = users_lexicon(lang, run.counts.index, ASSETS), folder_of(lang, ASSETS)
        words = development.development_set(index, folder, tagger_of(lang).pipe, held_out=False)
        checked[lang] = _dataset(words.only_labelled(), run)
    return checked


def _senses(run: Run, checked: Mapping[str, Dataset]) -> dict[str, float]:
    split = {lang: own.split_by(run.training.tokenizer) for lang, own in checked.items()}
    return {lang: run._replace(checked=own).score().senses for lang, own in split.items()}


def _report(run: Run, checked: Mapping[str, Dataset]) -> str:
    return "development: " + ", ".join(
        f"{n} {percent(s)}" for n, s in _senses(run, checked).items()
    )


def _unlabelled(run: Run, translated: Mapping[str, Labelled]) -> Iterator[Dataset]:
    """A language without translations is read with English's lexicon, which finds few words."""
    for lang in spacy.util.load_config(CONFIG)["languages"]["unlabelled"]:
        index = translated[lang].inventory if lang in translated else run.counts.index
        speeches = europarl_lessons(lang, 1 if lang in translated else _SKIMMED)
        native = native_lessons(folder) if (folder := folder_of(lang, ASSETS)).is_dir() else []
        for lessons, times in (speeches, 1), (native, _NATIVE):
            if lessons:
                words = read_lessons(index, lessons, spacy.blank(lang).pipe)
                yield from [_dataset(words, run)] * times


def finetune_multilingual() -> None:
    config, words = spacy.util.load_config(CONFIG), workflow.english_words()
    teacher, run = workflow.trained_teacher(words), Run.of(Settings(**config["finetune"]), words)
    checked, languages = _checked(run), config["languages"]["translated"]
    translated = {lang: Translated(lang, words.inventory, ASSETS).words() for lang in languages}

    teacher.network.settings = replace(teacher.network.settings, **config["teacher"])
    training = [
        teacher.training,
        *(_dataset(w.only_labelled(), teacher) for w in translated.values()),
    ]
    finetune.discard_if_older(_TEACHER, workflow.TEACHER)
    finetune.fit(teacher.network, training, _TEACHER, partial(_report, teacher, checked))

    more = [*(_dataset(own, run) for own in translated.values()), *_unlabelled(run, translated)]
    finetune.discard_if_older(_CHECKPOINT, _TEACHER)
    run.learn_from(teacher, more, _CHECKPOINT, partial(_report, run, checked))


def export_multilingual() -> None:
    config = spacy.util.load_config(CONFIG)
    run = Run.of(Settings(**config["finetune"]), workflow.english_words())
    finetune.load_finished(run.network, run.training, _CHECKPOINT)
    checked = _checked(run)
    lexicons = {lang: own.words.inventory for lang, own in checked.items()}
    model = export.quantized_ranker(run, list(checked.values()), smaller_vocabulary)
    rankers = {lang: Ranker.of(model.archives | own.archives) for lang, own in lexicons.items()}
    scores = [workflow.rounded_score(rankers[n], own.words) for n, own in checked.items()]
    workflow.check_rounding(fmean(_senses(run, checked).values()), fmean(scores))

    cases = [
        calibration.Case(ranker, load_tagger(lang), folder_of(lang, ASSETS))
        for lang, ranker in rankers.items()
    ]
    cases = calibration.calibrated(cases, config["calibration"]["group_bar"])
    print(calibration.held_out_table(cases))
    archives = {kind: own for kind, own in cases[0].ranker.archives.items() if kind != "lemmas"}
    archives |= {
        f"lemmas-{n}": own.archive for n, own in lexicons.items() if n in BUNDLED_LANGUAGES
    }
    for name, archive in archives.items():
        archive.to_disk(MULTILINGUAL / f"{name}.npz")
    print(f"Saved the archives to {MULTILINGUAL}.")
