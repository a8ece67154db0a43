"""How well a classifier leaves alone the uses of a sense that it was not trained on.

Each sense of a word is left out in turn, and the others get twelve examples each. The uses are
then read as plain text. "Kept" is the share of those that the classifier gets right when it has
to answer, which it still answers. "Left alone" is the share of the missing sense's that get no
sense. Each is averaged over a word's trials, and then over the words.

    python benchmarks/own_senses.py [--pipeline NAME] [--examples N] [--draws N]
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import spacy

import spacy_wsd
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.components.scoring import answers
from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.nltk_corpora import find_corpus
from spacy_wsd.tables import format_table, percent

SENSEVAL = Path("assets/senseval3-english-ls/EnglishLS")
USES = 25  # Of each sense, at most.


def by_sense(nlp, path, key=None):
    """Each word's instances that have one sense. Senseval's `U` is none."""
    words = defaultdict(lambda: defaultdict(list))
    for doc in spacy_wsd.read_corpus(path, nlp, key=key):
        ((_, word, senses, _),) = get_instances(doc)
        if len(senses) == 1 and senses != ("U",):
            words[word][senses[0]].append(doc)
    return words


def four_words(nlp):
    """For each word, the examples to draw from and the uses to read, by sense."""
    for name in ("line", "hard", "serve", "interest"):
        path = Path(find_corpus("senseval").path, f"{name}.pos")
        ((word, senses),) = by_sense(nlp, path).items()
        for docs in senses.values():
            random.Random(0).shuffle(docs)
        yield word, {s: d[USES:] for s, d in senses.items()}, senses


def senseval_nouns(nlp):
    train, test = (
        by_sense(nlp, f"{SENSEVAL}.{part}", f"{SENSEVAL}.{part}.key") for part in ("train", "test")
    )
    return ((word, train[word], test[word]) for word in train if word.endswith(".n"))


def measure(nlp, examples, uses, size, draws):
    """One word's two shares, or None if fewer than two of its senses have enough examples."""
    classifier, trials = nlp.get_pipe("sense_classifier"), []
    senses = [sense for sense, docs in examples.items() if len(docs) >= size and uses.get(sense)]
    if len(senses) < 2:
        return None
    read = list(prepared(nlp, classifier, (doc for s in senses for doc in uses[s][:USES])))
    gold = np.array([get_instances(doc)[0].senses[0] for doc in read])

    def labels(given):
        classifier.set_annotations(read, classifier.predict(read, given=given))
        return np.array([answer.label for doc in read for answer in answers(doc, doc)])

    for draw in range(draws):
        drawn = {sense: random.Random(draw).sample(examples[sense], size) for sense in senses}
        tagged = {sense: list(prepared(nlp, classifier, docs)) for sense, docs in drawn.items()}
        for missing in senses:
            docs = [doc for sense in senses if sense != missing for doc in tagged[sense]]
            classifier.fit(docs, verbose=False, nlp=nlp)
            right, found = labels(True) == gold, labels(False)
            trials.append([(found == gold)[right].mean(), (found[gold == missing] == "").mean()])
    return np.mean(trials, axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--pipeline", default="en_core_web_sm")
    parser.add_argument("--examples", type=int, default=12)
    parser.add_argument("--draws", type=int, default=3)
    options = parser.parse_args()
    nlp = spacy.load(options.pipeline)
    nlp.add_pipe("sense_classifier")
    rows, means = [], {}
    for name, words in (("four words", four_words), ("Senseval-3 nouns", senseval_nouns)):
        found = {w: measure(nlp, *data, options.examples, options.draws) for w, *data in words(nlp)}
        found = {word: shares for word, shares in found.items() if shares is not None}
        rows += found.items()
        means[name] = np.mean([*found.values()], axis=0)
    means["mean of the two"] = np.mean([*means.values()], axis=0)
    cells = [[name, *map(percent, shares)] for name, shares in (*rows, *means.items())]
    print(format_table(["word", "kept", "left alone"], cells))


if __name__ == "__main__":
    main()
