"""`spacy-wsd train`."""

from pathlib import Path

from spacy_wsd.cli import pipelines
from spacy_wsd.corpus.definitions import is_inventory, read_inventory
from spacy_wsd.corpus.reading import read_corpus


def run(
    data: Path,
    out: Path,
    key: Path | None,
    pipeline: str | None,
    config: str | None,
    inventory: Path | None,
    **options: str | None,
) -> None:
    pipelines.check_destination(out)
    nlp = pipelines.load_pipeline(pipeline)
    classifier = pipelines.with_component(nlp, "sense_classifier", options, config)
    if is_inventory(data):
        classifier.fit(
            inventory=[e for file in (data, inventory) if file for e in read_inventory(file)],
            nlp=nlp,
        )
    else:
        classifier.fit(read_corpus(data, nlp, key=key), inventory=inventory, nlp=nlp)
    pipelines.save_pipeline(nlp, out)
    print(f"Saved the pipeline. Load it with spacy.load({str(out)!r}).")
