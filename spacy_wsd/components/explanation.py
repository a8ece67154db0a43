"""`spacy_wsd.explain`."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Token

from spacy_wsd.components import records, senses
from spacy_wsd.components.classifier import SenseClassifier
from spacy_wsd.errors import InputError
from spacy_wsd.models.reasons import Reason, per_word_reasons, ranker_reasons
from spacy_wsd.tables import format_table

_SHOWN = 5  # Of each kind of reason.
_SLIGHT = 0.005


class Candidate(NamedTuple):
    sense: str
    probability: float
    definition: str


class Explanation(NamedTuple):
    """A reason's effect is in log odds of the first candidate against the second."""

    text: str
    candidates: list[Candidate]
    reasons: list[Reason]

    def __str__(self) -> str:
        if not self.candidates:
            return f"{self.text!r} has no sense: it is not a target, or the model abstained."
        rows = [[sense, f"{chance:.3f}", meaning] for sense, chance, meaning in self.candidates]
        parts = [f"{self.text}: {self.candidates[0].sense}"]
        parts.append(format_table(["candidate", "probability", "definition"], rows))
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
    definitions = senses.candidate_definitions(token)
    ranked = [
        Candidate(*pair, text)
        for pair, text in zip(senses.get_candidates(token), definitions, strict=True)
    ]
    reasons = [r for r in _reasons(token) if abs(r.effect) >= _SLIGHT] if len(ranked) > 1 else []
    text = records.text_of(senses.get_tokens(token) or [token])
    return Explanation(text, ranked, sorted(reasons, key=lambda reason: -abs(reason.effect)))


def _reasons(token: Token) -> Iterable[Reason]:
    """From whichever loaded classifier gives the very answer that the token has."""
    doc, payload = token.doc, _plain(records.read(token, records.SENSE))
    loaded = sorted(
        (pipe for pipe in SenseClassifier.loaded if hasattr(pipe, "trainer")),
        key=lambda pipe: (pipe.nlp.vocab is not doc.vocab, "_ranker" not in vars(pipe)),
    )
    for classifier in loaded:
        try:
            predictions = classifier.predict([doc])
        except InputError:  # It belongs to another kind of pipeline.
            continue
        for tokens, parts, payloads in predictions:
            for row in parts.owners[tokens.indices[parts.values] == token.i].tolist():
                if _plain(payloads[row]) != payload:
                    continue
                found, targets = classifier.find(tokens)
                if isinstance(payload, bytes) and classifier.ranker and targets:
                    return ranker_reasons(classifier.ranker, tokens, targets, row)
                if classifier.per_word and found:
                    return per_word_reasons(classifier.per_word, tokens, found.take([row]))
    raise InputError(
        f"No loaded pipeline gives {token.text!r} the sense that it has. Load the one that "
        "labelled this Doc and, if the Doc has changed since, run it again."
    )


def _plain(payload: object) -> object:
    """Serialization turns tuples into lists."""
    return [_plain(part) for part in payload] if isinstance(payload, list | tuple) else payload
