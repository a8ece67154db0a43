"""Shows discovered senses: as a terminal summary, and as one self-contained HTML page."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from spacy_wsd.evaluation.cluster_scores import ClusterScore, Confusion
from spacy_wsd.models.induction.discovery import Discovery
from spacy_wsd.report.comparison import Comparison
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
    clusters = f"{len(found.clusters)} cluster{'s' if found.clusters[1:] else ''}"
    lines = [f"{found.word}: {found.count:,} occurrences, {clusters}{sampled}"]
    for label, cluster in enumerate(found.clusters):
        lines.append(f"  {cluster.id}  {cluster.size:,} ({_share(cluster.size / found.count)})")
        if cluster.name:
            lines.append(f"    perhaps: {cluster.name}: {cluster.definition}")
        lines.append(f"    common:  {', '.join(cluster.descriptive)}")
        if cluster.discriminating:
            lines.append(f"    telling: {', '.join(cluster.discriminating)}")
        lines += _concordance(found, label)
    if far := _far(found):
        lines += [f"  far from every cluster  {far:,}", *_concordance(found, -1)]
    return "\n".join(map(printable, lines)) + "\n"


def _far(found: Discovery) -> int:
    return found.count - sum(cluster.size for cluster in found.clusters)


def _concordance(found: Discovery, label: int) -> list[str]:
    return [f"    {a[-42:]:>42}[{word}]{b[:42]}" for a, word, b in _lines(found, label)[:3]]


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


def format_comparison(found: Discovery, comparison: Comparison) -> str:
    header, rows = _compared(found, comparison)
    cells = [[value, f"{total:,}", *map(_share, shares)] for value, total, shares in rows]
    return format_table([f"{found.word} by {comparison.field}", "uses", *header], cells)


def _share(share: float) -> str:
    return "-" if not share else "<1%" if share < 0.005 else f"{share:.0%}"


def _compared(
    found: Discovery, comparison: Comparison
) -> tuple[list[str], list[tuple[str, int, list[float]]]]:
    """The clusters' headings; and each value, its occurrences, and each cluster's share of them."""
    counts = comparison.counts(found.word)
    ids = [cluster.id for cluster in found.clusters]
    if any(own[""] for own in counts.values()):
        ids.append("")
    return [cluster or "no cluster" for cluster in ids], [
        (value, own.total(), [own[cluster] / max(own.total(), 1) for cluster in ids])
        for value, own in counts.items()
    ]


def page(
    discoveries: Sequence[Discovery],
    confusions: Mapping[str, Confusion],
    scores: Mapping[str, ClusterScore],
    comparison: Comparison | None = None,
) -> str:
    words = [_word(found, confusions.get(found.word), comparison) for found in discoveries]
    return str(macros("clusters").page(words, _SCORE_HEADER, _score_rows(scores), _share))


def _word(
    found: Discovery, confusion: Confusion | None, comparison: Comparison | None
) -> dict[str, Any]:
    spread = np.maximum(np.ptp(found.points, axis=0), 1e-6)
    points = (10 + (found.points - found.points.min(axis=0)) / spread * [580, 280]).round(1)
    shown = range(0, len(points), -(-len(points) // _POINTS))
    return {
        "found": found,
        "lines": [_lines(found, label)[:_LINES] for label in range(len(found.clusters))],
        "points": [(*points[i].tolist(), found.labels[i], "".join(found.lines[i])) for i in shown],
        "far": (_far(found), _lines(found, -1)[:_LINES]),
        "confusion": confusion,
        "compared": comparison and (comparison.field, *_compared(found, comparison)),
    }
