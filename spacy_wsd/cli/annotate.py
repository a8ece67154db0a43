"""`spacy-wsd annotate`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from tqdm import tqdm

from spacy_wsd.cli.outputs import check_outputs
from spacy_wsd.cli.pipelines import labelling_pipeline, load_pipeline, pipe_named, with_component
from spacy_wsd.cli.tokenized import complete
from spacy_wsd.cli.workers import mapping_batches
from spacy_wsd.corpus.lines import is_ready
from spacy_wsd.corpus.sources import STDIN, STDIN_NAME
from spacy_wsd.corpus.texts import TextRecord, read_texts
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.wordnet import HOW_TO_GET, is_installed
from spacy_wsd.report.annotations import FORMATS
from spacy_wsd.storage.files import writing

_BATCH = 40_000  # Characters. The parser holds a few kilobytes per token of a batch.


def run(
    files: list[Path] | None,
    pipeline: str | None,
    model: str | None,
    wordnet: str | None,
    format: str,
    output: Path | None,
    threshold: float | None,
    additions: bool | None,
    offensive: bool | None,
    n_process: int,
    encoding: str,
    lines: bool,
) -> int:
    """Returns 1 if any record had to be left out."""
    problems = 0

    def on_error(message: str) -> None:
        nonlocal problems
        problems += 1
        tqdm.write(f"skipped {message}", sys.stderr)

    check_outputs([output], files or [STDIN])
    records = read_texts(files or [], on_error=on_error, encoding=encoding, lines=lines)
    if output:
        head: list[TextRecord] = []
        while not (head and head[-1].text.strip()) and (record := next(records, None)):
            head.append(record)
        has_text = head and head[-1].text.strip()
        if not has_text and (problems or output.is_file() and output.stat().st_size):
            raise InputError(f"No text could be read, so {output} is left as it was.")
        records = chain(head, records)
    options = {
        "model": model,
        "wordnet": wordnet,
        "threshold": threshold,
        "additions": additions,
        "offensive": offensive,
    }
    labeller = partial(_Labeller, pipeline or labelling_pipeline(), options, format)
    if format in ("table", "html", "reading") and not is_installed():
        print(HOW_TO_GET, file=sys.stderr)
    writer = FORMATS[format]
    with ExitStack() as stack:
        results = stack.enter_context(mapping_batches(labeller, _batches(records), n_process))
        out = sys.stdout
        if output:
            out = stack.enter_context(writing(output))
        else:
            out.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        # On a terminal, the bar would be drawn over the results.
        bar = stack.enter_context(
            tqdm(unit=" words", unit_scale=True, disable=out.isatty() or None)
        )
        out.write(writer.header())
        for text, words in results:
            out.write(text)
            out.flush()
            bar.update(words)
        out.write(writer.footer())
    return int(problems > 0)


def _batches(records: Iterable[TextRecord]) -> Iterator[list[TextRecord]]:
    """An empty batch says that standard input has paused, so nothing should be held back."""
    batch: list[TextRecord] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.text) + 20
        paused = record.source.startswith(STDIN_NAME.name) and not is_ready(sys.stdin, 0)
        if size > _BATCH or paused:
            yield from [batch, []] if paused else [batch]
            batch, size = [], 0
    yield batch


class _Labeller:
    """Labels and formats batches. Each worker builds its own, so only text travels."""

    def __init__(self, pipeline: str | None, options: dict[str, Any], format: str) -> None:
        self.nlp, self.writer = load_pipeline(pipeline), FORMATS[format]
        # A pipeline that only clusters stays so, unless senses are asked for.
        is_asked = any(value is not None for value in options.values())
        if is_asked or not pipe_named(self.nlp, "context_clusterer"):
            with_component(self.nlp, "sense_classifier", options)

    def __call__(self, batch: list[TextRecord]) -> tuple[str, int]:
        # Without this, the vocabulary would keep every string of the corpus.
        with self.nlp.memory_zone():
            own = [one.tokenized.to_doc(self.nlp.vocab) for one in batch if one.tokenized]
            given = iter(complete(self.nlp, own) if own else ())
            raw = self.nlp.pipe(one.text for one in batch if not one.tokenized)
            docs = [next(given if one.tokenized else raw) for one in batch]
            return "".join(map(self.writer.document, docs, batch)), sum(map(len, docs))
