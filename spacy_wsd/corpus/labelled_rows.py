"""A user's examples: rows with a text, a word and a sense, or with spans."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from spacy_wsd.corpus.corrections import as_example, quoted_source
from spacy_wsd.corpus.formats.exports import as_prodigy, has_spans, with_choice
from spacy_wsd.corpus.locate import Place, cuts_word
from spacy_wsd.corpus.marks import context_column, places_in, span_place
from spacy_wsd.corpus.passages import Mention, Passage
from spacy_wsd.corpus.problems import OnError, reporting, warn_about
from spacy_wsd.corpus.rows import Row, field_names, plain_name, sense_columns, to_labels
from spacy_wsd.corpus.sense_spellings import SenseSpellings
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import entry_of_key, parse_entry
from spacy_wsd.text.spelling import caseless

_LEFT_OUT = "Left out, since the answer is 'reject' or 'ignore' or the task was skipped, in"
_UNLABELLED = "The sense is empty, so the example is unlabelled, in"
_UNMARKED = "There is a sense but no word and no span, so nothing is marked, in"
_TWICE = "The word is there more than once, and the first is taken (give an offset to choose), in"
_INSIDE = "The offsets fall inside a word, which is cut there (check them), in"


class ExampleReader:
    """Reads the files of one corpus, giving each word and each of its senses one spelling.

    With `text_labels`, a row may have labels and no word. They are then those of its whole text.
    """

    def __init__(self, on_error: OnError, *, text_labels: bool = False) -> None:
        self._on_error, self._text_labels = on_error, text_labels
        self._words: dict[str, str] = {}
        self._senses = SenseSpellings()
        self._doubts: dict[str, list[str]] = defaultdict(list)

    def read(self, rows: Iterable[Row]) -> Iterator[Passage]:
        """Rows that name a word come last, since a later row may give one another sense.

        The others keep their order. From the first with a sense, they wait for its usual spelling.
        """
        held: list[Passage] = []
        examples: list[Passage] = []
        for row in map(with_choice, map(as_prodigy, rows)):
            if (corrects := quoted_source(row)) is not None:
                row = as_example(row)
            if self._text_labels and not row.has_word:
                row = _with_one_label(row)
            self._check_sense_columns(row)
            with reporting(row.source, self._on_error):
                if row.fields.get("answer") in ("reject", "ignore"):
                    self._doubts[_LEFT_OUT].append(row.source)
                elif not has_spans(row) and self._is_example(row):
                    examples.append(self._example(row)._replace(corrects=corrects))
                else:
                    passage = self._passage(row)
                    if held or any(mention.senses for mention in passage.mentions):
                        held.append(passage)
                    else:
                        yield passage
        while self._doubts:
            message = next(iter(self._doubts))
            warn_about(list(dict.fromkeys(self._doubts.pop(message))), message)
        respelled = self._senses.respelled(held + examples)
        yield from islice(respelled, len(held))
        yield from _joined(respelled)

    def _is_example(self, row: Row) -> bool:
        if row.fields.get("spans") == []:  # Whoever marked nothing may have had nothing to mark.
            with suppress(InputError):
                return bool(places_in(_in_context(row)))
            return bool((row.label("word") or row.label("lemma")) and _senses(row))
        if row.has_word:
            return True
        is_marked = row.has("sense") and row.label("offset") and row.label("end")
        if is_marked or not _senses(row):
            return bool(is_marked)
        return not self._text_labels or _in_context(row) is not row

    def _passage(self, row: Row) -> Passage:
        spans = row.fields["spans"] if has_spans(row) else ()
        mentions = [self._checked(row, _span(row, span)) for span in spans]
        labels = () if mentions else _senses(row)
        if labels and not self._text_labels:
            self._doubts[_UNMARKED].append(row.source)
            labels = ()
        return Passage(row.text(), mentions, (), row.source, _name(row), labels)

    def _check_sense_columns(self, row: Row) -> None:
        """Which of `label` and `class` is the sense cannot be guessed. `sense` says that it is."""
        used, *others = sense_columns(tuple(row.fields))
        given = {sense for name in used if others for sense in _labels_in(row, name)}
        name = next((names[0] for names in others if _labels_in(row, names[0]) - given), None)
        if name is None or has_spans(row):
            return
        if plain_name(used[0]) != "sense":
            raise InputError(
                f"{row.source}: both {used[0]!r} and {name!r} may be the sense. Call the right one "
                "'sense' and, if the other is a second answer, call that 'sense_2'."
            )
        doubt = f"{name!r} is not used (call it 'sense_2' if it is a second answer). It differs"
        self._doubts[f"{doubt} from {used[0]!r} in"].append(row.source)

    def _checked(self, row: Row, mention: Mention) -> Mention:
        """The mention, its word spelled as it first was, so that "Bank" is not a second word."""
        if cuts_word(row.text(), mention.parts[0]):
            self._doubts[_INSIDE].append(row.source)
        return mention._replace(word=self._words.setdefault(caseless(mention.word), mention.word))

    def _example(self, row: Row) -> Passage:
        senses, name = _senses(row), row.label("id") or row.id
        word, row = _word(row, senses), _in_context(row)
        place, *others = places_in(row)
        mention = self._checked(row, Mention((place,), word, senses, name))
        if others:
            self._doubts[_TWICE].append(row.source)
        if row.has("sense") and not senses:
            self._doubts[_UNLABELLED].append(row.source)
        return Passage(row.text(), [mention], source=row.source)


def _joined(examples: Iterable[Passage]) -> Iterator[Passage]:
    """One example of the rows that give one occurrence several senses."""
    found: list[tuple[Passage, dict[str, None]]] = []
    answers: dict[tuple[str, tuple[Place, ...], str], dict[str, None]] = {}
    for example in examples:
        (mention,) = example.mentions
        new = dict.fromkeys(mention.senses)
        known = answers.setdefault((example.text, mention.parts, mention.word), new)
        if new.keys() <= known.keys():  # An exact repeat is another example, as in a corpus.
            found.append((example, new))
        else:
            known.update(new)
    for example, senses in found:
        (mention,) = example.mentions
        yield example._replace(mentions=[mention._replace(senses=tuple(senses))])


def _name(row: Row) -> str:
    return "" if row.get("id") is None else str(row.get("id"))


def _senses(row: Row) -> tuple[str, ...]:
    values = (row.fields[name] for name in sense_columns(tuple(row.fields))[0])
    return tuple(dict.fromkeys(sense for value in values for sense in to_labels(value, "sense")))


def _with_one_label(row: Row) -> Row:
    """A mere text may have any fields, so only the likeliest that holds labels is kept."""
    sets = sense_columns(tuple(row.fields))
    kept = next((names for names in sets if any(_labels_in(row, name) for name in names)), ())
    dropped = {name for names in sets for name in names} - set(kept)
    return row._replace(fields={k: value for k, value in row.fields.items() if k not in dropped})


def _labels_in(row: Row, name: str) -> set[str]:
    with suppress(InputError):  # A value that is no label, such as a list of objects.
        return set(to_labels(row.fields[name], "sense"))
    return set()


def _in_context(row: Row) -> Row:
    """The row with its sentence as the text, and the word where that was the text."""
    if (sentence := context_column(row)) is None:
        return row
    names = field_names(tuple(row.fields))
    moved = {names["text"]: row.fields[sentence], names.get("word", "word"): row.text().strip()}
    return row._replace(fields=row.fields | moved)


def _word(row: Row, senses: tuple[str, ...]) -> str:
    """The row's lemma or word, with a part of speech if the sense is one of its WordNet keys."""
    word = row.label("lemma") or row.label("word")
    entries = {entry_of_key(sense) for sense in senses}
    entry = entries.pop() if len(entries) == 1 else ""
    return entry if entry and parse_entry(entry).lemma == word.lower().replace(" ", "_") else word


def _span(record: Row, span: Any) -> Mention:
    row = record._replace(fields=span if isinstance(span, dict) else {})
    place = span_place(record.text(), row)
    # A multiple-choice task puts the chosen options in `accept`.
    senses = to_labels(record.fields.get("accept"), "sense") or _senses(row) or _senses(record)
    word = _word(row, senses) or _word(record, senses)
    return Mention((place,), word, senses, f"{record.label('id') or record.id}.{place[0]}")
