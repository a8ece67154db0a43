import subprocess
import sys

import pytest
import spacy

from spacy_wsd import register_extensions

_PRELUDE = """
import nltk, spacy, spacy_wsd
spacy_wsd.register_extensions()
nlp = spacy.blank("en")

def word(sense):
    token = nlp("word")[0]
    token._.sense = sense
    return token
"""


@pytest.fixture(scope="session")
def word():
    """Makes a token with this sense."""
    register_extensions()
    nlp = spacy.blank("en")

    def make(sense):
        token = nlp("word")[0]
        token._.sense = sense
        return token

    return make


@pytest.fixture(scope="session")
def fresh():
    """Runs a script in a process that has read nothing yet, with `data` as NLTK's only folder."""

    def run(script, data=None):
        path = f"nltk.data.path[:] = [{str(data)!r}]\n" if data else ""
        command = [sys.executable, "-X", "utf8", "-c", _PRELUDE + path + script]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)

    return run
