"""Makes batches for labellers, checks their answers, and measures the labels.

Run it in the project's folder. Batches go to training/batches.
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_wsd.cli.running import CommandLine
from spacy_wsd.errors import check_choice
from spacy_wsd.inventory.groups import GROUP_COLUMNS
from spacy_wsd.storage.tsv import read_tsv
from spacy_wsd.tables import format_table, percent
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.training.data import collecting, grouping, labels, overlap, rounds, sheets, writing
from spacy_wsd.training.data.extended import GROUPS, full_inventory
from spacy_wsd.training.data.pages import BATCHES, announce
from spacy_wsd.training.data.pool import Question
from spacy_wsd.training.data.texts import ASSETS, read_texts

Name = Annotated[str, Argument(help="a name for this round, which its batches are called after")]
Tests = Annotated[list[Path] | None, Option("--test", help="more text to keep out of training")]

main = CommandLine("python -m spacy_wsd.training.data", __doc__)


def _ask(proposer: Proposer, questions: Iterable[Question], name: str, kind: str) -> None:
    announce(sheets.write_batches(proposer.index, questions, BATCHES, name, kind), name)


@main.command
def ask(
    name: Name,
    corpus: Annotated[str, Argument(help="written, semcor, masc, oanc or dev")],
    count: Annotated[int | None, Option(help="about this many words (default: all)", min=1)] = None,
    tests: Tests = None,
) -> None:
    """Make batches of words that have no label yet."""
    check_choice("corpus", corpus, [*labels.TRAINING_FILES, labels.DEVELOPMENT])
    proposer = Proposer(full_inventory())
    if corpus == labels.DEVELOPMENT:
        questions = rounds.development_round(proposer, ASSETS)
    else:
        kept_out = rounds.kept_out(ASSETS, tests or ())
        questions = rounds.corpus_round(proposer, corpus, count, kept_out, ASSETS)
    _ask(proposer, questions, name, sheets.FIRST)


@main.command
def doubts(name: Name, count: int = 10_000, tests: Tests = None) -> None:
    """Make batches of the words that the model `accurate` is least sure of."""
    from spacy_wsd.training.data.doubts import doubts_round
    from spacy_wsd.training.pipelines import trained

    proposer, kept_out = Proposer(full_inventory()), rounds.kept_out(ASSETS, tests or ())
    _ask(
        proposer,
        doubts_round(proposer, trained("accurate"), count, kept_out, ASSETS),
        name,
        sheets.FIRST,
    )


@main.command
def redo(
    name: Name,
    batch: Annotated[list[str] | None, Option(help="an earlier batch; repeatable")] = None,
) -> None:
    """Ask the words of some batches again or, without any, those that added senses may now fit."""
    proposer = Proposer(full_inventory())
    known = labels.training_labels() + labels.read_labels(labels.DEVELOPMENT)
    if batch:
        questions = rounds.repeat_round(proposer, [a for a in known if a.batch in batch], ASSETS)
    else:
        questions = rounds.gaps_round(proposer, known, ASSETS)
    _ask(proposer, questions, name, sheets.FIRST)


@main.command
def again(name: Name, share: float = 0.02) -> None:
    """Make batches for the blind second labelling of this share, and of the development set."""
    proposer = Proposer(full_inventory())
    _ask(proposer, rounds.second_round(proposer, share, ASSETS), name, sheets.SECOND)


@main.command
def group(name: Name) -> None:
    """Make batches of the frequent entries that have no groups, or whose senses have changed."""
    index = full_inventory()
    listed = {
        e: own.replace("|", " ").split() for _, (e, own) in read_tsv(ASSETS / GROUPS, GROUP_COLUMNS)
    }
    wanted = {
        *rounds.frequent_in_training(Proposer(index), ASSETS),
        *map(index.entry_ids.__getitem__, listed),
    }
    entries = [
        entry
        for entry in sorted(wanted)
        if set(listed.get(index.entries[entry], ()))
        != set(map(index.synset_name, index.synsets(entry)))
    ]
    announce(grouping.write_grouping_batches(index, entries, BATCHES, name), name)


@main.command
def examples(name: Name) -> None:
    """Make batches of the frequent entries' senses that have neither a label nor an example."""
    index = full_inventory()
    seen = {answer for label in labels.training_labels() for answer in label.answers}
    seen |= {example.sense for example in writing.read_examples()}
    entries = rounds.frequent_in_training(Proposer(index), ASSETS)
    senses = [
        s for entry in entries for s in index.senses(entry) if index.sense_label(s) not in seen
    ]
    announce(writing.write_example_batches(index, senses, BATCHES, name), name)


@main.command
def check(batch: Path) -> int:
    """List what is missing or impossible in a batch's answers."""
    problems = collecting.problems_of(batch)
    print(*problems, f"{len(problems)} problems", sep="\n")
    return bool(problems)


@main.command
def collect(batches: list[Path]) -> None:
    """Add the answers of complete batches to assets/."""
    collecting.collect(batches, ASSETS)


@main.command
def verify(tests: Tests = None) -> int:
    """Check that the labels fit their texts, and that no test text is among the training data."""
    index, problems = full_inventory(), list[str]()
    texts = {
        name: text
        for corpus in ("dev", *labels.TRAINING_FILES)
        for name, text in read_texts(corpus).items()
    }
    for path in sorted((ASSETS / "labels").glob("*.tsv")):
        problems += labels.faults(labels.read_labels(path.stem), texts, index)
    kept_out = rounds.kept_out(ASSETS, tests or ())
    problems += overlap.shared_with(
        kept_out, labels.training_labels(), texts, writing.read_examples()
    )
    print(*problems, f"{len(problems)} problems", sep="\n")
    return bool(problems)


@main.command
def report() -> None:
    """Count the labels by genre and kind, and measure their agreement."""
    from spacy_wsd.training.data.census import census

    print(*census(Proposer(full_inventory()), ASSETS), sep="\n\n")


@main.command
def curve(shares: Annotated[list[float] | None, Argument()] = None) -> None:
    """Train on shares of the labels, and score each on the development set. Needs PyTorch."""
    from spacy_wsd.training.encoder.curve import learning_curve

    points = learning_curve(full_inventory(), shares or [0.25, 0.5, 1])
    rows = [[f"{count:,}", *map(percent, score)] for count, score in points]
    print(format_table(["labels", "senses", "groups", "serious errors", "words served"], rows))


if __name__ == "__main__":
    sys.exit(main())
