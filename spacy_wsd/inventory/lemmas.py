"""A language's words for the synsets.

An *entry* is a lemma with a part of speech, such as `bank.n`. A *sense* pairs an entry with a
synset. Both are numbered by rows that are only ever appended.
"""

from functools import cache, cached_property, lru_cache
from operator import itemgetter

import numpy as np

from spacy_wsd.arrays import Ragged, group_rows
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, entry_of_key
from spacy_wsd.inventory.synsets import SynsetGraph
from spacy_wsd.storage.archive import Archive

# How a sense is written, from most to least like an ordinary word.
LOWER, CAPITALIZED, NAME, PERSON = range(4)

_WITHOUT_POS = itemgetter(slice(-len(".n")))


class LemmaArchive(Archive):
    """`meta` has the `lang` and, for English, `irregular` forms and regular `endings`."""

    kind = "lemmas"


class LemmaIndex:
    def __init__(self, archive: LemmaArchive, graph: SynsetGraph) -> None:
        self.archive, self.graph, self.meta = archive, graph, archive.meta
        self.lang: str = archive.meta["lang"]

    @staticmethod
    def of(lemmas: Archive, synsets: Archive) -> "LemmaIndex":
        return _shared_index(LemmaArchive.of(lemmas), SynsetGraph.of(synsets))

    @staticmethod
    @cache
    def bundled() -> "LemmaIndex":
        """The English one."""
        return LemmaIndex.of(LemmaArchive.bundled(), SynsetGraph.bundled())

    @property
    def archives(self) -> dict[str, Archive]:
        return {"synsets": self.graph, "lemmas": self.archive}

    @cached_property
    def entries(self) -> list[str]:
        return self.archive.strings("entries")

    @cached_property
    def entry_ids(self) -> dict[str, int]:
        return dict(zip(self.entries, range(len(self.entries)), strict=True))

    @cached_property
    def entry_senses(self) -> Ragged:
        """In WordNet's order, which is roughly that of frequency."""
        return group_rows(self.sense_entries)

    @cached_property
    def entry_pos(self) -> np.ndarray:
        """Each entry's index in `PARTS_OF_SPEECH`."""
        return self.graph.pos[self.sense_synsets[self.entry_senses.firsts]]

    @cached_property
    def entry_cases(self) -> bytes:
        """For each entry, a bit for each way in which its senses are written."""
        starts, senses = self.entry_senses
        bits = np.uint8(1) << self.sense_cases[senses]
        return np.bitwise_or.reduceat(bits, starts[:-1]).tobytes()

    @cached_property
    def entry_counts(self) -> np.ndarray:
        starts, senses = self.entry_senses
        return np.add.reduceat(self.sense_counts[senses], starts[:-1])

    @cached_property
    def sense_entries(self) -> np.ndarray:
        return np.cumsum(self.archive.array("sense_entry_steps"))

    @cached_property
    def sense_synsets(self) -> np.ndarray:
        return self.archive.array("sense_synsets")

    @cached_property
    def sense_counts(self) -> np.ndarray:
        """WordNet's own count of each sense in its semantic concordances."""
        return self.archive.array("sense_counts")

    @cached_property
    def sense_cases(self) -> np.ndarray:
        """`LOWER`, `CAPITALIZED`, `NAME` or `PERSON` for each sense."""
        return self.archive.array("sense_cases")

    @cached_property
    def sense_ranks(self) -> np.ndarray:
        """Each sense's place in its entry, from 0."""
        grouped = self.entry_senses
        ranks = np.empty(len(grouped.values), np.int16)
        ranks[grouped.values] = np.arange(len(ranks)) - grouped.starts[grouped.owners]
        return ranks

    @cached_property
    def synset_senses(self) -> Ragged:
        return group_rows(self.sense_synsets)

    @cached_property
    def sense_groups(self) -> np.ndarray:
        """The sense that leads each sense's meaning group."""
        return np.arange(len(self.sense_synsets)) - self.archive.array("sense_group_steps")

    @cached_property
    def is_offensive(self) -> np.ndarray:
        """Whether each sense is a slur or an obscenity."""
        return self.archive.array("sense_marks") > 0

    @cached_property
    def is_added(self) -> np.ndarray:
        """Whether each sense is one that WordNet 3.0 lacks."""
        return self.sense_synsets >= self.graph.wordnet_size

    @cached_property
    def definition_entries(self) -> Ragged:
        """The set of content words in each synset's definition, with no order or repeats."""
        return self.archive.ragged("definition_entries")

    @cached_property
    def _key_tails(self) -> list[str]:
        return self.archive.strings("key_tails")

    @cached_property
    def _endings(self) -> dict[str, tuple[str, ...]]:
        return {pos: tuple(end for end, _ in own) for pos, own in self.meta["endings"].items()}

    def lemma(self, entry: int) -> str:
        return _WITHOUT_POS(self.entries[entry])

    def lemmas(self, entries: np.ndarray) -> list[str]:
        return list(map(_WITHOUT_POS, map(self.entries.__getitem__, entries.tolist())))

    def pos(self, entry: int) -> str:
        return self.entries[entry][-1]

    def frequency(self, entry: int) -> int:
        return self.entry_counts.item(entry)

    def senses(self, entry: int) -> list[int]:
        return self.entry_senses.row(entry)

    def synsets(self, entry: int) -> list[int]:
        return self.sense_synsets[self.senses(entry)].tolist()

    def group_synsets(self, sense: int) -> tuple[int, ...]:
        """Those of a sense's meaning group, the leading one first."""
        leader, senses = self.sense_groups.item(sense), self.senses(self.sense_entries.item(sense))
        return tuple(self.sense_synsets.item(s) for s in senses if self.sense_groups[s] == leader)

    def sense_lemma(self, sense: int) -> str:
        return self.lemma(self.sense_entries.item(sense))

    def sense_key(self, sense: int) -> str:
        """Empty for an added sense."""
        return (
            "" if self.graph.is_added(self.sense_synsets.item(sense)) else self.sense_label(sense)
        )

    def sense_label(self, sense: int) -> str:
        """The sense key or, for an added sense, its lemma, `%` and its name."""
        return f"{self.sense_lemma(sense)}%{self._key_tails[sense]}"

    def find_label(self, label: str) -> int | None:
        lemma, _, name = label.partition("%")
        if name in self.graph.added:
            return self.find_sense(lemma, self.graph.ids[name])
        return self.find_key(label)

    def find_key(self, key: str) -> int | None:
        """The sense with this key, if WordNet 3.0 has it."""
        tail, entry = key.lower().partition("%")[2], self.entry_ids.get(entry_of_key(key))
        senses = () if entry is None else self.senses(entry)
        return next((sense for sense in senses if self._key_tails[sense] == tail), None)

    def find_sense(self, lemma: str, synset: int) -> int | None:
        entry = self.entry_ids.get(f"{lemma}.{PARTS_OF_SPEECH[self.graph.pos.item(synset)]}")
        senses = () if entry is None else self.senses(entry)
        return next((sense for sense in senses if self.sense_synsets.item(sense) == synset), None)

    def synonyms(self, synset: int) -> list[str]:
        own = [self.sense_lemma(s).replace("_", " ") for s in self.synset_senses.row(synset)]
        if self.graph.is_added(synset):
            own += self.graph.added[self.graph.names[synset]]["synonyms"]
        return list(dict.fromkeys(own))

    def synset_name(self, synset: int) -> str:
        """The name under which every release of NLTK finds the synset.

        Later releases number adjective satellites apart from their lemma's other senses. Where
        that gives another number, the name has `.a.`, which all releases read alike.
        """
        names = self.graph.names
        if ".s." not in names[synset]:
            return names[synset]
        lemma, pos, number = names[synset].rsplit(".", 2)
        earlier = self.synsets(self.entry_ids[f"{lemma}.a"])[: int(number)] if pos == "s" else ()
        if any(names[other].rsplit(".", 2)[1] == "a" for other in earlier):
            return f"{lemma}.a.{number}"
        return names[synset]

    def find_synset(self, name: str) -> int | None:
        """The synset with this name. A satellite may be spelled with `.a.` or `.s.`."""
        ids = self.graph.ids
        return ids[name] if name in ids else ids.get(".s.".join(name.rsplit(".a.", 1)))

    def base_forms(self, form: str, pos: str) -> list[str]:
        """What the morphology says a lower-case form may be an inflection of."""
        irregular = self.meta["irregular"].get(f"{form}.{pos}")
        if irregular is not None:
            return irregular
        if pos == "n" and (len(form) <= 2 or form.endswith("ss")):
            return []
        if not form.endswith(self._endings[pos]):
            return []
        endings = self.meta["endings"][pos]
        return [form.removesuffix(end) + base for end, base in endings if form.endswith(end)]

    def lookup(self, form: str) -> list[int]:
        """Every entry that a lower-case form may stand for."""
        found = []
        for pos in PARTS_OF_SPEECH:
            for base in (form, *self.base_forms(form, pos)):
                entry = self.entry_ids.get(f"{base}.{pos}")
                if entry is not None and entry not in found:
                    found.append(entry)
        return found


