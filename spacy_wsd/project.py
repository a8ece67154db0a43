"""The project files, `project.yml` and `configs/`, wherever this installation keeps them."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel has a copy inside the package; a checkout has the one source at its top level.
PROJECT = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parent
