"""What a word's name and examples say about the text that it should be found in."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from spacy.parts_of_speech import NAMES as POS_NAMES

from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.targets.given import Marked
from spacy_wsd.targets.terms import word_key
from spacy_wsd.text.inflections import inflections
from spacy_wsd.text.spelling import term_spelling
from spacy_wsd.text.tokens import Tokens

_LONGEST_ABBREVIATION = 4  # Letters. A longer one, such as "COVID", is seldom another word too.
_TAGS = {"n": ["NOUN", "PROPN"], "v": ["VERB", "AUX"], "a": ["ADJ"], "r": ["ADV"]}
_HABIT = 0.1  # The share of the examples from which another tag is the tagger's habit.


def learn_matching(
    tokens: Tokens, name: str, marks: Sequence[Marked], lang: str, listed: Iterable[str] = ()
) -> dict[str, list[str]]:
    """A word's `forms`, and the fields of its `Matching`. `listed` are an inventory's forms."""
    written = _by_form(listed)
    for positions, *_ in marks:
        cases, text = written[tokens.spelling(positions)], "".join(map(tokens.text, positions))
        if not text.isupper() or _has_small_letters(tokens, positions[0]):
            cases.append(text)
    return _matching(name, lang, written, _habits(tokens, marks))


def stated_matching(name: str, lang: str, listed: Iterable[str]) -> dict[str, list[str]]:
    """The same for a word that has no examples, by how it and its other forms are written."""
    return _matching(name, lang, _by_form(listed), ())


def _by_form(texts: Iterable[str]) -> dict[str, list[str]]:
    written = defaultdict(list)
    for text in texts:
        written[term_spelling(text)].append(text)
    return written


def _matching(
    name: str, lang: str, written: dict[str, list[str]], habits: Iterable[str]
) -> dict[str, list[str]]:
    """`written` has each form as it was written, where letter case means anything."""
    entry = parse_entry(word_key(name))
    forms = sorted(written)
    written[entry.lemma] = written[entry.lemma] or [parse_entry(name).lemma]
    capitals = {form for form, own in written.items() if own and all(map(_is_abbreviation, own))}
    if entry.lemma in capitals:
        others, tags = {f"{entry.lemma}s"} - {*forms}, []  # Taggers only guess at these.
    else:
        others = inflections(entry, lang) - {*forms}
        tags = sorted({"", "X", *_TAGS[entry.pos], *habits}) if entry.pos else []
    return {
        "forms": forms,
        "inflections": sorted(others),
        "capitals": sorted(capitals | (others if entry.lemma in capitals else set())),
        "tags": tags,
    }


def _has_small_letters(tokens: Tokens, position: int) -> bool:
    return not "".join(map(tokens.text, range(*tokens.sentence_of(position)))).isupper()


def _is_abbreviation(text: str) -> bool:
    singular = text.removesuffix("s") if len(text) > 2 else text
    return singular.isalpha() and singular.isupper() and len(singular) <= _LONGEST_ABBREVIATION


def _habits(tokens: Tokens, marks: Sequence[Marked]) -> set[str]:
    """The tags that a word's examples show that it may have."""
    tags = [POS_NAMES[int(tokens.pos[marked.positions[0]])] for marked in marks]
    usual = (tag for tag, count in Counter(tags).items() if count > max(1, _HABIT * len(tags)))
    unstated = (tag for tag, m in zip(tags, marks, strict=True) if not parse_entry(m.word).pos)
    return {*usual, *unstated}
