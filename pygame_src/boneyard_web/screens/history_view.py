"""Which of the finished rounds History is showing."""

from typing import NamedTuple


class View(NamedTuple):
    player: str | None = None  # None follows who is playing
    game: str = ""
    opponent: str = ""
    verdict: str = ""
    pages: tuple[str, ...] = ("",)  # what each comes after, up to the one that is showing
