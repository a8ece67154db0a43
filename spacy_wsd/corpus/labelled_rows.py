"""A user's examples: rows with a text, a word and a sense, and Prodigy-style spans."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_wsd.corpus.keys import key_of
from spacy_wsd.corpus.locate import Place, cuts_word, find_forms, find_word, split_words
from spacy_wsd.corpus.passages import Mention, Passage
from spacy_wsd.corpus.problems import OnError, reporting, warn_about
from spacy_wsd.corpus.rows import Row, to_labels
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import entry_of_key, parse_entry
from spacy_wsd.text.spelling import caseless

MAX_WORD = 200  # Characters. Locating costs the word's length times the text's.


_LEFT_OUT = "Left out, since the answer is 'reject' or 'ignore', in"
_UNLABELLED = "The sense is empty, so the example is unlabelled, in"
_TWICE = "The word is there more than once, and the first is taken (give an offset to choose), in"
_INSIDE = "The offsets fall inside a word, which is cut there (check them), in"


def read_examples(rows: Iterable[Row], on_error: OnError) -> Iterator[Passage]:
    """Rows that name a word come last, since a later row may give one of them another sense."""
    examples = _Examples()
    for row in rows:
        with reporting(row.source, on_error):
            if row.fields.get("answer") in ("reject", "ignore"):
                examples.doubts[_LEFT_OUT].append(row.source)
            elif isinstance(spans := row.fields.get("spans"), list):
                mentions = [examples.checked(row, _span(row, span)) for span in spans]
                yield Passage(row.text(), mentions, source=row.source)
            elif any(map(row.has, ("word", "lemma", "sense"))):
                examples.add(row)
            else:
                yield Passage(row.text(), source=row.source, record=str(row.fields.get("id", "")))
    for message, sources in examples.doubts.items():
        warn_about(list(dict.fromkeys(sources)), message)
    yield from examples.passages()


class _Examples:
    def __init__(self) -> None:
        self.doubts: dict[str, list[str]] = defaultdict(list)
        self._spellings: dict[str, str] = {}
        self._found: list[tuple[str, str, Mention, dict[str, None]]] = []
        self._senses: dict[tuple[str, Place, str], dict[str, None]] = {}

    def checked(self, row: Row, mention: Mention) -> Mention:
        """The mention, its word spelled as it first was, so that "Bank" is not a second word."""
        if cuts_word(row.text(), mention.parts[0]):
            self.doubts[_INSIDE].append(row.source)
        return mention._replace(
            word=self._spellings.setdefault(caseless(mention.word), mention.word)
        )

    def add(self, row: Row) -> None:
        text, senses = row.text(), row.labels("sense")
        place, *others = _places(row, text)
        name = row.label("id") or row.id
        mention = self.checked(row, Mention((place,), _word(row, senses), (), name))
        if others:
            self.doubts[_TWICE].append(row.source)
        if row.has("sense") and not senses:
            self.doubts[_UNLABELLED].append(row.source)
        new = dict.fromkeys(senses)
        known = self._senses.setdefault((text, place, mention.word), new)
        if new.keys() <= known.keys():  # An exact repeat is another example, as in a corpus.
            self._found.append((text, row.source, mention, new))
        else:
            known.update(new)

    def passages(self) -> Iterator[Passage]:
        uses: Counter[str] = Counter()
        for text, source, mention, senses in self._found:
            uses[filed := key_of(mention)] += 1
            name = mention.id if uses[filed] == 1 else f"{mention.id}#{uses[filed]}"
            yield Passage(text, [mention._replace(senses=tuple(senses), id=name)], source=source)


def _word(row: Row, senses: tuple[str, ...]) -> str:
    """The row's lemma or word, with a part of speech if the sense is one of its WordNet keys."""
    word = row.label("lemma") or row.label("word")
    entries = {entry_of_key(sense) for sense in senses}
    entry = entries.pop() if len(entries) == 1 else ""
    return entry if entry and parse_entry(entry).lemma == word.lower().replace(" ", "_") else word


def _places(row: Row, text: str) -> list[Place]:
    word = row.label("word") or row.label("lemma")
    start, end = row.offset("offset"), row.offset("end")
    if len(word) > MAX_WORD:
        raise InputError(f"the word is over {MAX_WORD} characters long. Check the columns.")
    if not word and (start is None or end is None):
        raise InputError("there is no word. Name the word in a column or field called 'word'.")
    found = find_word(text, word) if word else []
    if start is None:
        if not found:
            raise InputError(
                f"{word!r} is not in the text. Correct it, or give the offset of the form it has."
            )
        return found
    given = None if end is None else _trimmed(text, start, end)
    fits = [place for place in found if place[0] == (given[0] if given else start)]
    if word and not fits:
        fits = [place for place in find_forms(text, word) if place[0] == start]
    if fits or (given and not found):
        return [given or fits[0]]
    return [_foreign_form(text, word, start, found)]


def _foreign_form(text: str, word: str, start: int, found: list[Place]) -> Place:
    """An inflection that English morphology does not know, such as "actúan" for "actuar"."""
    lemma, _ = parse_entry(word)
    places = [place for place in split_words(text) if place[0] >= start][: len(split_words(lemma))]
    if (
        not found
        and places
        and places[0][0] == start
        and caseless(text[start:])[0] == caseless(lemma)[0]
    ):
        return start, places[-1][1]
    fix = f"It is at {found[0][0]}" if found else "Correct the word or the offset"
    raise InputError(
        f"{word!r} is not at offset {start}, where the text has {text[start : start + 20]!r}. "
        f"{fix}, counting characters from 0."
    )


def _trimmed(text: str, start: int, end: int) -> Place:
    part = text[start:end]
    if end > len(text) or not part.strip():
        raise InputError(
            f"characters {start} to {end} are not a word in a text of {len(text)}. Correct them."
        )
    return end - len(part.lstrip()), start + len(part.rstrip())


def _span(record: Row, span: Any) -> Mention:
    row = record._replace(fields=span if isinstance(span, dict) else {})
    text, start, end = record.text(), row.offset("offset"), row.offset("end")
    if start is None or end is None:
        raise InputError('a span has no "start" or no "end". Give both, as character offsets.')
    place = _trimmed(text, start, end)
    if row.fields.get("text", text[start:end]) != text[start:end]:
        raise InputError(
            f"a span says {row.fields['text']!r}, but characters {start} to {end} are "
            f"{text[start:end]!r}. Correct the offsets."
        )
    # A multiple-choice task puts the chosen options in `accept`.
    chosen = to_labels(record.fields.get("accept"), "accept")
    senses = chosen or row.labels("sense") or record.labels("sense")
    word = _word(row, senses) or _word(record, senses)
    return Mention((place,), word, senses, f"{record.label('id') or record.id}.{place[0]}")
