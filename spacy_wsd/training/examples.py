"""The all-words training data: SemCor and WordNet's example sentences, tagged by spaCy."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged
from spacy_wsd.corpus.passages import Mention, Passage
from spacy_wsd.corpus.semcor import read_semcor
from spacy_wsd.features.targets import Targets, candidates, given_targets, marked
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.training.glosses import Glosses

_HELD_OUT_EVERY = 23  # Eight of SemCor's 186 fully tagged files, across its genres.


def semcor_passages(folder: Path) -> tuple[list[Passage], list[Passage]]:
    """SemCor's files for training, and those held out."""
    full = sorted(folder.glob("brown[12]/tagfiles/*.xml"), key=lambda path: path.name)
    held_out = full[_HELD_OUT_EVERY // 2 :: _HELD_OUT_EVERY]
    rest = [path for path in sorted(folder.glob("brown*/tagfiles/*.xml")) if path not in held_out]
    train, dev = ([p for path in paths for p in read_semcor(path)] for paths in (rest, held_out))
    return train, dev


def wordnet_passages(glosses: Glosses) -> Iterator[Passage]:
    """Each example of an ambiguous synset in which one of its lemmas can be found."""
    lexicon = glosses.lexicon
    for synset in lexicon.ambiguous_synsets:
        senses = lexicon.synset_senses.row(synset)
        senses.sort(key=lambda sense: -len(lexicon.lemma(sense)))
        for n, text in enumerate(glosses.objects[synset].examples()):
            for sense in senses:
                entry = lexicon.entries[lexicon.sense_entries[sense]]
                if place := _find(lexicon, entry, text):
                    keys = (lexicon.sense_key(sense),)
                    yield Passage(text, [Mention((place,), entry, keys, f"wordnet.{synset}.{n}")])
                    break


def _find(lexicon: Lexicon, entry: str, text: str) -> tuple[int, int] | None:
    wanted = re.findall(r"[^\W_]+", entry[:-2])
    words = list(re.finditer(r"[^\W_]+", text.lower()))
    for i in range(len(words) - len(wanted) + 1):
        run = words[i : i + len(wanted)]
        pairs = zip(wanted, (word.group() for word in run), strict=True)
        if all(base == form or base in lexicon.base_forms(form, entry[-1]) for base, form in pairs):
            return run[0].start(), run[-1].end()
    return None


class Labelled(NamedTuple):
    """Targets with their candidates, which of these are right, and their prior."""

    targets: Targets
    senses: Ragged
    right: np.ndarray
    prior: np.ndarray
    natural: np.ndarray  # Per target: from running text, where the prior applies.


def labelled(
    lexicon: Lexicon, tokens: Tokens, *, gold: Sequence[Doc] | None = None, fewest: int = 2
) -> Labelled:
    """The gold instances that have a WordNet 3.0 sense and at least `fewest` candidates."""
    parts, entries, answers, natural = [], [], [], []
    seen: Counter[tuple[int, int]] = Counter()
    for positions, instance in marked(tokens, gold):
        senses = [s for s in map(lexicon.find_key, instance.senses) if s is not None]
        if not senses:
            continue
        doc = int(tokens.doc_ids[positions[0]])
        if instance.id.startswith("br-"):
            seen.update((doc, sense) for sense in senses)
        row = _entries(lexicon, tokens, positions, int(lexicon.sense_entries[senses[0]]))
        if sum(len(lexicon.senses(entry)) for entry in row) >= fewest:
            parts.append(positions)
            entries.append(row)
            answers.append((doc, senses))
            natural.append(not instance.id.startswith("wordnet."))
    targets = given_targets(parts, entries)
    open_senses = candidates(lexicon, targets)
    pairs = [(doc, s, gold) for i, (doc, gold) in enumerate(answers) for s in open_senses.row(i)]
    # WordNet's counts come from SemCor. Without a document's own share, the prior is as
    # trustworthy in training as it will be on new text.
    own = np.array([seen.get((doc, sense), 0) for doc, sense, _ in pairs], int)
    right = np.array([sense in gold for _, sense, gold in pairs], bool)
    prior = lexicon.log_prior(open_senses.values, own)
    return Labelled(targets, open_senses, right, prior, np.array(natural, bool))


def _entries(lexicon: Lexicon, tokens: Tokens, positions: list[int], entry: int) -> list[int]:
    """The entry, with the singular or plural that it competes with in raw text."""
    form = tokens.string(tokens.lower, positions[0])
    if len(positions) == 1 and form.endswith("s") and lexicon.entries[entry][-1] == "n":
        for singular in lexicon.lookup(form, "n"):
            plural = lexicon.own_plural(form, singular)
            if plural >= 0 and entry in (singular, plural):
                return [singular, plural]
    return [entry]
