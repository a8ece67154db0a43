"""Tables 1 to 4 of O'Hara, Bruce, Donner and Wiebe 2004, beside the paper's figures."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from scipy.stats import entropy, ttest_rel
from spacy.tokens import Doc
from tqdm import tqdm
from typer import Argument

from spacy_wsd.cli import pipelines
from spacy_wsd.cli.running import CommandLine
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.components.scoring import judge
from spacy_wsd.corpus.keys import read_sense_map
from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.evaluation.answers import score_judged
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import Block
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.models.per_word import learners
from spacy_wsd.models.per_word.contexts import Contexts
from spacy_wsd.models.per_word.training import (
    FOLDS,
    choose_features,
    fit_word,
    folds,
    sentence_groups,
)
from spacy_wsd.storage.files import writing
from spacy_wsd.tables import format_table, percent
from spacy_wsd.targets.examples import WordExamples, gather_examples
from spacy_wsd.text.tokens import Tokens

_FOLDS = 10
_KINDS = ("DictColl", "HyperColl", "SimilarColl", "WordColl")
# The paper's precision without and with the local features.
_TABLE_2 = {
    "Local": (None, 0.593),
    "WordColl": (0.490, 0.599),
    "HyperColl": (0.525, 0.590),
    "DictColl": (0.532, 0.570),
    "SimilarColl": (0.534, 0.586),
    "HyperColl+WordColl": (0.525, 0.611),
    "DictColl+WordColl": (0.501, 0.606),
    "SimilarColl+WordColl": (0.518, 0.596),
    "All Collocations": (0.543, 0.608),
}
_TABLE_1 = {"fine": (0.566, 0.565), "coarse": (0.660, 0.658)}
_TABLE_3 = (
    (273, 592, 0.035, 0.461),
    (2932, 6479, 0.380, 0.453),
    (528, 1535, 0.069, 0.344),
    (3707, 7718, 0.481, 0.480),
)
_TABLE_4 = ((110, 181, 0.608), (992, 1795, 0.553), (198, 464, 0.427), (1244, 2085, 0.597))


def _word_results(
    features: Sequence[str], contexts: Contexts, word: WordExamples, groups: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Table 2's accuracies, and the counts of Tables 3 and 4, all on held-out folds."""
    everything, right = np.arange(len(word.shares)), word.shares > 0
    hits, counts = np.zeros((len(_TABLE_2), 2)), np.zeros((len(_KINDS), 4), int)
    fixed = contexts.named()
    for fold in folds(groups, word.shares, _FOLDS):
        rest = np.setdiff1d(everything, fold)
        training = contexts.take(rest).description
        chosen = selection.select(features, training, word.shares[rest], word.senses)
        blocks = {
            kind: selection.apply(
                {f: c for f, c in chosen.items() if f.startswith(kind)}, contexts.description
            )
            for kind in _KINDS
        }
        for row, name in enumerate(_TABLE_2):
            used = [b for kind, b in blocks.items() if kind in name or name.startswith("All")]
            for column, chosen_blocks in enumerate((used, [*used, fixed])):
                if chosen_blocks:
                    matrix = Block.join(chosen_blocks).matrix
                    matrix = matrix[:, matrix[rest].getnnz(axis=0) > 0]
                    model = learners.fit("naive_bayes", matrix[rest], word.shares[rest])
                    hits[row, column] += right[
                        fold, learners.scores(model, matrix[fold]).argmax(axis=1)
                    ].sum()
        positive = np.stack(
            [
                selection.indicators(contexts.description, kind, list(chosen[kind].values()))[fold]
                for kind in _KINDS
            ]
        )
        unique = positive & (positive.sum(axis=0) == 1)
        tallies = (positive & right[fold], positive, unique & right[fold], unique)
        counts += np.stack([tally.sum(axis=(1, 2)) for tally in tallies], axis=1)
    return hits / len(everything), counts


