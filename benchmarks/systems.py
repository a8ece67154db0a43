"""Measures one system, and prints the result as JSON. pywsd runs this in its own environment.

Accuracy is on ALL's gold targets. Speed is on every content word of the same text: spacy-wsd
has to find them, and the others are handed each with its lemma and part of speech. The text is
read twice: the first time, every word is new to a system's caches.
"""

import gc
import json
import resource
import sys
import time
from pathlib import Path

SECONDS = 15  # A slow system is timed on as many targets as it does in this time.


def peak():
    """The most memory that this process has held, in MB."""
    status = Path("/proc/self/status")
    if status.exists():  # Linux's `ru_maxrss` starts from the parent's.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def timed(work):
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ours(name, work):
    import spacy
    from spacy.tokens import DocBin

    nlp = spacy.load("en_core_web_sm")
    docs, again, gold = (
        list(DocBin().from_disk(work / f"{n}.spacy").get_docs(nlp.vocab))
        for n in ("text", "text", "gold")
    )
    sample = nlp("She paid the cheque into the bank.")
    before, start = peak(), time.perf_counter()
    model, _, variant = name.partition(", ")
    config = {"model": model, "threads": 1 if variant == "one thread" else None}
    classifier = nlp.add_pipe("sense_classifier", config=config)
    assert classifier(sample)[6]._.sense
    result = {"load": time.perf_counter() - start, "loaded": peak() - before}
    if variant == "blank pipeline":  # The whole of it, from the text.
        nlp, texts = spacy.blank("en"), [doc.text for doc in docs]
        classifier = nlp.add_pipe("sense_classifier", config=config)
        for doc in gold:
            doc.from_array(["TAG", "POS"], doc.to_array(["TAG", "POS"]) * 0)
        seconds = [timed(lambda: list(nlp.pipe(texts))) for _ in range(2)]
        docs = list(nlp.pipe(texts))
    else:
        seconds = [timed(lambda own=own: list(classifier.pipe(own))) for own in (docs, again)]
    result |= {"words": sum(map(len, docs)) / seconds[0], "peak": peak() - before}

    from spacy_wsd.components.scoring import judge
    from spacy_wsd.evaluation.answers import score_judged

    targets = sum(len(doc._.senses) for doc in docs)
    return result | {
        "targets": [targets / s for s in seconds],
        "f1": 100 * score_judged(judge(nlp, classifier, gold)).f1,
    }


def first_sense():
    from nltk.corpus import wordnet

    return lambda words, lemma, pos: wordnet.lemmas(lemma, pos)[0].synset()


def nltk_lesk():
    from nltk.wsd import lesk

    return lesk


def nltk_lesk_given_synsets():
    """Spares `lesk` its look-up of every part of speech, and lets it choose adjective satellites."""
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    return lambda words, lemma, pos: lesk(words, lemma, synsets=wordnet.synsets(lemma, pos))


def pywsd():
    from pywsd.lesk import adapted_lesk

    return lambda words, lemma, pos: adapted_lesk(" ".join(words), lemma, pos=pos)


def cross_encoder():
    import torch
    from nltk.corpus import wordnet
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    name = "google-bert/bert-base-uncased"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name).eval()

    @torch.inference_mode()
    def choose(words, lemma, pos):
        synsets = [sense.synset() for sense in wordnet.lemmas(lemma, pos)]
        if len(synsets) == 1:
            return synsets[0]
        glosses = [f"{lemma}: {synset.definition()}" for synset in synsets]
        batch = tokenizer(
            [" ".join(words)] * len(synsets), glosses, padding=True, return_tensors="pt"
        )
        return synsets[model(**batch).logits[:, 1].argmax()]

    return choose


def peer(name, work):
    targets = json.loads((work / "targets.json").read_text())
    before, start = peak(), time.perf_counter()
    choose = globals()[name.lower().replace(" ", "_").replace("-", "_")]()
    choose(["the", "bank"], "bank", "n")
    result = {"load": time.perf_counter() - start, "loaded": peak() - before, "f1": None}
    found, done = targets["found"], []

    def first_pass():
        start = time.perf_counter()
        while len(done) < len(found) and time.perf_counter() - start < SECONDS:
            words, entry = found[len(done) * 7919 % len(found)]  # A spread, if time runs out.
            done.append((words, entry[:-2], entry[-1]))
            choose(*done[-1])

    seconds = timed(first_pass), timed(lambda: [choose(*target) for target in done])
    result |= {"targets": [len(done) / s for s in seconds], "peak": peak() - before}
    if name != "cross-encoder":
        from nltk.corpus import wordnet

        right = attempted = 0
        for words, entry, keys in targets["gold"]:
            if synset := choose(words, entry[:-2], entry[-1]):
                attempted += 1
                right += synset.offset() in {
                    wordnet.lemma_from_key(k).synset().offset() for k in keys
                }
        result["f1"] = 200 * right / (attempted + len(targets["gold"]))
    return result


if __name__ == "__main__":
    name, work = sys.argv[1], Path(sys.argv[2])
    print(json.dumps((ours if name.startswith(("fast", "accurate")) else peer)(name, work)))
