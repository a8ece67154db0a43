"""CoNLL-U, as Universal Dependencies defines it, with senses in the last column."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_wsd.corpus.gold import Instance, set_instances
from spacy_wsd.corpus.lines import Line
from spacy_wsd.corpus.problems import OnError
from spacy_wsd.corpus.rows import to_labels
from spacy_wsd.corpus.sources import Source
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import entry_of_key

MAX_SENTENCE = 10_000  # Lines.
WORDS_AT_ONCE = 4_000  # A longer document is cut after the sentence that passes this.

_ID = re.compile(r"[0-9]{1,6}([-.][0-9]{1,6})?")
_FEATURES = re.compile(r"[^=|]+=[^=|]+(\|[^=|]+=[^=|]+)*")


class Columns(NamedTuple):
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str

    @property
    def is_word(self) -> bool:
        """Not a multiword token such as `1-2`, nor an empty node such as `8.1`."""
        return self.id.isdigit()

    def note(self, name: str) -> str:
        """One value of the last column."""
        pairs = (item.partition("=") for item in self.misc.split("|"))
        return next((value for key, _, value in pairs if key == name), "").replace(r"\p", "|")


class Sentence(NamedTuple):
    comments: list[str]
    rows: list[Columns]
    line: int

    @property
    def words(self) -> list[Columns]:
        return [row for row in self.rows if row.is_word]

    def comment(self, name: str) -> str | None:
        """What follows `# name =`; empty if the comment has no value, and None if it is absent."""
        found = (re.match(rf"#\s*{name}\b(?:[^=]*=(.*))?", text) for text in self.comments)
        return next(((match[1] or "").strip() for match in found if match), None)

    def spaces(self) -> list[bool]:
        """Whether a space follows each word."""
        words = self.words
        spaces = [word.note("SpaceAfter") != "No" for word in words]
        for row in self.rows:
            if "-" in row.id:
                first, last = map(int, row.id.split("-"))
                # "don't" is its parts in a row, but Spanish "del" is not.
                apart = "".join(word.form for word in words[first - 1 : last]) != row.form
                after = row.note("SpaceAfter") != "No"
                spaces[first - 1 : last] = [apart] * (last - first) + [after]
        return spaces


class Treebank(NamedTuple):
    """Sentences that are read together."""

    sentences: list[Sentence]
    stem: str  # Of the file, to name sentences that have no id.
    id: str  # Of the document.

    def _tokens(self) -> tuple[list[Columns], list[bool]]:
        words = [word for sentence in self.sentences for word in sentence.words]
        spaces = [space for one in self.sentences for space in (*one.spaces()[:-1], True)]
        return words, [*spaces[:-1], False]

    @property
    def text(self) -> str:
        return "".join(word.form + " " * space for word, space in zip(*self._tokens(), strict=True))

    def to_doc(self, vocab: Vocab) -> Doc:
        words, spaces = self._tokens()
        heads = [_heads(sentence.words) for sentence in self.sentences]
        parsed, starts = all(heads), [i for i, word in enumerate(words) if int(word.id) == 1]
        tree = [start + head for start, own in zip(starts, heads, strict=True) for head in own]
        doc = Doc(
            vocab,
            [word.form for word in words],
            spaces,
            lemmas=[_given(word.lemma) for word in words],
            pos=[_given(word.upos) for word in words],
            tags=[_given(word.xpos) for word in words],
            morphs=[word.feats if _FEATURES.fullmatch(word.feats) else "" for word in words],
            heads=tree if parsed else None,
            deps=[word.deprel for word in words] if parsed else None,
            sent_starts=None if parsed else [int(word.id) == 1 for word in words],
        )
        found = (self._instances(*pair) for pair in zip(self.sentences, starts, strict=True))
        return set_instances(doc, (instance for some in found for instance in some))

    def _instances(self, sentence: Sentence, start: int) -> Iterator[Instance]:
        marked: dict[str, list[Columns]] = {}
        for word in sentence.words:
            if word.note("Sense") or word.note("SenseKey"):
                marked.setdefault(word.note("SenseWords") or word.id, []).append(word)
        name = sentence.comment("sent_id") or f"{self.stem}.{sentence.line}"
        for first, *others in marked.values():
            key = first.note("SenseKey")
            yield Instance(
                tuple(start + int(word.id) - 1 for word in (first, *others)),
                entry_of_key(key),
                to_labels(first.note("Sense") or key, "label"),
                f"{name}.w{first.id}",
            )


def read_conllu(source: Source, on_error: OnError) -> Iterator[Treebank]:
    """The sentences of each `# newdoc`. One with a bad line is reported and left out."""
    held: list[Sentence] = []
    size, name = 0, ""
    for block in _blocks(source.lines()):
        try:
            sentence = _sentence(block, source) if block else None
        except InputError as error:
            on_error(str(error))
            continue
        new = sentence.comment("newdoc") if sentence else None
        if held and (not sentence or new is not None or size > WORDS_AT_ONCE):
            yield Treebank(held, source.stem, name)
            held, size = [], 0
        if sentence:
            held.append(sentence)
            size, name = size + len(sentence.rows), name if new is None else new
    if held:
        yield Treebank(held, source.stem, name)


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each sentence, and none for a pause between two."""
    block: list[Line] = []
    for line in lines:
        if line.text.strip():
            if len(block) <= MAX_SENTENCE and not (block and block[-1].is_cut):
                block.append(line)
        elif not line.text:
            yield from () if block else [[]]
        elif not all(held.text.startswith("#") for held in block):
            yield block
            block = []
    if not all(held.text.startswith("#") for held in block):
        yield block


