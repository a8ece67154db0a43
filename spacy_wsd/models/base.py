"""What every model is: some archives, and the route from text to answers."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

from spacy.tokens import Doc

from spacy_wsd.errors import InputError
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.models.answers import Answer, Answers
from spacy_wsd.models.reasons import Reason
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens

M = TypeVar("M", bound="Model")


def description(spec: FeatureSpec, resources: Resources) -> dict[str, Any]:
    """What a learned archive says of itself: the features it reads, and what it reads them from."""
    needs = {kind: archive.digest for kind, archive in resources.archives.items()}
    return {"features": vars(spec), "needs": needs}


class Model:
    """Immutable, and known by the digest of its archives. Equal models are one object."""

    _open: ClassVar["WeakValueDictionary[str, Any]"] = WeakValueDictionary()

    def __init__(self, archives: Mapping[str, Archive], digest: str) -> None:
        self.archives, self.digest = dict(archives), digest

    @classmethod
    def of(cls: type[M], archives: Mapping[str, Archive]) -> M:
        listed = sorted((kind, archive.digest) for kind, archive in archives.items())
        digest = hashlib.sha256(repr(listed).encode()).hexdigest()[:12]
        found = cls._open.get(digest)
        if found is None:
            found = cls._open[digest] = cls(archives, digest)
        return found

    @classmethod
    def restored(cls, archives: Mapping[str, Archive]) -> "Model":
        """The model that answers for some saved archives."""
        return cls.of(archives)

    @staticmethod
    def with_digest(digest: str) -> "Model | None":
        """The model that an answer names, if anything in this process holds it."""
        return Model._open.get(digest)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).of, (self.archives,)

    @property
    def learned(self) -> Archive:
        """The archive that holds the model's settings."""
        raise NotImplementedError

    @cached_property
    def extractor(self) -> Extractor:
        learned, archives = self.learned, self.archives
        for kind, digest in learned.meta.get("needs", {}).items():
            if kind not in archives or archives[kind].digest != digest:
                raise InputError(f"{learned.source} was trained with other {kind}. Train it again.")
        return Extractor(FeatureSpec(**learned.meta["features"]), Resources(archives))

    def tokens(self, docs: Sequence[Doc]) -> Tokens:
        return Tokens(docs, self.extractor.spec.longest_sentence, hints=True)

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The targets in the text that have no word at the positions `taken`."""
        raise NotImplementedError

    def given(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """The same among the gold instances, whose labels are not read."""
        raise NotImplementedError

    def answer(self, tokens: Tokens, targets: Targets, threads: int | None) -> Answers:
        """Features, then scores, for at least one target."""
        raise NotImplementedError

    def reasons(
        self, tokens: Tokens, targets: Targets, row: int, answer: Answer
    ) -> Iterator[Reason]:
        """What moved the `answer` that it gave for one of the targets."""
        raise NotImplementedError
