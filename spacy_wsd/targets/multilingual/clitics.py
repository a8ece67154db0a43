"""The pronouns that lean on a verb, and how each language's dictionaries spell a reflexive one."""

import re
from typing import NamedTuple


class Clitics(NamedTuple):
    reflexive: frozenset[str] = frozenset()
    # Each way from an infinitive to its reflexive entry, as a pattern and its replacement.
    spellings: tuple[tuple[str, str], ...] = ()
    # Pronouns that are written as one with their verb. Those after a hyphen need no listing.
    attached: str = ""

    def split(self, form: str) -> tuple[str, bool]:
        """A verb without its pronouns, and whether one of them may be reflexive."""
        if self.attached and (match := re.fullmatch(rf"(\w{{2,}}?){self.attached}", form)):
            return match[1], bool(match[2])
        verb, *pronouns = re.split("[-']", form)
        return verb or form, not self.reflexive.isdisjoint(pronouns)

    def is_reflexive(self, form: str) -> bool:
        return form.strip("-'") in self.reflexive

    def reflexives(self, infinitive: str) -> list[str]:
        return [re.sub(old, new, infinitive) for old, new in self.spellings]


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


CLITICS = {
    "es": Clitics(
        _words("me te se nos os"),
        (("$", "se"),),
        "(?=.)(me|te|se|nos|os)?(?:me|l[oae]s?)?",
    ),
    "it": Clitics(
        _words("mi ti si ci vi me te se ce ve m t s c"),
        (("r?re$", "rsi"),),
        "(?=.)([mtscv][ie])?(?:glie|gli)?(?:l[oaie]|ne)?",
    ),
    "pt": Clitics(_words("me te se nos vos"), (("$", "-se"),)),
    "ca": Clitics(_words("em et es ens us me te se nos vos m t s ns"), (("$", "-se"), ("$", "'s"))),
    "fr": Clitics(_words("me te se nous vous toi m t s"), (("^", "se_"), ("^", "s'"))),
    "ro": Clitics(_words("mă te se ne vă m s v își îmi îți și mi ți"), (("^", "se_"),)),
    "nl": Clitics(_words("zich me je ons"), (("^", "zich_"),)),
}
