"""The model of `collocation_featurizer`, whose answers are the features themselves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from spacy_wsd.arrays import Ragged
from spacy_wsd.features import selection
from spacy_wsd.features.blocks import Block
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources
from spacy_wsd.features.specification import COLLOCATIONS, FeatureSpec
from spacy_wsd.models.answers import Answers
from spacy_wsd.models.words import WordsModel
from spacy_wsd.storage.archive import Archive
from spacy_wsd.targets.batch import WORDNET_POS, Targets
from spacy_wsd.targets.examples import gather_examples
from spacy_wsd.targets.matching import learn_matching
from spacy_wsd.text.tokens import Tokens

_CHUNK = 2048  # Targets at a time, which bounds the memory.


class SelectionArchive(Archive):
    """Each word also has its `chosen` collocations. `meta["requested"]` is the option as given."""

    kind = "selection"


class Describer(WordsModel[None]):
    """With no words of its own, it describes every target of the text."""

    archive_type = SelectionArchive

    @classmethod
    def untrained(cls, features: Sequence[str], lang: str) -> "Describer":
        # `local` brings in the inventory, for the features that a config may switch to.
        resources = Resources.gather([*features, "local"], lang) if lang == "en" else Resources({})
        return cls._build(FeatureSpec([], lang), resources, features, {})

    @classmethod
    def fit(cls, features: Sequence[str], lang: str, docs: Sequence[Doc]) -> "Describer":
        resources = Resources.gather(features, lang)
        spec = FeatureSpec(resources.usable(features, lang), lang)
        tokens = Tokens(docs, spec.longest_sentence)
        targets, examples = gather_examples(tokens, lang)
        contexts = Extractor(spec, resources).describe(tokens, targets.parts)
        words = {
            key: {
                "name": name,
                **learn_matching(tokens, name, marks, lang),
                "chosen": selection.select(spec.names, contexts.take(rows), shares, senses),
            }
            for key, (name, rows, senses, shares, marks) in examples.items()
        }
        return cls._build(spec, resources, features, words)

    def configured(self, features: Sequence[str], lang: str) -> "Describer":
        """The same model with the features that a pipeline's config names."""
        meta = self.learned.meta
        if meta["requested"] == list(features):
            return self
        spec = replace(self.extractor.spec, lang=lang)
        return self._build(spec, self.extractor.resources, features, meta["words"])

    @classmethod
    def _build(
        cls, spec: FeatureSpec, resources: Resources, features: Sequence[str], words: Mapping
    ) -> "Describer":
        names = resources.usable([f for f in features if words or f in COLLOCATIONS], spec.lang)
        extractor = Extractor(replace(spec, names=names), resources)
        return cls.build(extractor, {"requested": list(features)}, words, [{}] * len(words))

    def find(self, tokens: Tokens, taken: Iterable[int] = ()) -> Targets:
        """Untrained: the nouns, verbs, adjectives and adverbs of tagged English, and elsewhere
        the words that are no stop words.
        """
        if self.words:
            return super().find(tokens, taken)
        plain = ~tokens.is_tagged | (self.extractor.spec.lang != "en")
        by_tag = np.isin(tokens.pos, list(WORDNET_POS)) & ~tokens.is_punct
        content = np.flatnonzero(np.where(plain, tokens.is_content, by_tag))
        found = Targets.of(Ragged.singles(content), Ragged.singles(np.zeros_like(content)))
        return found.without(taken)

    def answer(self, tokens: Tokens, targets: Targets, threads: int | None) -> Answers:
        names: list[tuple[str, ...]] = [()] * targets.size
        values: list[np.ndarray] = [np.empty(0)] * targets.size
        contexts = self.extractor.describe(tokens, targets.parts)
        groups = targets.by_entry() if self.words else {0: np.arange(targets.size)}
        for entry, rows in groups.items():
            chosen = self.words[entry]["chosen"] if self.words else {}
            chosen = {
                name: own for name, own in chosen.items() if name in self.extractor.spec.names
            }
            for some in np.split(rows, range(_CHUNK, len(rows), _CHUNK)):
                own = contexts.take(some)
                fixed = own.blocks(self.extractor.spec.names).values()
                block = Block.join([*fixed, selection.apply(chosen, own)])
                for i, row in enumerate(some):
                    names[row], values[row] = block.row(i)
        return Answers.of_labels([""] * targets.size, names, values)
