"""`spacy-wsd cluster`."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_wsd.cli import pipelines
from spacy_wsd.cli.outputs import check_outputs
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.corpus.formats.jsonl import json_line
from spacy_wsd.corpus.gold import Instance, get_instances
from spacy_wsd.corpus.ids import filed_answers
from spacy_wsd.corpus.keys import Answer, write_key
from spacy_wsd.corpus.passages import ORIGIN, TEXT_LABELS
from spacy_wsd.corpus.reading import Corpus
from spacy_wsd.evaluation import cluster_scores as evaluation
from spacy_wsd.models import answers as model_answers
from spacy_wsd.report import discoveries as report
from spacy_wsd.storage.files import writing

_SHOWN_IN_FULL = 4  # With more words than this, the scores are shown for all together.


class _Assigned(NamedTuple):
    instance: Instance
    cluster: str
    place: dict[str, Any]


def run(
    data: Path,
    target: list[str] | None,
    key: Path | None,
    pipeline: str | None,
    config: str | None,
    answers: Path | None,
    jsonl: Path | None,
    page: Path | None,
    save: Path | None,
    background: Path | None,
    encoding: str,
    lines: bool,
    **options: Any,
) -> None:
    check_outputs([answers, jsonl, page], [data, key, background, config])
    if save:
        pipelines.check_destination(save)
    nlp = pipelines.load_pipeline(pipeline)
    clusterer = pipelines.with_component(nlp, "context_clusterer", options, config or None)
    targets = {word: forms for word, *forms in (text.split("|") for text in target or () if text)}
    corpus, has_labels = Corpus(data, key, encoding, lines), False

    def read() -> Iterator[Doc]:
        nonlocal has_labels
        for doc in corpus.docs(nlp, text_labels=True):
            if not targets:  # A text's label can be the sense only of a word that was named.
                doc.user_data.pop(TEXT_LABELS, None)
            has_labels |= TEXT_LABELS in doc.user_data
            yield doc

    # Benchmark formats come in small sets, tagged once. Text is streamed, twice if need be.
    streamed = corpus.formats & {"text", "jsonl", "table", "conllu"}
    kept = [] if streamed else list(prepared(nlp, clusterer, read()))
    other = background and Corpus(background, None, encoding, lines).docs(nlp, text_labels=True)
    discoveries = clusterer.fit(kept or read(), targets, background=other, nlp=nlp)
    for found in discoveries:
        print(report.summary(found))

    if save:
        pipelines.save_pipeline(nlp, save)

    assigned: list[_Assigned] = []
    marks = discoveries[0].marked
    if marks or has_labels or answers or jsonl:
        docs = kept or prepared(nlp, clusterer, read())
        with ExitStack() as stack:
            out = stack.enter_context(writing(jsonl)) if jsonl else None
            for one in _assign(clusterer, docs, marks):
                if out:
                    row = {"id": one.instance.id, "word": one.instance.word, "cluster": one.cluster}
                    out.write(json_line(row | one.place))
                assigned.append(one._replace(place={}))
    if answers:
        filed = filed_answers((instance, cluster) for instance, cluster, _ in assigned)
        write_key(answers, filed, with_word=True)

    scores, confusions = _evaluate(assigned)
    if len(confusions) <= _SHOWN_IN_FULL:
        for confusion in confusions.values():
            print(report.format_confusion(confusion), end="\n\n")
    if scores:
        print(report.format_scores(scores))
    if page:
        with writing(page) as file:
            file.write(report.page(discoveries, confusions, scores))


def _assign(clusterer: Any, docs: Iterable[Doc], marks: bool) -> Iterator[_Assigned]:
    """Every occurrence. One that the data does not name is named by its document and offset."""
    for number, batch in enumerate(minibatch(docs, 256)):
        ((tokens, parts, found),) = clusterer.predict(batch, given=marks)
        clusters = [model_answers.Answer(*answer).labels[0] for answer in found]
        instances = {
            (i, own.tokens[0]): own for i, doc in enumerate(batch) for own in get_instances(doc)
        }
        for first, last, cluster in zip(parts.firsts, parts.lasts, clusters, strict=True):
            doc, (start, end) = int(tokens.doc_ids[first]), tokens.indices[[first, last]].tolist()
            span, word = batch[doc][start : end + 1], cluster.rpartition(".")[0]
            labels = batch[doc].user_data.get(TEXT_LABELS, ())
            instance = instances.get((doc, start), Instance((), senses=labels))
            name = instance.id or f"{word}.{256 * number + doc + 1}.{span.start_char}"
            around = batch[doc][max(start - 25, 0) : end + 26]
            place = {
                **batch[doc].user_data.get(ORIGIN, {}),
                "offset": span.start_char,
                "form": span.text,
                "text": around.text,
                "start": span.start_char - around.start_char,
                "end": span.end_char - around.start_char,
            }
            instance = instance._replace(word=instance.word or word, id=name)
            yield _Assigned(instance, cluster, place)


def _evaluate(
    assigned: list[_Assigned],
) -> tuple[dict[str, evaluation.ClusterScore], dict[str, evaluation.Confusion]]:
    key, answers = {}, {}
    for number, (instance, cluster, _) in enumerate(assigned):
        word = cluster.rpartition(".")[0]
        key[str(number)], answers[str(number)] = (
            Answer.of(word, instance.senses),
            Answer.of(word, [cluster]),
        )
    columns = evaluation.by_word(answers, key)
    found, baseline = evaluation.score_words(answers, key), evaluation.score_words(None, key)
    scores: dict[str, evaluation.ClusterScore] = {}
    for word in columns if len(columns) <= _SHOWN_IN_FULL else ():
        scores |= {word: found[word], f"{word}, one cluster": baseline[word]}
    if len(columns) > 1:
        scores["all words"] = evaluation.aggregate(found.values())
        scores["all words, one cluster"] = evaluation.aggregate(baseline.values())
    return scores, {word: evaluation.confusion_matrix(*both) for word, both in columns.items()}
