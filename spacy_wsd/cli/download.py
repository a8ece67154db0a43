"""`spacy-wsd download`."""

from spacy_wsd.downloads import ensure
from spacy_wsd.lexicons.installed import install_lexicon
from spacy_wsd.lexicons.tab_files import OMW_CODES


def run(names: list[str]) -> None:
    ensure(*(name for name in names if name not in OMW_CODES))
    for name in names:
        if name in OMW_CODES:
            print(install_lexicon(name))
