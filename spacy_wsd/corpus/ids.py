"""Instance ids: keeps them distinct, and matches them with those of a key."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from spacy_wsd.corpus.gold import Instance
from spacy_wsd.corpus.keys import Answer, bare_number, key_of
from spacy_wsd.errors import InputError


class DistinctIds:
    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._repeats: Counter[str] = Counter()

    def __call__(self, instance: Instance) -> Instance:
        """The instance, with `#2` or the next free number after an id that is taken."""
        name = instance.id
        while name and key_of(instance) in self._taken:
            self._repeats[name] += 1
            instance = instance._replace(id=f"{name}#{self._repeats[name] + 1}")
        self._taken.add(key_of(instance))
        return instance


def filed_answers(labelled: Iterable[tuple[Instance, str]]) -> dict[str, Answer]:
    """An answer for `write_key` from every instance. One with no id gets its place from 1."""
    distinct, filed = DistinctIds(), {}
    for number, (instance, label) in enumerate(labelled, 1):
        name = key_of(distinct(instance if instance.id else Instance((), id=str(number))))
        filed[name] = Answer.of(instance.word, [label] if label else [])
    return filed


class KeyMatcher:
    """Looks answers up by `key_of`, even where only one side gives a bare number its word."""

    def __init__(self, answers: Mapping[str, Answer], path: Path) -> None:
        self._answers, self._path = answers, path
        self._answered: dict[str, str] = {}
        self._by_number: dict[str, list[str]] = defaultdict(list)
        for filed in answers:
            if number := bare_number(filed):
                self._by_number[number].append(filed)

    def answer(self, filed: str) -> Answer | None:
        if not (number := bare_number(filed)):
            return self._answers.get(filed)
        if filed in self._answers:
            lines = [filed]
        else:
            lines = [line for line in self._by_number[number] if number in (line, filed)]
        if not lines:
            return None
        first = self._answered.setdefault(lines[0], filed)
        if len(lines) > 1 or first != filed:
            rivals = lines if len(lines) > 1 else [first, filed]
            raise InputError(
                f"{self._path}: the id {number} stands for both {rivals[0]!r} and {rivals[1]!r}. "
                "Name the word in both files, or give each instance an id of its own."
            )
        return self._answers[lines[0]]
