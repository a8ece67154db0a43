"""Which files hold data, and in which format."""

import re
from pathlib import Path

from spacy_wsd.corpus.formats.jsonl import looks_like_jsonl
from spacy_wsd.corpus.formats.table import MAX_TITLE_ROWS, WORKBOOKS, find_header
from spacy_wsd.corpus.lines import open_file
from spacy_wsd.errors import InputError

_HEAD = 1 << 14  # Bytes that are looked at.
_NOT_DATA = re.compile(
    r"^(\.|~\$|__MACOSX$|__pycache__$|(thumbs\.db|desktop\.ini)$)"
    r"|(^|\.)(readme|licen[cs]e|install|instructions|notice|key)(\.(txt|md|rst))?$"
    r"|\.(answers|sensemap|dict|words|dtd|py)$|\.dictionary\.",
    re.IGNORECASE,
)
_BY_SUFFIX = {
    ".spacy": "docbin",
    **dict.fromkeys((".csv", ".tsv", ".tab", *WORKBOOKS), "table"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
}
_BY_MARKUP = {
    "semcor": re.compile(r"<contextfile\b"),
    "senseval": re.compile(r"<lexelt\b"),
    "raganato": re.compile(r"<corpus\b[^<>]*>\s*<text\b|<sentence id="),
    "semeval2010": re.compile(r"<[^\s<>]{1,100}\.[nvar]\.(test|train|\d+)>"),
}


def list_files(path: Path) -> list[Path]:
    """The file itself, or a folder's files without its READMEs, keys and dictionaries."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder. Check the path.")
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(map(_NOT_DATA.search, file.relative_to(path).parts))
    ]
    if not files:
        raise InputError(f"{path}: the folder has no data files. Check the path.")
    return files


def format_of(path: Path) -> str:
    """docbin, table, jsonl, semcor, senseval, raganato, semeval2010 or text."""
    suffix = path.suffix.lower()
    if not path.is_file():  # A pipe can be read only once.
        return "text"
    with open_file(path) as file:
        head = file.read(_HEAD).decode("utf-8-sig", "replace").lstrip()
    if suffix in (".spacy", *WORKBOOKS):
        return _BY_SUFFIX[suffix]
    if head.count("\0") > head.count("\n") + 1 or head.startswith("%PDF-"):
        raise InputError(f"{path}:1: this is not UTF-8 text. Save it as UTF-8 text, CSV or xlsx.")
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if head.startswith("<"):
        for name, pattern in _BY_MARKUP.items():
            if pattern.search(head):
                return name
    if suffix == ".xml":
        raise InputError(
            f"{path}: this is not Senseval, SemEval-2010, SemCor or Raganato XML. "
            "Export it as plain text, JSONL or CSV."
        )
    if looks_like_jsonl(head):
        return "jsonl"
    # Excel saves tab-separated tables as `.txt`.
    lines = head.splitlines()[: MAX_TITLE_ROWS + 1]
    fields, _ = find_header(line for i, line in enumerate(lines) if i == 0 or "\t" in line)
    is_table = fields & {"word", "lemma"} and fields & {"text", "definition"}
    return "table" if is_table else "text"
