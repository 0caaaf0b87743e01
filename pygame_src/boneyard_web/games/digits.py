"""A tile's numbers, as they are typed."""

from boneyard_web.ui.repeats import DOUBLE_MS


class Digits:
    def __init__(self, per_tile: int) -> None:
        self._per_tile = per_tile
        self._last = -1, float("-inf")  # the digit that completed a tile, and when
        self._doubtful = -1, float("-inf")
        self.may_go_on = False  # the last digit may be the first of a number's two

    def add(
        self, so_far: tuple[int, ...], digit: int, when: float, highest: int
    ) -> tuple[int, ...] | None:
        """All that is now typed of a tile, or None for a digit that may be a doubled key.

        Such a digit counts only if the next follows at once, as in quick typing.
        """
        (last, ended), (doubtful, typed) = self._last, self._doubtful
        self._last = self._doubtful = -1, float("-inf")
        if digit == last and when - ended < DOUBLE_MS:
            self._doubtful = digit, when
            return None
        if when - typed < DOUBLE_MS:
            so_far, self.may_go_on = (doubtful,), 0 < 10 * doubtful <= highest
        longer = 10 * so_far[-1] + digit if so_far and self.may_go_on else None
        if longer is not None and (longer <= highest or len(so_far) == self._per_tile):
            numbers, self.may_go_on = (*so_far[:-1], longer), False
        else:
            numbers, self.may_go_on = (*so_far, digit), 0 < 10 * digit <= highest
        if self.is_whole(numbers):
            self._last = digit, when
        return numbers

    def end_number(self) -> None:
        self.may_go_on = False

    def is_whole(self, numbers: tuple[int, ...]) -> bool:
        return len(numbers) == self._per_tile and not self.may_go_on
