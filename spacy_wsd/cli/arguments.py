"""The commands and their options."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _path(help: str, **more: Any) -> dict[str, Any]:
    return {"type": Path, "help": help, **more}


_OPTIONS: dict[str, dict[str, Any]] = {
    "data": _path("a file or folder in any supported format", metavar="DATA"),
    "files": _path(
        "text, JSONL, tables or folders (default: standard input)", nargs="*", metavar="FILE"
    ),
    "out": _path("where to write", metavar="OUT"),
    "folder": _path("where to write the project", metavar="DIR"),
    "answers": _path("a system's answers", metavar="ANSWERS"),
    "key": _path("the right answers", metavar="KEY"),
    "sentence": {"metavar": "SENTENCE"},
    "word": {"metavar": "WORD", "help": "a word of the sentence"},
    "names": {"nargs": "+", "metavar": "NAME", "help": "wordnet, semcor, omw, en_core_web_sm, ..."},
    "--pipeline": {
        "metavar": "P",
        "help": "a spaCy package, a folder or blank:xx (default: en_core_web_sm)",
    },
    "--model": {"choices": ["fast", "accurate"], "help": "a bundled all-words model"},
    "--config": {"metavar": "CFG", "help": "a path, or ohara, collocations, lupsa or counts"},
    "--key": _path("a key file, which overrides answers in the data"),
    "--sensemap": _path("a Senseval sense map", metavar="MAP"),
    "--answers": _path("write the answers in the data's own key format", metavar="OUT"),
    "--format": {"choices": ["table", "jsonl", "conllu", "html"], "default": "table"},
    "--output": _path("write here, whole or not at all (default: standard output)", metavar="OUT"),
    "--n-process": {"type": _positive, "default": 1, "metavar": "N", "help": "worker processes"},
    "--threshold": {"type": float, "metavar": "T", "help": "give no sense below this probability"},
    "--raw": {"action": "store_true", "help": "find the targets in the unmarked text"},
    "--grain": {"choices": ["fine", "coarse", "mixed"], "default": "fine"},
    "--inventory": _path("a table of word, sense and definition", metavar="FILE"),
    "--learner": {"choices": ["linear", "tree", "naive_bayes"]},
    "--encoder": {"metavar": "NAME", "help": "a Hugging Face model or a folder"},
    "--target": {
        "action": "append",
        "metavar": "WORD",
        "help": "a word or 'word|form|form'; repeatable (default: marked or frequent words)",
    },
    "--clusters": {
        "type": _positive,
        "metavar": "K",
        "help": "the number of clusters (default: found)",
    },
    "--background": _path("a separate corpus to choose the features in", metavar="DATA"),
    "--jsonl": _path("write each occurrence with its cluster", metavar="OUT"),
    "--report": _path("write one self-contained HTML page", metavar="OUT.html", dest="page"),
    "--save": _path("save the fitted pipeline", metavar="DIR"),
}

_COMMANDS = {
    "annotate": (
        "label text with senses",
        "files --pipeline --model --format --output --threshold --n-process",
    ),
    "explain": ("show why a word got its sense", "sentence word --pipeline --model"),
    "train": (
        "train on your own senses",
        "data out --key --pipeline --config --inventory --model --learner --encoder",
    ),
    "evaluate": (
        "score a pipeline on labelled data",
        "data --key --sensemap --pipeline --model --threshold --raw --answers",
    ),
    "score": ("score an answer file against a key", "answers key --sensemap --grain"),
    "cluster": (
        "discover senses in unlabelled text",
        "data --target --key --pipeline --config --clusters --encoder --answers --jsonl --report "
        "--save --background",
    ),
    "convert": ("write any supported format as a .spacy file", "data out --key --pipeline"),
    "init": ("write project.yml and configs/ into a folder", "folder"),
    "download": ("fetch NLTK data or a spaCy pipeline, if it is missing", "names"),
}


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="spacy-wsd", description="Word senses for spaCy.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (summary, options) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        for option in options.split():
            command.add_argument(option, **_OPTIONS[option])
    return parser
