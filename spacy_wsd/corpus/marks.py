"""Which characters of its text a row or a span marks."""

from spacy_wsd.corpus.locate import Place, find_forms, find_word, split_words
from spacy_wsd.corpus.rows import Row, names_for
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.text.spelling import caseless

_LONGEST_TERM = 4  # Words in a cell that may be the target, where no column names that.


def context_column(row: Row) -> str | None:
    """The column that has the sentence, where `text` is only the word, as in a concordance."""
    others = names_for("text", tuple(row.fields))[1:]
    if not others:
        return None
    word, form = row.label("word") or row.label("lemma"), caseless(row.text().strip())
    longest = len(split_words(parse_entry(word).lemma)) if word else _LONGEST_TERM
    texts = (name for name in others if isinstance(row.fields[name], str))
    holders = (name for name in texts if form in caseless(row.fields[name]) != form)
    return next(holders, None) if 0 < len(split_words(form)) <= longest else None


MAX_WORD = 200  # Characters. Locating costs the word's length times the text's.


def places_in(row: Row) -> list[Place]:
    """The place that a row's offsets give or, without them, every place of its word."""
    text, word = row.text(), row.label("word") or row.label("lemma")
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
        # "US" is not "us", where the text has both.
        capitals = parse_entry(word).lemma.isupper()
        return [place for place in found if text[slice(*place)].isupper() == capitals] or found
    given = None if end is None else _trimmed(text, start, end)
    if given and text[start:end] == row.get("form"):
        return [given]
    fits = [place for place in found if place[0] == (given[0] if given else start)]
    if word and not fits:
        fits = [place for place in find_forms(text, word) if place[0] == start]
    if fits or (given and not found and not (word and row.label("form"))):
        return [given or fits[0]]
    return [_foreign_form(text, word, start, found)]


def span_place(text: str, span: Row) -> Place:
    start, end = span.offset("offset"), span.offset("end")
    if start is None or end is None:
        raise InputError('a span has no "start" or no "end". Give both, as character offsets.')
    place = _trimmed(text, start, end)
    if span.fields.get("text") not in (None, text[start:end]):
        raise InputError(
            f"a span says {span.fields['text']!r}, but characters {start} to {end} are "
            f"{text[start:end]!r}. Correct the offsets."
        )
    return place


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