def _sentence(lines: list[Line], source: Source) -> Sentence:
    sentence, count, needed = Sentence([], [], lines[0].number), 0, 1
    for i, line in enumerate(lines):
        try:
            text = source.checked(line.whole()).rstrip()
            if i == MAX_SENTENCE:
                raise InputError(f"the sentence has over {MAX_SENTENCE:,} lines. Split it.")
            if text.startswith("#"):
                sentence.comments.append(text)
                continue
            sentence.rows.append(row := _row(text, count + 1))
            count += row.is_word
            needed = max(needed, int(row.id.partition("-")[2] or 0))
        except InputError as error:
            raise InputError(f"{source.path}:{line.number}: {error}") from None
    if count < needed:
        raise InputError(f"{source.path}:{line.number}: the sentence has no word {needed}. Add it.")
    return sentence


def _row(text: str, number: int) -> Columns:
    cells = text.split("\t")
    if len(cells) != len(Columns._fields) or not _ID.fullmatch(cells[0]) or not cells[1]:
        raise InputError(
            "a line of CoNLL-U has a number, a word and eight more columns, with tabs between "
            "them. Write _ for an empty one."
        )
    row = Columns(*cells)
    first, _, last = row.id.partition("-")
    if "." not in row.id and not number == int(first) <= int(last or first):
        raise InputError(
            f"word {number} is due here, not {row.id}. Put a blank line after each sentence."
        )
    if _given(row.upos) not in UNIVERSAL_TAGS:
        raise InputError(
            f"{row.upos!r} is not a universal part of speech. Put other tags in the fifth column."
        )
    return row


def _given(value: str) -> str:
    return "" if value == "_" else value


def _heads(words: list[Columns]) -> list[int]:
    """Each word's head as an index, the root's being itself; or nothing, if they are no tree."""
    children: dict[str, list[int]] = {}
    for i, word in enumerate(words):
        children.setdefault(word.head, []).append(i)
    reached = children.pop("0", [])[:1]
    for i in reached:
        reached += children.pop(words[i].id, [])
    if len(reached) < len(words):
        return []
    return [int(word.head) - 1 if word.head != "0" else i for i, word in enumerate(words)]
