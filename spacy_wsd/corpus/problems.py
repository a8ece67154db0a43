"""What is wrong with a file's records, gathered so that one run shows all of it."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from spacy_wsd.errors import InputError

MAX_LISTED = 1000

OnError = Callable[[str], None]


@contextmanager
def reporting(source: str, on_error: OnError) -> Iterator[None]:
    """Report an `InputError` in the block as `source: cause`, and carry on after it."""
    try:
        yield
    except InputError as error:
        on_error(f"{source}: {error}")


@contextmanager
def gathering() -> Iterator[OnError]:
    """Yield an `on_error`, and at the end raise all that it was told as one error."""
    messages: list[str] = []
    count = 0

    def on_error(message: str) -> None:
        nonlocal count
        count += 1
        if count <= MAX_LISTED:
            messages.append(message)

    yield on_error
    if count > MAX_LISTED:
        messages.append(f"... and {count - MAX_LISTED:,} more.")
    if count:
        heading = [f"{count:,} records cannot be read:"] if count > 1 else []
        raise InputError("\n".join(heading + messages))


def listed(names: list[str]) -> str:
    return ", ".join(names[:MAX_LISTED]) + (", ..." if names[MAX_LISTED:] else "")


def warn_about(sources: list[str], message: str) -> None:
    """One warning for all the records that were handled in a way the user should know of."""
    if sources:
        count = f"{len(sources):,} record{'s' if sources[1:] else ''}"
        warnings.warn(f"{message} {count}: {listed(sources)}", stacklevel=2)
