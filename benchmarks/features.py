"""Times one feature at one size, and prints the result as JSON.

Each feature prepares its input and returns the work to time, or the seconds themselves.
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from systems import peak, timed

import spacy_wsd
from spacy_wsd.cli import main
from spacy_wsd.cli.pipelines import read_config
from spacy_wsd.corpus.corrections import corrected
from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.evaluation.answers import Judged
from spacy_wsd.evaluation.mistakes import find_mistakes
from spacy_wsd.report.mistakes import write_mistakes

SENSEVAL = Path("assets/senseval3-english-ls/EnglishLS.train")
TAGGED = Path("training/benchmark/books.spacy")
SENTENCE = "She paid the cheque into the bank on her way home."
FOLDER = Path()


def paragraphs(words):
    from nltk.corpus import gutenberg

    found = []
    for paragraph in gutenberg.raw(["chesterton-brown.txt", "chesterton-ball.txt"]).split("\n\n"):
        found.append(" ".join(paragraph.split()))
        if (words := words - len(paragraph.split())) <= 0:
            break
    return list(filter(None, found))


def tagged(words, factory="sense_classifier", **config):
    """A warmed-up component, and tagged paragraphs for it."""
    nlp = spacy.blank("en")
    if not TAGGED.exists():
        DocBin(docs=spacy.load("en_core_web_sm").pipe(paragraphs(100_000))).to_disk(TAGGED)
    docs = []
    for doc in DocBin().from_disk(TAGGED).get_docs(nlp.vocab):
        if words > 0:
            docs.append(doc[:words].as_doc() if len(doc) > words else doc)
            words -= len(doc)
    component = nlp.add_pipe(factory, config=config)
    if factory != "context_clusterer":
        component(Doc(nlp.vocab, ["bank"], pos=["NOUN"]))[0]._.sense_definition  # noqa: B018
    return component, docs


def pipe(model, size):
    component, docs = tagged(size, model=model)
    return lambda: list(component.pipe(docs))


def one_document(model, size):
    component, docs = tagged(size, model=model)
    return partial(component, Doc.from_docs(docs))


def short_sentence(model, _):
    nlp = spacy.load("en_core_web_sm")
    docs = [nlp(SENTENCE.replace("She", ("She", "He")[n % 2])) for n in range(201)]
    component = nlp.add_pipe("sense_classifier", config={"model": model})
    component(docs[0])
    return timed(lambda: list(map(component, docs[1:]))) / 200


def after_labelling(work, size):
    component, docs = tagged(size, model="fast")
    return partial(work, list(component.pipe(docs)))


def collocations(size):
    component, docs = tagged(size, "collocation_featurizer")
    return lambda: sum(len(t._.collocations) for doc in component.pipe(docs) for t in doc)


def command(*arguments):
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)


def annotate(processes, size):
    (FOLDER / "a.txt").write_text("\n\n".join(paragraphs(size)))
    return command("-m", "spacy_wsd", "annotate", FOLDER / "a.txt", "--n-process", str(processes))


def installed(_):
    """What spaCy spends on this package's entry points when it builds any pipeline."""
    script = "import spacy, time; t = time.perf_counter(); import spacy_wsd.components.factories; print(time.perf_counter() - t)"
    return float(command("-c", script)().stdout)


def reader(suffix, size):
    from openpyxl import Workbook

    nlp, path = spacy.blank("en"), FOLDER / f"data.{suffix}"
    nlp.max_length = 10**7  # A SemCor file is one document.
    texts = islice(cycle(text[:200] for text in paragraphs(50_000) if text.isascii()), size)
    rows = [
        (f"Java {text}".replace("&", "").replace("<", ""), "Java", f"s{i % 3}")
        for i, text in enumerate(texts)
    ]
    if suffix == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([("text", "word", "sense"), *rows])
    elif suffix == "xlsx":
        book = Workbook()
        for row in [("text", "word", "sense"), *rows]:
            book.active.append(row)
        book.save(path)
    elif suffix == "spacy":
        DocBin(docs=nlp.pipe(text for text, *_ in rows)).to_disk(path)
    else:
        start, line, end = LAYOUTS[suffix]
        path.write_text(start + "".join(line(i, *row) for i, row in enumerate(rows)) + end)
    return lambda: sum(1 for _ in spacy_wsd.read_corpus(path, nlp))


