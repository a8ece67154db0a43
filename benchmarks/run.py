"""Measures every system side by side, then every feature at two sizes.

    python benchmarks/run.py [systems] [features] [FEATURE...]

Needs the `train` and `plots` extras, and the benchmark data in assets/. Each measurement runs in
a process of its own. Run it on an idle machine.
"""

import json
import platform
import subprocess
import sys
import time
import venv
from pathlib import Path

import features
import spacy
from spacy.tokens import DocBin

from spacy_wsd import read_corpus
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.downloads import ensure
from spacy_wsd.inventory.entries import entry_of_key
from spacy_wsd.tables import format_table

HERE = Path(__file__).parent
WORK = Path("training/benchmark")
ALL = Path("assets/raganato2017/ALL/ALL.data.xml")
SYSTEMS = (
    "accurate",
    "accurate, one thread",
    "accurate, blank pipeline",
    "fast",
    "first sense",
    "NLTK lesk",
    "NLTK lesk given synsets",
    "pywsd",
    "cross-encoder",
)
GLOSSBERT = 77.0  # Published. The baseline here has its shape and cost, but is not trained.


def measure(script, *arguments, python=sys.executable):
    done = subprocess.run(
        [python, HERE / script, *map(str, arguments)], capture_output=True, text=True
    )
    if done.returncode:
        print(f"{arguments[0]} failed:\n{done.stderr[-1500:]}", file=sys.stderr)
        return None
    return json.loads(done.stdout.splitlines()[-1])


def prepare():
    """Tags ALL's text, which times spaCy, and lists its gold targets and all its targets."""
    nlp = spacy.load("en_core_web_sm")
    gold = list(read_corpus(ALL, nlp))
    texts = [
        doc[s[0].start : s[-1].end].text for doc in gold for s in spacy.util.minibatch(doc.sents, 4)
    ]
    list(nlp.pipe(texts[:30]))
    start = time.perf_counter()
    docs = list(nlp.pipe(texts))
    speed = sum(map(len, docs)) / (time.perf_counter() - start)
    DocBin(docs=docs).to_disk(WORK / "text.spacy")
    classifier = nlp.add_pipe("sense_classifier", config={"model": "fast"})
    DocBin(docs=prepared(nlp, classifier, gold)).to_disk(WORK / "gold.spacy")
    targets = {
        "gold": [
            [[t.text for t in doc[i.tokens[0]].sent], i.word, i.senses]
            for doc in gold
            for i in get_instances(doc)
        ],
        "found": [
            [[t.text for t in s.tokens[0].sent], entry_of_key(s.key)]
            for doc in classifier.pipe(docs)
            for s in doc._.senses
            if s.key
        ],
    }
    (WORK / "targets.json").write_text(json.dumps(targets))
    return speed


def pywsd_python():
    python = WORK / "pywsd/bin/python"
    if not python.exists():
        venv.create(WORK / "pywsd", with_pip=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-q", "pywsd==1.2.5", "nltk==3.8.1", "setuptools<80"],
            check=True,
        )
        for name in ("punkt", "averaged_perceptron_tagger", "stopwords"):
            subprocess.run([python, "-m", "nltk.downloader", "-q", "-e", name], capture_output=True)
    return python


def compare_systems():
    spacy_speed, results = prepare(), {}
    for name in SYSTEMS:
        python = pywsd_python() if name == "pywsd" else sys.executable
        if result := measure("systems.py", name, WORK, python=python):
            results[name] = result
    rows = [
        [
            name,
            f"{r['f1']:.1f}" if r["f1"] else f"({GLOSSBERT} published)",
            *(f"{speed:,.{int(speed < 100)}f}" for speed in r["targets"]),
            f"{r['words'] / spacy_speed:.1f}" if r.get("words") else "",
            f"{r['load']:.2f}",
            f"{r['loaded']:.0f}",
            f"{r['peak']:.0f}",
        ]
        for name, r in results.items()
    ]
    print(f"en_core_web_sm, whole: {spacy_speed:,.0f} words/s\n")
    header = [
        "system",
        "ALL F1",
        "targets/s",
        "on a second pass",
        "× spaCy's speed",
        "first answer, s",
        "MB by then",
        "peak MB",
    ]
    print(format_table(header, rows), end="\n\n", flush=True)
    draw(results)


def draw(results):
    from matplotlib.figure import Figure

    axes = Figure((7, 3.6), layout="constrained").subplots()
    for name, result in results.items():
        if "," not in name and "given" not in name:
            point, ours = (
                (result["targets"][0], result["f1"] or GLOSSBERT),
                name in ("accurate", "fast"),
            )
            label = (
                f"spacy-wsd {name}"
                if ours
                else name
                if result["f1"]
                else f"{name} (GlossBERT's published F1)"
            )
            axes.plot(*point, "o", color="#0072b2" if ours else "#777", markersize=9 if ours else 6)
            axes.annotate(label, point, (-8, 8), textcoords="offset points", fontsize=9)
    axes.set(xscale="log", xlabel="targets per second", ylabel="F1 on Raganato ALL")
    axes.margins(0.2, 0.15)
    axes.figure.savefig(WORK / "accuracy-speed.png", dpi=100)


def time_features(names):
    rows = []
    for name in names:
        unit, size, scales, _ = features.FEATURES[name]
        runs = [measure("features.py", name, size * scale) for scale in scales]
        if all(runs):
            times = [f"{run['seconds']:.3g}" for run in runs] + [""]
            growth = f"{runs[1]['seconds'] / runs[0]['seconds'] / 10:.2f}" if runs[1:] else ""
            rows.append([name, f"{size:,} {unit}", *times[:2], growth, f"{runs[-1]['peak']:.0f}"])
    print(
        format_table(
            ["feature", "size", "seconds", "at ten times", "cost per item ×", "peak MB"], rows
        )
    )


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["systems", "features"]
    ensure("en_core_web_sm", "wordnet", "gutenberg")
    WORK.mkdir(parents=True, exist_ok=True)
    print(f"{platform.platform()}, Python {platform.python_version()}, spaCy {spacy.__version__}\n")
    if "systems" in wanted:
        compare_systems()
    if names := [name for name in features.FEATURES if name in wanted or "features" in wanted]:
        time_features(names)
