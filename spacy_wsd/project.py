"""`project.yml` and what its training reads, wherever this installation keeps them."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel has a copy inside the package; a checkout has the one source at its top level.
PROJECT = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parent
# Named one by one, here and in pyproject.toml, since a checkout's assets/ has outside data too.
PARTS = (
    *("project.yml", "configs", "assets/examples", "assets/labels", "assets/passages"),
    *("assets/added-senses.tsv", "assets/groups.tsv", "assets/offensive.tsv"),
)


def project_files() -> list[Path]:
    found = (path for part in PARTS for path in (PROJECT / part, *(PROJECT / part).rglob("*")))
    return sorted(path for path in found if path.is_file())