def _words(text):
    return "".join(f"<wf>{word}</wf>" for word in text.split()[1:])


LAYOUTS = {
    "txt": ("", lambda i, text, *_: f"{text}\n\n", ""),
    "jsonl": (
        "",
        lambda i, text, word, sense: (
            json.dumps({"text": text, "spans": [{"start": 0, "end": 4, "label": sense}]}) + "\n"
        ),
        "",
    ),
    "senseval.xml": (
        '<corpus><lexelt item="java.n">\n',
        lambda i, text, word, sense: (
            f'<instance id="j.{i}"><answer senseid="{sense}"/><context><head>Java</head>{text[4:]}</context></instance>\n'
        ),
        "</lexelt></corpus>",
    ),
    "raganato.xml": (
        "<corpus>\n",
        lambda i, text, *_: (
            f'<text id="d{i}"><sentence id="d{i}.s0"><instance id="d{i}.s0.t0" lemma="java" pos="NOUN">Java</instance>{_words(text)}</sentence></text>\n'
        ),
        "</corpus>",
    ),
    "semcor.xml": (
        "<contextfile><context>\n",
        lambda i, text, *_: f'<s><wf lemma="java" lexsn="1:15:00::">Java</wf>{_words(text)}</s>\n',
        "</context></contextfile>",
    ),
    "semeval.xml": (
        "<java.n.test>\n",
        lambda i, text, *_: f"<java.n.{i}><TargetSentence>{text}</TargetSentence></java.n.{i}>\n",
        "</java.n.test>",
    ),
}


def train(config, size):
    """Senseval-3's 57 words, repeated for larger sizes, on a pipeline with no tagger."""
    nlp = spacy.blank("en")
    docs = list(islice(cycle(spacy_wsd.read_corpus(SENSEVAL, nlp)), size))
    classifier = nlp.add_pipe("sense_classifier", config=read_config(config, "sense_classifier"))
    return partial(classifier.fit, docs, verbose=False, nlp=nlp)


def cluster(config, size):
    nlp, rng = spacy.blank("en"), random.Random(0)
    words = " ".join(paragraphs(100_000)).split()
    places = (rng.randrange(len(words) - 30) for _ in range(size))
    docs = [Doc(nlp.vocab, [*words[i : i + 15], "java", *words[i + 15 : i + 30]]) for i in places]
    clusterer = nlp.add_pipe("context_clusterer", config=read_config(config, "context_clusterer"))
    return partial(clusterer.fit, docs, ["java"], nlp=nlp)


def assign(config, size):
    """One of the book's commonest nouns, in running text."""
    clusterer, docs = tagged(size, "context_clusterer", **read_config(config, "context_clusterer"))
    clusterer.fit(docs, ["man"])
    clusterer(Doc(docs[0].vocab, ["man"]))
    return lambda: list(clusterer.pipe(docs))


