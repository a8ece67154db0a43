"""The command line. Each command's module is imported only when it runs, so `--help` is instant."""

from collections.abc import Sequence

from spacy_wsd.cli.arguments import commands


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    return commands(argv)
