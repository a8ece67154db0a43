"""`doc._.senses` and `span._.senses`: a record for each labelled word or expression."""

from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_wsd.components.attributes import records, senses
from spacy_wsd.models.answers import Answer


class Sense(dict[str, Any]):
    """Its fields are attributes too. It is a dict of them, so that `Doc.to_json` can write it."""

    __slots__ = ("tokens", "_answer")

    def __init__(
        self, answer: Answer, tokens: list[Token], text: str, start: int, end: int
    ) -> None:
        self._answer, self.tokens = answer, tokens
        number, score = answer.best()
        meaning = senses.meaning_in(answer, number)
        super().__init__(
            text=text,
            start=start,
            end=end,
            lemma=answer.word,
            sense=senses.label_of(answer, number),
            key=meaning.key,
            id=meaning.id,
            ili=meaning.ili,
            score=score,
            group=meaning.group,
            group_score=senses.group_score_in(answer, meaning),
            supersense=meaning.supersense,
            synonyms=list(meaning.synonyms),
            hypernyms=list(meaning.hypernyms),
            offensive=meaning.offensive,
            parts=[self._part(start, *part) for part in answer.parts],
        )

    def _part(self, first: int, offset: int, text: str, answer: tuple) -> "Sense":
        start, end = first + offset, first + offset + len(text)
        tokens = [token for token in self.tokens if token.idx <= start < token.idx + len(token)]
        return Sense(Answer(*answer), tokens, text, start, end)

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"A record has no field {name!r}.")
        return self[name]

    def __reduce__(self) -> tuple[Any, ...]:
        """spaCy's tokens do not pickle, so a copy has none."""
        return Sense, (self._answer, [], self.text, self.start, self.end)

    @property
    def candidates(self) -> list[tuple[str, float]]:
        return senses.candidates_in(self._answer)

    @property
    def definition(self) -> str:
        return senses.definitions_in(self._answer, 1)[0]

    def to_dict(self) -> dict[str, Any]:
        return {**self, "parts": [part.to_dict() for part in self.parts]}


def get_senses(words: Doc | Span) -> list[Sense]:
    """Of a span, those that lie wholly inside it."""
    last = words[-1].i if len(words) else 0
    return [
        Sense(answer, own, records.text_of(own), own[0].idx, own[-1].idx + len(own[-1]))
        for own, answer in records.answers(words, records.SENSE)
        if own[-1].i <= last
    ]
