"""`spacy-wsd download`."""

from spacy_wsd.downloads import ensure


def run(names: list[str]) -> None:
    ensure(*names)
