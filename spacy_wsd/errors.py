"""The one exception that the package raises for a user's mistake."""


class InputError(ValueError):
    """Bad data, settings or set-up. The message says what, where and what to do next."""
