"""Learns from SemCor where the rules for multiword expressions go wrong ("go to", "a few")."""

from collections import Counter
from collections.abc import Sequence

from spacy.parts_of_speech import ADJ
from spacy.tokens import Doc

from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.lemmas import LemmaArchive, LemmaIndex
from spacy_wsd.targets.english.finder import EnglishFinder
from spacy_wsd.targets.english.forms import HYPHEN
from spacy_wsd.targets.given import given_targets
from spacy_wsd.text.tokens import Tokens


def with_overrules(index: LemmaIndex, docs: Sequence[Doc]) -> LemmaIndex:
    """The index with each expression and verdict that the gold senses mostly contradict."""
    finder, tokens = EnglishFinder(index), Tokens(docs, FeatureSpec.longest_sentence)
    gold = {i: m.word for m in given_targets(tokens, lambda _: [0])[1] for i in m.positions}
    votes: Counter[tuple[str, bool]] = Counter()
    forms, rows, headline = finder.read(tokens)
    for parts, entry, _, plausible in finder.expressions.find(tokens, forms, rows, headline):
        name, words = index.entries[entry], {gold[i] for i in parts if i in gold}
        # An untagged match says nothing, nor does one that lost to another expression.
        # SemCor cannot mark a separated verb, so those say nothing either.
        lost = name not in words and any("_" in word or "-" in word for word in words)
        # Nor does a compound that WordNet may have lacked when SemCor was tagged, unless it
        # starts with an adjective so common that a literal reading is likely ("good time").
        first = rows["entries"][parts[0], 0]
        literal = forms[parts[0]].pos == ADJ and first >= 0 and index.frequency(first) >= 50
        late = index.pos(entry) == "n" and not index.frequency(entry) and not literal
        hyphenated = (rows["flags"][parts] & HYPHEN).any()
        if words and not (lost or late or hyphenated) and parts[-1] - parts[0] < len(parts):
            votes[name, bool(plausible)] += 1 if (name in words) != plausible else -1
    overruled = sorted(key for key, margin in votes.items() if margin >= 2)
    archive = LemmaArchive.build({**index.meta, "overruled": overruled}, index.archive.arrays())
    return LemmaIndex.of(archive, index.graph)
