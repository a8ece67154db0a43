"""`spacy-wsd train`."""

from pathlib import Path

from spacy_wsd.cli import pipelines
from spacy_wsd.cli.outputs import check_outputs
from spacy_wsd.corpus.definitions import is_inventory, read_inventory
from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.corpus.spreadsheets import check_name
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.mistakes import worst_first
from spacy_wsd.report.mistakes import SUFFIXES, write_mistakes
from spacy_wsd.tables import show


def run(
    data: Path,
    out: Path,
    key: Path | None,
    pipeline: str | None,
    config: str | None,
    inventory: Path | None,
    errors: Path | None,
    encoding: str,
    **options: str | None,
) -> None:
    pipelines.check_destination(out)
    check_outputs([errors], [data, key, inventory, config])
    check_name(errors, SUFFIXES)
    if errors and errors.resolve() == out.resolve():
        raise InputError(f"{errors} is named for the pipeline too. Give the errors a file.")
    nlp = pipelines.load_pipeline(pipeline)
    classifier = pipelines.with_component(nlp, "sense_classifier", options, config)
    defines = is_inventory(data, encoding)
    if defines and key:
        raise InputError(f"{data} has definitions and no examples for {key} to answer.")
    files = filter(None, (data if defines else None, inventory))
    entries = [entry for file in files for entry in read_inventory(file, encoding)]
    docs = () if defines else read_corpus(data, nlp, key=key, encoding=encoding)
    scores = classifier.fit(docs, inventory=entries or None, nlp=nlp)
    pipelines.save_pipeline(nlp, out)
    print(f"Saved the pipeline. Load it with spacy.load({str(out)!r}).")
    if errors:
        show(write_mistakes(errors, worst_first(m for score in scores for m in score.errors)))
