"""`spacy-wsd convert`."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from spacy_wsd.cli.outputs import check_outputs
from spacy_wsd.cli.pipelines import load_pipeline
from spacy_wsd.corpus.corrections import corrected
from spacy_wsd.corpus.formats.docbin import write_docbin
from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.corpus.reading import Corpus
from spacy_wsd.errors import InputError


def run(
    data: Path, out: Path, key: Path | None, pipeline: str | None, encoding: str, lines: bool
) -> None:
    """Only the tokenizer is used, so the default is `blank:en`."""
    check_outputs([out], [data, key])
    corpus, instances = Corpus(data, key, encoding, lines), 0

    def docs() -> Iterator[Doc]:
        nonlocal instances
        doc, read = None, corpus.docs(load_pipeline(pipeline or "blank:en"))
        for doc in corrected(list(read)) if corpus.formats & {"table", "jsonl"} else read:
            instances += len(get_instances(doc))
            yield doc
        if not instances and (doc is None or corpus.formats != {"text"}):
            raise InputError(corpus.no_instance)

    count = write_docbin(out, docs())
    print(f"Wrote {count:,} documents with {instances:,} instances to {out}.")
