"""Which format an input is in. One that cannot be read is refused by its name."""

import csv
import re
from collections import Counter

from spacy_wsd.corpus.formats.header import MAX_TITLE_ROWS, SEPARATORS, line_cells
from spacy_wsd.corpus.formats.jsonl import looks_like_json
from spacy_wsd.corpus.formats.table import WORKBOOKS
from spacy_wsd.corpus.rows import field_names
from spacy_wsd.corpus.sources import HEAD, Source
from spacy_wsd.errors import InputError

_BY_SUFFIX = {
    ".spacy": "docbin",
    ".conllu": "conllu",
    **dict.fromkeys((".csv", ".tsv", ".tab", *WORKBOOKS), "table"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
}
_BINARY = {
    rb"%PDF-": "a PDF file",
    rb"\{\\rtf": "an RTF file",
    rb"PK\x03\x04": "a ZIP archive, or a Word, Excel or OpenDocument file",
    rb"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    rb"PAR1[\x00-\x1f]": "a Parquet file",
    rb"\x1f\x8b": "gzip data with no .gz in its name",
    rb"BZh\d1AY&SY": "bzip2 data",
    rb"\xfd7zXZ": "xz data",
    rb"\x28\xb5\x2f\xfd": "Zstandard data",
    rb"(?s).{257}ustar[\x00 ]{1,2}[0\x00]": "a tar archive",
}
# The first that matches counts, since several are built like Raganato's.
_MARKUP = {
    r"<contextfile\b": "semcor",
    r"<lexelt\b": "senseval",
    r"<word\b[^<>]*\bsurface_form\s*=": "UFSAC XML",
    r"(?s)\A(?!.*<instance\b).*<wf\b[^<>]*\bid\s*=": "SemEval-2015 XML",
    r"<head\s+id\s*=\s*.d\d": "Senseval all-words XML",
    r"<corpus\b[^<>]*>\s*<text\b|<sentence\b[^<>]*>[^<>]*<(wf|instance)\b": "raganato",
    r"<[^\s<>]{1,100}\.[nvar]\.(test|train|\d+)>": "semeval2010",
    r"(?i)<!doctype\s+html|<(html|head|body)[\s>]": "HTML",
}
XML = ("semcor", "senseval", "raganato", "semeval2010")

_CONLLU = re.compile(
    r"# ?(newdoc\b|newpar\b|(sent_id|text|global\.columns) ?=)"
    r"|(#[^\r\n]*[\r\n]+)*[01]([-.]\d+)?(\t[^\t\r\n]+){9}(?!.*\t\S)"
)
# What would pass for plain text, columns and tags included.
_NOT_PROSE = {
    r"[^\t\r\n]+\t[NV]\t\d+-\d+\t": "WiC data",
    r"-DOCSTART-|(\S+( \S+){0,2} (O|[BI]-\S+)\r?\n){3}": "CoNLL-2003 data",
    r"(?s)(?:<!--.*?-->\s*)?<([A-Za-z][\w:-]*)[\s>].*</\1>": "HTML or XML",
}
_COLUMN_NAME = re.compile(r"[A-Za-z_][\w .-]{0,30}(?<![ .])|", re.ASCII)


def format_of(source: Source, *, lines: bool = False) -> str:
    """docbin, table, jsonl, conllu, one of `XML`, or text. With `lines`, nothing is guessed."""
    if source.suffix in (".spacy", *WORKBOOKS):
        return _BY_SUFFIX[source.suffix]
    start = source.start()
    for signature, name in _BINARY.items():
        if re.match(signature, start):
            raise _refusal(source, name)
    head = source.head()
    if head.count("\0") > head.count("\n") + 1:
        raise InputError(f"{source.path}:1: {source.not_text}")
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if source.suffix in (".html", ".htm", ".xhtml"):
        raise _refusal(source, "HTML")
    if lines and source.suffix != ".xml":
        return "text"
    whole_lines = re.split(r"\r\n?|\n", head)[: -1 if len(start) >= HEAD else None]
    return _markup(source, head) or _guess(source, head, whole_lines)


def _markup(source: Source, head: str) -> str:
    found = (name for pattern, name in _MARKUP.items() if re.search(pattern, head))
    name = next(found, "") if head.startswith("<") else ""
    if name not in XML and (name or source.suffix == ".xml" or head.startswith("<?xml")):
        raise _refusal(source, name or "XML of an unknown kind")
    return name


def _guess(source: Source, head: str, lines: list[str]) -> str:
    if looks_like_json(head):
        return "jsonl"
    if _CONLLU.match(head):
        return "conllu"
    if _has_header(lines, source.is_pipe):
        return "table"
    as_text = " To take each line as a text all the same, use --lines."
    for pattern, name in _NOT_PROSE.items() if source.suffix != ".md" else ():
        if re.match(pattern, head):
            raise _refusal(source, name, as_text)
    tabs = Counter(line.strip().count("\t") for line in lines if line.strip())
    if len(tabs) == 1 and 0 not in tabs and tabs.total() > 1:
        raise InputError(
            f"{source.path}: these are tab-separated columns, and none is called 'text'. Add a "
            f"header row.{as_text}"
        )
    return "text"


def _has_header(lines: list[str], is_pipe: bool) -> bool:
    # Excel saves tab-separated tables as `.txt`, and they may have a title.
    top = (line for i, line in enumerate(lines[: MAX_TITLE_ROWS + 1]) if i == 0 or "\t" in line)
    known = (field_names(line_cells(line, s)).keys() for line in top for s in SEPARATORS)
    if any(fields & {"word", "lemma"} and fields & {"text", "definition"} for fields in known):
        return True
    if is_pipe and lines and lines[0].strip('"').lower() in ("text", "sentence"):
        return True
    titled = (i for i, line in enumerate(lines[: MAX_TITLE_ROWS + 1]) if _is_text_header(line))
    return any(_is_grid(lines[at:], s) for at in {0, next(titled, 0)} for s in SEPARATORS)


def _is_text_header(line: str) -> bool:
    headers = (tuple(cell.strip('"') for cell in line.split(s)) for s in SEPARATORS if s in line)
    return any("text" in field_names(h) and all(map(_COLUMN_NAME.fullmatch, h)) for h in headers)


def _is_grid(lines: list[str], separator: str) -> bool:
    """Whether a row of names heads rows of its own width. Prose has a space after a comma."""
    try:
        header, *rows = filter(None, csv.reader((f"{s}\n" for s in lines), delimiter=separator))
    except (csv.Error, ValueError):
        return False
    fitting = sum(len(row) == len(header) for row in rows)
    if len(header) < 2:
        return False
    are_names = all(map(_COLUMN_NAME.fullmatch, header))
    if "text" in field_names(tuple(header)):
        return 2 * fitting >= len(rows) if are_names else fitting == len(rows) > 1
    return are_names and separator != "\t" and fitting == len(rows) > 1


def _refusal(source: Source, name: str, more: str = "") -> InputError:
    return InputError(
        f"{source.path}: this is {name}, which cannot be read. Convert it to plain text, CSV, "
        f"JSONL or CoNLL-U.{more}"
    )
