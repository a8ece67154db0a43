"""The encoder's training batches: windows of word pieces, with some words swapped or masked."""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_wsd.arrays import offsets
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.lemmas import LOWER
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.text.windows import windows
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.data.semcor import labelled

SPEC = FeatureSpec(["encoder"], "en", window=96)
_MASKED = 0.04  # The share of context words that training hides.
_LESSONS = 12  # Targets per batch whose topic the teacher gives, each at the cost of a pass.


class Substitutes:
    """Swaps a noun for an ambiguous one that has a later sense close to it in WordNet.

    "A sparrow flew past" becomes "A crane flew past". SemCor alone teaches an encoder to cling
    to a word's first sense; these examples can be solved only by reading the context.
    """

    def __init__(self, glosses: Glosses, rate: float) -> None:
        self.index, self.rate = glosses.index, rate
        self._children = glosses.children
        self._pool = cache(self._near)

    def draw(self, synset: int, rng: np.random.Generator) -> int | None:
        pool = self._pool(synset) if rng.random() < self.rate else ()
        return pool[rng.integers(len(pool))] if pool else None

    def _near(self, synset: int) -> list[int]:
        index, classes = self.index, self.index.graph.supersenses
        if ".n." not in index.graph.names[synset]:
            return []
        deep = [p for p in index.graph.hypernyms.row(synset) if len(index.graph.ancestry(p)) > 6]
        near = {synset, *self._children[[synset, *deep]].indices.tolist()}
        senses = (s for n in sorted(near) for s in index.synset_senses.row(n))
        return [
            sense
            for sense in senses
            if index.sense_cases[sense] == LOWER
            and index.sense_lemma(sense).isalpha()
            and len(index.sense_lemma(sense)) > 2
            and classes[index.sense_synsets[sense]] == classes[synset]
            and classes[index.sense_synsets[self._first(sense)]] != classes[synset]
        ]

    def _first(self, sense: int) -> int:
        return self.index.senses(self.index.sense_entries[sense])[0]


class Batch(NamedTuple):
    pieces: list[list[int]]
    target_pool: np.ndarray  # Averages the padded, flattened pieces into one row per target.
    topic_pool: np.ndarray
    starts: np.ndarray  # Each target's share of the next three arrays.
    synsets: np.ndarray
    right: np.ndarray
    prior: np.ndarray
    taught: list[int]  # The targets for which `lessons` has the scope without the target.
    lessons: list[list[int]]


