"""Runs a pipeline on documents that have tokens and tags of their own, which stay as they are."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_wsd.models.all_words.rulings import FROM_FILE

_TAGS: list[int | str] = ["TAG", "POS", "LEMMA", "MORPH"]
# What a pipe may assign that spans words, and so is kept or replaced as a whole.
_STRUCTURE = {"token.dep": "DEP", "doc.ents": "ENT_IOB", "token.is_sent_start": "SENT_START"}


def complete(nlp: Language, docs: Sequence[Doc]) -> list[Doc]:
    """The documents with senses, and with whatever annotation they lacked."""
    docs = list(docs)
    given = [doc.to_array(_TAGS) for doc in docs]
    for doc in docs:
        doc.user_data[FROM_FILE] = [token.i for token in doc if token.pos]
    for name, pipe in nlp.pipeline:
        meta = nlp.get_pipe_meta(name)
        if meta.retokenizes:
            continue
        makes = next((_STRUCTURE[a] for a in meta.assigns if a in _STRUCTURE), None)
        lacking = [i for i, doc in enumerate(docs) if not (makes and doc.has_annotation(makes))]
        todo: Iterable[Doc] = [docs[i] for i in lacking]
        done = pipe.pipe(todo) if hasattr(pipe, "pipe") else map(pipe, todo)
        for i, doc in zip(lacking, done, strict=True):
            docs[i], tags = doc, doc.to_array(_TAGS)
            if ((given[i] != 0) & (given[i] != tags)).any():
                merged: Any = np.where(given[i], given[i], tags)
                doc.from_array(_TAGS, merged)
    return docs
