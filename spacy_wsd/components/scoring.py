"""Reads a pipeline's answers at the places of gold instances."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.util import minibatch

from spacy_wsd.components import senses
from spacy_wsd.corpus.gold import Instance, get_instances
from spacy_wsd.evaluation.answers import Judged
from spacy_wsd.evaluation.senseval import harmonic_mean, ratio
from spacy_wsd.lexicon.lexicon import entry_of_key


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
            key = senses.get_key(token) if all(map(entry_of_key, instance.senses)) else ""
            yield Judged(instance, key or senses.get_sense(token), senses.get_score(token))


def judge(classifier: Any, docs: Sequence[Doc], *, raw: bool = False) -> list[Judged]:
    """A classifier's answer for each gold instance: told its place and word or, if `raw`, not."""
    if raw:
        predicted = classifier.nlp.pipe((doc.text for doc in docs), batch_size=32)
    else:
        predicted = (
            doc
            for batch in minibatch(classifier.prepared(docs), 256)
            for doc in _told(classifier, batch)
        )
    return [answer for pair in zip(docs, predicted, strict=True) for answer in answers(*pair)]


def _told(classifier: Any, docs: list[Doc]) -> list[Doc]:
    classifier.set_annotations(docs, classifier.predict(docs, given=True))
    return docs


def score_senses(examples: Iterable[Example]) -> dict[str, float | None]:
    """Precision, recall and F over the gold instances. A word with no gold sense is not judged."""
    judged = [
        (bool(label), label in instance.senses)
        for example in examples
        for instance, label, _ in answers(example.reference, example.predicted)
        if instance.senses
    ]
    if not judged:
        return dict.fromkeys(("sense_p", "sense_r", "sense_f"))
    attempted, right = map(sum, zip(*judged, strict=True))
    precision, recall = ratio(right, attempted), ratio(right, len(judged))
    return {"sense_p": precision, "sense_r": recall, "sense_f": harmonic_mean(precision, recall)}
