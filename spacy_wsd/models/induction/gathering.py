"""Decides which words of a corpus to cluster, and gathers their contexts in one pass."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse

import numpy as np
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_wsd.arrays import Ragged
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.models.induction.sampling import ContextSample, Reservoirs
from spacy_wsd.models.induction.settings import ClusterSettings
from spacy_wsd.targets.batch import Targets
from spacy_wsd.targets.given import Marked, given_targets
from spacy_wsd.targets.matching import stated_matching
from spacy_wsd.targets.terms import TermFinder, WordList, word_key
from spacy_wsd.text.spelling import term_spelling
from spacy_wsd.text.tokens import Tokens

# Words, or each word with its other forms.
Wanted = Sequence[str] | Mapping[str, Iterable[str]]

_SAMPLE_OF_EACH = 300  # When every frequent word is clustered.


def gather(
    docs: Iterable[Doc], wanted: Wanted, spec: FeatureSpec, settings: ClusterSettings, size: int
) -> tuple[dict[str, ContextSample], list[str]]:
    """Samples of up to `size` contexts by `word_key`, and the wanted words that never occur.

    Where the text marks instances of the wanted words, only those count: `bank` and `bank.n` stand
    for each other. With no marks and no words wanted, every content word that occurs `min_count`
    times does.
    """
    listed: Mapping[str, Iterable[str]] = (
        wanted if isinstance(wanted, Mapping) else dict.fromkeys(wanted, ())
    )
    words, forms = WordList(), dict[str, set[str]]()
    for word, others in listed.items():
        own = forms.setdefault(words.keys[words.add(word)], set())
        own.update([others] if isinstance(others, str) else others)
    stated = {
        key: stated_matching(name, spec.lang, forms[key])
        for key, name in zip(words.keys, words.names, strict=True)
    }

    def entries_of(marked: Marked) -> list[int]:
        key = word_key(marked.word)
        is_wanted = not forms or key in forms or parse_entry(key).lemma in forms
        if is_wanted:
            return [words.add(marked.word)]
        tagged = [word for pos in PARTS_OF_SPEECH if (word := f"{key}.{pos}") in forms]
        return [words.numbers[tagged[0]]] if len(tagged) == 1 else []

    reach, finder = max(spec.scope, spec.longest_sentence), TermFinder(stated)
    marks = Reservoirs(size, reach, settings.seed)
    unmarked = Reservoirs(size if forms else min(size, _SAMPLE_OF_EACH), reach, settings.seed)
    content = words if forms else WordList()
    for batch in minibatch(docs, 128):
        tokens = Tokens(batch, spec.longest_sentence)
        marks.add(tokens, given_targets(tokens, entries_of)[0])
        if not marks.samples:
            unmarked.add(tokens, finder.find(tokens) if forms else _content_words(tokens, content))

    chosen, names = (marks, words) if marks.samples else (unmarked, content)
    fewest, samples = 1 if forms or marks.samples else settings.min_count, {}
    for number, sample in chosen.samples.items():
        if sample.count >= fewest:
            sample.name, sample.marked = names.names[number], chosen is marks
            key = names.keys[number]
            given = [*forms.get(key, ()), *forms.get(parse_entry(key).lemma, ())]
            sample.forms.update(map(term_spelling, given))
            if forms or sample.marked:
                sample.matching = _matching(sample, spec.lang, given)
            samples[key] = sample
    present = {*samples, *(parse_entry(key).lemma for key in samples)}
    return samples, [words.names[words.numbers[key]] for key in forms if key not in present]


def _matching(sample: ContextSample, lang: str, given: list[str]) -> dict[str, list[str]]:
    """A word that is named `PT` and marked as "pt" is found in any letter case."""
    marked = (context.line(0)[1] for context in sample.contexts if sample.marked)
    return stated_matching(sample.name, lang, [*given, *filterfalse(str.isupper, marked)])


def _content_words(tokens: Tokens, words: WordList) -> Targets:
    positions, entries = [], []
    for i in np.flatnonzero(tokens.is_content).tolist():
        word = term_spelling(tokens.string(tokens.lemma, i) or tokens.text(i))
        if word[0].isalpha() and (len(word) > 1 or not word.isascii()):
            positions.append(i)
            entries.append(words.numbers[word] if word in words.numbers else words.add(word))
    return Targets.of(*(Ragged.singles(np.array(row, int)) for row in (positions, entries)))
