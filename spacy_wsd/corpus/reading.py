"""Any file or folder of data as `Doc`s with gold instances."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_wsd.corpus.definitions import is_inventory
from spacy_wsd.corpus.files import format_of, list_files
from spacy_wsd.corpus.formats.docbin import read_docbin
from spacy_wsd.corpus.formats.jsonl import read_jsonl
from spacy_wsd.corpus.formats.raganato import read_raganato, sibling_key
from spacy_wsd.corpus.formats.semcor import read_semcor
from spacy_wsd.corpus.formats.semeval2010 import read_semeval2010
from spacy_wsd.corpus.formats.senseval import read_senseval
from spacy_wsd.corpus.formats.table import read_table
from spacy_wsd.corpus.gold import get_instances, set_instances
from spacy_wsd.corpus.keys import Answer, key_of, read_key
from spacy_wsd.corpus.labelled_rows import read_examples
from spacy_wsd.corpus.passages import Passage, make_doc
from spacy_wsd.corpus.problems import OnError, gathering
from spacy_wsd.corpus.texts import read_texts
from spacy_wsd.errors import InputError
from spacy_wsd.text.vocab import PrivateTokenizer

_READERS: dict[str, Callable[[Path, OnError], Iterator[Passage]]] = {
    "semcor": lambda path, _: read_semcor(path),
    "raganato": lambda path, _: read_raganato(path),
    "senseval": lambda path, _: read_senseval(path),
    "semeval2010": read_semeval2010,
    "table": lambda path, on_error: read_examples(read_table(path, "text", on_error), on_error),
    "jsonl": lambda path, on_error: read_examples(read_jsonl(path, on_error), on_error),
    "text": lambda path, on_error: (
        Passage(text, source=source) for text, _, source in read_texts([path], on_error=on_error)
    ),
}


def detect_format(path: Path) -> str:
    """The format of a file, or of a folder's first data file.

    One of semcor, raganato, senseval, semeval2010, table, jsonl, docbin and text.
    """
    return format_of(next(_data_files(path)))


def read_corpus(path: str | Path, nlp: Language, *, key: str | Path | None = None) -> Iterator[Doc]:
    """Tokenized documents. A key's answers replace those in the data.

    Their words stay out of `nlp.vocab`, which is saved with the pipeline. Bad records are
    raised as one `InputError` after the last good one.
    """
    path, tokenizer = Path(path), PrivateTokenizer(nlp)
    with gathering() as on_error:
        docs = (
            doc
            for file in _data_files(path)
            for doc in _read_file(file, tokenizer, on_error, find_key=key is None)
        )
        yield from docs if key is None else _answered(docs, Path(key), path)


def _data_files(path: Path) -> Iterator[Path]:
    found = False
    for file in list_files(path):
        if not is_inventory(file):
            found = True
            yield file
    if not found:
        raise InputError(f"{path} has definitions but no examples. Add a column called 'text'.")


def _read_file(
    path: Path, tokenizer: PrivateTokenizer, on_error: OnError, *, find_key: bool
) -> Iterator[Doc]:
    kind = format_of(path)
    if kind == "docbin":
        return read_docbin(path, tokenizer.vocab)
    docs = (make_doc(tokenizer, passage) for passage in _READERS[kind](path, on_error))
    key = sibling_key(path) if find_key and kind == "raganato" else None
    return _answered(docs, key, path) if key else docs


def _answered(docs: Iterator[Doc], key: Path, path: Path) -> Iterator[Doc]:
    answers, nothing = read_key(key), Answer("", {})
    matched, example = False, ""
    for doc in docs:
        instances = get_instances(doc)
        for i, instance in enumerate(instances):
            example = example or instance.id
            if senses := answers.get(key_of(instance), nothing).senses:
                instances[i], matched = instance._replace(senses=tuple(senses)), True
        yield set_instances(doc, instances)
    if not matched:
        ids = f"has ids like {example!r}" if example else "marks no instances"
        raise InputError(f"{key} answers no instance in {path}, which {ids}. Give its own key.")
