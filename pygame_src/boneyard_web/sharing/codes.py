"""A round as a short run of letters and digits, which no chat program breaks or restyles.

A code is its format, its length, a seat, one large number and a checksum. The number is built from
the record alone, never from a list of legal moves, so every later release reads it the same way.
"""

from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from string import ascii_letters, digits

from boneyard.core.house_rules import BLOCKED
from boneyard.core.phrases import Phrase, excerpt, phrase
from boneyard.core.refusals import RefusalError, SetupError
from boneyard.core.round import AnyRound, Round
from boneyard.core.rules import AnyRules
from boneyard.games.variants import VARIANTS
from boneyard_web.play.packing import Number, put_deal, put_moves, take_deal, take_moves
from boneyard_web.play.packing_by_deal import put_moves_by_deal, take_moves_by_deal

FORMAT = 3
MAX_CODE = 1000

_ALPHABET = digits + ascii_letters
_HEAD, _CHECKSUM = 3, 4  # characters

_FORMAT_WITH_NO_SEAT = 1
_FORMATS_BY_DEAL = (1, 2)

_TAGS = 2**18  # links already shared depend on it


class LinkError(RefusalError):
    """A link that cannot be read. The reason names the cause, and the place where it can."""


def write_code(played: AnyRound, seat: int = 0, version: int = FORMAT) -> str:
    rules, number = played.rules, Number()
    number.put(_tag(rules), _TAGS)
    number.put(rules.players, _seat_radix(rules))
    number.put(0 if played.leader is None else played.leader + 1, _seat_radix(rules))
    if rules.engine is not None:
        number.put(rules.engine, rules.highest + 1)
    put_deal(number, played)
    if version in _FORMATS_BY_DEAL:
        put_moves_by_deal(number, played)
    else:
        put_moves(number, rules, played.moves)
    body = ("" if version == _FORMAT_WITH_NO_SEAT else _spell(seat)) + _spell(number.value)
    code = _spell(version) + _spell(_HEAD + len(body) + _CHECKSUM, 2) + body
    return code + _checksum(code)


def read_code(code: str) -> AnyRound:
    number = Number(_contents(code)[1])
    tag = number.take(_TAGS)
    if (known := next((rules for rules in _all_rules() if _tag(rules) == tag), None)) is None:
        raise LinkError(phrase("the link is for a game that is newer than this release"))
    players, leader = number.take(_seat_radix(known)), number.take(_seat_radix(known))
    rules = known.at_table(players, **dict(known.choices))
    if rules.engine is not None:
        rules = rules.with_engine(number.take(rules.highest + 1))
    played = Round.dealt(rules, take_deal(number, rules), leader - 1 if leader else None)
    is_by_deal = _value(code[0]) in _FORMATS_BY_DEAL
    moves = take_moves_by_deal(number, played) if is_by_deal else take_moves(number, rules)
    for count, move in enumerate(map(str, moves), start=1):
        try:
            played = played.after(played.parse(move))
        except RefusalError as refusal:
            place = phrase("move {number} of the link, {move}: {reason}", reason=refusal.reason)
            raise LinkError(place.given(number=count, move=move)) from refusal
    if number.value:
        raise LinkError(phrase("the link has been altered: there is more after its last move"))
    return played


def seat_in(code: str) -> int:
    return _contents(code)[0]


def _contents(code: str) -> tuple[int, int]:
    """The seat, and the number."""
    if fault := _fault_in(code):
        raise LinkError(fault)
    start = _HEAD + (_value(code[0]) != _FORMAT_WITH_NO_SEAT)
    return _value(code[_HEAD:start]), _value(code[start:-_CHECKSUM])


def _seat_radix(rules: AnyRules) -> int:
    """The radix for the number of players, and for the leader. Links already shared use 8."""
    return max(8, max(rules.player_counts) + 1)


def _tag(rules: AnyRules) -> int:
    """From the permanent names, so that a new variant needs no number of its own."""
    # Links already shared name the rule for a blocked game by its choice alone.
    chosen = " ".join(n if key == BLOCKED.key else f"{key}={n}" for key, n in rules.choices)
    return crc32(f"{rules.game} {rules.name} {chosen}".encode()) % _TAGS


def _all_rules() -> Iterator[AnyRules]:
    """Each variant, under each set of house rules that go together."""
    for rules in VARIANTS:
        for chosen in product(*([(r.key, name) for name in r.names] for r in rules.house_rules)):
            with suppress(SetupError):
                yield rules.at_table(**dict(chosen))


def _fault_in(code: str) -> Phrase | None:
    if len(code) > MAX_CODE:
        return phrase("the link is too long: its code is at most {most} characters", most=MAX_CODE)
    for place, character in enumerate(code, start=1):
        if character not in _ALPHABET:
            stray = phrase("the link has been altered: character {place} of its code is {found}")
            return stray.given(place=place, found=excerpt(character))
    if len(code) < _HEAD:
        return phrase("the link is cut off at the start of its code")
    version, length = _value(code[0]), _value(code[1:_HEAD])
    if 1 <= version <= FORMAT and length == len(code) and _is_sound(code):
        return None
    fault = phrase("the link has been altered in more than one place")
    if mistyped := _mistyped(code):
        fault = phrase("the link has been altered at character {place} of its code")
    elif version > FORMAT:
        fault = phrase("the link's format, {version}, is newer than this release can read")
    elif len(code) < length:
        fault = phrase("the link is cut off: its code has {found} of {length} characters")
    elif len(code) > length and _is_sound(code[:length]):
        fault = phrase("the link has been altered: its code should end at character {length}")
    return fault.given(place=mistyped, version=version, found=len(code), length=length)


def _mistyped(code: str) -> int | None:
    """The place of the one character that spoils the checksum, if there is just one."""
    for place, found in enumerate(code):
        others = _ALPHABET.replace(found, "")
        if any(_is_sound(code[:place] + other + code[place + 1 :]) for other in others):
            return place + 1
    return None


def _is_sound(code: str) -> bool:
    return code[-_CHECKSUM:] == _checksum(code[:-_CHECKSUM])


def _checksum(text: str) -> str:
    return _spell(crc32(text.encode()) % len(_ALPHABET) ** _CHECKSUM, _CHECKSUM)


def _spell(value: int, width: int = 1) -> str:
    text = ""
    while value:
        value, digit = divmod(value, len(_ALPHABET))
        text = _ALPHABET[digit] + text
    return text.rjust(width, "0")


def _value(text: str) -> int:
    value = 0
    for character in text:
        value = value * len(_ALPHABET) + _ALPHABET.index(character)
    return value
