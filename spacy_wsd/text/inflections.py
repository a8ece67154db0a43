"""The other forms of a word, for text that has no lemmas.

A stem would not do: that of Spanish "banco" is also that of "banca".
"""

from collections import defaultdict
from functools import cache
from itertools import product

from spacy_wsd.inventory.entries import PARTS_OF_SPEECH, Entry
from spacy_wsd.inventory.lemmas import LemmaIndex

_LONGEST_TERM = 4  # Words.
_SHORTEST = 3  # Letters of a singular that is guessed at.
# Each rule is an ending and what may replace it. The longest ending that fits applies.
_PLURALS = {
    "ca": ":s a:es ca:ques ga:gues ça:ces ja:ges à:ans í:ins ó:ons s:sos ç:ços x:xos",
    "de": ":e,en,es,s e:en,es el:eln,els er:ern,ers",
    "en": ":s s:ses x:xes z:zes ch:ches,chs sh:shes y:ies ay:ays ey:eys oy:oys uy:uys man:men,mans",
    "es": ":es,s a:as e:es o:os z:ces án:anes én:enes ín:ines ón:ones és:eses ús:uses",
    "fr": ":s au:aux eu:eux,eus ou:oux,ous al:aux,als ail:aux,ails",
    "it": "a:e e:i o:i io:i ca:che ga:ghe cia:ce,cie gia:ge,gie ma:me,mi co:chi,ci go:ghi,gi",
    "nl": ":en,s e:en,es",
    "pt": ":s ão:ões,ães,ãos m:ns al:ais el:eis,éis il:is,eis ol:óis ul:uis r:res z:zes ês:eses",
}
# From an adjective's masculine, its feminine and its superlatives, all in the singular.
_ADJECTIVES = {
    "ca": ":a,íssim,íssima e:a,íssim,íssima t:ta,da,tíssim,tíssima u:va,a c:ca,ga à:ana í:ina "
    "ó:ona ós:osa ès:esa",
    "es": ":ísimo,ísima e:ísimo,ísima o:a,ísimo,ísima co:ca,quísimo,quísima go:ga,guísimo,guísima "
    "or:ora án:ana ón:ona és:esa",
    "fr": ":e el:elle en:enne on:onne er:ère et:ette,ète f:ve eux:euse eur:euse,eure teur:trice",
    "it": "e:issimo,issima o:a,issimo,issima co:ca,chissimo,chissima go:ga,ghissimo,ghissima",
    "pt": "e:íssimo,íssima o:a,íssimo,íssima or:ora ês:esa ão:ã,ona eu:eia",
}
_PAST = ":ed e:ed y:ied ay:ayed ey:eyed oy:oyed"
_PARTICIPLE = ":ing e:ing ee:eeing ie:ying"
_DEGREES = ":er,est e:er,est"  # The others are among WordNet's irregular forms.


def inflections(entry: Entry, lang: str) -> set[str]:
    """In English all of them; elsewhere a noun's plural. The lemma is a `term_spelling`."""
    words = entry.lemma.split(" ")
    if lang not in _PLURALS or len(words) > _LONGEST_TERM:
        return set()
    if lang == "en" and len(words) == 1:
        found = _english(entry)
    elif lang == "en" and entry.pos == "v":
        found = {" ".join([first, *words[1:]]) for first in _english(Entry(words[0], "v"))}
    elif entry.pos in ("v", "r"):
        found = set()
    else:
        each = ({word, *_with_endings(word, _PLURALS[lang])} for word in words)
        found = set(map(" ".join, product(*each)))
    return found - {entry.lemma}


def singulars(word: str, lang: str) -> list[str]:
    """What a word may be the plural of."""
    return _bases(word, _PLURALS.get(lang, ""))


def masculines(word: str, lang: str) -> list[str]:
    """The adjectives of which a word may be the feminine or the superlative."""
    return _bases(word, _ADJECTIVES.get(lang, ""))


def _bases(word: str, rules: str) -> list[str]:
    guesses = (
        word.removesuffix(new) + old
        for old, endings in _endings(rules).items()
        for new in endings
        if word.endswith(new) and len(word) - len(new) + len(old) >= _SHORTEST
    )
    return [guess for guess in guesses if word in _with_endings(guess, rules)]


def _english(entry: Entry) -> set[str]:
    word, listed = entry.lemma, LemmaIndex.bundled().entry_ids
    found: set[str] = set()
    for pos in entry.pos or [p for p in PARTS_OF_SPEECH if f"{word}.{p}" in listed] or "n":
        irregular = _irregular().get(Entry(word, pos), set())
        rules = [_PLURALS["en"]] if pos in "nv" else []
        if pos == "v" and not any(form.endswith("ing") for form in irregular):
            rules.append(_PARTICIPLE)
        if pos in "va" and not irregular:  # "Singed" is not of "sing".
            rules.append(_PAST if pos == "v" else _DEGREES)
        found.update(irregular, *(_with_endings(word, own) for own in rules))
    return found


@cache
def _endings(rules: str) -> dict[str, list[str]]:
    return {old: new.split(",") for old, new in (rule.split(":") for rule in rules.split())}


def _with_endings(word: str, rules: str) -> list[str]:
    endings = _endings(rules)
    ending = max(filter(word.endswith, endings), key=len, default=None)
    if ending is None or not word.isalpha():
        return []
    return [word.removesuffix(ending) + new for new in endings[ending]]


@cache
def _irregular() -> dict[Entry, set[str]]:
    forms = defaultdict(set)
    for written, lemmas in LemmaIndex.bundled().meta["irregular"].items():
        form, _, pos = written.rpartition(".")
        for lemma in lemmas:
            forms[Entry(lemma, pos)].add(form)
    return dict(forms)
