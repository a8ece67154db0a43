"""The infinitives that a regular verb form may have. Stemmers leave short verbs as they are."""

import re
from collections import defaultdict
from collections.abc import Iterable

from spacy_wsd.text.spelling import unaccented

# Without accents. The future and the conditional put the infinitive's ending first.
_ENDINGS = {
    "es": "([aei]r)?([aeio]|[ae][sn]|[aei]mos|[ae]?is|io|(ia|aba|ara|iera|ase|iese)([sn]|mos|is)?"
    "|[ai]ste(is)?|(a|ie)(ron|ndo)|[aei]d|[ai]d[oa]s?)?",
    "it": "([aei]r|isc)?([aeio]|ia(mo|te)|[aio]nn?o|[aei](v([aio]|amo|ate|ano)|i|st[ei]|mm?o|rono"
    "|ss([ei]|ero|imo))|ebbe(ro)?|[ae]ndo|[aeiu]t[aeio])?",
    "pt": "([aei]r)?([aeio]|[ae][sm]|[aei]?mos|ao|ei|[oei]u|(ia|ava|[aei]sse)([sm]|mos)?"
    "|[aei](ste|ndo|d[oa]s?))?",
    "ca": "([aei]?r|eix)?([aeios]|[ei][snmu]|a[sn]|(av|i)(a|e[snmu])|[ei]ssi[snmu]|[aei]nt"
    "|[aiu](ts?|da|des))?",
}
_INFINITIVE = re.compile(r"(\w+?)(?:[aei]re?|re)")
_LONGEST = 8  # Letters of an ending.


def _sound(root: str) -> str:
    """A root's last consonant is spelled by the vowel after it: "busco", "busqué"."""
    return re.sub("(gu|gh|j)$", "g", re.sub("(qu|ch|z)$", "c", root))


class Conjugations:
    """Empty for a language whose endings are not listed."""

    def __init__(self, lang: str, infinitives: Iterable[str]) -> None:
        self._ending, self._by_root = re.compile(_ENDINGS.get(lang, "")), defaultdict(list)
        for infinitive in infinitives if lang in _ENDINGS else ():
            if match := _INFINITIVE.fullmatch(unaccented(infinitive)):
                self._by_root[_sound(match[1])].append(infinitive)

    def infinitives(self, form: str) -> list[str]:
        form = unaccented(form)
        cuts = range(max(2, len(form) - _LONGEST), len(form))
        roots = (_sound(form[:i]) for i in cuts if self._ending.fullmatch(form, i))
        return [infinitive for root in roots for infinitive in self._by_root.get(root, ())]
