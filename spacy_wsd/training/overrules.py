"""Learns from SemCor where the rules for multiword expressions go wrong ("go to", "a few")."""

from collections import Counter
from collections.abc import Sequence

from spacy.parts_of_speech import ADJ
from spacy.tokens import Doc

from spacy_wsd.features.finder import Finder
from spacy_wsd.features.kinds import HYPHEN
from spacy_wsd.features.targets import marked
from spacy_wsd.features.tokens import Tokens
from spacy_wsd.lexicon.lexicon import Lexicon


def with_overrules(lexicon: Lexicon, docs: Sequence[Doc]) -> Lexicon:
    """The lexicon with each expression and verdict that the gold senses mostly contradict."""
    finder, tokens = Finder(lexicon), Tokens(docs)
    gold = {i: instance.word for parts, instance in marked(tokens) for i in parts}
    votes: Counter[tuple[str, bool]] = Counter()
    kinds, rows, headline = finder.read(tokens)
    for parts, entry, _, plausible in finder.expressions.find(tokens, kinds, rows, headline):
        name, words = lexicon.entries[entry], {gold[i] for i in parts if i in gold}
        # An untagged match says nothing, nor does one that lost to another expression.
        # SemCor cannot mark a separated verb, so those say nothing either.
        lost = name not in words and any("_" in word or "-" in word for word in words)
        # Nor does a compound that WordNet may have lacked when SemCor was tagged, unless it
        # starts with an adjective so common that a literal reading is likely ("good time").
        first = rows["entries"][parts[0], 0]
        literal = kinds[parts[0]].pos == ADJ and first >= 0 and lexicon.frequency(first) >= 50
        late = name[-1] == "n" and not lexicon.frequency(entry) and not literal
        hyphenated = (rows["flags"][parts] & HYPHEN).any()
        if words and not (lost or late or hyphenated) and parts[-1] - parts[0] < len(parts):
            votes[name, bool(plausible)] += 1 if (name in words) != plausible else -1
    overruled = sorted(key for key, margin in votes.items() if margin >= 2)
    return Lexicon.build({**lexicon.meta, "overruled": overruled}, lexicon.arrays())
