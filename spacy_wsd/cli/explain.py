"""`spacy-wsd explain`."""

import sys

from spacy_wsd.cli.pipelines import labelling_pipeline, load_pipeline, with_component
from spacy_wsd.components.attributes import records
from spacy_wsd.components.attributes.listing import get_senses
from spacy_wsd.components.attributes.senses import DECLINED
from spacy_wsd.components.explanation import explain
from spacy_wsd.corpus.lines import is_text
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.wordnet import HOW_TO_GET, is_installed
from spacy_wsd.text.spelling import term_spelling


def run(
    sentence: str,
    word: str,
    pipeline: str | None,
    model: str | None,
    wordnet: str | None,
    additions: bool | None,
    offensive: bool | None,
) -> None:
    if not is_text(sentence):
        raise InputError("The sentence is not in this terminal's encoding. Check the locale.")
    nlp = load_pipeline(pipeline or labelling_pipeline())
    options = {"model": model, "wordnet": wordnet, "additions": additions, "offensive": offensive}
    classifier = with_component(nlp, "sense_classifier", options)
    doc, wanted = nlp(sentence), term_spelling(word)
    whole = [
        s.tokens[0] for s in get_senses(doc) if wanted in map(term_spelling, (s.text, s.lemma))
    ]
    whole = whole or [
        own[0]
        for own, answer in records.answers(doc, DECLINED)
        if wanted in map(term_spelling, (records.text_of(own), answer.word))
    ]
    tokens = whole or [t for t in doc if wanted in map(term_spelling, (t.text, t.lemma_))]
    if not tokens:
        raise InputError(f"The sentence has no word {word!r}. Spell it as the sentence does.")
    if classifier.ranker and not is_installed():
        print(HOW_TO_GET, file=sys.stderr)
    print(*map(explain, tokens), sep="\n\n")
