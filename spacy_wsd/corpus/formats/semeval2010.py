"""SemEval-2010 task 14, which marks the sentence but not the word."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from spacy_wsd.corpus.formats.markup import read_elements, text_of
from spacy_wsd.corpus.locate import Place, find_forms, split_words
from spacy_wsd.corpus.passages import Mention, Passage, Word, detokenize
from spacy_wsd.corpus.problems import OnError, warn_about

# What comes before the word when it has the other part of speech.
_MISLEADING = {
    "v": re.compile(r"\b(an?|the|this|his|its|their|our|my|your|no|of|in) $", re.IGNORECASE),
    "n": re.compile(r"\b(will|would|can|could|should|must|they|we|I|you) $", re.IGNORECASE),
}


def read_semeval2010(path: Path, on_error: OnError) -> Iterator[Passage]:
    """One passage per instance, whose id is the name of its element."""
    guessed = []
    for instance in read_elements(path):
        name, source = str(instance.tag), f"{path}:{instance.sourceline}"
        word = name.rpartition(".")[0]
        target = instance.find("TargetSentence")
        if target is None:
            before, sentence, after = "", text_of(instance), ""
        else:
            before, sentence, after = instance.text or "", text_of(target), target.tail or ""
        parts = [list(map(Word, part.split())) for part in (before, sentence, after)]
        text, _, starts, *_ = detokenize(parts)
        start, end = [*starts, len(text), len(text)][bool(parts[0]) :][:2]
        place = _likeliest(text[start:end], word)
        if not place and (place := _respelled(text[start:end], word)):
            guessed.append(f"{name} ({text[start + place[0] : start + place[1]]!r})")
        if place:
            mention = Mention(((start + place[0], start + place[1]),), word, (), name)
            yield Passage(text, [mention], starts, source)
        else:
            on_error(f"{source}: no form of {word!r} is in the sentence of <{name}>. Correct it.")
    warn_about(guessed, f"{path}: the closest spelling is taken for the word in")


def _likeliest(sentence: str, word: str) -> Place | None:
    misleading = _MISLEADING.get(word[-1:])
    return min(
        find_forms(sentence, word),
        key=lambda at: bool(misleading and misleading.search(sentence, max(0, at[0] - 8), at[0])),
        default=None,
    )


def _respelled(sentence: str, word: str) -> Place | None:
    """The data has dialect spellings, such as "figger" and "lah" for `figure.v` and `lie.v`."""
    lemma = word.rpartition(".")[0]
    places = {sentence[a:b].lower(): (a, b) for a, b in reversed(split_words(sentence))}
    close = get_close_matches(lemma, [form for form in places if form[0] == lemma[:1]], 1, 0.3)
    return places[close[0]] if close else None
