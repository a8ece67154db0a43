"""What every entry point does around its command: parsing, messages, signals, the exit status."""

import io
import os
import re
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, NoReturn

import typer

from spacy_wsd.errors import InputError

# On Windows, `spacy project run` leaves the quotes of project.yml on an argument.
_QUOTED_OPTION = re.compile(r'"--[a-z-]+=.*"', re.DOTALL)
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Ended(BaseException):
    """A signal asked the process to end."""


class CommandLine:
    def __init__(self, name: str, summary: str | None = None) -> None:
        self.name = name
        self._app = typer.Typer(
            help=summary,
            add_completion=False,
            rich_markup_mode=None,  # Importing Rich would double the time of `--help`.
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )

    def command(self, function: Callable[..., int | None]) -> Callable[..., int | None]:
        """Make a function a command. What it returns is the exit status."""

        @wraps(function)
        def run(**options: Any) -> NoReturn:
            raise typer.Exit(reporting_errors(partial(function, **options)))

        self._app.command()(run)
        return function

    def __call__(self, argv: Sequence[str] | None = None) -> int:
        """Run a command, and return its exit status."""
        given = sys.argv[1:] if argv is None else argv
        arguments = [text[1:-1] if _QUOTED_OPTION.fullmatch(text) else text for text in given]
        try:
            typer.main.get_command(self._app).main(arguments, self.name)
        except SystemExit as end:
            if isinstance(end.code, str):
                raise
            return end.code or 0
        return 0


def reporting_errors(run: Callable[[], int | None]) -> int:
    """The exit status of `run`, with a user's mistake shown as a message, not a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack a user's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings(), _ending_tidily():
            warnings.showwarning = lambda message, *_: print(f"warning: {message}", file=sys.stderr)  # type: ignore[assignment, misc]
            return run() or 0
    except BrokenPipeError:  # The reader, such as `head`, has what it wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except _Ended as end:
        return int(128 + end.args[0])


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """Have a request to end unwind the stack, so that workers and scratch files go too."""

    def end(number: int, _: object) -> NoReturn:
        raise _Ended(number)

    is_main = threading.current_thread() is threading.main_thread()
    taken = [n for n in _ENDINGS if is_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
