"""The all-words training data: SemCor and WordNet's example sentences, tagged by spaCy."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged
from spacy_wsd.corpus.formats.semcor import read_semcor
from spacy_wsd.corpus.passages import Mention, Passage
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.all_words.scorer import log_prior
from spacy_wsd.targets.batch import Targets, candidate_senses
from spacy_wsd.targets.given import Marked, given_targets
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.training.data.glosses import Glosses

RANK_DECAY = 0.25  # How far a later sense falls behind in the prior.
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
    index = glosses.index
    for synset in index.ambiguous_synsets:
        senses = index.synset_senses.row(synset)
        senses.sort(key=lambda sense: -len(index.sense_lemma(sense)))
        for n, text in enumerate(glosses.objects[synset].examples()):
            for sense in senses:
                entry = index.entries[index.sense_entries[sense]]
                if place := _find(index, entry, text):
                    keys = (index.sense_key(sense),)
                    yield Passage(text, [Mention((place,), entry, keys, f"wordnet.{synset}.{n}")])
                    break


def _find(index: LemmaIndex, entry: str, text: str) -> tuple[int, int] | None:
    lemma, pos = parse_entry(entry)
    wanted = re.findall(r"[^\W_]+", lemma)
    words = list(re.finditer(r"[^\W_]+", text.lower()))
    for i in range(len(words) - len(wanted) + 1):
        run = words[i : i + len(wanted)]
        pairs = zip(wanted, (word.group() for word in run), strict=True)
        if all(base == form or base in index.base_forms(form, pos) for base, form in pairs):
            return run[0].start(), run[-1].end()
    return None


class Labelled(NamedTuple):
    """Targets with their candidates, which of these are right, and their prior."""

    targets: Targets
    senses: Ragged
    right: np.ndarray
    prior: np.ndarray
    natural: np.ndarray  # Per target: from running text, where the prior applies.


def labelled(index: LemmaIndex, tokens: Tokens) -> Labelled:
    """The gold instances that have a WordNet 3.0 sense and a rival to it."""
    answers: list[tuple[int, list[int]]] = []
    seen: Counter[tuple[int, int]] = Counter()

    def entries_of(marked: Marked) -> list[int]:
        senses = [s for s in map(index.find_key, marked.instance.senses) if s is not None]
        if not senses:
            return []
        doc = int(tokens.doc_ids[marked.positions[0]])
        if marked.instance.id.startswith("br-"):
            seen.update((doc, sense) for sense in senses)
        entries = _entries(index, tokens, marked.positions, int(index.sense_entries[senses[0]]))
        if sum(len(index.senses(entry)) for entry in entries) < 2:
            return []
        answers.append((doc, senses))
        return entries

    targets, kept = given_targets(tokens, entries_of)
    open_senses = candidate_senses(index, targets)
    pairs = [(doc, s, gold) for i, (doc, gold) in enumerate(answers) for s in open_senses.row(i)]
    # WordNet's counts come from SemCor. Without a document's own share, the prior is as
    # trustworthy in training as it will be on new text.
    own = np.array([seen.get((doc, sense), 0) for doc, sense, _ in pairs], int)
    right = np.array([sense in gold for _, sense, gold in pairs], bool)
    prior = log_prior(index, open_senses.values, RANK_DECAY, own)
    natural = [not marked.instance.id.startswith("wordnet.") for marked in kept]
    return Labelled(targets, open_senses, right, prior, np.array(natural, bool))


def _entries(index: LemmaIndex, tokens: Tokens, positions: list[int], entry: int) -> list[int]:
    """The entry, with the singular or plural that it competes with in raw text."""
    form = tokens.string(tokens.lower, positions[0])
    if len(positions) == 1 and form.endswith("s") and index.pos(entry) == "n":
        for singular in index.lookup(form, "n"):
            plural = index.own_plural(form, singular)
            if plural >= 0 and entry in (singular, plural):
                return [singular, plural]
    return [entry]