def _cross_validation(tokens: Tokens, features: Sequence[str]) -> Iterator[str]:
    targets, words = gather_examples(tokens)
    contexts = Contexts.read(
        choose_features(features, "naive_bayes", "en"), tokens, targets.parts, None
    )
    groups = sentence_groups(tokens, targets.parts.firsts)
    results = [
        _word_results(features, contexts.take(w.rows), w, groups[w.rows])
        for w in tqdm(words.values(), "Table 2", mininterval=10)
    ]
    scores, counts = np.stack([r[0] for r in results]), sum(r[1] for r in results)
    means = scores.mean(axis=0)
    rows = [
        [
            name,
            percent(ours[0] if paper[0] else None),
            percent(paper[0]),
            percent(ours[1]),
            percent(paper[1]),
        ]
        for (name, paper), ours in zip(_TABLE_2.items(), means, strict=True)
    ]
    yield "Table 2: 10-fold cross-validation with naive Bayes, averaged over the words"
    yield format_table(["features", "without local", "paper", "with local", "paper"], rows)
    priors = [word.shares.mean(axis=0) for word in words.values()]
    baseline = np.mean([(word.shares[:, 0] > 0).mean() for word in words.values()])
    yield (
        f"{len(words)} words; {np.mean([len(p) for p in priors]):.1f} senses (paper 5.3); entropy "
        f"{np.mean([entropy(p, base=2) for p in priors]):.3f} (1.641); "
        f"baseline {percent(baseline)} (54.4)."
    )
    names = list(_TABLE_2)
    pair = (scores[:, names.index(name), 1] for name in ("HyperColl+WordColl", "WordColl"))
    test = ttest_rel(*pair)
    yield (
        f"HyperColl+WordColl+Local against WordColl+Local, paired over the words: "
        f"t = {test.statistic:.2f}, p = {test.pvalue:.3f} (paper: p < .05)."
    )

    def beside(*pairs: tuple[float, float]) -> list[str]:
        return [
            f"{a} ({b})" if isinstance(b, int) else f"{percent(a)} ({percent(b)})" for a, b in pairs
        ]

    total, third, fourth = sum(np.count_nonzero(w.shares) for w in words.values()), [], []
    for kind, (a, b, c, d), three, four in zip(
        _KINDS, np.asarray(counts), _TABLE_3, _TABLE_4, strict=True
    ):
        third.append([kind, *beside(*zip((a, b, a / total, a / max(b, 1)), three, strict=True))])
        fourth.append([kind, *beside(*zip((c, d, c / max(d, 1)), four, strict=True))])
    yield "Table 3: each kind's indicators (the paper's in brackets)"
    yield format_table(["feature", "correct", "positive", "recall", "precision"], third)
    yield "Table 4: indicators that are the only positive one for their sense"
    yield format_table(["feature", "correct", "positive", "precision"], fourth)


def _class_gain(tokens: Tokens) -> Iterator[str]:
    """The same question with today's learner, which weighs every collocation itself."""
    targets, words = gather_examples(tokens)
    plain, classes = ["pos", "form", "stems", "words"], ["hypernyms", "similar", "definitions"]
    groups, scores = sentence_groups(tokens, targets.parts.firsts), {}
    for extra in ([], *([kind] for kind in classes), classes):
        contexts = Contexts.read(
            choose_features(plain + extra, "linear", "en"), tokens, targets.parts, None
        )
        results = (
            fit_word("linear", contexts.take(w.rows), w, folds(groups[w.rows], w.shares, FOLDS))[1]
            for w in words.values()
        )
        scores[" + ".join(extra)] = [result.hits.mean() for result in results]
    base = scores.pop("")
    rows = [["word and local collocations", percent(float(np.mean(base))), "", ""]]
    for name, values in scores.items():
        gain, chance = np.mean(values) - np.mean(base), ttest_rel(values, base).pvalue
        rows.append(
            [f"+ {name}", percent(float(np.mean(values))), f"{100 * gain:+.1f}", f"{chance:.3f}"]
        )
    yield "Class-based collocations with the linear learner: 5-fold cross-validation"
    yield format_table(["features", "accuracy", "gain", "p"], rows)


def tables(folder: Path) -> Iterator[str]:
    nlp, config = pipelines.load_pipeline(None), pipelines.read_config("ohara", "sense_classifier")
    classifier = pipelines.with_component(nlp, "sense_classifier", config)

    def read(part: str) -> list[Doc]:
        docs = read_corpus(folder / f"EnglishLS.{part}", nlp, key=folder / f"EnglishLS.{part}.key")
        return list(
            tqdm(
                prepared(nlp, classifier, docs), f"Tagging {part}", unit=" examples", mininterval=10
            )
        )

    train = read("train")
    classifier.fit(train, verbose=False, nlp=nlp)
    answers, sense_map = (
        judge(nlp, classifier, read("test")),
        read_sense_map(folder / "EnglishLS.sensemap"),
    )
    rows = []
    for grain, paper in _TABLE_1.items():
        ours = score_judged(answers, sense_map, grain)
        rows.append([grain, *map(percent, (ours.precision, paper[0], ours.recall, paper[1]))])
    yield "Table 1: the test data, with all features and a pruned tree"
    yield format_table(["grain", "precision", "paper", "recall", "paper"], rows)
    tokens = Tokens(train, FeatureSpec.longest_sentence)
    yield from _cross_validation(tokens, config["features"])
    yield from _class_gain(tokens)


main = CommandLine("python -m spacy_wsd.experiments.ohara")


@main.command
def write_tables(
    data: Annotated[Path, Argument(help="The folder of the Senseval-3 English lexical sample.")],
    out: Annotated[Path, Argument(help="A Markdown file.")],
) -> None:
    """Regenerate Tables 1 to 4 of O'Hara, Bruce, Donner and Wiebe 2004."""
    with writing(out) as file:
        for part in tables(data):
            print(part, end="\n\n", flush=True)
            print(part, end="\n\n", file=file)


if __name__ == "__main__":
    sys.exit(main())
