"""The HTML templates. Every value is escaped, so users' text stays text."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def macros(name: str) -> Any:
    """The macros of one file in `templates/`."""
    environment = Environment(
        loader=PackageLoader("spacy_wsd.report"), autoescape=True, undefined=StrictUndefined
    )
    return environment.get_template(f"{name}.html").module
