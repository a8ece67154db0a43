"""Measures the multilingual model against each language's whole `md` pipeline.

    python benchmarks/languages.py [LANG...]

Needs spacy-wsd-languages, and `spacy-wsd download fr ro`. The text is the language's development
set and then its translated passages, up to as many words as the English benchmark has. Run it on an
idle machine.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from systems import peak, timed

from spacy_wsd.tables import format_table
from spacy_wsd.training.data.texts import read_texts

LANGUAGES = ("es", "it", "pt", "ca", "fr", "ro")
WORDS = 33_000
RUNS = 3  # Each in a process of its own, so that every word is new to the caches.


def translations(folder):
    return read_texts("written", folder).values() if any(folder.glob("passages/*.txt")) else ()


def measure(lang):
    import spacy

    folder, texts, size = Path("assets/languages", lang), [], 0
    for text in (*read_texts("dev", folder).values(), *translations(folder)):
        if size < WORDS:
            texts.append(text.text)
            size += len(text.text.split())
    first = texts.pop(0)
    nlp, docs = spacy.load(f"{lang}_core_news_md"), []
    sample = nlp(first)
    before, start = peak(), time.perf_counter()
    classifier = nlp.add_pipe("sense_classifier")
    assert classifier(sample)._.senses
    load, memory = time.perf_counter() - start, peak() - before
    whole = timed(lambda: docs.extend(nlp.pipe(texts, disable=["sense_classifier"])))
    own = timed(lambda: list(classifier.pipe(docs)))
    return sum(map(len, docs)) / own, whole / own, load, memory


def row(lang):
    command = [sys.executable, __file__, "--once", lang]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(RUNS)]
    speed, ratio, load, memory = map(statistics.median, zip(*runs, strict=True))
    return [lang, f"{speed:,.0f}", f"{ratio:.1f}", f"{load:.1f}", f"{memory:.0f}"]


if __name__ == "__main__":
    if sys.argv[1:2] == ["--once"]:
        print(json.dumps(measure(sys.argv[2])))
    else:
        header = ["language", "words/s", "× its pipeline's speed", "first answer, s", "MB by then"]
        print(format_table(header, list(map(row, sys.argv[1:] or LANGUAGES))))
