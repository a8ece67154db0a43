"""Reads a pipeline's answers at the places of gold instances."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.util import minibatch

from spacy_wsd.components.attributes import records, senses
from spacy_wsd.components.attributes.extensions import get_cluster
from spacy_wsd.components.attributes.meanings import find_synset
from spacy_wsd.components.pipeline import prepared
from spacy_wsd.corpus.gold import Instance, get_instances
from spacy_wsd.evaluation import cluster_scores
from spacy_wsd.evaluation.answers import Judged, score_judged
from spacy_wsd.inventory.entries import entry_of_key
from spacy_wsd.targets.terms import word_key


def tokens_at(reference: Doc, predicted: Doc) -> Iterator[tuple[Instance, list[Token]]]:
    """Each gold instance with the predicted tokens at its characters."""
    for instance in get_instances(reference):
        places = ((reference[i].idx, len(reference[i])) for i in instance.tokens)
        spans = (predicted.char_span(a, a + n, alignment_mode="expand") for a, n in places)
        yield instance, [token for span in spans if span for token in span]


def answers(reference: Doc, predicted: Doc) -> Iterator[Judged]:
    """Each instance with the chosen sense and its probability; empty and 0 where there is none.

    A WordNet sense is named by its key, unless the gold senses are named otherwise.
    """
    for instance, tokens in tokens_at(reference, predicted):
        token = next(filter(senses.get_sense, tokens), None)
        if token is None:
            yield Judged(instance, "", 0.0)
        else:
            yield Judged(instance, _as_gold_spells(token, instance.senses), senses.get_score(token))


def _as_gold_spells(token: Token, gold: Sequence[str]) -> str:
    label, answer = senses.get_sense(token), records.read(token, records.SENSE)
    is_own = bool(answer and answer.labels)
    if is_own and (label in gold or not gold):
        return label
    if senses.get_key(token) in gold or all(map(entry_of_key, gold)):
        return senses.get_key(token) or label
    if (added := f"{senses.get_lemma(token)}%{label}") in gold:  # As the assets spell one.
        return added
    synset = senses.synset_of_label(label)
    same = (sense for sense in gold if synset is not None and find_synset(sense) == synset)
    return label if label in gold else next(same, label)


def judge(
    nlp: Language, classifier: Any, docs: Sequence[Doc], *, raw: bool = False
) -> list[Judged]:
    """A classifier's answer for each gold instance: told its place and word or, if `raw`, not."""
    if raw:
        predicted = nlp.pipe((doc.text for doc in docs), batch_size=32)
    else:
        predicted = (
            doc
            for batch in minibatch(prepared(nlp, classifier, docs), 256)
            for doc in _told(classifier, batch)
        )
    return [answer for pair in zip(docs, predicted, strict=True) for answer in answers(*pair)]


def _told(classifier: Any, docs: list[Doc]) -> list[Doc]:
    classifier.set_annotations(docs, classifier.predict(docs, given=True))
    return docs


def score_senses(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """Precision, recall and F over the gold instances. A word with no gold sense is not judged."""
    judged = [a for example in examples for a in answers(example.reference, example.predicted)]
    score = score_judged([answer for answer in judged if answer.instance.senses])
    found = {"sense_p": score.precision, "sense_r": score.recall, "sense_f": score.f1}
    return {name: value if score.total else None for name, value in found.items()}


def score_discovered(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """How well the clusters match the gold senses, over the words that have both."""
    words: dict[str, list[tuple[str, str]]] = {}
    for example in examples:
        for instance, tokens in tokens_at(example.reference, example.predicted):
            if instance.senses and tokens:
                word = word_key(instance.word or tokens[0].lemma_ or tokens[0].text)
                cluster = next(filter(None, map(get_cluster, tokens)), "")
                words.setdefault(word, []).append((instance.senses[0], cluster))
    scores = [
        cluster_scores.score_clusters(*zip(*pairs, strict=True))
        for pairs in words.values()
        if any(cluster for _, cluster in pairs)
    ]
    total = cluster_scores.aggregate(scores)
    found = {
        "cluster_f": total.f1,
        "cluster_paired_f": total.paired_f,
        "cluster_v_measure": total.v_measure,
        "cluster_b_cubed": total.b_cubed,
    }
    return {name: value if scores else None for name, value in found.items()}
