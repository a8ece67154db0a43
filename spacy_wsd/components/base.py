"""What the three components share: batching, saving, and tagging their training data."""

import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_wsd.arrays import Ragged
from spacy_wsd.components import records
from spacy_wsd.components.extensions import register_extensions
from spacy_wsd.errors import InputError
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.storage import Archive

C = TypeVar("C", bound="Component")

# A component's state is groups of named archives. These are the only types that loading builds.
State = dict[str, dict[str, Archive]]
_TYPES = {
    "lexicon": "lexicon.lexicon.Lexicon",
    "vectors": "lexicon.vectors.Vectors",
    "translations": "lexicon.translations.Translations",
    "fast": "models.collocation_scorer.CollocationScorer",
    "accurate": "models.ranker.EncoderScorer",
    "encoder": "models.encoder.Encoder",
    "words": "models.per_word.WordModels",
    "clusters": "models.clusters.ClusterModels",
    "selection": "models.word_archive.WordArchive",
}
_TRAINING_BATCH = 64  # Documents. Tagging holds a few kilobytes per token.


class Prediction(NamedTuple):
    tokens: Tokens
    parts: Ragged
    payloads: Sequence[Any]


class Component(Pipe):
    record: str
    overwrite = True

    def __init__(self, nlp: Language, name: str) -> None:
        self.nlp, self.name, self.lang = nlp, name, str(nlp.lang)
        self.state: State = {}
        # `spacy package` finds a component's distribution only if setuptools built it.
        nlp.meta["requirements"] = sorted({*nlp.meta.get("requirements", ()), "spacy-wsd"})
        register_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        # What is cached under an underscore is rebuilt from `state`.
        kept = {key: value for key, value in vars(self).items() if not key.startswith("_")}
        return type(self).__new__, (type(self),), kept

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept)
        register_extensions()  # A spawned worker has not constructed any component.

    def set_state(self, state: State) -> None:
        for key in [key for key in vars(self) if key.startswith("_")]:
            del vars(self)[key]
        self.state = state

    def saved_state(self) -> State:
        return self.state

    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        raise NotImplementedError

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        for tokens, parts, payloads in predictions:
            records.write(docs, tokens, self.record, parts, payloads, self.overwrite)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception:
                yield from self._one_by_one(docs)
            else:
                yield from docs

    def _one_by_one(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        """So that an error handler that carries on loses only the document at fault."""
        for doc in docs:
            try:
                yield self(doc)
            except Exception as error:
                self.get_error_handler()(self.name, self, [doc], error)

    def prepared(self, docs: Iterable[Doc | str]) -> Iterator[Doc]:
        """Documents as this component will see them: tagged by the pipes before it.

        What is tagged already stays as it is, and the caller's Docs are never changed.
        """
        # `spacy train` disables the frozen pipes while it initializes the others.
        pipes, frozen = [], self.nlp.config["training"]["frozen_components"]
        for name, pipe in self.nlp.components:
            if pipe is self:
                break
            if (name not in self.nlp.disabled or name in frozen) and _informs(self.nlp, name, pipe):
                pipes.append(pipe)
        for batch in minibatch(docs, _TRAINING_BATCH):
            ready = [self._own(doc, copy=bool(pipes)) for doc in batch]
            bare = [i for i, doc in enumerate(ready) if pipes and not _is_tagged(doc)]
            tagged: Iterable[Doc] = [ready[i] for i in bare]
            for pipe in pipes:
                tagged = pipe.pipe(tagged) if hasattr(pipe, "pipe") else map(pipe, tagged)
            for i, doc in zip(bare, tagged, strict=True):
                doc.tensor = np.zeros((0,), np.float32)
                ready[i] = doc
            yield from ready

    def _own(self, doc: Doc | str, *, copy: bool) -> Doc:
        """A Doc in this pipeline's vocabulary. With `copy`, one that may be tagged."""
        if isinstance(doc, str):
            return self.nlp.make_doc(doc)
        if doc.vocab is self.nlp.vocab and (_is_tagged(doc) or not copy):
            return doc
        own = Doc(self.nlp.vocab).from_bytes(doc.to_bytes(exclude=["user_data", "tensor"]))
        own.user_data = dict(doc.user_data)
        return own

    def _files(self) -> tuple[Archive, dict[str, Archive]]:
        """The index of the state, and each distinct archive by its file name."""
        state = self.saved_state()
        index = {g: {n: a.digest for n, a in group.items()} for g, group in state.items()}
        files = {_file(n, a.digest): a for group in state.values() for n, a in group.items()}
        return Archive.build({"state": index}, {}), files

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        index, files = self._files()
        for name, archive in files.items():
            archive.to_disk(Path(path, name))
        index.to_disk(Path(path, "index.npz"))  # Last: until then, an earlier model stays whole.
        for name in _TYPES:
            for stale in Path(path).glob(_file(name, "?" * 16)):
                if stale.name not in files:
                    stale.unlink()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        index, files = self._files()
        return srsly.msgpack_dumps({n: a.data for n, a in {**files, "index.npz": index}.items()})

    def from_disk(self: C, path: str | Path, *, exclude: Iterable[str] = ()) -> C:
        return self._load(lambda file: Path(path, Path(file).name).read_bytes(), str(path))

    def from_bytes(self: C, data: bytes, *, exclude: Iterable[str] = ()) -> C:
        try:
            files = srsly.msgpack_loads(data)
        except ValueError as error:
            raise InputError(f"The bytes of {self.name} are truncated or damaged.") from error
        return self._load(lambda file: files[file], self.name)

    def _load(self: C, read: Callable[[str], bytes], source: str) -> C:
        def load(kind: type[Archive], file: str) -> Archive:
            try:
                return kind.from_bytes(read(file), f"{source}/{file}")
            except (KeyError, TypeError, FileNotFoundError) as error:
                raise InputError(f"{source} lacks {file}. Restore it, or save it again.") from error

        state: State = {}
        for group, members in load(Archive, "index.npz").meta["state"].items():
            state[group] = {}
            for name, digest in members.items():
                module, _, kind = f"spacy_wsd.{_TYPES[name]}".rpartition(".")
                archive = load(getattr(importlib.import_module(module), kind), _file(name, digest))
                if archive.digest != digest:
                    raise InputError(f"{source}/{_file(name, digest)} is damaged. Restore it.")
                state[group][name] = archive
        self.set_state(state)
        return self


def _file(name: str, digest: str) -> str:
    return f"{name}-{digest}.npz"


def _is_tagged(doc: Doc) -> bool:
    return doc.has_annotation("POS") or doc.has_annotation("TAG")


def _informs(nlp: Language, name: str, pipe: object) -> bool:
    """Whether a pipe may set anything that the features of a user's words read."""
    meta = nlp.get_pipe_meta(name)
    # Merging tokens would leave the gold spans on the wrong words.
    return not (isinstance(pipe, Component) or meta.factory == "ner" or meta.retokenizes)
