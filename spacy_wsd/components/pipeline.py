"""The pipeline around a component, which tags its training data."""

import gc
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_wsd.errors import InputError
from spacy_wsd.text.vocab import PrivateTokenizer, belongs_to

_BATCH = 64  # Documents. Tagging holds a few kilobytes per token.
_OWN_FACTORIES = ("sense_classifier", "context_clusterer", "collocation_featurizer")


def pipeline_of(component: Any, sample: object = None) -> Language | None:
    """The pipeline that has a component. Of several, the one that made the Doc `sample`.

    spaCy shares a component between pipelines without telling it, so they are searched for.
    """

    def search() -> list[Language]:
        # `gc.freeze` hides objects from the search.
        objects = [component.maker(), *gc.get_objects()]
        every = (found for found in objects if issubclass(type(found), Language))
        return [nlp for nlp in every if any(p is component for _, p in nlp.components)]

    holders = search()
    if len(holders) > 1:  # The pipeline that it was copied from may only await collection.
        holders.clear()
        gc.collect()
        holders = search()
    if isinstance(sample, Doc):
        holders = [nlp for nlp in holders if belongs_to(sample.vocab, nlp)] or holders
    if len({tuple(map(id, _taggers(nlp, component))) for nlp in holders}) > 1:
        raise InputError(
            "This component is in several pipelines. Say which one tags its training data: "
            "fit(..., nlp=nlp)."
        )
    return holders[0] if holders else None


def prepared(nlp: Language, component: object, docs: Iterable[Doc | str]) -> Iterator[Doc]:
    """Documents as a component will see them: tagged by the pipes before it.

    What is tagged already stays as it is. Neither the caller's Docs nor `nlp.vocab` are changed.
    """
    pipes, tokenizer = _taggers(nlp, component), cache(lambda: PrivateTokenizer(nlp))

    def own(doc: Doc | str) -> Doc:
        if isinstance(doc, str):
            return tokenizer()(doc)
        return doc if _is_tagged(doc) or not pipes else tokenizer().adopt(doc)

    for batch in minibatch(docs, _BATCH):
        ready = list(map(own, batch))
        bare = [i for i, doc in enumerate(ready) if pipes and not _is_tagged(doc)]
        tagged: Iterable[Doc] = [ready[i] for i in bare]
        for pipe in pipes:
            tagged = pipe.pipe(tagged) if hasattr(pipe, "pipe") else map(pipe, tagged)
        for i, doc in zip(bare, tagged, strict=True):
            doc.tensor = np.zeros((0,), np.float32)
            ready[i] = doc
        yield from ready


def _taggers(nlp: Language, component: object) -> list:
    """The pipes before a component that may set anything that its features read."""
    # `spacy train` disables the frozen pipes while it initializes the others.
    pipes, frozen = [], nlp.config["training"]["frozen_components"]
    for name, pipe in nlp.components:
        if pipe is component:
            break
        meta = nlp.get_pipe_meta(name)
        # Merging tokens would leave the gold spans on the wrong words.
        informs = meta.factory not in (*_OWN_FACTORIES, "ner") and not meta.retokenizes
        if informs and (name not in nlp.disabled or name in frozen):
            pipes.append(pipe)
    return pipes


def _is_tagged(doc: Doc) -> bool:
    return doc.has_annotation("POS") or doc.has_annotation("TAG")
