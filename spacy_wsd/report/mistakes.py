"""What `--errors` writes: a table that can be corrected and trained on, or a page."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spacy_wsd.corpus import spreadsheets
from spacy_wsd.corpus.formats.jsonl import json_line
from spacy_wsd.evaluation.mistakes import PROBLEMS, Mistake
from spacy_wsd.report.pages import macros
from spacy_wsd.storage.files import writing

SUFFIXES = (*spreadsheets.SUFFIXES, ".jsonl", ".html")
_COLUMNS = "text word sense answer score problem source id offset end form".split()


def write_mistakes(path: Path, mistakes: Sequence[Mistake]) -> str:
    """Returns a line that tells what was written."""
    counts = Counter(mistake.problem for mistake in mistakes)
    summary = ", ".join(f"{problem}: {counts[problem]:,}" for problem in PROBLEMS)
    suffix, rows = path.suffix.lower(), map(_row, mistakes)
    if suffix in spreadsheets.SUFFIXES:
        spreadsheets.write_table(path, _COLUMNS, rows)
    else:
        with writing(path) as file:
            if suffix == ".jsonl":
                file.writelines(json_line(dict(zip(_COLUMNS, row, strict=True))) for row in rows)
            else:  # A file's name may be no text.
                page = macros("mistakes").page(mistakes, summary)
                file.write(page.encode(errors="replace").decode())
    return f"Wrote the errors to {path} ({summary})."


def _row(m: Mistake) -> list[object]:
    cells = [m.text, m.word, "|".join(m.senses), m.answer, round(m.score, 3), m.problem, m.source]
    return [*cells, m.id, m.start, m.end, m.text[m.start : m.end]]
