"""The commands and their options."""

import importlib
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from spacy_wsd.cli.running import CommandLine

commands = CommandLine("spacy-wsd", "Word senses for spaCy.")


def _option(metavar: str, help: str, *names: str, **more: Any) -> Any:
    return Option(*names, metavar=metavar, help=help, show_default=False, **more)


def _argument(metavar: str, help: str) -> Any:
    return Argument(metavar=metavar, help=help, show_default=False)


Data = Annotated[Path, _argument("DATA", "A file or folder in any supported format.")]
Out = Annotated[Path, _argument("OUT", "Where to write.")]
Pipeline = Annotated[
    str | None, _option("P", "A spaCy package, a folder or blank:xx (default: en_core_web_sm).")
]
Model = Annotated[Literal["fast", "accurate"] | None, Option(help="A bundled all-words model.")]
Wordnet = Annotated[
    str | None, _option("FILE", "Another language's lexicon, in the Open Multilingual tab format.")
]
Config = Annotated[str | None, _option("CFG", "A path, or ohara, collocations, lupsa or counts.")]
Key = Annotated[Path | None, _option("FILE", "A key, which overrides answers in the data.")]
SenseMap = Annotated[Path | None, _option("MAP", "A Senseval sense map.")]
Answers = Annotated[Path | None, _option("OUT", "Write the answers as a key file.")]
Errors = Annotated[
    Path | None, _option("FILE", "Write the wrong and doubtful examples, as a table or a page.")
]
Threshold = Annotated[float | None, _option("T", "Give no sense below this probability.")]
Additions = Annotated[
    bool | None, Option(help="Give senses that WordNet 3.0 lacks.", show_default="yes")
]
Offensive = Annotated[bool | None, Option(help="Give slurs and obscenities.", show_default="yes")]
Encoder = Annotated[str | None, _option("NAME", "A Hugging Face model or a folder.")]
Encoding = Annotated[str, Option(metavar="NAME", help="The data's, such as cp1252 or utf-16.")]
Lines = Annotated[
    bool, Option("--lines", help="Take each line of plain text as a text of its own.")
]


def _run(command: str, options: dict[str, Any]) -> Any:
    return importlib.import_module(f"spacy_wsd.cli.{command}").run(**options)


@commands.command
def annotate(
    files: Annotated[
        list[Path] | None,
        _argument("FILE", "Text, records or folders of them (default: standard input)."),
    ] = None,
    pipeline: Pipeline = None,
    model: Model = None,
    wordnet: Wordnet = None,
    format: Literal["table", "jsonl", "conllu", "html", "reading"] = "table",
    output: Annotated[
        Path | None, _option("OUT", "Write here, whole or not at all (default: standard output).")
    ] = None,
    threshold: Threshold = None,
    additions: Additions = None,
    offensive: Offensive = None,
    n_process: Annotated[int, Option(metavar="N", min=1, help="Worker processes.")] = 1,
    encoding: Encoding = "utf-8",
    lines: Lines = False,
) -> Any:
    """Label text with senses."""
    return _run("annotate", locals())


@commands.command
def explain(
    sentence: Annotated[str, _argument("SENTENCE", "The text.")],
    word: Annotated[str, _argument("WORD", "A word of the sentence.")],
    pipeline: Pipeline = None,
    model: Model = None,
    wordnet: Wordnet = None,
    additions: Additions = None,
    offensive: Offensive = None,
) -> None:
    """Show why a word got its sense."""
    _run("explain", locals())


@commands.command
def train(
    data: Data,
    out: Out,
    key: Key = None,
    pipeline: Pipeline = None,
    config: Config = None,
    inventory: Annotated[
        Path | None, _option("FILE", "A table of word, sense and definition.")
    ] = None,
    model: Model = None,
    learner: Literal["linear", "tree", "naive_bayes"] | None = None,
    encoder: Encoder = None,
    errors: Errors = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Train on your own senses."""
    _run("train", locals())


@commands.command
def evaluate(
    data: Data,
    key: Key = None,
    sensemap: SenseMap = None,
    pipeline: Pipeline = None,
    model: Model = None,
    wordnet: Wordnet = None,
    threshold: Threshold = None,
    raw: Annotated[bool, Option("--raw", help="Find the targets in the unmarked text.")] = False,
    answers: Answers = None,
    errors: Errors = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score a pipeline on labelled data."""
    _run("evaluate", locals())


@commands.command
def score(
    answers: Annotated[Path, _argument("ANSWERS", "A system's answers.")],
    key: Annotated[Path, _argument("KEY", "The right answers.")],
    sensemap: SenseMap = None,
    grain: Literal["fine", "coarse", "mixed"] = "fine",
) -> None:
    """Score an answer file against a key."""
    _run("score", locals())


@commands.command
def cluster(
    data: Annotated[list[Path], _argument("DATA", "Files or folders in any supported format.")],
    target: Annotated[
        list[str] | None,
        _option("WORD", "A word or 'word|form|form'. Repeatable (default: marked or frequent)."),
    ] = None,
    key: Key = None,
    pipeline: Pipeline = None,
    config: Config = None,
    clusters: Annotated[
        int | None, _option("K", "The number of clusters (default: found).", min=1)
    ] = None,
    encoder: Encoder = None,
    answers: Answers = None,
    jsonl: Annotated[Path | None, _option("OUT", "Write each occurrence with its cluster.")] = None,
    page: Annotated[
        Path | None, _option("OUT.html", "Write one self-contained HTML page.", "--report")
    ] = None,
    table: Annotated[
        Path | None, _option("OUT.csv", "Write the clusters to name, merge, drop and `train` on.")
    ] = None,
    by: Annotated[
        str | None,
        _option("FIELD", "Compare the senses by corpus, file or a field of the records."),
    ] = None,
    save: Annotated[Path | None, _option("DIR", "Save the fitted pipeline.")] = None,
    background: Annotated[
        Path | None, _option("DATA", "A separate corpus to choose the features in.")
    ] = None,
    encoding: Encoding = "utf-8",
    lines: Lines = False,
) -> None:
    """Discover senses in unlabelled text."""
    _run("cluster", locals())


@commands.command
def convert(
    data: Data,
    out: Out,
    key: Key = None,
    pipeline: Annotated[str | None, _option("P", "For its tokenizer (default: blank:en).")] = None,
    encoding: Encoding = "utf-8",
    lines: Lines = False,
) -> None:
    """Write labelled data or plain text as a .spacy file."""
    _run("convert", locals())


@commands.command
def init(folder: Annotated[Path, _argument("DIR", "Where to write the project.")]) -> None:
    """Write project.yml, and what its training reads, into a folder."""
    _run("init", locals())


@commands.command
def download(
    names: Annotated[
        list[str], _argument("NAME", "wordnet, en_core_web_sm, a language such as fr, ...")
    ],
) -> None:
    """Fetch NLTK data or a spaCy pipeline, or compile a language's lexicon."""
    _run("download", locals())