class Lexicon(LemmaIndex):
    """The index of a language other than English. Its senses have no keys."""

    @cached_property
    def is_reviewed(self) -> np.ndarray:
        """Whether each entry's senses were checked, and put in order of their frequency."""
        return self.archive.array("entry_reviews")

    @cached_property
    def infinitives(self) -> dict[str, list[str]]:
        """Those of each irregular form."""
        found: dict[str, list[str]] = {}
        for form, infinitive in map(str.split, self.archive.strings("verb_forms")):
            found.setdefault(form, []).append(infinitive)
        return found

    @cached_property
    def entry_sizes(self) -> np.ndarray:
        return np.bincount(self.sense_entries)

    @cached_property
    def synset_sizes(self) -> np.ndarray:
        return np.bincount(self.sense_synsets)

    def sense_key(self, sense: int) -> str:
        return ""

    def sense_label(self, sense: int) -> str:
        return self.synset_name(self.sense_synsets.item(sense))

    def find_label(self, label: str) -> int | None:
        return None

    def synonyms(self, synset: int) -> list[str]:
        return [self.sense_lemma(s).replace("_", " ") for s in self.synset_senses.row(synset)]

    def synset_name(self, synset: int) -> str:
        return LemmaIndex.bundled().synset_name(synset)


@lru_cache(maxsize=16)
def _shared_index(archive: LemmaArchive, graph: SynsetGraph) -> LemmaIndex:
    return (LemmaIndex if archive.meta["lang"] == "en" else Lexicon)(archive, graph)
