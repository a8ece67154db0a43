"""The experiment of Lupsa and Tatar 2005, with its four figures."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from scipy.stats import wilcoxon
from spacy.language import Language
from spacy.tokens import Doc
from typer import Argument, Option

from spacy_wsd.cli import pipelines
from spacy_wsd.cli.running import CommandLine
from spacy_wsd.corpus.formats.markup import read_elements
from spacy_wsd.corpus.lines import read_lines
from spacy_wsd.corpus.passages import Word, detokenize, make_doc
from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.downloads import corpus_folder
from spacy_wsd.errors import InputError
from spacy_wsd.experiments.word_length import (
    FEATURES,
    LENGTHS,
    Runs,
    dominance,
    homographs_by_length,
    run,
)
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.models.induction.settings import ClusterSettings
from spacy_wsd.storage.files import writing
from spacy_wsd.tables import format_table, percent
from spacy_wsd.text.vocab import PrivateTokenizer

_PSEUDO_WORDS = 12
_PAPER_RANGE = [LENGTHS.index(length) for length in (4, 5, 6, 7)]

Results = Mapping[str, Mapping[str, Runs]]


def _pseudo_words(nlp: Language) -> Iterator[Doc]:
    """The Romanian *1984*, with pairs of equally frequent nouns merged into one word."""
    tokenizer = PrivateTokenizer(nlp)
    novel = corpus_folder("mte_teip5") / "oana-ro.xml"
    sentences = [
        [(w.text or "", w.get("lemma"), w.get("ana", "")) for w in s.iter("{*}w", "{*}c")]
        for s in read_elements(novel, "{*}s")
    ]
    counts = Counter(
        lemma for sentence in sentences for _, lemma, tag in sentence if tag.startswith("#Nc")
    )
    nouns = [lemma for lemma, _ in counts.most_common(2 * _PSEUDO_WORDS)]
    merged = {noun: "-".join(nouns[i - i % 2 : i - i % 2 + 2]) for i, noun in enumerate(nouns)}
    for n, sentence in enumerate(sentences):
        for i, (_, target, tag) in enumerate(sentence):
            if target in merged and tag.startswith("#Nc"):
                # Both nouns are hidden in all three sentences, or a repeat would give the answer.
                around = [
                    [
                        Word("țintă" if merged.get(lemma) == merged[target] else text)
                        for text, lemma, _ in s
                    ]
                    for s in sentences[max(n - 1, 0) : n + 2]
                ]
                around[min(n, 1)][i] = Word("țintă", merged[target], (target,), f"{n}.{i}")
                yield make_doc(tokenizer, detokenize(around))


def _corpora(data: str, key: str, pipeline: str) -> Iterator[tuple[str, Language, list[Doc]]]:
    public = {
        "Senseval-3 English": ("blank:en", "senseval3-english-ls/EnglishLS.train"),
        "Senseval-2 Spanish": ("blank:es", "senseval2-spanish-ls/train/training.xml"),
    }
    files = {name: (lang, Path("assets", file)) for name, (lang, file) in public.items()}
    for name, (spec, path) in (
        {Path(data).name: (pipeline, Path(data))} if data else files
    ).items():
        nlp = pipelines.load_pipeline(spec)
        yield name, nlp, list(read_corpus(path, nlp, key=Path(key) if data and key else None))
    if not data:
        nlp = pipelines.load_pipeline("blank:ro")
        yield "Romanian pseudo-words", nlp, list(_pseudo_words(nlp))


def _tables(results: Results) -> Iterator[str]:
    means, controls = [], []
    for name, features in results.items():
        for feature, runs in features.items():
            means.append([name, feature, *map(percent, runs.by_length.mean(axis=0))])
            long, drawn = (scores[:, _PAPER_RANGE].mean(axis=1) for scores in runs[:2])
            best = (scores[:, 1:].max(axis=1) for scores in runs[:2])
            columns = (runs.one_cluster, runs.by_length[:, 0], runs.stop_list, long, drawn, *best)
            chance = wilcoxon(long, drawn).pvalue if (long != drawn).any() else 1
            controls.append([name, feature, *(percent(c.mean()) for c in columns), f"{chance:.2g}"])
    yield "Mean F by the length that a word must exceed"
    yield format_table(["data", "features", *map(str, LENGTHS)], means)
    yield "Controls. p is Wilcoxon's, for lengths 4 to 7 against as many random features"
    header = "data|features|one cluster|no filter|stop list|lengths 4-7|random|best of nine"
    yield format_table([*header.split("|"), "best of nine random", "p"], controls)


def _plot_homographs(axes: Any, entries: str) -> None:
    if entries:
        title, headwords = (
            Path(entries).name,
            [line.text.strip() for line in read_lines(Path(entries))],
        )
    else:
        index = LemmaIndex.bundled()
        title = "WordNet 3.0 as a proxy: an entry is a lemma with a part of speech"
        headwords = list(filter(str.isalpha, map(index.lemma, range(len(index.entries)))))
    forms, homographs = homographs_by_length(filter(None, headwords))
    lengths = sorted(length for length in forms if 0 < length <= 20)
    for counts, label in ((forms, "all forms"), (homographs, "forms with several entries")):
        axes[0].bar(lengths, [counts[n] for n in lengths], label=label)
    axes[1].plot(lengths, [100 * homographs[n] / forms[n] for n in lengths], "o-")
    axes[0].set(xlabel="letters", ylabel="forms")
    axes[0].legend()
    axes[1].set(xlabel="letters", ylabel="% with several entries")
    axes[0].figure.suptitle(f"Homographs by length. {title}")


def _plot_best(axes: Any, results: Results) -> None:
    for axis, feature in zip(axes, FEATURES, strict=True):
        runs = [features[feature] for features in results.values()]
        bars = {
            "no filter": [r.by_length[:, 0] for r in runs],
            "stop list": [r.stop_list for r in runs],
            "best of nine lengths": [r.by_length[:, 1:].max(axis=1) for r in runs],
            "best of nine random filters": [r.at_random[:, 1:].max(axis=1) for r in runs],
        }
        for i, (label, scores) in enumerate(bars.items()):
            axis.bar(
                np.arange(len(runs)) + 0.2 * i - 0.3,
                [100 * s.mean() for s in scores],
                0.2,
                label=label,
            )
        axis.set_xticks(range(len(runs)), [_literal(name).replace(" ", "\n") for name in results])
        axis.set(title=feature, ylabel="mean F", ylim=(0, 85))
    axes[0].legend(ncols=2, fontsize="small")


def _plot_lengths(axes: Any, results: Results, feature: str) -> None:
    for i, (name, features) in enumerate(results.items()):
        runs, colour = features[feature], f"C{i}"
        axes[0].plot(
            LENGTHS, 100 * runs.by_length.mean(axis=0), "o-", c=colour, label=_literal(name)
        )
        axes[0].plot(LENGTHS, 100 * runs.at_random.mean(axis=0), ":", c=colour)
        axes[1].plot(LENGTHS, dominance(runs.by_length), "o-", c=colour)
    axes[0].set(
        xlabel="longer than", ylabel="mean F", title=f"{feature} (dotted: as many at random)"
    )
    axes[1].set(xlabel="longer than", ylabel="mean dominance number", title=feature)
    axes[0].legend(fontsize="small")


def _literal(text: str) -> str:
    return text.replace("$", r"\$")


main = CommandLine("python -m spacy_wsd.experiments.lupsa")


@main.command
def write_results(
    out: Annotated[Path, Argument(help="A folder.")],
    data: Annotated[str, Option(help="Labelled data (default: three public sets).")] = "",
    key: Annotated[str, Option(help="A key for --data.")] = "",
    pipeline: Annotated[str, Option(help="Tokenizes --data, and has its stop list.")] = "blank:ro",
    entries: Annotated[str, Option(help="A dictionary's headwords, one entry per line.")] = "",
) -> None:
    """Rerun the experiment of Lupsa and Tatar 2005, with its four figures."""
    if key and not data:
        raise InputError("A key needs the data that it answers. Give that too.")
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise InputError(
            "The figures need matplotlib. Install spacy-wsd's `plots` extra."
        ) from error

    settings, results = ClusterSettings(**pipelines.read_config("lupsa", "context_clusterer")), {}
    for name, nlp, docs in _corpora(data, key, pipeline):
        print(f"Clustering {name}.", file=sys.stderr)
        results[name] = run(docs, settings, nlp.Defaults.stop_words)
    text = "\n\n".join(_tables(results))
    print(text)
    with writing(out / "tables.md") as file:
        print(text, file=file)
    figures = [Figure((10, 3.6), layout="constrained") for _ in range(4)]
    first, second, third, fourth = (figure.subplots(1, 2) for figure in figures)
    _plot_homographs(first, entries)
    _plot_best(second, results)
    _plot_lengths(third, results, "bigrams")
    _plot_lengths(fourth, results, "unigrams")
    for number, figure in enumerate(figures, 1):
        figure.savefig(out / f"figure-{number}.png", dpi=80)


if __name__ == "__main__":
    sys.exit(main())
