"""Text without labels, which a teacher answers for a smaller model."""

import re
from collections.abc import Iterable
from pathlib import Path

from spacy_wsd.downloads import corpus_folder
from spacy_wsd.training.data.lessons import Lesson, or_nothing
from spacy_wsd.training.data.rounds import kept_out
from spacy_wsd.training.data.texts import read_texts

_SPEECH = 8  # Sentences of Europarl that make one text.
_LOOSE_APOSTROPHE = re.compile(r"(?<=\w) ' (?=\w)")


def english_lessons(assets: Path, corpora: Iterable[str]) -> list[Lesson]:
    """The corpora's paragraphs that share no run of words with a development or a test text."""
    texts = [
        text
        for corpus in corpora
        for text in or_nothing(corpus, lambda: read_texts(corpus, assets).values())  # noqa: B023
    ]
    if not texts:
        return []
    tests = kept_out(assets, ())
    paragraphs = (Lesson(text.id, part, []) for text in texts for part in text.text.split("\n\n"))
    return [own for own in paragraphs if own.text.strip() and not any(tests.overlaps(own.text))]


def native_lessons(folder: Path) -> list[Lesson]:
    """The passages in a language's folder that are no translations."""
    texts = read_texts("written", folder).values()
    return [Lesson(text.id, text.text, []) for text in texts if text.genre == "native"]


def europarl_lessons(lang: str, share: float = 1) -> list[Lesson]:
    """The first `share` of NLTK's sample of Europarl, or nothing if it lacks the language."""
    lessons = []
    for path in sorted(corpus_folder("europarl_raw").glob(f"*/*.{lang}")):
        lines = _LOOSE_APOSTROPHE.sub("'", path.read_text("utf-8", "replace")).splitlines()
        lessons += [
            Lesson(f"europarl/{path.name}", " ".join(lines[i : i + _SPEECH]), [])
            for i in range(0, int(share * len(lines)), _SPEECH)
        ]
    return lessons
