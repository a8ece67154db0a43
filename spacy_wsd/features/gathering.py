"""Decides which words of a corpus to cluster, and gathers their contexts in one pass."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.corpus.gold import split_word
from spacy_wsd.features.examples import word_of
from spacy_wsd.features.samples import Reservoirs, Sample
from spacy_wsd.features.targets import marked
from spacy_wsd.features.terms import Occurrences, Terms, term_key, word_key
from spacy_wsd.features.tokens import Tokens

# Words, or each word with its other forms.
Wanted = Sequence[str] | Mapping[str, Iterable[str]]

_SAMPLE_OF_EACH = 300  # When every frequent word is clustered.


def gather(
    batches: Iterable[Tokens], wanted: Wanted, *, size: int, reach: int, seed: int, min_count: int
) -> tuple[dict[str, Sample], list[str]]:
    """Samples by `word_key`, and the wanted words that never occur.

    Where the text marks instances, only those count. With no marks and no words wanted, every
    content word that occurs `min_count` times does.
    """
    listed: Mapping[str, Iterable[str]] = (
        wanted if isinstance(wanted, Mapping) else dict.fromkeys(wanted, ())
    )
    names = {word_key(word): word for word in listed}
    forms = {
        word_key(w): set(map(term_key, [f] if isinstance(f, str) else f)) for w, f in listed.items()
    }
    terms, marks = Terms(forms), Reservoirs(size, reach, seed)
    unmarked = Reservoirs(size if forms else min(size, _SAMPLE_OF_EACH), reach, seed)
    for tokens in batches:
        found = _marked(tokens, names)
        keep = (not forms or w in forms or split_word(w)[0] in forms for w in found.words)
        marks.add(tokens, found.take(i for i, kept in enumerate(keep) if kept))
        if not marks.samples:
            unmarked.add(tokens, terms.find(tokens) if forms else _content_words(tokens))

    fewest = 1 if forms else min_count
    samples = marks.samples or {k: s for k, s in unmarked.samples.items() if s.count >= fewest}
    for key, sample in samples.items():
        sample.name, sample.marked = names.get(key, key), bool(marks.samples)
        sample.forms |= forms.get(key, set())
    present = {*samples, *(split_word(key)[0] for key in samples)}
    return samples, [names[key] for key in forms if key not in present]


def _marked(tokens: Tokens, names: dict[str, str]) -> Occurrences:
    """The gold instances. Each word's first spelling goes into `names`."""
    parts, words = [], []
    for positions, instance in marked(tokens):
        name = word_of(tokens, positions, instance)
        parts.append(positions)
        words.append(word_key(name))
        names.setdefault(words[-1], name)
    return Occurrences(Ragged.of(parts), words)


def _content_words(tokens: Tokens) -> Occurrences:
    parts, words = [], []
    for i in np.flatnonzero(tokens.is_content).tolist():
        word = term_key(tokens.string(tokens.lemma, i) or tokens.text(i))
        if word[0].isalpha() and (len(word) > 1 or not word.isascii()):
            parts.append([i])
            words.append(word)
    return Occurrences(Ragged.of(parts), words)
