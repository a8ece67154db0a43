"""What the three components share: the route from Docs to answers, batching and saving."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

import spacy
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_wsd.arrays import Ragged
from spacy_wsd.components.attributes import records
from spacy_wsd.components.attributes.extensions import register_extensions
from spacy_wsd.components.attributes.senses import DECLINED
from spacy_wsd.components.pipeline import pipeline_of, prepared
from spacy_wsd.errors import InputError, check_number
from spacy_wsd.models.base import Model
from spacy_wsd.storage import folder
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens

C = TypeVar("C", bound="Component")


class Prediction(NamedTuple):
    """One model's answers for a batch."""

    tokens: Tokens
    parts: Ragged
    answers: Sequence[tuple | None]


class Declined(Prediction):
    """The answers that a model withholds, leaving their targets to the next model."""

    __slots__ = ()


class Component(Pipe):
    layer: ClassVar[records.Layer]
    overwrite, threshold = True, 0.0

    def __init__(
        self, nlp: Language, name: str, threads: int | None = None, scorer: Callable | None = None
    ) -> None:
        check_number("threads", 1 if threads is None else threads, 1)
        self.name, self.lang, self.threads, self.scorer = name, str(nlp.lang), threads, scorer
        self.maker: Callable[[], Language | None] = weakref.ref(nlp)
        self.came_first = not nlp.component_names  # Then nothing ever tagged for it.
        self.models: dict[str, Any] = {}  # What was trained or loaded, by its role.
        # `spacy package` finds a component's distribution only if setuptools built it.
        nlp.meta["requirements"] = sorted({*nlp.meta.get("requirements", ()), "spacy-wsd"})
        register_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "maker": type(None)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        register_extensions()  # A spawned worker has not constructed any component.

    def model_type(self, role: str) -> type[Model] | None:
        raise NotImplementedError

    def set_models(self, models: Mapping[str, Model]) -> None:
        self.models = dict(models)

    def active_models(self) -> Mapping[str, Model]:
        """The models that answer, in turn. Each leaves alone the words that one before it took."""
        raise NotImplementedError

    def saved_models(self) -> Mapping[str, Model]:
        return self.active_models()

    def predictions(self, model: Any, tokens: Tokens, targets: Targets) -> list[Prediction]:
        """The answers that the options ask for, of at least one target. `Declined` are apart."""
        answers = model.answer(tokens, targets, self.threads)
        plain = answers.plain(model.digest, self.threshold)
        return [Prediction(tokens, answers.answered(targets).parts, plain)]

    def predict(self, docs: Sequence[Doc], *, given: bool = False) -> list[Prediction]:
        """With `given`, the targets and their words are those of the gold spans, labels unread."""
        predictions: list[Prediction] = []
        taken: list[int] = []
        models = list(self.active_models().values())
        for turn, model in enumerate(models, 1):
            tokens = model.tokens(docs)
            finder = model.given if given else model.find
            found = finder(tokens, taken + tokens.hint_positions)
            nothing = Prediction(tokens, found.parts, [])
            own = self.predictions(model, tokens, found) if found.size else [nothing]
            predictions += own
            if turn < len(models):
                declined = (one.parts.values.tolist() for one in own if isinstance(one, Declined))
                free = set(chain.from_iterable(declined))
                taken += filterfalse(free.__contains__, found.parts.values.tolist())
        return predictions

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        for doc in docs:
            if self.overwrite and doc.user_data:  # A word may no longer be a target.
                records.erase_written(doc, self.layer, self.name)
                if self.layer == records.SENSE:
                    records.erase_written(doc, DECLINED, self.name)
        for prediction in predictions:
            tokens, parts, answers = prediction
            layer = DECLINED if isinstance(prediction, Declined) else self.layer
            records.write(docs, tokens, layer, parts, answers, self.name, self.overwrite)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                yield from self._one_by_one(docs, error)
            else:
                yield from docs

    def _one_by_one(self, docs: list[Doc], batch_error: Exception) -> Iterator[Doc]:
        """So that an error handler that carries on loses only the document at fault."""
        handle, errors = self.get_error_handler(), {}
        for number, doc in enumerate(docs):
            try:
                self(doc)
            except Exception as error:
                errors[number] = error
        if not errors:
            handle(self.name, self, docs, batch_error)
        for number, doc in enumerate(docs):
            if number in errors:
                handle(self.name, self, [doc], errors[number])
            else:
                yield doc

    def training_docs(
        self, docs: Iterable[Doc | str], nlp: Language | None
    ) -> tuple[Language, Iterator[Doc]]:
        """This component's pipeline, unless it is given, and the documents as it tags them."""
        rest = iter(docs)
        first = list(islice(rest, 1))
        nlp = nlp or pipeline_of(self, *first)
        if nlp is None:
            if not self.came_first:
                raise InputError(
                    f"{self.name} is in no pipeline that could tag its training data. Keep the "
                    "pipeline in a variable, or pass it: fit(..., nlp=nlp)."
                )
            nlp = spacy.blank(self.lang)
        return nlp, prepared(nlp, self, chain(first, rest))

    def _contents(self) -> folder.Contents:
        return {role: model.archives for role, model in self.saved_models().items()}

    def _restore(self: C, contents: folder.Contents, source: str) -> C:
        models = {}
        for role, archives in contents.items():
            if (kind := self.model_type(role)) is None:
                raise InputError(f"{source} was saved by another kind of component.")
            models[role] = kind.restored(archives)
        self.set_models(models)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder.to_disk(self._contents(), Path(path))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return folder.to_bytes(self._contents())

    def from_disk(self: C, path: str | Path, *, exclude: Iterable[str] = ()) -> C:
        return self._restore(folder.from_disk(Path(path)), str(path))

    def from_bytes(self: C, data: bytes, *, exclude: Iterable[str] = ()) -> C:
        return self._restore(folder.from_bytes(data, self.name), self.name)
