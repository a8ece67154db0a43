"""`spacy-wsd cluster`."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span
from spacy.util import minibatch

from spacy_wsd.cli import pipelines
from spacy_wsd.cli.outputs import check_outputs
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.corpus.formats.jsonl import json_line
from spacy_wsd.corpus.gold import Instance, get_instances
from spacy_wsd.corpus.ids import filed_answers
from spacy_wsd.corpus.keys import Answer, write_key
from spacy_wsd.corpus.passages import ORIGIN, TEXT_LABELS
from spacy_wsd.corpus.reading import FIELDS, PROVENANCE, Corpus
from spacy_wsd.corpus.spreadsheets import check_name
from spacy_wsd.corpus.texts import beside
from spacy_wsd.evaluation import cluster_scores as evaluation
from spacy_wsd.report import discoveries as report
from spacy_wsd.report.comparison import Comparison
from spacy_wsd.storage.files import writing

_SHOWN_IN_FULL = 4  # With more words than this, the scores are shown for all together.
_NEXT = (
    "Name the clusters in the `sense` column of {}: one name merges clusters, and none drops one. "
    "Then give that file to `spacy-wsd train`."
)


class _Assigned(NamedTuple):
    instance: Instance
    word: str  # As the clusterer has it.
    cluster: str  # "" if it is far from every one.


def run(
    data: list[Path],
    target: list[str] | None,
    key: Path | None,
    pipeline: str | None,
    config: str | None,
    answers: Path | None,
    jsonl: Path | None,
    page: Path | None,
    table: Path | None,
    by: str | None,
    save: Path | None,
    background: Path | None,
    encoding: str,
    lines: bool,
    **options: Any,
) -> None:
    check_outputs([answers, jsonl, page, table], [*data, key, background, config])
    check_name(table)
    if save:
        pipelines.check_destination(save)
    nlp = pipelines.load_pipeline(pipeline)
    clusterer = pipelines.with_component(nlp, "context_clusterer", options, config or None)
    targets = {word: forms for word, *forms in (text.split("|") for text in target or () if text)}
    corpus, has_labels = Corpus(data, key, encoding, lines), False
    by = by or ("corpus" if len(set(data)) > 1 else None)
    comparison = Comparison(by) if by else None

    def read() -> Iterator[Doc]:
        nonlocal has_labels
        for doc in corpus.docs(nlp, text_labels=True, fields=True):
            if not targets:  # A text's label can be the sense only of a word that was named.
                doc.user_data.pop(TEXT_LABELS, None)
            has_labels |= TEXT_LABELS in doc.user_data
            if comparison:
                comparison.meet(_fields(doc))
            yield doc
        if comparison:  # The text is read to its end before anything is clustered.
            comparison.check()

    # Benchmark formats come in small sets, tagged once. Text is streamed, twice if need be.
    streamed = corpus.formats & {"text", "jsonl", "table", "conllu"}
    kept = [] if streamed else list(prepared(nlp, clusterer, read()))
    other = background and Corpus(background, None, encoding, lines).docs(nlp, text_labels=True)
    discoveries = clusterer.fit(kept or read(), targets, background=other, nlp=nlp)
    for found in discoveries:
        print(report.summary(found))

    if save:
        pipelines.save_pipeline(nlp, save)
    if table:
        clusterer.to_table(table)

    assigned: list[_Assigned] = []
    marks = discoveries[0].marked
    if marks or has_labels or answers or jsonl or comparison:
        docs = kept or prepared(nlp, clusterer, read())
        with ExitStack() as stack:
            out = stack.enter_context(writing(jsonl)) if jsonl else None
            for one, span, score in _assign(clusterer, docs, marks):
                if out:
                    out.write(json_line(_record(one, span, score)))
                if comparison:
                    comparison.add(_fields(span.doc), one.word, one.cluster)
                if answers or one.instance.senses:
                    assigned.append(one)
    if answers:
        filed = filed_answers((one.instance, one.cluster) for one in assigned if one.cluster)
        write_key(answers, filed, with_word=True)

    if comparison:
        for found in discoveries:
            print(report.format_comparison(found, comparison), end="\n\n")
    scores, confusions = _evaluate(assigned)
    if len(confusions) <= _SHOWN_IN_FULL:
        for confusion in confusions.values():
            print(report.format_confusion(confusion), end="\n\n")
    if scores:
        print(report.format_scores(scores))
    if page:
        with writing(page) as file:
            file.write(report.page(discoveries, confusions, scores, comparison))
    if table:
        print(_NEXT.format(table))


def _fields(doc: Doc) -> dict[str, Any]:
    return {**doc.user_data[PROVENANCE], **doc.user_data.get(FIELDS, {})}


def _assign(
    clusterer: Any, docs: Iterable[Doc], marks: bool
) -> Iterator[tuple[_Assigned, Span, float]]:
    """Every occurrence. One that the data does not name is named by its document and offset."""
    model = clusterer.assigner
    for number, batch in enumerate(minibatch(docs, 256)):
        tokens = model.tokens(batch)
        targets = model.given(tokens) if marks else model.find(tokens)
        if not targets.size:
            continue
        instances = {
            (i, own.tokens[0]): own for i, doc in enumerate(batch) for own in get_instances(doc)
        }
        found = model.assign(tokens, targets, clusterer.threads)
        places = targets.parts.firsts, targets.parts.lasts, targets.entries.firsts
        for first, last, entry, cluster, score in zip(*places, *found, strict=True):
            doc, (start, end) = int(tokens.doc_ids[first]), tokens.indices[[first, last]].tolist()
            span, word = batch[doc][start : end + 1], model.words[entry]["name"]
            labels = batch[doc].user_data.get(TEXT_LABELS, ())
            instance = instances.get((doc, start), Instance((), senses=labels))
            name = instance.id or f"{word}.{256 * number + doc + 1}.{span.start_char}"
            instance = instance._replace(word=instance.word or word, id=name)
            yield _Assigned(instance, word, cluster), span, float(score)


def _record(one: _Assigned, span: Span, score: float) -> dict[str, Any]:
    doc = span.doc
    around = doc[max(span.start - 25, 0) : span.end + 25]
    own = {
        "id": one.instance.id,
        "word": one.instance.word,
        "cluster": one.cluster,
        "score": round(score, 4),
        **doc.user_data.get(ORIGIN, {}),
        "offset": span.start_char,
        "form": span.text,
        "text": around.text,
        "start": span.start_char - around.start_char,
        "end": span.end_char - around.start_char,
    }
    fields = {"corpus": doc.user_data[PROVENANCE]["corpus"], **doc.user_data.get(FIELDS, {})}
    if "spans" in fields:  # A reader would look for these in the excerpt.
        fields["input_spans"] = fields.pop("spans")
    return beside(fields, own)


def _evaluate(
    assigned: list[_Assigned],
) -> tuple[dict[str, evaluation.ClusterScore], dict[str, evaluation.Confusion]]:
    key, answers = {}, {}
    for number, (instance, word, cluster) in enumerate(assigned):
        key[str(number)] = Answer.of(word, instance.senses)
        if cluster:
            answers[str(number)] = Answer.of(word, [cluster])
    columns = evaluation.by_word(answers, key)
    found, baseline = evaluation.score_words(answers, key), evaluation.score_words(None, key)
    scores: dict[str, evaluation.ClusterScore] = {}
    for word in columns if len(columns) <= _SHOWN_IN_FULL else ():
        scores |= {word: found[word], f"{word}, one cluster": baseline[word]}
    if len(columns) > 1:
        scores["all words"] = evaluation.aggregate(found.values())
        scores["all words, one cluster"] = evaluation.aggregate(baseline.values())
    return scores, {word: evaluation.confusion_matrix(*both) for word, both in columns.items()}
