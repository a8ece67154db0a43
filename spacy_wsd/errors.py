"""The one exception that the package raises for a user's mistake, and checks of options."""

from collections.abc import Iterable, Sequence
from math import inf
from numbers import Integral, Real


class InputError(ValueError):
    """Bad data, settings or set-up. The message says what, where and what to do next."""


def check_choice(option: str, value: object, choices: Iterable[object]) -> None:
    if value not in (listed := list(choices)):
        raise InputError(f"`{option}` must be one of {listed}, not {value!r}.")


def check_some(option: str, values: Sequence[str], choices: Sequence[str]) -> None:
    if not values or any(value not in choices for value in values):
        raise InputError(f"`{option}` must list some of {list(choices)}, not {values!r}.")


def check_number(option: str, value: object, low: float, high: float = inf) -> None:
    """The value must be whole if `low` is an `int`."""
    whole = isinstance(low, int)
    kind = Integral if whole else Real
    if isinstance(value, bool) or not isinstance(value, kind) or not low <= float(value) <= high:
        limits = f"of at least {low}" if high == inf else f"from {low} to {high}"
        raise InputError(f"`{option}` must be a {'whole ' * whole}number {limits}, not {value!r}.")
