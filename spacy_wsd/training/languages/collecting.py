"""Moves a finished batch's answers into a language's folder in `assets/`."""

from collections.abc import Sequence
from pathlib import Path

from spacy_wsd.lexicons.compiler import Review
from spacy_wsd.storage import files
from spacy_wsd.training.data import sheets, writing
from spacy_wsd.training.data.collecting import check_complete
from spacy_wsd.training.data.extended import full_inventory
from spacy_wsd.training.data.labels import DEVELOPMENT, Label, read_labels, write_labels
from spacy_wsd.training.data.pages import kind_of
from spacy_wsd.training.data.texts import corpus_of
from spacy_wsd.training.languages import lexicons, reviewing, translating
from spacy_wsd.training.languages.projection import ASKED


def collect(lang: str, batches: Sequence[Path], assets: Path) -> None:
    """Nothing is written unless every batch is complete."""
    check_complete(batches)
    folder, reviews = lexicons.folder_of(lang, assets), dict[str, Review]()
    for batch in batches:
        if kind_of(batch) == translating.KIND:
            _collect_translations(batch, folder)
        elif kind_of(batch) == writing.KIND:
            writing.collect_examples(batch, folder)
        elif kind_of(batch) == reviewing.KIND:
            reviews |= reviewing.read_review_answers(batch)[0]
        else:
            labels = sheets.read_answers(batch)[0]
            name = DEVELOPMENT if corpus_of(labels[0].text) == DEVELOPMENT else ASKED
            write_labels(name, read_labels(name, folder) + labels, folder)
    if reviews:
        english = full_inventory(assets)
        earlier = lexicons.read_reviews(lang, english, assets)
        lexicons.write_reviews(lang, earlier | reviews, english, assets)


def _collect_translations(batch: Path, folder: Path) -> None:
    labels = [label for label in read_labels("written", folder) if label.batch != batch.name]
    with files.writing(folder / "passages" / f"{batch.name}.txt") as file:
        for number, (text, marks) in enumerate(translating.read_translations(batch)[0], 1):
            print("%%", text, sep="\n", file=file)
            name = f"written/{batch.name}/{number}"
            labels += [Label(name, at, word, tuple(own), batch.name) for at, word, own in marks]
    write_labels("written", labels, folder)
