"""Tiles and moves as people type them, before any rule is applied."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from boneyard.errors import NotationError
from boneyard.moves import Action

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
_ACTIONS = {"draw": Action.DRAW, "pick": Action.DRAW, "pass": Action.PASS}
_PLACE = r"[a-z]+|[(\[]?\s*[-+]?\d{1,4}\s*,\s*[-+]?\d{1,4}(?!\d)(?:\s*[)\]])?"


class Written(NamedTuple):
    """A tile's numbers in the order given, and what followed its `@`."""

    numbers: tuple[int, ...]
    place: str = ""


def plain(text: str) -> str:
    """Undo what word processors and keyboards do to text."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES | _INVISIBLE).lower()


def excerpt(text: str) -> str:
    """Enough of some bad input to find it by."""
    return repr(text if len(text) <= 24 else text[:24] + "…")


@cache
def _move_pattern(numbers: int) -> re.Pattern[str]:
    more = f"{{{numbers - 1}}}"
    bracketed = rf"[\[(]\s*\d(?:\s*(?:[-/|:,]\s*)?\d){more}\s*[\])]"
    bare = rf"(?:\d(?:\s*[-/|:]\s*\d){more}|\d\d{more})(?![-/|:]?\w)"
    return re.compile(
        rf"(?P<action>{'|'.join(_ACTIONS)})\b"
        rf"|(?P<tile>{bracketed}|{bare})(?:\s*@\s*(?P<place>{_PLACE}))?",
        re.ASCII,
    )


def scan_move(text: str, start: int, numbers: int) -> tuple[Written | Action, int]:
    """Read one move from plain text, for tiles of so many numbers. Also says where it ends."""
    found = _move_pattern(numbers).match(text, start)
    if found is None:
        word = re.split(r"\s", text[start:], maxsplit=1)[0]
        example = "3-5" if numbers == 2 else "1-3-5"
        raise NotationError(f"{excerpt(word)} is not a tile such as {example}, draw or pass")
    if found["action"]:
        return _ACTIONS[found["action"]], found.end()
    digits = tuple(int(digit) for digit in found["tile"] if digit.isdigit())
    return Written(digits, re.sub(r"[\s()\[\]]", "", found["place"] or "")), found.end()


def read_move(text: str, numbers: int) -> Written | Action:
    text = plain(text).strip()
    move, end = scan_move(text, 0, numbers)
    if end < len(text):
        raise NotationError(f"{excerpt(text)} is not one move: {excerpt(text[end:])} is left over")
    return move
