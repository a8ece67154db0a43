"""Word senses for spaCy. The components need no import: spaCy finds them by entry points."""

import importlib
from typing import Any

# Imported on first use, since spaCy imports this package for every pipeline.
_MODULES = {
    "explain": "components.explanation",
    "render": "report.senses_page",
    "register_extensions": "components.attributes.extensions",
    "read_corpus": "corpus.reading",
    "InputError": "errors",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'spacy_wsd' has no attribute {name!r}")
    return getattr(importlib.import_module(f"spacy_wsd.{_MODULES[name]}"), name)
