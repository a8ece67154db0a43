"""`spacy-wsd evaluate`."""

from pathlib import Path

from spacy_wsd.cli.labels import check_inventory, respelled
from spacy_wsd.cli.outputs import check_outputs
from spacy_wsd.cli.pipelines import load_pipeline, with_component
from spacy_wsd.cli.score import format_scores
from spacy_wsd.components.scoring import judge
from spacy_wsd.corpus.corrections import corrected
from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.corpus.ids import filed_answers
from spacy_wsd.corpus.keys import read_sense_map, write_key
from spacy_wsd.corpus.reading import Corpus
from spacy_wsd.corpus.spreadsheets import check_name
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.answers import (
    calibration_error,
    precision_at,
    score_judged,
    wordnet_subsets,
)
from spacy_wsd.evaluation.mistakes import find_mistakes
from spacy_wsd.evaluation.senseval import GRAINS
from spacy_wsd.report.mistakes import SUFFIXES, write_mistakes
from spacy_wsd.tables import format_table, percent, show


def run(
    data: Path,
    key: Path | None,
    sensemap: Path | None,
    pipeline: str | None,
    model: str | None,
    wordnet: str | None,
    threshold: float | None,
    raw: bool,
    answers: Path | None,
    errors: Path | None,
    encoding: str,
) -> None:
    check_outputs([answers, errors], [data, key, sensemap])
    check_name(errors, SUFFIXES)
    corpus = Corpus(data, key, encoding)
    nlp = load_pipeline(pipeline)
    classifier = with_component(
        nlp, "sense_classifier", {"model": model, "wordnet": wordnet, "threshold": threshold}
    )
    sense_map = read_sense_map(sensemap) if sensemap else None
    docs = respelled(corrected(list(corpus.docs(nlp))), classifier.labels)
    judged = judge(nlp, classifier, docs, raw=raw)
    labelled = [answer for answer in judged if answer.instance.senses]
    if not judged:
        raise InputError(corpus.no_instance)
    if not labelled and (errors or not answers):
        raise InputError(f"{data} has no sense labels to score against. Give them with --key.")
    if answers:
        filed = filed_answers((instance, label) for instance, label, _ in judged)
        write_key(answers, filed, with_word=not corpus.formats <= {"raganato", "semcor"})
    if not labelled:
        print(f"Wrote the answers to {answers}. There are no labels to score them against.")
        return

    check_inventory(labelled, classifier, sense_map or {}, key or data)
    scores = {
        grain: score_judged(labelled, sense_map, grain)
        for grain in (GRAINS if sense_map else GRAINS[:1])
    }
    if classifier.ranker:
        subsets = wordnet_subsets(labelled, classifier.ranker.index)
        scores |= {name: score_judged(some) for name, some in subsets.items() if some}
    print(format_scores(scores))
    rows = [[t, *map(percent, precision_at(labelled, t))] for t in (0.0, 0.5, 0.6, 0.7, 0.8, 0.9)]
    print(f"\n{format_table(['threshold', 'precision', 'coverage'], rows)}")
    print(f"\nExpected calibration error: {calibration_error(labelled):.3f}")
    if errors:
        owners = (doc for doc in docs for _ in get_instances(doc))
        show(write_mistakes(errors, find_mistakes(zip(owners, judged, strict=True))))
