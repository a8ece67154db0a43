"""`spacy-wsd train`."""

from pathlib import Path

from spacy_wsd.cli import pipelines
from spacy_wsd.corpus.definitions import is_inventory, read_inventory
from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.errors import InputError


def run(
    data: Path,
    out: Path,
    key: Path | None,
    pipeline: str | None,
    config: str | None,
    inventory: Path | None,
    encoding: str,
    **options: str | None,
) -> None:
    pipelines.check_destination(out)
    nlp = pipelines.load_pipeline(pipeline)
    classifier = pipelines.with_component(nlp, "sense_classifier", options, config)
    defines = is_inventory(data, encoding)
    if defines and key:
        raise InputError(f"{data} has definitions and no examples for {key} to answer.")
    files = filter(None, (data if defines else None, inventory))
    entries = [entry for file in files for entry in read_inventory(file, encoding)]
    docs = () if defines else read_corpus(data, nlp, key=key, encoding=encoding)
    classifier.fit(docs, inventory=entries or None, nlp=nlp)
    pipelines.save_pipeline(nlp, out)
    print(f"Saved the pipeline. Load it with spacy.load({str(out)!r}).")
