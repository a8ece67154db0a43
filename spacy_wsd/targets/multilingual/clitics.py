"""The pronouns that lean on a verb, and how each language's dictionaries spell a reflexive one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from spacy_wsd.text.spelling import unaccented

_LONGEST = 8  # Letters of attached pronouns.


class Clitics(NamedTuple):
    reflexive: frozenset[str] = frozenset()
    # Each way from an infinitive to its reflexive entry, as a pattern and its replacement.
    spellings: tuple[tuple[str, str], ...] = ()
    # Pronouns that are written as one with their verb. Those after a hyphen need no listing.
    attached: str = ""
    hyphenated: str = ""  # A reflexive pronoun that is another word where it has no hyphen.

    def split(self, form: str, is_verb: Callable[[str], bool]) -> tuple[list[str], bool]:
        """What a verb may be without its pronouns, and whether one of them may be reflexive."""
        cuts = range(max(2, len(form) - _LONGEST), len(form) * bool(self.attached))
        if found := {form[:i]: m for i in cuts if (m := re.fullmatch(self.attached, form[i:]))}:
            # A pronoun may bring an accent: "muélalos". And "vamos" only seems to have one.
            bare = {
                own: match[1] for verb, match in found.items() for own in (verb, unaccented(verb))
            }
            return [*bare], any(pronoun and is_verb(verb) for verb, pronoun in bare.items())
        verb, *pronouns = re.split("[-']", form)
        return [verb] * bool(verb and pronouns), not self.reflexive.isdisjoint(pronouns)

    def is_reflexive(self, form: str) -> bool:
        return form.strip("-'") in self.reflexive and form != self.hyphenated

    def reflexives(self, infinitive: str) -> list[str]:
        return [re.sub(old, new, infinitive) for old, new in self.spellings]


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


CLITICS = {
    "es": Clitics(
        _words("me te se nos os"),
        (("$", "se"),),
        "(me|te|se|nos|os)?(?:me|l[oae]s?)?",
    ),
    "it": Clitics(
        _words("mi ti si ci vi me te se ce ve m t s c"),
        (("r?re$", "rsi"),),
        "([mtscv](?:i|e(?=[ln])))?(?:glie|gli)?(?:l[oaie]|ne)?",
    ),
    "pt": Clitics(_words("me te se nos vos"), (("$", "-se"),)),
    "ca": Clitics(_words("em et es ens us me te se nos vos m t s ns"), (("$", "-se"), ("$", "'s"))),
    "fr": Clitics(_words("me te se nous vous toi m t s"), (("^", "se_"), ("^", "s'"))),
    "ro": Clitics(
        _words("mă te se ne vă m s v își îmi îți și mi ți"), (("^", "se_"),), hyphenated="și"
    ),
    "nl": Clitics(_words("zich me je ons"), (("^", "zich_"),)),
}
