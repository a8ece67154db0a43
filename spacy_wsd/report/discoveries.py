"""Shows discovered senses: as a terminal summary, and as one self-contained HTML page."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from spacy_wsd.evaluation.cluster_scores import ClusterScore, Confusion
from spacy_wsd.models.induction.discovery import Discovery
from spacy_wsd.report.pages import macros
from spacy_wsd.tables import format_table, percent, printable

_LINES, _POINTS = 12, 600  # Per cluster and per word, on the page.
_SCORE_HEADER = [
    "",
    "clusters",
    "P",
    "R",
    "F",
    "paired F",
    "V-measure",
    "geometric mean",
    "B-cubed",
]


def summary(found: Discovery) -> str:
    sampled = f" (sizes estimated from {len(found.labels):,})" * (found.count > len(found.labels))
    lines = [f"{found.word}: {found.count:,} occurrences, {len(found.clusters)} clusters{sampled}"]
    for label, cluster in enumerate(found.clusters):
        lines.append(f"  {cluster.id}  {cluster.size:,} ({cluster.size / found.count:.0%})")
        lines.append(f"    common:  {', '.join(cluster.descriptive)}")
        if cluster.discriminating:
            lines.append(f"    telling: {', '.join(cluster.discriminating)}")
        for before, word, after in _lines(found, label)[:3]:
            lines.append(f"    {before[-42:]:>42}[{word}]{after[:42]}")
    return "\n".join(map(printable, lines)) + "\n"


def _lines(found: Discovery, label: int) -> list[tuple[str, str, str]]:
    return list(dict.fromkeys(found.lines[i] for i in np.flatnonzero(found.labels == label)))


def _score_rows(scores: Mapping[str, ClusterScore]) -> list[list[str]]:
    return [
        [name, f"{s.clusters:.3g}", *map(percent, (*s[:5], s.geometric_mean, s.b_cubed))]
        for name, s in scores.items()
    ]


def format_scores(scores: Mapping[str, ClusterScore]) -> str:
    return format_table(_SCORE_HEADER, _score_rows(scores))


def format_confusion(confusion: Confusion) -> str:
    rows = zip(confusion.clusters, confusion.counts.tolist(), strict=True)
    cells = [[name, *counts, confusion.mapping.get(name, "-")] for name, counts in rows]
    return format_table(["", *confusion.senses, "mapped to"], cells)


def page(
    discoveries: Sequence[Discovery],
    confusions: Mapping[str, Confusion],
    scores: Mapping[str, ClusterScore],
) -> str:
    words = [_word(found, confusions.get(found.word)) for found in discoveries]
    return str(macros("clusters").page(words, _SCORE_HEADER, _score_rows(scores)))


def _word(found: Discovery, confusion: Confusion | None) -> dict[str, Any]:
    spread = np.maximum(np.ptp(found.points, axis=0), 1e-6)
    points = (10 + (found.points - found.points.min(axis=0)) / spread * [580, 280]).round(1)
    shown = range(0, len(points), -(-len(points) // _POINTS))
    return {
        "found": found,
        "lines": [_lines(found, label)[:_LINES] for label in range(len(found.clusters))],
        "points": [(*points[i].tolist(), found.labels[i], "".join(found.lines[i])) for i in shown],
        "confusion": confusion,
    }
