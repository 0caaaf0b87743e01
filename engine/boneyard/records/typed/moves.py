"""Tiles and moves as people type them, put into the record's own notation."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count

from boneyard.core.moves import Action
from boneyard.core.notation import not_a_move
from boneyard.core.phrases import excerpt, phrase
from boneyard.core.refusals import NotationError
from boneyard.core.rules import AnyRules
from boneyard.records.reader import AT_MOVE, AT_TILE, Entry, located
from boneyard.records.typed.spellings import plain

MOVE_NUMBER = re.compile(r"([0-9]{1,4})(?:\s*+[.)]++|:(?=\s++(?:\d[-/|\d]|[\[(a-z])))\s*+")
SEPARATED = re.compile(r"\d\s*+[-/|]|\[")

_LONGEST_MOVE = 200
_ACTIONS = {"draw": Action.DRAW, "pick": Action.DRAW, "pass": Action.PASS, "stop": Action.STOP}
# Every run of spaces is possessive, so that no input makes a pattern backtrack.
_GAP = re.compile(r"(?:[\s,;.→]|->)*+")
_STEPS = r"(?:[-+]\s*+)?\d{1,4}(?!\d)"
_PLACE = rf"[a-z]++|[(\[]?\s*+{_STEPS}\s*+,\s*+{_STEPS}(?:\s*+[)\]])?"
_NUMBERED_PLACE = r"[a-z]++|\d{1,4}+(?![-/|]?\w)"


def tidy_move(text: str, rules: AnyRules) -> str:
    if len(text) > _LONGEST_MOVE:
        raise NotationError(phrase("{text} is too long to be a move", text=excerpt(text)))
    text = plain(text).strip()
    move, end = scan_move(text, 0, rules)
    if end < len(text):
        reason = phrase("{text} is not one move: {rest} is left over")
        raise NotationError(reason.given(text=excerpt(text), rest=excerpt(text[end:])))
    return move


def tidy_deal(field: Entry, rules: AnyRules) -> Iterator[Entry]:
    offset = 0
    for number in count(1):
        if (offset := _skip_gap(field.text, offset)) == len(field.text):
            return
        line = _line_at(field, offset)
        with located(AT_TILE, line, number):
            tile, offset = scan_move(field.text, offset, rules)
        yield Entry(line, tile)


def tidy_moves(field: Entry, rules: AnyRules) -> Iterator[Entry]:
    """One at a time, so that of two faults the earlier is reported, whatever their kinds."""
    text, offset = field.text, 0
    # Whether bones are written as 35, and so look like move numbers.
    compact = _pattern_for(rules).fullmatch("35") is not None and not SEPARATED.search(text)
    label: int | None = None
    for number in count(1):
        if found := MOVE_NUMBER.match(text, offset := _skip_gap(text, offset)):
            with located(AT_MOVE, _line_at(field, offset), number):
                if _is_move_number(found, number, label, compact=compact):
                    label, offset = int(found[1]), _skip_gap(text, found.end())
        if offset == len(text):
            return
        line = _line_at(field, offset)
        with located(AT_MOVE, line, number):
            move, offset = scan_move(text, offset, rules)
        yield Entry(line, move)


def scan_move(text: str, start: int, rules: AnyRules) -> tuple[str, int]:
    """The next move of some plain text, and where it ends."""
    found = _pattern_for(rules).match(text, start)
    if found is None:
        raise not_a_move(re.split(r"\s", text[start:], maxsplit=1)[0], rules.shape)
    if found["action"]:
        return _ACTIONS[found["action"]], found.end()
    tile = "-".join(re.findall(r"\d+" if _has_tens(rules) else r"\d", found["tile"]))
    place = re.sub(r"[\s()\[\]+]", "", found["place"] or "")
    return tile + (found["at"] or "") + place, found.end()


def _has_tens(rules: AnyRules) -> bool:
    return rules.highest > 9


def _pattern_for(rules: AnyRules) -> re.Pattern[str]:
    place = _NUMBERED_PLACE if rules.has_numbered_places else _PLACE
    return _move_pattern(rules.shape.numbers, place, has_tens=_has_tens(rules))


@cache
def _move_pattern(numbers: int, place: str, *, has_tens: bool) -> re.Pattern[str]:
    """Where a number may have two digits, something must stand between the numbers."""
    number, more = r"\d\d?+" if has_tens else r"\d", f"{{{numbers - 1}}}"
    bracketed = rf"[\[(]\s*+{number}(?:\s*+(?:[-/|:,]\s*+)?{number}){more}\s*+[\])]"
    if has_tens:  # or else "[101]" would be read as 10-1
        bracketed = r"(?![\[(]\s*+\d{3})" + bracketed
    joined = "" if has_tens else rf"|\d\d{more}"
    bare = rf"(?:{number}(?:\s*+[-/|:]\s*+{number}){more}{joined})(?![-/|:]?\w)"
    return re.compile(
        rf"(?P<action>{'|'.join(_ACTIONS)})\b"
        rf"|(?P<tile>{bracketed}|{bare})(?:\s*+(?P<at>@)\s*+(?P<place>{place})?)?",
        re.ASCII,
    )


def _skip_gap(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset


def _line_at(field: Entry, offset: int) -> int:
    return field.line + field.text.count("\n", 0, offset)


def _is_move_number(found: re.Match[str], move: int, last: int | None, *, compact: bool) -> bool:
    """Numbers may count moves, turns or pairs of turns. But "35." may be a bone and a full stop."""
    digits, number = found[1], int(found[1])
    is_final = found.end() == len(found.string)
    if len(digits) == 2 and (compact or is_final):
        if last is not None:
            return number in (last + 1, move)
        if number == move > 1:
            reason = phrase("'{digits}.' may be a move number or the bone {tile}")
            raise NotationError(reason.given(digits=digits, tile="-".join(digits)))
        return number == move
    if number > move:
        reason = phrase("it is numbered {number}: is a move missing before it?", number=number)
        raise NotationError(reason)
    return True
