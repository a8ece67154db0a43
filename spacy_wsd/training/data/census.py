"""What the training data holds, as tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy

from spacy_wsd.inventory.groups import read_groups, read_marks
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.tables import format_table, percent
from spacy_wsd.targets.batch import WORDNET_POS
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.training.data import labels as files
from spacy_wsd.training.data.agreement import agreement, pair_up
from spacy_wsd.training.data.extended import GROUPS, MARKED
from spacy_wsd.training.data.labels import NO_SENSE, Label, read_labels, training_labels
from spacy_wsd.training.data.pool import Pool
from spacy_wsd.training.data.rounds import FREQUENT, frequent_in_training, labelled_pool
from spacy_wsd.training.data.texts import corpus_of, read_texts
from spacy_wsd.training.data.writing import read_examples

_KINDS = ("WordNet", "added", "expression", *NO_SENSE, "two senses", "literal", "retagged")


def census(proposer: Proposer, assets: Path) -> Iterator[str]:
    index, training = proposer.index, training_labels(assets)
    rows = [
        *_genre_rows(proposer, training, assets),
        [
            "development",
            *_genre_rows(proposer, read_labels(files.DEVELOPMENT, assets), assets)[-1][1:],
        ],
    ]
    yield format_table(["text", "labels", *_KINDS], rows)
    yield from _inventory(index, frequent_in_training(proposer, assets), training, assets)
    yield from _agreement(index, training, assets)


def _genre_rows(proposer: Proposer, labels: list[Label], assets: Path) -> list[list[str]]:
    pool, counts = labelled_pool(proposer, labels, assets), defaultdict[str, Counter[str]](Counter)
    # Not `pool.positions`: it lacks a word that is no longer proposed.
    everywhere = {pool.place(position): position for position in range(len(pool.tokens))}
    positions = [everywhere[label.place] for label in labels]
    genres, tags = {text.id: text.genre for text in pool.texts}, _tags(pool, positions)
    for label, position in zip(labels, positions, strict=True):
        corpus = corpus_of(label.text)
        row = f"{corpus}: {genres[label.text]}" if corpus == "written" else corpus
        for name in (row, "~"):
            counts[name].update(["labels", *_kinds(pool, position, label, tags[position])])
    return [
        [name.replace("~", "all"), *(f"{own[kind]:,}" for kind in ("labels", *_KINDS))]
        for name, own in sorted(counts.items())
    ]


def _tags(pool: Pool, positions: list[int]) -> dict[int, str]:
    """What the small English tagger makes of each word of the labelled sentences."""
    nlp, tokens = (
        spacy.load("en_core_web_sm", enable=["tok2vec", "tagger", "attribute_ruler"]),
        pool.tokens,
    )
    numbers = np.unique(tokens.sentence_ids[positions])
    sentences = [range(*tokens.sentence_starts[n : n + 2]) for n in numbers]
    docs = nlp.pipe(spacy.tokens.Doc(nlp.vocab, list(map(tokens.text, s))) for s in sentences)
    pairs = (pair for both in zip(sentences, docs, strict=True) for pair in zip(*both, strict=True))
    return {position: WORDNET_POS.get(token.pos, "") for position, token in pairs}


def _kinds(pool: Pool, position: int, label: Label, tag: str) -> Iterator[str]:
    """The first is one of six. The last three may come on top of it."""
    index = pool.index
    senses = [sense for sense in map(index.find_label, label.answers) if sense is not None]
    proposed = set(pool.expressions(position))
    entries = index.sense_entries[senses].tolist()
    if not senses:
        yield label.answers[0]
    elif not proposed.isdisjoint(entries):
        yield "expression"
    else:
        yield "added" if index.graph.is_added(index.sense_synsets.item(senses[0])) else "WordNet"
        if len(senses) > 1:
            yield "two senses"
        if tag and tag not in map(index.pos, entries):
            yield "retagged"
    if proposed and proposed.isdisjoint(entries):
        yield "literal"


def _inventory(
    index: LemmaIndex, frequent: list[int], labels: list[Label], assets: Path
) -> Iterator[str]:
    groups, examples = read_groups(assets / GROUPS, index), list(read_examples(assets))
    in_text = {index.find_label(answer) for label in labels for answer in label.answers}
    anywhere = in_text | {index.find_label(example.sense) for example in examples}
    senses = [sense for entry in frequent for sense in index.senses(entry)]
    sizes = [len(group) for own in groups.values() for group in own]
    top = f"of the {FREQUENT:,} commonest ambiguous entries"
    counts = {
        "words in written passages": sum(
            len(t.text.split()) for t in read_texts("written", assets).values()
        ),
        "written examples": len(examples),
        "added senses": len(index.graph.added),
        "offensive senses": len(read_marks(assets / MARKED, index)),
        "grouped entries": len(groups),
        "their senses": sum(sizes),
        "their groups": len(sizes),
        f"{top}, those grouped": sum(entry in groups for entry in frequent),
        "those with a label": sum(not in_text.isdisjoint(index.senses(e)) for e in frequent),
        "those with a label or an example": sum(
            not anywhere.isdisjoint(index.senses(e)) for e in frequent
        ),
        "their senses in all": len(senses),
        "senses with a label": len(in_text.intersection(senses)),
        "senses with a label or an example": len(anywhere.intersection(senses)),
    }
    yield format_table(["what", "count"], [[name, f"{count:,}"] for name, count in counts.items()])


def _agreement(index: LemmaIndex, training: list[Label], assets: Path) -> Iterator[str]:
    groups = index.sense_groups
    sample = pair_up(training, read_labels(files.SECOND_SAMPLE, assets))
    both = (read_labels(name, assets) for name in (files.DEVELOPMENT, files.SECOND_DEVELOPMENT))
    sets, batches = {"training sample": sample, "development": pair_up(*both)}, defaultdict(list)
    for pair in (pair for pairs in sets.values() for pair in pairs):
        batches[pair[0].batch].append(pair)
    worst = sorted(batches, key=lambda name: agreement(index, groups, batches[name]).groups)[:3]
    sets |= {f"batch {name}": batches[name] for name in worst}
    scores = {name: agreement(index, groups, pairs) for name, pairs in sets.items()}
    rows = [
        [name, f"{s.words:,}", *map(percent, (s.first, s.senses, s.groups))]
        for name, s in scores.items()
    ]
    yield format_table(["labelled twice", "words", "first choices", "senses", "groups"], rows)
