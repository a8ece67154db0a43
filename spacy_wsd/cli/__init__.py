"""The command line. Each command's module is imported only when it runs, so `--help` is instant."""

import importlib
import os
import sys
import warnings
from collections.abc import Callable, Sequence

from spacy_wsd.cli.arguments import build_parser
from spacy_wsd.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(build_parser().parse_args(argv))
    command = importlib.import_module(f"spacy_wsd.cli.{options.pop('command')}")
    return reporting_errors(lambda: command.run(**options))


def reporting_errors(run: Callable[[], int | None]) -> int:
    """The exit status of `run`, with a user's mistake shown as a message, not a traceback."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print(f"warning: {message}", file=sys.stderr)  # type: ignore[assignment, misc]
            return run() or 0
    except BrokenPipeError:  # The reader, such as `head`, has what it wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
