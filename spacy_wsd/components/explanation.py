"""`spacy_wsd.explain`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Token

from spacy_wsd.components.attributes import records, senses
from spacy_wsd.errors import InputError
from spacy_wsd.models.all_words.ranker import BUNDLED_MODELS, Ranker
from spacy_wsd.models.answers import Answer
from spacy_wsd.models.base import Model
from spacy_wsd.models.reasons import Reason
from spacy_wsd.tables import format_table

_SHOWN = 5  # Of each kind of reason.
_SLIGHT = 0.005


class Candidate(NamedTuple):
    sense: str
    probability: float
    definition: str
    group: str


class Explanation(NamedTuple):
    """A reason's effect is in log odds of the first candidate against the second."""

    text: str
    candidates: list[Candidate]
    reasons: list[Reason]
    declined: Sequence[Candidate] = ()  # The user's own senses, where none of them fits.

    def __str__(self) -> str:
        if not self.declined:
            return self._choice()
        chance, nearest = sum(c.probability for c in self.declined), self.declined[0].sense
        after = "It is left to the bundled model." if self.candidates else "So it has no sense."
        own = (
            f"{self.text!r} is unlike your examples: the chance that it has one of your senses is "
            f"{chance:.3f}. {after}\nThe likeliest is {nearest}. If that is meant, add this "
            "sentence to its examples."
        )
        return f"{own}\n\n{self._choice()}" if self.candidates else own

    def _choice(self) -> str:
        if not self.candidates:
            return f"{self.text!r} has no sense: it is a name or a function word, or none fits."
        best = self.candidates[0]
        parts = [f"{self.text}: {best.sense}"]
        if best.group:
            together = sum(c.probability for c in self.candidates if c.group == best.group)
            parts[0] += f", in the group {best.group} ({together:.3f})"
        rows = [[c.sense, f"{c.probability:.3f}", c.group, c.definition] for c in self.candidates]
        if (rest := 1 - sum(c.probability for c in self.candidates)) >= _SLIGHT:
            rows.append(["(other)", f"{rest:.3f}", "", "no sense, or another reading"])
        parts.append(format_table(["candidate", "probability", "group", "definition"], rows))
        if self.reasons:
            kinds = dict.fromkeys(reason.kind for reason in self.reasons)
            shown = [
                r for kind in kinds for r in [r for r in self.reasons if r.kind == kind][:_SHOWN]
            ]
            parts.append(
                f"Log odds for {self.candidates[0].sense} against {self.candidates[1].sense}:"
            )
            parts.append(
                format_table(
                    ["kind", "reason", "effect"], [[k, n, f"{e:+.2f}"] for k, n, e in shown]
                )
            )
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        return str(self)


def explain(token: Token) -> Explanation:
    """A token's candidates, and what moved the choice. Its pipeline must be loaded."""
    ranked, declined = (_candidates(token, layer) for layer in (records.SENSE, senses.DECLINED))
    if (answer := records.read(token, records.SENSE)) and not answer.model:  # The user wrote it.
        declined = []
    reasons = [r for r in _reasons(token) if abs(r.effect) >= _SLIGHT] if len(ranked) > 1 else []
    own = senses.get_tokens(token) or records.members(token, senses.DECLINED) or [token]
    reasons.sort(key=lambda reason: -abs(reason.effect))
    return Explanation(records.text_of(own), ranked, reasons, declined)


def _candidates(token: Token, layer: records.Layer) -> list[Candidate]:
    if (answer := records.read(token, layer)) is None:
        return []
    columns = senses.candidates_in(answer), senses.definitions_in(answer), senses.groups_in(answer)
    return [Candidate(*pair, *more) for pair, *more in zip(*columns, strict=True)]


def _reasons(token: Token) -> Iterable[Reason]:
    """From the model that the token's answer names, if it gives that answer again."""
    answer = records.read(token, records.SENSE)
    model = answer and _model(answer.model)
    if answer and model:
        tokens = model.tokens([token.doc])
        others = records.answers(token.doc, records.SENSE)
        foreign = [t.i for members, other in others if other.model != answer.model for t in members]
        (position,) = tokens.locate(0, [token.i])
        for taken in (tokens.locate(0, foreign), []) if foreign else ([],):
            targets = model.find(tokens, taken + tokens.hint_positions)
            if position in targets.parts.values:
                again = model.answer(tokens, targets, None)
                parts, plain = again.answered(targets).parts, again.plain(model.digest)
                for row in parts.owners[parts.values == position].tolist():
                    if Answer(*plain[row] or ()).best() == answer.best():
                        own = row if again.rows is None else again.rows[row]
                        return model.reasons(tokens, targets, own, answer)
    raise InputError(
        f"No loaded pipeline gives {token.text!r} the sense that it has. Load the one that "
        "labelled this Doc and, if the Doc has changed since, run it again."
    )


def _model(digest: str) -> Model | None:
    bundled = (model for model in map(Ranker.bundled, BUNDLED_MODELS) if model.digest == digest)
    return Model.with_digest(digest) or next(bundled, None)
