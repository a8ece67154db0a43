"""Discovered clusters as examples for a classifier."""

from collections.abc import Iterator, Mapping, Sequence

from spacy_wsd.corpus.cluster_table import ClusterRow
from spacy_wsd.corpus.passages import Mention, Passage
from spacy_wsd.errors import InputError
from spacy_wsd.models.induction.discovery import Discovery


def table_rows(discoveries: Sequence[Discovery]) -> Iterator[ClusterRow]:
    """The clusters, and then their occurrences, of which those that have no cluster are last."""
    for found in discoveries:
        for c in found.clusters:
            words = ", ".join(c.discriminating or c.descriptive)
            example = " ".join(c.examples[0].split())
            yield ClusterRow(c.id, c.name or c.id, c.size, c.definition, words, example)
    for found in discoveries:
        yield from _occurrences(found)


def named_passages(discoveries: Sequence[Discovery], names: Mapping[str, str]) -> list[Passage]:
    """The occurrences of the clusters that have a name, with that as their sense."""
    ids = [cluster.id for found in discoveries for cluster in found.clusters]
    if unknown := [key for key in names if key not in ids]:
        raise InputError(f"There is no cluster {unknown[0]!r}. Use ids such as {ids[0]!r}.")
    if wrong := [name for name in names.values() if not isinstance(name, str | None)]:
        raise InputError(f"A cluster's name must be a string, not {wrong[0]!r}.")
    return [
        Passage(row.text, [Mention(((int(row.start), int(row.end)),), row.word, (name,))])
        for found in discoveries
        for row in _occurrences(found)
        if (name := (names.get(row.cluster) or "").strip())
    ]


def _occurrences(found: Discovery) -> Iterator[ClusterRow]:
    ids = [*(cluster.id for cluster in found.clusters), ""]
    for i in (found.labels % len(ids)).argsort(kind="stable"):
        before, form, after = found.excerpts[i]
        yield ClusterRow(
            ids[found.labels[i]],
            text=before + form + after,
            word=found.word,
            form=form,
            start=len(before),
            end=len(before + form),
            score=round(float(found.scores[i]), 2) if found.labels[i] >= 0 else "",
        )
