"""Any file or folder of data as `Doc`s with gold instances."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_wsd.corpus.cluster_table import with_cluster_senses
from spacy_wsd.corpus.corrections import from_spreadsheet
from spacy_wsd.corpus.definitions import is_inventory
from spacy_wsd.corpus.detection import XML, format_of
from spacy_wsd.corpus.files import list_files
from spacy_wsd.corpus.formats.conllu import read_conllu
from spacy_wsd.corpus.formats.docbin import read_docbin
from spacy_wsd.corpus.formats.jsonl import read_jsonl
from spacy_wsd.corpus.formats.raganato import read_raganato, sibling_key
from spacy_wsd.corpus.formats.semcor import read_semcor
from spacy_wsd.corpus.formats.semeval2010 import read_semeval2010
from spacy_wsd.corpus.formats.senseval import read_senseval
from spacy_wsd.corpus.formats.table import read_table
from spacy_wsd.corpus.gold import CORRECTS, get_instances, set_instances
from spacy_wsd.corpus.ids import DistinctIds, KeyMatcher
from spacy_wsd.corpus.keys import key_of, read_key
from spacy_wsd.corpus.labelled_rows import ExampleReader
from spacy_wsd.corpus.lines import UTF8
from spacy_wsd.corpus.passages import Passage, make_doc
from spacy_wsd.corpus.problems import OnError, gathering
from spacy_wsd.corpus.rows import Row
from spacy_wsd.corpus.sources import Source, check_encoding
from spacy_wsd.corpus.texts import other_fields, read_plain
from spacy_wsd.errors import InputError
from spacy_wsd.text.vocab import PrivateTokenizer

# In `doc.user_data`: the `corpus` and `file` that a text is from, and its record's other fields.
PROVENANCE, FIELDS = "spacy_wsd.provenance", "spacy_wsd.fields"

_XML_READERS: dict[str, Callable[[Path, OnError], Iterator[Passage]]] = {
    "semcor": lambda path, _: read_semcor(path),
    "raganato": lambda path, _: read_raganato(path),
    "senseval": lambda path, _: read_senseval(path),
    "semeval2010": read_semeval2010,
}


def read_corpus(
    path: str | Path,
    nlp: Language,
    *,
    key: str | Path | None = None,
    encoding: str = UTF8,
    lines: bool = False,
) -> Iterator[Doc]:
    """Tokenized documents. A key's answers replace those in the data.

    Their words stay out of `nlp.vocab`, which is saved with the pipeline. Bad records are
    raised as one `InputError` after the last good one. With `lines`, each line of plain text is
    a document.
    """
    yield from Corpus(Path(path), None if key is None else Path(key), encoding, lines).docs(nlp)


class Corpus:
    """Data that can be read any number of times, even if it came down a pipe."""

    def __init__(
        self,
        paths: Path | Sequence[Path],
        key: Path | None = None,
        encoding: str = UTF8,
        lines: bool = False,
    ) -> None:
        check_encoding(encoding)
        paths = [paths] if isinstance(paths, Path) else list(dict.fromkeys(paths))
        self.name, self.key, self.lines = ", ".join(map(str, paths)), key, lines
        defines = partial(is_inventory, encoding=encoding)
        sources = []
        for path in paths:
            if path.is_file() and defines(path):
                raise InputError(
                    f"{path} has definitions but no examples. Add a column called 'text'."
                )
            files = list_files(path, key=key, unwanted=defines)
            sources += [(Source(file, encoding), path) for file in files]
        self._files: list[tuple[Source, str, Path]] = []
        with gathering() as on_error:
            for source, path in sources:
                try:
                    self._files.append((source, self._format_of(source), path))
                except InputError as error:
                    on_error(str(error))
        self.formats = {kind for _, kind, _ in self._files}

    @property
    def no_instance(self) -> str:
        """What to tell a user who expected some."""
        return (
            f"{self.name} marks no instance of a word (it was read as "
            f"{' and '.join(sorted(self.formats))}). Give each record a word and a sense, or spans."
        )

    def _format_of(self, source: Source) -> str:
        source.keep()
        kind = format_of(source, lines=self.lines)
        if source.is_pipe and kind in (*XML, "docbin"):
            raise InputError(f"{source.path}: {kind} data is not read from a pipe. Give the file.")
        return kind

    def docs(
        self, nlp: Language, *, text_labels: bool = False, fields: bool = False
    ) -> Iterator[Doc]:
        """With `text_labels`, a row with labels and no word is a text that has `TEXT_LABELS`.

        With `fields`, each document has its `PROVENANCE`, and a record has its `FIELDS`.
        """
        tokenizer, distinct = PrivateTokenizer(nlp), DistinctIds()
        with gathering() as on_error:
            examples = ExampleReader(on_error, text_labels=text_labels)

            def every() -> Iterator[Doc]:
                for source, kind, path in self._files:
                    for doc in self._read(source, kind, tokenizer, examples, on_error, fields):
                        if fields:
                            doc.user_data[PROVENANCE] = {
                                "corpus": str(path),
                                "file": str(source.path),
                            }
                        # A benchmark's key has its ids.
                        yield doc if kind in XML else _renamed(doc, distinct)

            yield from every() if self.key is None else _answered(every(), self.key, self.name)

    def _read(
        self,
        source: Source,
        kind: str,
        tokenizer: PrivateTokenizer,
        examples: ExampleReader,
        on_error: OnError,
        fields: bool,
    ) -> Iterator[Doc]:
        if kind == "docbin":
            return read_docbin(source.path, tokenizer.vocab)
        if kind == "conllu":
            return (part.to_doc(tokenizer.vocab) for part in read_conllu(source, on_error))
        if kind in ("table", "jsonl"):
            if kind == "table":
                rows: Iterator[Row] = map(from_spreadsheet, read_table(source, "text", on_error))
            else:
                rows = read_jsonl(source, on_error)
            rows = with_cluster_senses(rows, on_error)
            if fields:
                return _with_fields(rows, examples, tokenizer)
            passages = examples.read(rows)
        elif kind == "text":
            texts = read_plain(source, on_error, lines=self.lines)
            passages = (Passage(one.text, source=one.source) for one in texts if one.text.strip())
        else:
            passages = _XML_READERS[kind](source.path, on_error)
        docs = (make_doc(tokenizer, passage) for passage in passages)
        key = sibling_key(source.path) if self.key is None and kind == "raganato" else None
        return _answered(docs, key, source.path) if key else docs


def _with_fields(
    rows: Iterator[Row], examples: ExampleReader, tokenizer: PrivateTokenizer
) -> Iterator[Doc]:
    waiting: dict[str, dict[str, Any]] = {}  # By source: passages do not keep their rows' order.

    def noted(row: Row) -> Row:
        waiting[row.source] = other_fields(row)
        return row

    for passage in examples.read(map(noted, rows)):
        doc = make_doc(tokenizer, passage)
        doc.user_data[FIELDS] = waiting.pop(passage.source, {})
        yield doc


def _renamed(doc: Doc, distinct: DistinctIds) -> Doc:
    instances = get_instances(doc)
    renamed = list(map(distinct, instances))
    return doc if renamed == instances else set_instances(doc, renamed)


def _answered(docs: Iterator[Doc], key: Path, path: Path | str) -> Iterator[Doc]:
    matcher = KeyMatcher(read_key(key), key)
    matched, example = False, ""
    for doc in docs:
        instances = get_instances(doc)
        for i, instance in enumerate(instances):
            example = example or instance.id
            if (answer := matcher.answer(key_of(instance))) and answer.senses:
                instances[i], matched = instance._replace(senses=tuple(answer.senses)), True
        # A correction is later than the key.
        yield doc if CORRECTS in doc.user_data else set_instances(doc, instances)
    if not matched:
        ids = f"has ids like {example!r}" if example else "marks no instances"
        raise InputError(f"{key} answers no instance in {path}, which {ids}. Give its own key.")
