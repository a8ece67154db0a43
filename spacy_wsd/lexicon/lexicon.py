"""WordNet 3.0 as arrays.

An *entry* is a lemma with a part of speech, such as `bank.n`. A *sense* pairs an entry with
a *synset*; the senses of an entry are consecutive, in WordNet's order. All three are numbers.
"""

from functools import cached_property

import numpy as np

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.storage import Archive, bundled

PARTS_OF_SPEECH = "nvar"

# How a sense is written, from most to least like an ordinary word.
LOWER, CAPITALIZED, NAME, PERSON = range(4)

# The detachment rules of WordNet's morphology, as (inflected ending, base ending).
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


class Lexicon(Archive):
    @classmethod
    def bundled(cls) -> "Lexicon":
        return bundled(cls, "lexicon")

    @cached_property
    def entries(self) -> list[str]:
        return self.strings("entries")

    @cached_property
    def entry_ids(self) -> dict[str, int]:
        return dict(zip(self.entries, range(len(self.entries)), strict=True))

    @cached_property
    def entry_starts(self) -> np.ndarray:
        """The first sense of each entry, then the number of senses."""
        return offsets(self.array("entry_sizes"))

    @cached_property
    def entry_pos(self) -> np.ndarray:
        """Each entry's index in `PARTS_OF_SPEECH`."""
        return self.array("synset_pos")[self.sense_synsets[self.entry_starts[:-1]]]

    @cached_property
    def sense_entries(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.entry_starts) - 1), np.diff(self.entry_starts))

    @cached_property
    def sense_synsets(self) -> np.ndarray:
        return self.array("sense_synsets")

    @cached_property
    def sense_counts(self) -> np.ndarray:
        """WordNet's own count of each sense in its semantic concordances."""
        return self.array("sense_counts")

    @cached_property
    def sense_cases(self) -> np.ndarray:
        """`LOWER`, `CAPITALIZED`, `NAME` or `PERSON` for each sense."""
        return self.array("sense_cases")

    @cached_property
    def entry_cases(self) -> bytes:
        """For each entry, a bit for each way in which its senses are written."""
        return np.bitwise_or.reduceat(
            np.uint8(1) << self.sense_cases, self.entry_starts[:-1]
        ).tobytes()

    @cached_property
    def synsets(self) -> list[str]:
        return self.strings("synsets")

    @cached_property
    def synset_ids(self) -> dict[str, int]:
        return dict(zip(self.synsets, range(len(self.synsets)), strict=True))

    @cached_property
    def synset_offsets(self) -> np.ndarray:
        return np.cumsum(self.array("synset_offset_steps"))

    @cached_property
    def synset_supersenses(self) -> np.ndarray:
        """Each synset's index in `meta["supersenses"]`."""
        return self.array("synset_supersenses")

    @cached_property
    def synset_senses(self) -> Ragged:
        order = np.argsort(self.sense_synsets, kind="stable")
        return Ragged(offsets(np.bincount(self.sense_synsets)), order)

    @cached_property
    def ambiguous_synsets(self) -> np.ndarray:
        """The synsets that ever compete with another: the only ones that a ranker needs."""
        return np.cumsum(self.array("ambiguous_synset_steps"))

    @cached_property
    def hypernyms(self) -> Ragged:
        return self._ragged("hypernyms")

    @cached_property
    def definition_entries(self) -> Ragged:
        """The set of content words in each synset's definition, with no order or repeats."""
        return self._ragged("definition_entries")

    @cached_property
    def _key_tails(self) -> list[str]:
        return self.strings("key_tails")

    @cached_property
    def _irregular(self) -> dict[str, list[str]]:
        return self.meta["irregular"]

    def _ragged(self, name: str) -> Ragged:
        return Ragged(offsets(self.array(f"{name}_sizes")), self.array(name))

    def senses(self, entry: int) -> range:
        return range(self.entry_starts[entry], self.entry_starts[entry + 1])

    def log_prior(self, senses: np.ndarray, unseen: np.ndarray | int = 0) -> np.ndarray:
        """The log of each sense's count less `unseen`, smoothed so that earlier senses lead."""
        ranks = senses - self.entry_starts[self.sense_entries[senses]]
        counts = np.maximum(self.sense_counts[senses] - unseen, 0)
        return np.log(counts + 1 / (1 + 0.25 * ranks)).astype(np.float32)

    def lemma(self, sense: int) -> str:
        return self.entries[self.sense_entries[sense]][:-2]

    def sense_key(self, sense: int) -> str:
        return f"{self.lemma(sense)}%{self._key_tails[sense]}"

    def find_key(self, key: str) -> int | None:
        """The sense with this key, if WordNet 3.0 has it."""
        tail = key.lower().partition("%")[2]
        entry = self.entry_ids.get(entry_of_key(key))
        senses = () if entry is None else self.senses(entry)
        return next((sense for sense in senses if self._key_tails[sense] == tail), None)

    def ancestry(self, synset: int) -> list[int]:
        """The synset and all that is above it, nearest first."""
        found = [synset]
        for node in found:
            found.extend(parent for parent in self.hypernyms.row(node) if parent not in found)
        return found

    def supersense(self, synset: int) -> str:
        return self.meta["supersenses"][self.synset_supersenses[synset]]

    def synonyms(self, synset: int) -> list[str]:
        return [self.lemma(sense).replace("_", " ") for sense in self.synset_senses.row(synset)]

    def base_forms(self, form: str, pos: str) -> list[str]:
        """What WordNet's morphology says a lower-case form may be an inflection of."""
        irregular = self._irregular.get(f"{form}.{pos}")
        if irregular is not None:
            return irregular
        if pos == "n" and (len(form) <= 2 or form.endswith("ss")):
            return []
        return [form[: -len(end)] + base for end, base in _RULES[pos] if form.endswith(end)]

    def lookup(self, form: str, parts_of_speech: str = PARTS_OF_SPEECH) -> list[int]:
        """Every entry that a lower-case form may stand for."""
        found = []
        for pos in parts_of_speech:
            for base in (form, *self.base_forms(form, pos)):
                entry = self.entry_ids.get(f"{base}.{pos}")
                if entry is not None and entry not in found:
                    found.append(entry)
        return found

    def own_plural(self, form: str, entry: int) -> int:
        """The entry of a plural that has its own senses (`glasses`), given its singular, or -1."""
        name = self.entries[entry]
        if form.endswith("s") and name[-1] == "n" and name[:-2] in self.base_forms(form, "n"):
            other = self.entry_ids.get(f"{form}.n", entry)
            if other != entry and not self._synsets_of(other) & self._synsets_of(entry):
                return other
        return -1

    def _synsets_of(self, entry: int) -> set[int]:
        return set(self.sense_synsets[self.senses(entry)].tolist())

    def frequency(self, entry: int) -> int:
        return self._frequencies.item(entry)

    @cached_property
    def _frequencies(self) -> np.ndarray:
        return np.add.reduceat(self.sense_counts, self.entry_starts[:-1])


def entry_of_key(key: str) -> str:
    """`bank.n` for `bank%1:14:00::`; empty for a label that is not a sense key."""
    lemma, _, tail = key.lower().partition("%")
    pos = {"1:": "n", "2:": "v", "3:": "a", "4:": "r", "5:": "a"}.get(tail[:2])
    return f"{lemma}.{pos}" if pos else ""
