"""Which of the puzzles their list is showing."""

from typing import NamedTuple

AT_A_TIME = 6


class View(NamedTuple):
    game: str
    theme: str = ""
    grade: str = ""
    shown: int = AT_A_TIME
    order: tuple[str, ...] = ()  # by name. It is kept, so that no card moves once it is solved
    opened: str = ""  # the card by which the list was left
