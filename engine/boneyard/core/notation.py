"""Tiles and moves as people type them, before any rule is applied."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from boneyard.core.moves import Action
from boneyard.core.refusals import NotationError

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
# Word processors turn 1/2 into ½, which NFKC then spells with a fraction slash.
_BARS = {0x2044: "/", 0x2215: "/", 0xA6: "|", 0x2502: "|"}
_PICTURES = {  # Unicode's own bones, lying and standing
    first + index: f"[{index // 7}|{index % 7}]"
    for first in (0x1F031, 0x1F063)
    for index in range(49)
}
_PLAIN = {**_DASHES, **_INVISIBLE, **_BARS, **_PICTURES}
_LONGEST_MOVE = 200
_ACTIONS = {"draw": Action.DRAW, "pick": Action.DRAW, "pass": Action.PASS}
# Every run of spaces is possessive, so that no input makes a pattern backtrack.
_STEPS = r"(?:[-+]\s*+)?\d{1,4}(?!\d)"
_PLACE = rf"[a-z]++|[(\[]?\s*+{_STEPS}\s*+,\s*+{_STEPS}(?:\s*+[)\]])?"


class Written(NamedTuple):
    """A tile's numbers in the order given, and what followed its `@`."""

    numbers: tuple[int, ...]
    place: str = ""


def plain(text: str) -> str:
    """Undo what word processors and keyboards do to text."""
    if not text.isascii():
        # A character at a time: on a long run of accents, NFKC takes quadratic time.
        text = "".join(unicodedata.normalize("NFKC", each) for each in text).translate(_PLAIN)
    return text.lower()


def excerpt(text: str) -> str:
    """Enough of some bad input to find it by."""
    return repr(text if len(text) <= 24 else text[:24] + "…")


@cache
def _move_pattern(numbers: int) -> re.Pattern[str]:
    more = f"{{{numbers - 1}}}"
    bracketed = rf"[\[(]\s*+\d(?:\s*+(?:[-/|:,]\s*+)?\d){more}\s*+[\])]"
    bare = rf"(?:\d(?:\s*+[-/|:]\s*+\d){more}|\d\d{more})(?![-/|:]?\w)"
    return re.compile(
        rf"(?P<action>{'|'.join(_ACTIONS)})\b"
        rf"|(?P<tile>{bracketed}|{bare})(?:\s*+(?P<at>@)\s*+(?P<place>{_PLACE})?)?",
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
    if found["at"] and not found["place"]:
        wanted = "an arm, as in 3-5@W" if numbers == 2 else "a cell, as in 1-3-5@-1,0"
        raise NotationError(f"the @ after {excerpt(found['tile'])} needs {wanted}")
    digits = tuple(int(digit) for digit in found["tile"] if digit.isdigit())
    return Written(digits, re.sub(r"[\s()\[\]]", "", found["place"] or "")), found.end()


def read_move(text: str, numbers: int) -> Written | Action:
    if len(text) > _LONGEST_MOVE:
        raise NotationError(f"{excerpt(text)} is too long to be a move")
    text = plain(text).strip()
    move, end = scan_move(text, 0, numbers)
    if end < len(text):
        raise NotationError(f"{excerpt(text)} is not one move: {excerpt(text[end:])} is left over")
    return move
