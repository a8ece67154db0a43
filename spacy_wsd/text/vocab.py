"""Keeps training text out of a pipeline's vocabulary, whose every string is saved with it."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from spacy.attrs import IS_STOP
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_wsd.errors import InputError

# One for each pipeline, so that the Docs of several corpora can be joined.
_COPIES: "WeakKeyDictionary[Language, Vocab]" = WeakKeyDictionary()


class PrivateTokenizer:
    """Tokenizes as a pipeline does, into a copy of its vocabulary that its components accept."""

    def __init__(self, nlp: Language) -> None:
        self.vocab, self.max_length = _copy(nlp), nlp.max_length
        self._tokenize: Callable[[str], Doc]
        if type(nlp.tokenizer) is Tokenizer:
            rules = "rules prefix_search suffix_search infix_finditer token_match url_match".split()
            settings = {name: getattr(nlp.tokenizer, name) for name in rules}
            self._tokenize = Tokenizer(self.vocab, **settings)  # type: ignore[misc]
        else:
            self._tokenize = lambda text: self._borrowing(nlp, text)

    def __call__(self, text: str) -> Doc:
        if len(text) > self.max_length:
            raise InputError(
                f"the text has {len(text):,} characters, and the limit is {self.max_length:,}. "
                "Split it, or raise nlp.max_length."
            )
        return self._tokenize(text)

    def adopt(self, doc: Doc) -> Doc:
        """A copy of a Doc in this vocabulary."""
        own = Doc(self.vocab).from_bytes(doc.to_bytes(exclude=["user_data", "tensor"]))
        own.user_data = dict(doc.user_data)
        return own

    def _borrowing(self, nlp: Language, text: str) -> Doc:
        """A tokenizer of another kind cannot be copied, so what it adds is taken back."""
        with nlp.vocab.memory_zone():
            return self.adopt(nlp.tokenizer(text))


def belongs_to(vocab: Vocab, nlp: Language) -> bool:
    """Whether a vocabulary is the pipeline's own or a private copy of it."""
    return vocab is nlp.vocab or vocab is _COPIES.get(nlp)


def _copy(nlp: Any) -> Vocab:
    """The pipeline's private vocabulary, brought up to date."""
    vocab, copy = nlp.vocab, _COPIES.get(nlp)
    if copy is None:
        copy = _COPIES[nlp] = Vocab(
            lex_attr_getters=vocab.lex_attr_getters,
            writing_system=vocab.writing_system,
            get_noun_chunks=vocab.get_noun_chunks,
        )
    copy.lookups = vocab.lookups
    # This brings every string along, the components' labels among them. It also points the
    # vectors at the copy's strings, which is undone.
    vectors = vocab.vectors
    vectors.strings = vocab.strings
    copy.vectors = vectors
    vectors.strings = vocab.strings
    for string in vocab.strings:  # An attribute ruler sets features that it expects to be known.
        if "=" in string and vocab.morphology.get(vocab.strings[string]):
            copy.morphology.add(string)
    copy.morphology.add("")
    for lexeme in vocab:  # Users mark stop words of their own.
        if lexeme.is_stop != vocab.lex_attr_getters[IS_STOP](lexeme.text):
            copy[lexeme.text].is_stop = lexeme.is_stop
    return copy
