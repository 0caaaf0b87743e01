"""A tile's numbers, as they are typed."""

from boneyard_web.ui.repeats import DOUBLE_MS


class Digits:
    def __init__(self, per_tile: int) -> None:
        self._per_tile = per_tile
        self._last = -1, float("-inf")  # the digit that completed a tile, and when
        self._doubtful = -1, float("-inf")

    def add(self, so_far: tuple[int, ...], digit: int, when: float) -> tuple[int, ...] | None:
        """All that is now typed of a tile, or None for a digit that may be a doubled key.

        Such a digit counts only if the next follows at once, as in quick typing.
        """
        (last, ended), (doubtful, typed) = self._last, self._doubtful
        self._last = self._doubtful = -1, float("-inf")
        if digit == last and when - ended < DOUBLE_MS:
            self._doubtful = digit, when
            return None
        numbers = (doubtful, digit) if when - typed < DOUBLE_MS else (*so_far, digit)
        if len(numbers) == self._per_tile:
            self._last = digit, when
        return numbers
