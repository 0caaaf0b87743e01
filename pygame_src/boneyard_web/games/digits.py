"""A tile's numbers, as they are typed."""

from boneyard_web.board.presses import REPEAT_MS

_QUICK_TYPING_MS = 500


class Digits:
    def __init__(self, per_tile: int) -> None:
        self._per_tile = per_tile
        self._last = -1, float("-inf")  # the digit that completed a tile, and when
        self._doubtful = -1, float("-inf")  # a repeat of that digit, and until when it may count
        self.may_go_on = False  # the last digit may be the first of a number's two

    def add(
        self, so_far: tuple[int, ...], digit: int, when: float, highest: int
    ) -> tuple[int, ...] | None:
        """All that is now typed of a tile, or None for a digit that may be a doubled key.

        Such a digit counts only if the next follows at the pace of the typing.
        """
        (last, ended), (doubtful, lapses) = self._last, self._doubtful
        self._last = self._doubtful = -1, float("-inf")
        if digit == last and when - ended < REPEAT_MS:
            self._doubtful = digit, when + max(_QUICK_TYPING_MS, 1.5 * (when - ended))
            return None
        if when < lapses:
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
