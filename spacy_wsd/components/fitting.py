"""From a user's Docs and inventory to the archives of a trained `sense_classifier`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc

from spacy_wsd.corpus.gold import get_instances, split_word
from spacy_wsd.corpus.inventory import InventoryEntry, read_inventory
from spacy_wsd.corpus.passages import Mention, Passage, make_doc
from spacy_wsd.errors import InputError
from spacy_wsd.evaluation.cross_validation import WordScore, format_scores, word_score
from spacy_wsd.features.catalogue import COLLOCATIONS, DENSE
from spacy_wsd.features.examples import NO_LABELS
from spacy_wsd.features.finder import require_tags
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.models.per_word import ContextReader
from spacy_wsd.models.per_word_training import train
from spacy_wsd.models.resources import Resources
from spacy_wsd.storage import Archive

if TYPE_CHECKING:
    from spacy_wsd.components.classifier import SenseClassifier


def fit_words(
    classifier: "SenseClassifier",
    docs: Iterable[Doc],
    inventory: str | Path | Iterable[Sequence[Any]] | None,
    verbose: bool,
) -> tuple[dict[str, Archive], list[WordScore]]:
    nlp, learner = classifier.nlp, classifier.learner
    entries = [] if inventory is None else read_inventory(inventory)
    examples = list(docs)
    if not all(isinstance(doc, Doc) for doc in examples) or not (examples or entries):
        raise InputError(NO_LABELS)
    if classifier.model_name:  # Fails now if the bundled model cannot work in this pipeline.
        require_tags(Tokens(list(classifier.prepared(["A test."]))))
    unlabelled = sum(not instance.senses for doc in examples for instance in get_instances(doc))
    definitions = [make_doc(nlp, _as_example(entry)) for entry in entries]

    wanted = classifier.features or (*COLLOCATIONS, *(DENSE if learner == "linear" else ()))
    resources = Resources.gather(wanted, classifier.lang, classifier.encoder, classifier.threads)
    features = resources.usable(wanted, classifier.lang)
    if not features:
        raise InputError(
            f"None of the features {list(wanted)} exists for {classifier.lang!r}. Add 'words'."
        )
    reader = ContextReader(features, learner, classifier.lang, resources)
    models, results = train(
        reader, Tokens(list(classifier.prepared(examples + definitions))), entries
    )
    scores = list(map(word_score, results))
    if verbose:
        print(format_scores(scores, features))
        if unlabelled:
            print(f"{unlabelled} of the instances have no sense, and were not used.")
    return {**resources.archives, "words": models}, scores


def _as_example(entry: InventoryEntry) -> Passage:
    lemma = split_word(entry.word)[0].replace("_", " ")
    mention = Mention(((0, len(lemma)),), entry.word, (entry.sense,))
    return Passage(f"{lemma}: {entry.definition}", [mention])
