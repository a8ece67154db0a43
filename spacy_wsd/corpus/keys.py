"""Keys, system answers and sense maps, in the Senseval, SemEval-2010 and Raganato layouts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import srsly

from spacy_wsd.corpus.gold import Instance
from spacy_wsd.corpus.lines import read_lines
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import entry_of_key, parse_entry
from spacy_wsd.storage.files import writing

_WEIGHTED = re.compile(r"(.+)/((?:\d{1,30}(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?)")
_CONTROL = re.compile("[\x01-\x08\x1a\ufeff]")  # Senseval-2's Spanish key has a backspace.
_ALL_WORDS_ID = re.compile(r"\.s\d+\.[th]\d+$")
_SPELLED = "!! spelled "  # Opens a comment with the senses that a field cannot hold as they are.

# For each sense, its ancestors, nearest first, each with its number of children.
SenseMap = Mapping[str, tuple[tuple[str, int], ...]]


class Answer(NamedTuple):
    """One line of a key. Weights add up to at most 1: less is a partial attempt."""

    word: str
    senses: dict[str, float]

    @classmethod
    def of(cls, word: str, senses: Iterable[str]) -> "Answer":
        """An answer that weighs its senses equally."""
        distinct = dict.fromkeys(senses)
        return cls(word, {sense: 1 / len(distinct) for sense in distinct})

    @property
    def best(self) -> str:
        """The heaviest sense, the first of equals; empty if there is none."""
        return max(self.senses, key=self.senses.__getitem__, default="")


def key_of(instance: Instance) -> str:
    """What an instance is filed under in the result of `read_key`."""
    return _filed(instance.word, instance.id)


def bare_number(filed: str) -> str:
    """The id in a `key_of`, if that is a bare number."""
    return number if (number := filed.rpartition(" ")[2]).isdigit() else ""


def read_key(path: Path, *, respell: bool = True) -> dict[str, Answer]:
    """Answers by `key_of` their instance. Of two lines for one instance, the first counts.

    With `respell`, senses get back the spaces that they had before `write_key`.
    """
    rows = list(_rows(path))
    with_word = _has_word_column([fields for _, fields, _ in rows])
    spelled = {_field(sense): sense for *_, senses in rows if respell for sense in senses}
    answers: dict[str, Answer] = {}
    for number, fields, _ in rows:
        if not with_word:
            fields = ["", *fields]
        if len(fields) < 2:
            raise InputError(f"{path}:{number}: expected a word, an instance id and senses.")
        word, name, *tags = fields
        answer = _answer(word, tags)
        answer = answer._replace(senses={spelled.get(s, s): w for s, w in answer.senses.items()})
        first = answers.setdefault(_filed(word, name), answer)
        if with_word and first.word != word:
            raise InputError(
                f"{path}:{number}: the id {name!r} is used for both {first.word!r} and {word!r}. "
                "Give each instance an id of its own."
            )
    return answers


def write_key(path: Path, answers: Mapping[str, Answer], *, with_word: bool) -> None:
    """Write answers that are filed by `key_of`. White space in a field becomes `_`."""
    with writing(path) as file:
        for filed, (word, senses) in answers.items():
            if not senses:
                continue
            equal = all(weight == 1 / len(senses) for weight in senses.values())
            plain = equal and not any(map(_WEIGHTED.fullmatch, senses))
            tags = list(senses) if plain else [f"{s}/{w:.6g}" for s, w in senses.items()]
            name = bare_number(filed) or filed
            fields = [word or "_", name, *tags] if with_word else [name, *tags]
            changed = [sense for sense in senses if _field(sense) != sense]
            comment = [_SPELLED + srsly.json_dumps(changed)] if changed else []
            print(*map(_field, fields), *comment, file=file)


def read_sense_map(path: Path) -> SenseMap:
    """Lines of `sense [children parent [children grandparent ...]]`, in any order."""
    ancestors: dict[str, tuple[tuple[str, int], ...]] = {}
    for number, (sense, *rest), _ in _rows(path):
        counts, parents = rest[::2], rest[1::2]
        if len(rest) % 2 or not all(re.fullmatch(r"[1-9]\d{0,8}", count) for count in counts):
            raise InputError(
                f"{path}:{number}: expected a sense, then pairs of a number of children and a "
                "parent, as in '1.1 2 1'. Check that this is the sense map."
            )
        ancestors.setdefault(sense, tuple(zip(parents, map(int, counts), strict=True)))
    if not ancestors:
        raise InputError(f"{path}: the sense map is empty. Check the path.")
    return ancestors


def _filed(word: str, name: str) -> str:
    # Bare numbers start again for each word. A key may say `art` where the corpus says `art.n`.
    lemma = _field(parse_entry(word).lemma).strip("_")
    return f"{lemma} {name}" if lemma and name.isdigit() else _field(name)


def _field(text: str) -> str:
    return re.sub(r"\s+|(?<=!)!", "_", text)


def _rows(path: Path) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each line's number, its fields, and the senses that its comment spells out."""
    for number, text in read_lines(path):
        if fields := _CONTROL.sub("", text).partition("!!")[0].split():
            yield number, fields, _spellings(text.partition(_SPELLED)[2])


def _spellings(comment: str) -> list[str]:
    with suppress(ValueError):  # Then it is a comment like any other.
        if comment and isinstance(senses := srsly.json_loads(comment.strip()), list):
            return [sense for sense in senses if isinstance(sense, str)]
    return []


def _has_word_column(rows: list[list[str]]) -> bool:
    """Decided for the whole file, since `a b c` alone may be either layout."""
    if any(entry_of_key(row[1]) or _ALL_WORDS_ID.search(row[0]) for row in rows if len(row) > 1):
        return False
    repeats = len({row[0] for row in rows}) < len(rows)
    full = sum(len(row) > 2 for row in rows)
    return full == len(rows) or (repeats and 2 * full >= len(rows))


def _answer(word: str, tags: list[str]) -> Answer:
    tags = [tag for i, tag in enumerate(tags) if tag != "or" or i in (0, len(tags) - 1)]
    matches = [_WEIGHTED.fullmatch(tag) for tag in tags]
    senses = [match[1] if match else tag for match, tag in zip(matches, tags, strict=True)]
    word = word or (entry_of_key(senses[0]) if senses else "")
    if not all(matches):
        return Answer.of(word, senses)
    weights = dict.fromkeys(senses, 0.0)
    for match in filter(None, matches):
        weights[match[1]] += float(match[2])
    total = max(1.0, sum(weights.values()))
    return Answer(word, {sense: weight / total for sense, weight in weights.items()})
