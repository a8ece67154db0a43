"""What the labelled translations say of a language's words, and the lessons that they make."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.batch import WORDNET_POS
from spacy_wsd.text.spelling import lexicon_spelling
from spacy_wsd.training.data.labelled import Labelled, read_lessons
from spacy_wsd.training.data.labels import read_labels
from spacy_wsd.training.data.lessons import (
    LABELS,
    NATIVE,
    TRANSLATIONS,
    labelled_texts,
    written_examples,
)
from spacy_wsd.training.data.texts import read_texts
from spacy_wsd.training.languages.lexicons import folder_of, mended_lexicon, published_entries
from spacy_wsd.training.pipelines import load_tagger

ASKED = "asked"  # The labels that no translator carried over.


@cache
def tagger_of(lang: str) -> Language:
    return load_tagger(lang, "parser", "ner")


class Translated:
    def __init__(self, lang: str, english: LemmaIndex, assets: Path) -> None:
        self.lang, self.english, self.assets = lang, english, assets
        self.folder = folder = folder_of(lang, assets)
        self.labels = read_labels("written", folder)
        texts = read_texts("written", folder).values()
        docs = tagger_of(lang).pipe(text.text for text in texts)
        self._docs = {text.id: doc for text, doc in zip(texts, docs, strict=True)}
        self._native = {text.id for text in texts if text.genre == "native"}

    def _uses(self) -> Iterator[tuple[str, int]]:
        """Each labelled word's entry, with the English sense that it translates."""
        for text, start, word, answers, _ in self.labels:
            sense = self.english.find_label(answers[-1])
            span = self._docs[text].char_span(start, start + len(word))
            if sense is not None and span:
                pos = self.english.pos(self.english.sense_entries.item(sense))
                if len(span) > 1 or WORDNET_POS.get(span[0].pos) == pos:
                    rest = span.text[len(span[0]) :]
                    head = span[0].text if rest and pos != "v" else span[0].lemma_.partition(" ")[0]
                    yield f"{lexicon_spelling(head + rest)}.{pos}", sense

    def synsets(self) -> dict[str, Counter[int]]:
        found = defaultdict[str, Counter[int]](Counter)
        for entry, sense in self._uses():
            found[entry][self.english.sense_synsets.item(sense)] += 1
        return found

    def lexicon(self) -> LemmaIndex:
        """An entry that has no review also gets every sense of the English words it translates.

        That is how many wordnets were made, so it teaches the model to cope with them. It also
        spares the training any wordnet that may not be bundled.
        """
        english, entries = self.english, published_entries(self.lang, self.english, self.assets)
        for entry, sense in self._uses():
            entries[entry].update(english.synsets(english.sense_entries.item(sense)))
        return mended_lexicon(self.lang, entries, english, self.assets)

    def words(self, *sources: int) -> Labelled:
        """Of the `TRANSLATIONS`, the `NATIVE` examples, and the native passages' `LABELS`."""
        labels, lessons = self.labels + read_labels(ASKED, self.folder), []
        for source in sorted({LABELS, TRANSLATIONS}.intersection(sources)):
            own = [a for a in labels if (a.text in self._native) == (source == LABELS)]
            lessons += labelled_texts(self.english, own, self.folder, source)
        docs = [self._docs[lesson.name] for lesson in lessons]
        examples = written_examples(self.english, self.folder, NATIVE) if NATIVE in sources else []
        docs += tagger_of(self.lang).pipe(lesson.text for lesson in examples)
        return read_lessons(self.lexicon(), lessons + examples, lambda _: docs).only_labelled()
