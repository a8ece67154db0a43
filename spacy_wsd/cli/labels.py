"""Whether gold labels are a pipeline's own, so that a score says something about it."""

import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from spacy_wsd.components.attributes.meanings import find_synset
from spacy_wsd.corpus.gold import get_instances, set_instances
from spacy_wsd.corpus.keys import SenseMap
from spacy_wsd.corpus.rows import to_label
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.answers import Judged
from spacy_wsd.text.spelling import caseless


def respelled(docs: list[Doc], labels: Sequence[str]) -> list[Doc]:
    """The documents with gold `River_bank` as `river bank`, where just that is one of `labels`."""
    uses = Counter(map(_loosely, labels))
    own = {_loosely(label): label for label in labels if uses[_loosely(label)] == 1}
    for doc in docs if own else ():
        instances = [
            one._replace(senses=tuple(own.get(_loosely(sense), sense) for sense in one.senses))
            for one in get_instances(doc)
        ]
        set_instances(doc, instances)
    return docs


def _loosely(label: str) -> str:
    return caseless(to_label(label.replace("_", " "), "sense"))


def check_inventory(
    judged: Sequence[Judged], classifier: Any, sense_map: SenseMap, source: Path
) -> None:
    """Refuse gold labels of which the pipeline knows none, and count those that it does not."""

    def lineage(label: str) -> set[str]:
        return {label, *(parent for parent, _ in sense_map.get(label, ()))}

    own, ranker = {s for label in classifier.labels for s in lineage(label)}, classifier.ranker

    def is_known(label: str) -> bool:
        if not own.isdisjoint(lineage(label)):
            return True
        return bool(ranker) and (ranker.index.find_label(label), find_synset(label)) != (None, None)

    unknown = [j for j in judged if not j.right and not any(map(is_known, j.instance.senses))]
    if not unknown:
        return
    gold = unknown[0].instance.senses[0]
    if len(unknown) < len(judged):
        warnings.warn(
            f"{len(unknown):,} of {len(judged):,} instances have only senses that the pipeline "
            f"does not know, such as {gold!r}. They count as wrong.",
            stacklevel=2,
        )
        return
    gives = "WordNet 3.0 senses" if ranker else f"senses such as {classifier.labels[0]!r}"
    raise InputError(
        f"The labels in {source}, such as {gold!r}, are of another inventory: the pipeline gives "
        f"{gives}, so no answer could be right. Train on these senses with `spacy-wsd train`, and "
        "name the result with --pipeline."
    )
