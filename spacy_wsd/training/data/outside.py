"""Other people's sense labels: SemCor, MASC, and WordNet's tagged definitions and its examples."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_wsd.corpus.formats.markup import read_elements, text_of
from spacy_wsd.corpus.formats.semcor import read_semcor
from spacy_wsd.corpus.passages import Word, detokenize
from spacy_wsd.downloads import corpus_folder
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.entries import entry_of_key
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.training.data.texts import existing, masc_files

# A text's name, the text, and where some words start, each with the sense keys that are right.
Tagged = tuple[str, str, list[tuple[int, Sequence[str]]]]


def semcor() -> Iterator[Tagged]:
    for path in sorted(corpus_folder("semcor").glob("brown*/tagfiles/*.xml")):
        (passage,) = read_semcor(path)
        tags = [(mention.parts[0][0], mention.senses) for mention in passage.mentions]
        yield f"semcor/{path.stem}", passage.text, list(tags)


def masc(assets: Path) -> Iterator[Tagged]:
    """The crowd chose from another dictionary, each of whose senses maps to a set of keys."""
    lines = (existing(assets / "english-training/masc") / "manual_map.txt").read_text("utf-8")
    keys = {sense: listed.split(",") for sense, listed in map(str.split, lines.splitlines())}
    for text, senses in masc_files(assets):
        yield text.id, text.text, [(start, keys[s]) for start, s in senses.items() if s in keys]


def glosses(assets: Path) -> Iterator[Tagged]:
    """The definitions of verbs and adverbs, with their manual tags."""
    for path in sorted(existing(assets / "english-training/glosses").glob("*.xml")):
        for definition in read_elements(path, "def"):
            words = []
            for word in definition.iter("wf", "cf"):
                keys = [tag.get("sk") for tag in word.findall("id") if word.get("tag") == "man"]
                # Satellites are written as head adjectives.
                keys += [key.replace("%3", "%5") for key in keys]
                text = text_of(word).strip()
                words.append(Word(text, entry_of_key(keys[0]), tuple(keys)) if keys else Word(text))
            passage = detokenize([words])
            if tags := [(mention.parts[0][0], mention.senses) for mention in passage.mentions]:
                yield definition.get("id"), passage.text.rstrip("; "), list(tags)


def wordnet_examples(index: LemmaIndex) -> Iterator[Tagged]:
    """Each example in which one of its synset's lemmas can be found."""
    for synset in range(index.graph.wordnet_size):
        for text in wordnet.examples(index.graph, synset):
            senses = index.synset_senses.row(synset)
            for sense in sorted(senses, key=lambda sense: -len(index.sense_lemma(sense))):
                entry = index.sense_entries.item(sense)
                if (start := _find(index, entry, text)) is not None:
                    yield index.entries[entry], text, [(start, [index.sense_key(sense)])]
                    break


def _find(index: LemmaIndex, entry: int, text: str) -> int | None:
    wanted, pos = re.findall(r"[^\W_]+", index.lemma(entry)), index.pos(entry)
    words = list(re.finditer(r"[^\W_]+", text.lower()))
    for i in range(len(words) - len(wanted) + 1):
        pairs = zip(wanted, (word.group() for word in words[i:]), strict=False)
        if all(base == form or base in index.base_forms(form, pos) for base, form in pairs):
            return words[i].start()
    return None
