"""The command line. Each command's module is imported only when it runs, so `--help` is instant."""

import importlib
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from spacy_wsd.cli.arguments import build_parser
from spacy_wsd.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(build_parser().parse_args(argv))
    command = importlib.import_module(f"spacy_wsd.cli.{options.pop('command')}")

    def run() -> int | None:
        _protect_inputs(options, scoring=command.__name__.endswith("score"))
        return command.run(**options)

    return reporting_errors(run)


def _protect_inputs(options: dict[str, Any], *, scoring: bool) -> None:
    inputs = [options.get(name) for name in ("data", "key", "sensemap", "inventory", "background")]
    read = {path.resolve() for path in (*inputs, *options.get("files", ())) if path}
    for name in () if scoring else ("out", "output", "answers", "jsonl", "page"):
        path = options.get(name)
        if (
            path
            and path.is_file()
            and not read.isdisjoint([path.resolve(), *path.resolve().parents])
        ):
            raise InputError(f"{path} is among the input files. Write to another place.")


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
