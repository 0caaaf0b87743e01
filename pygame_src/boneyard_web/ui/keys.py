"""What a key means, on any keyboard layout."""

from collections.abc import Sequence

ARROWS = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -1j, "ArrowDown": 1j}

_SIGNS = {"Minus": "-", "Equal": "="}
_NO_CHARACTER = ("Dead", "Process", "Unidentified")


def meaning(key: str, code: str, *, shifted: bool) -> str:
    """From a keyboard event. A key that gives no Latin letter or digit goes by its position."""
    if key.isascii() and key.isalnum() and key not in _NO_CHARACTER:
        return key.lower() if len(key) == 1 else key
    if shifted and key.isascii() and len(key) == 1:  # a sign that was asked for, such as "?"
        return key
    if code.startswith(("Key", "Digit")):
        return code[-1].lower()
    return key if key in ("+", "-", "=") else _SIGNS.get(code, key)


def next_toward(direction: complex, here: complex, places: Sequence[complex]) -> int | None:
    """Which place an arrow key leads to: one that is near, and more ahead than aside."""
    offsets = ((place - here) / direction for place in places)
    costs = [(o.real + 2 * abs(o.imag), n) for n, o in enumerate(offsets) if o.real > 1]
    return min(costs)[1] if costs else None