class Dataset:
    def __init__(
        self, glosses: Glosses, docs: Sequence[Doc], tokenizer: Any, *, balanced: bool
    ) -> None:
        """In `balanced` data, senses do not come with their usual frequencies."""
        self.index, self.tokenizer = glosses.index, tokenizer
        self.tokens = Tokens(docs, SPEC.longest_sentence)
        self.gold = labelled(self.index, self.tokens)
        self.gold.natural[:] &= not balanced
        self.heads = self.gold.targets.parts.firsts
        self._encode = cache(
            lambda w: tokenizer.encode(w, add_special_tokens=False)[: SPEC.word_pieces]
        )
        self.words = [self._encode(self.tokens.text(i)) for i in range(len(self.tokens))]
        self.piece_starts = offsets([len(word) for word in self.words])

    @property
    def digest(self) -> str:
        """Changes with the words, the targets or their labels."""
        gold = self.gold
        arrays = (self.tokens.orth, self.heads, gold.senses.values, gold.right)
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()

    def plan(self, budget: int, rng: np.random.Generator | None = None) -> list[list[range]]:
        """One epoch's batches. With `rng`, window sizes vary, as those of users' texts do."""
        sizes = [SPEC.window] if rng is None else [1, int(rng.integers(48, 72)), SPEC.window]
        choice = np.zeros(len(self.tokens.docs), int)
        if rng is not None:
            choice = rng.integers(len(sizes), size=len(choice))
        found = [
            window
            for i, size in enumerate(sizes)
            for window in windows(self.tokens, self.piece_starts, size)
            if choice[self.tokens.doc_ids[window.start]] == i and self._targets(window)
        ]
        if rng is not None:
            found = [found[i] for i in rng.permutation(len(found))]
        groups: list[list[range]] = [[]]
        for window in sorted(found, key=self._length):
            if (len(groups[-1]) + 1) * self._length(window) > budget:
                groups.append([])
            groups[-1].append(window)
        return groups if rng is None else [groups[i] for i in rng.permutation(len(groups))]

    def _length(self, window: range) -> int:
        return int(self.piece_starts[window.stop] - self.piece_starts[window.start]) + 2

    def _targets(self, window: range) -> range:
        return range(*np.searchsorted(self.heads, [window.start, window.stop]))

    def batch(
        self,
        group: list[range],
        rng: np.random.Generator | None = None,
        substitutes: Substitutes | None = None,
    ) -> Batch:
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        pieces, places, choices = [], [], []
        for row, window in enumerate(group):
            words = dict(zip(window, self.words[window.start : window.stop], strict=True))
            targets = {t: self.gold.targets.parts.row(t) for t in self._targets(window)}
            if rng is not None:
                used = {i for parts in targets.values() for i in parts}
                hidden = np.flatnonzero(rng.random(len(window)) < _MASKED) + window.start
                words |= {
                    i: [self.tokenizer.mask_token_id] for i in hidden.tolist() if i not in used
                }
            choices += [self._choice(t, words, rng, substitutes) for t in targets]
            starts = offsets([len(word) for word in words.values()]) + 1
            pieces.append([first, *(piece for word in words.values() for piece in word), last])
            for parts in targets.values():
                local = [i - window.start for i in parts if i in words]
                own = [p for i in local for p in range(starts[i], starts[i + 1])]
                start, end = (starts[i - window.start] for i in self.tokens.sentence_of(parts[0]))
                reach = range(
                    max(start, own[0] - SPEC.topic_reach), min(end, own[-1] + 1 + SPEC.topic_reach)
                )
                places.append((row, own, [p for p in reach if p not in own]))

        pools = np.zeros((2, len(places), len(pieces), max(map(len, pieces))), np.float32)
        for target, (row, *members) in enumerate(places):
            for pool, member in zip(pools, members, strict=True):
                pool[target, row, member] = 1 / max(len(member), 1)
        taught = [] if rng is None else self._pupils(choices, rng)
        lessons = [[first, *(pieces[places[t][0]][p] for p in places[t][2]), last] for t in taught]
        senses, right, prior = (np.concatenate(column) for column in zip(*choices, strict=True))
        starts = offsets([len(choice[0]) for choice in choices])
        target_pool, topic_pool = pools.reshape(2, len(places), -1)
        synsets = self.index.sense_synsets[senses]
        return Batch(
            pieces, target_pool, topic_pool, starts, synsets, right, prior, taught, lessons
        )

    def _pupils(self, choices: list[Any], rng: np.random.Generator) -> list[int]:
        """Mostly nouns, whose senses the topic tells apart best."""
        entries = self.index.sense_entries[[choice[0][0] for choice in choices]]
        luck = rng.random(len(entries)) * np.where(self.index.entry_pos[entries] == 0, 1, 4)
        return np.argsort(luck)[:_LESSONS].tolist()

    def _choice(
        self,
        target: int,
        words: dict[int, list[int]],
        rng: np.random.Generator | None,
        substitutes: Substitutes | None,
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A target's senses, which are right, and their prior. May swap the word in `words`."""
        index, gold = self.index, self.gold
        own = slice(*gold.senses.starts[target : target + 2])
        senses, right = gold.senses.values[own], gold.right[own]
        parts = gold.targets.parts.row(target)
        if rng is not None and substitutes is not None and len(parts) == 1:
            answer = senses[right][0]
            swap = substitutes.draw(int(index.sense_synsets[answer]), rng)
            if swap is not None:
                word = index.sense_lemma(swap)
                if self.tokens.text(parts[0]).lower() != index.sense_lemma(answer):
                    word += "es" if word.endswith(("s", "x", "ch", "sh")) else "s"
                words[parts[0]] = self._encode(word)
                senses = np.array(index.senses(index.sense_entries[swap]))
                classes = index.graph.supersenses[index.sense_synsets[[swap, *senses]]]
                return senses, classes[1:] == classes[0], np.zeros(len(senses), np.float32)
        return senses, right, gold.prior[own] * gold.natural[target]
