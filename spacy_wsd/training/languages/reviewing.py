"""A lexicon's entries as pages on which a reviewer says what each means, and the answers back."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.inventory.lemmas import NAME, LemmaIndex
from spacy_wsd.lexicons.compiler import Review
from spacy_wsd.text.spelling import lemma_spelling, lexicon_spelling
from spacy_wsd.training.data.labels import training_labels
from spacy_wsd.training.data.pages import Block, answer_files, write_pages

KIND = "reviews"
_DEFINITION = 85  # Characters.
_OF_A_GLOSS, _OF_ALL_GLOSSES = 8, 24  # Senses that are offered.


def read_glossary(path: Path) -> dict[str, list[str]]:
    """From lines such as `banco.n bank,bench`: each entry's English words."""
    glossary: dict[str, list[str]] = {}
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if match := re.fullmatch(r"\s*(.+?\.[nvar])\s+(.+)", line):
            glossary.setdefault(lexicon_spelling(match[1]), []).extend(match[2].split(","))
        elif line.strip():
            raise InputError(f"{path}:{number}: expected a line such as `banco.n bank,bench`.")
    return glossary


def glossed_synsets(
    glossary: Mapping[str, Iterable[str]], english: LemmaIndex, assets: Path
) -> dict[str, list[int]]:
    """For each entry, the commoner senses of its English words."""
    used = Counter(answer for label in training_labels(assets) for answer in label.answers)

    def commonest(word: str, pos: str) -> list[int]:
        entry = english.entry_ids.get(f"{lemma_spelling(word.strip())}.{pos}")
        senses = [] if entry is None else english.senses(entry)
        uses = {s: used[english.sense_label(s)] + english.sense_counts[s] / 4 for s in senses}
        ranked = sorted(
            senses, key=lambda sense: (english.sense_cases[sense] >= NAME, -uses[sense])
        )
        kept = [s for rank, s in enumerate(ranked[:_OF_A_GLOSS]) if rank < 3 or uses[s] >= 2]
        return english.sense_synsets[kept].tolist()

    found = {}
    for entry, words in glossary.items():
        lists = [commonest(word, parse_entry(entry).pos) for word in words]
        by_rank = (own[rank] for rank in range(_OF_A_GLOSS) for own in lists if rank < len(own))
        found[entry] = list(dict.fromkeys(by_rank))[:_OF_ALL_GLOSSES]
    return found


def write_review_batches(
    english: LemmaIndex,
    present: Mapping[str, Iterable[int]],
    offered: Mapping[str, Iterable[int]],
    folder: Path,
    name: str,
) -> int:
    """For each entry that is `offered` anything: the synsets that it has, starred, and those."""

    def block(entry: str) -> Block:
        own = sorted(present.get(entry, ()))
        synsets, lines = list(dict.fromkeys([*own, *offered[entry]])), [f"\n{entry}\n"]
        for number, synset in enumerate(synsets, 1):
            definition = wordnet.definition(english.graph, synset)[:_DEFINITION]
            words = ", ".join(english.synonyms(synset)[:3])
            lines.append(f"{number}{'*' * (synset in own)} {words}: {definition}\n")
        return lambda _: (lines, [[entry, *synsets]]) if synsets else ([], [])

    return write_pages(map(block, offered), folder, name, KIND)


def read_review_answers(batch: Path) -> tuple[dict[str, Review], list[str]]:
    """Each entry's review, and what is missing or wrong in the answer files."""
    reviews, problems = {}, []
    for path, text, key in answer_files(batch):
        given = dict(line.strip().rpartition(":")[::2] for line in text.splitlines())
        for entry, *synsets in key:
            answer = given.get(entry, "")
            groups = [list(map(int, re.findall(r"\d+", group))) for group in answer.split("|")]
            numbers = [number for group in groups for number in group]
            is_valid = all(0 < number <= len(synsets) for number in numbers)
            if is_valid and len(set(numbers)) == len(numbers) and (numbers or "-" in answer):
                chosen = [[synsets[number - 1] for number in group] for group in groups if group]
                marked = [synsets[int(number) - 1] for number in re.findall(r"(\d+)!", answer)]
                reviews[entry] = Review(chosen, marked)
            else:
                problems.append(f"{path}: {entry} needs `-`, or numbers up to {len(synsets)} once.")
    return reviews, problems
