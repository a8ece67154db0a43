"""Files an inventory's entries under the examples' words, as `bank` under `bank.n`."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from spacy_wsd.corpus.definitions import InventoryEntry
from spacy_wsd.errors import InputError
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, parse_entry
from spacy_wsd.targets.terms import word_key


def under_examples(
    inventory: Sequence[InventoryEntry], senses: Mapping[str, Collection[str]]
) -> list[InventoryEntry]:
    """The entries, in order. `senses` has those of the examples, by `word_key`."""
    defined: dict[str, dict[str, str]] = defaultdict(dict)  # Each lemma's keys, with their names.
    for entry in inventory:
        key = word_key(entry.word)
        defined[parse_entry(key).lemma].setdefault(key, entry.word)
    joined, definitions = [], dict[tuple[str, str], str]()
    for entry in inventory:
        key = word_key(entry.word)
        word = _examples_word(entry, defined[parse_entry(key).lemma], senses) or entry.word
        first = definitions.setdefault((word_key(word), entry.sense), entry.definition)
        if first != entry.definition:
            raise InputError(
                f"The inventory gives the sense {entry.sense!r} of {word!r} two definitions. "
                "Keep one, or rename a sense."
            )
        joined.append(entry._replace(word=word))
    return joined


def _examples_word(
    entry: InventoryEntry, defined: Mapping[str, str], senses: Mapping[str, Collection[str]]
) -> str | None:
    """The key that the examples have for the entry's word, where that is another."""
    lemma, pos = parse_entry(key := word_key(entry.word))
    if key in senses:
        return None
    if pos:
        if lemma not in senses or lemma in defined:
            return None
        if len(defined) > 1:
            raise InputError(
                f"The inventory has {' and '.join(map(repr, defined.values()))}, and the examples "
                f"of {lemma!r} do not say which they are. Add the part of speech to their word."
            )
        return lemma
    options = [word for tag in PARTS_OF_SPEECH if (word := f"{lemma}.{tag}") in senses]
    options = [word for word in options if entry.sense in senses[word]] or options
    if len(options) > 1:
        raise InputError(
            f"The inventory's sense {entry.sense!r} of {entry.word!r} may be of the examples' "
            f"{' or '.join(map(repr, options))}. Add the part of speech in the inventory."
        )
    return options[0] if options else None
