"""Writes a labelled document as CoNLL-U, with its senses in the last column."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from spacy_wsd.components.attributes import senses
from spacy_wsd.components.attributes.extensions import get_cluster
from spacy_wsd.corpus.formats.conllu import Sentence, Treebank
from spacy_wsd.corpus.texts import TextRecord
from spacy_wsd.tables import printable

_NOTES = (
    "Sense SenseKey SenseScore SenseWords SenseGroup SenseGroupScore SenseOffensive SenseCluster"
).split()


def document(doc: Doc, record: TextRecord) -> str:
    """CoNLL-U that was read keeps every line and column."""
    if isinstance(record.tokenized, Treebank):
        lines, start = [], 0
        for n, sentence in enumerate(record.tokenized.sentences, 1):
            words = doc[start : (start := start + len(sentence.words))]
            lines += [*_as_read(sentence, words, f"{record.number}-{n}"), ""]
        return "\n".join(lines) + "\n"
    every = doc.sents if len(doc) and doc.has_annotation("SENT_START") else [doc[:]]
    lines = [f"# newdoc id = {printable(record.fields.get('id', record.source))}"]
    parsed = doc.has_annotation("DEP")
    for n, span in enumerate((span for span in every if span.text.strip()), 1):
        lines += [f"# sent_id = {record.number}-{n}", *_as_parsed(span, parsed), ""]
    return "\n".join(lines) + "\n" if len(lines) > 1 else ""


def _as_read(sentence: Sentence, words: Span, name: str) -> Iterator[str]:
    yield from sentence.comments
    if sentence.comment("sent_id") is None:
        yield f"# sent_id = {name}"
    tokens, numbers = iter(words), {token.i: n for n, token in enumerate(words, 1)}
    for row in sentence.rows:
        if row.is_word:
            # Senses that the file had are kept apart, as `InputSense`, also on a second run.
            own = (
                "Input" * (note.partition("=")[0].replace("Input", "") in _NOTES) + note
                for note in (row.misc.split("|") if row.misc != "_" else ())
            )
            row = row._replace(misc="|".join([*own, *_notes(next(tokens), numbers)]) or "_")
        yield "\t".join(row)


def _as_parsed(sentence: Span, parsed: bool) -> Iterator[str]:
    words = [token for token in sentence if not token.is_space]
    numbers = {token.i: n for n, token in enumerate(words, 1)}
    yield f"# text = {printable(' '.join(sentence.text.split()))}"
    for token in words:
        # Whitespace tokens are left out, so a word may hang from a higher ancestor.
        head = next((numbers[a.i] for a in token.ancestors if a.i in numbers), 0)
        tree = (str(head), token.dep_ if head else "root") if parsed else ("", "")
        spaced = token.whitespace_ or token.i + 1 == len(token.doc) or token.nbor().is_space
        misc = "|".join([*_notes(token, numbers), *([] if spaced else ["SpaceAfter=No"])])
        tags = token.lemma_, token.pos_, token.tag_, str(token.morph)
        columns = (str(numbers[token.i]), token.text, *tags, *tree, "", misc)
        yield "\t".join(printable(text) or "_" for text in columns)


def _notes(token: Token, numbers: dict[int, int]) -> list[str]:
    score, group = senses.get_score(token), senses.get_group(token)
    parts = [str(numbers[part.i]) for part in senses.get_tokens(token) if part.i in numbers]
    values = (
        senses.get_sense(token),
        senses.get_key(token),
        f"{score:.2f}" if score else "",
        ",".join(parts) if len(parts) > 1 else "",
        group,
        f"{senses.get_group_score(token):.2f}" if group else "",
        "Yes" * senses.get_meaning(token).offensive,
        get_cluster(token),
    )
    given = ((name, value) for name, value in zip(_NOTES, values, strict=True) if value)
    return [printable(f"{name}={value}").replace("|", r"\p") for name, value in given]