def labelled_table(size):
    """Stretches of the novels around "man", each another, with a sense and a year."""
    words, rng = " ".join(paragraphs(100_000)).split(), random.Random(0)
    rows = [("text", "word", "sense", "offset", "year")]
    for i in rng.sample(range(len(words) - 30), size):
        before, after = " ".join(words[i : i + 15]), " ".join(words[i + 15 : i + 30])
        rows.append((f"{before} man {after}", "man", f"s{i % 3}", len(before) + 1, 2000 + i % 20))
    with (path := FOLDER / "examples.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def own_word(size):
    """One common noun of the user's own, in running text."""
    classifier, docs = tagged(size, model="fast")
    nlp = spacy.blank("en")
    classifier.fit(spacy_wsd.read_corpus(labelled_table(36), nlp), verbose=False, nlp=nlp)
    classifier(nlp("man"))
    return lambda: list(classifier.pipe(docs))


def errors(read_back, size):
    """Every example is an error."""
    nlp, path = spacy.blank("en"), FOLDER / "errors.csv"
    docs = list(spacy_wsd.read_corpus(labelled_table(size), nlp))
    answers = [(doc, Judged(get_instances(doc)[0], "other", 0.9)) for doc in docs]
    if not read_back:
        return lambda: write_mistakes(path, find_mistakes(answers))
    write_mistakes(path, find_mistakes(answers))
    return lambda: corrected([*docs, *spacy_wsd.read_corpus(path, nlp)])


def cluster_table(size):
    nlp, path = spacy.blank("en"), FOLDER / "clusters.csv"
    clusterer = nlp.add_pipe("context_clusterer", config={"features": ["unigrams"]})
    clusterer.fit(spacy_wsd.read_corpus(labelled_table(size), nlp), nlp=nlp)
    return lambda: (clusterer.to_table(path), list(spacy_wsd.read_corpus(path, nlp)))


def compare(size):
    options = "--pipeline blank:en --config counts --by year --report".split()
    return partial(main, ["cluster", str(labelled_table(size)), *options, str(FOLDER / "a.html")])


def whole_spacy(size):
    nlp, texts = spacy.load("en_core_web_sm"), [doc.text for doc in tagged(size, model="fast")[1]]
    return lambda: list(nlp.pipe(texts))


def saved(load, size):
    fit = train("collocations", size)
    fit()
    nlp = fit.keywords["nlp"]
    if not load:
        return partial(nlp.to_disk, FOLDER / "saved")
    nlp.to_disk(FOLDER / "saved")
    script = "import spacy, sys, time; t = time.perf_counter(); spacy.load(sys.argv[1])('activate'); print(time.perf_counter() - t)"
    return float(command("-c", script, FOLDER / "saved")().stdout)


BOTH, ONE = (1, 10), (1,)
FEATURES = {
    "en_core_web_sm": ("words", 10_000, BOTH, whole_spacy),
    **{f"{m} pipe": ("words", 10_000, BOTH, partial(pipe, m)) for m in ("fast", "accurate")},
    **{
        f"{m} one document": ("words", 10_000, BOTH, partial(one_document, m))
        for m in ("fast", "accurate")
    },
    **{
        f"{m} short sentence": ("call", 1, ONE, partial(short_sentence, m))
        for m in ("fast", "accurate")
    },
    "read senses": (
        "words",
        10_000,
        BOTH,
        partial(after_labelling, lambda docs: [d._.senses for d in docs]),
    ),
    "render": (
        "words",
        10_000,
        BOTH,
        partial(after_labelling, lambda docs: spacy_wsd.render(docs)),
    ),
    "collocations": ("words", 10_000, BOTH, collocations),
    **{f"annotate, {n} process": ("words", 10_000, BOTH, partial(annotate, n)) for n in (1, 2)},
    **{
        f"read {s}": ("rows", 1_000, BOTH, partial(reader, s))
        for s in ("csv", "xlsx", "spacy", *LAYOUTS)
    },
    "train collocations": ("examples", 7_860, BOTH, partial(train, "collocations")),
    "train default": ("examples", 786, BOTH, partial(train, None)),
    **{
        f"cluster {c or 'default'}": ("occurrences", 10_000, BOTH, partial(cluster, c))
        for c in ("counts", None)
    },
    **{
        f"assign {c or 'default'}": ("words", 10_000, BOTH, partial(assign, c))
        for c in ("counts", None)
    },
    "own word on fast": ("words", 10_000, BOTH, own_word),
    "write errors": ("examples", 1_000, BOTH, partial(errors, False)),
    "apply corrections": ("examples", 1_000, BOTH, partial(errors, True)),
    "cluster table": ("occurrences", 200, BOTH, cluster_table),
    "cluster by year": ("occurrences", 1_000, BOTH, compare),
    "save": ("examples", 786, BOTH, partial(saved, False)),
    "load": ("examples", 786, BOTH, partial(saved, True)),
    "help": ("call", 1, ONE, lambda _: command("-m", "spacy_wsd", "--help")),
    "being installed": ("import", 1, ONE, installed),
}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        FOLDER = Path(scratch)
        work = FEATURES[sys.argv[1]][-1](int(sys.argv[2]))
        start = time.process_time()
        seconds = timed(work) if callable(work) else work
        print(json.dumps({"seconds": seconds, "cpu": time.process_time() - start, "peak": peak()}))
