"""The one exception that the package raises for a user's mistake, and checks of options."""

from collections.abc import Iterable
from math import inf


class InputError(ValueError):
    """Bad data, settings or set-up. The message says what, where and what to do next."""


def check_choice(option: str, value: object, choices: Iterable[object]) -> None:
    if value not in (listed := list(choices)):
        raise InputError(f"`{option}` must be one of {listed}, not {value!r}.")


def check_number(option: str, value: object, low: float, high: float = inf) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        limits = f"at least {low}" if high == inf else f"from {low} to {high}"
        raise InputError(f"`{option}` must be a number {limits}, not {value!r}.")
