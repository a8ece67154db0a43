"""`spacy-wsd convert`."""

from pathlib import Path

from spacy_wsd.cli.pipelines import load_pipeline
from spacy_wsd.corpus.formats.docbin import write_docbin
from spacy_wsd.corpus.reading import read_corpus


def run(data: Path, out: Path, key: Path | None, pipeline: str | None) -> None:
    """Only the tokenizer is used, so the default is `blank:en`."""
    count = write_docbin(out, read_corpus(data, load_pipeline(pipeline or "blank:en"), key=key))
    print(f"Wrote {count:,} documents to {out}.")
