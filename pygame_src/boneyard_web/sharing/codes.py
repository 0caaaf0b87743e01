"""A round as a short run of letters and digits, which no chat program breaks or restyles.

A code is its format, its length, one large number and a checksum. The number is built from the
record alone, never from a list of legal moves, so every later release reads it the same way.
"""

from binascii import crc32
from string import ascii_letters, digits

from boneyard.core.moves import Action
from boneyard.core.notation import excerpt
from boneyard.core.round import AnyRound, Round
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile, spell
from boneyard.games.chain.board import Join
from boneyard.games.triangles.board import Placement
from boneyard.games.variants import VARIANTS

FORMAT = 1
MAX_CODE = 1000

_ALPHABET = digits + ascii_letters
_HEAD, _CHECKSUM = 3, 4  # characters

# Links that people have shared depend on these. Change none of them.
_TAGS = 2**18
_ROOM = 8  # for the players, and for the leader
_MAX_MOVES = 1024
_ACTIONS = (Action.DRAW, Action.PASS)
_ARMS = ("", "W", "E", "N", "S")
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (0, 0))  # from a cell that is already filled


class LinkError(ValueError):
    """A link that cannot be read. The message names the cause, and the place where it can."""


class _Number:
    """A series of choices, each one among so many, held as a single whole number."""

    def __init__(self, value: int = 0) -> None:
        self.value = value
        self._scale = 1

    def put(self, choice: int, among: int) -> None:
        self.value += choice * self._scale
        self._scale *= among

    def take(self, among: int) -> int:
        self.value, choice = divmod(self.value, among)
        return choice


def write_code(played: AnyRound) -> str:
    rules, number = played.rules, _Number()
    number.put(_tag(rules), _TAGS)
    number.put(rules.players, _ROOM)
    number.put(0 if played.leader is None else played.leader + 1, _ROOM)
    left = sorted(rules.tiles)
    for tile in played.deal:
        number.put(left.index(tile), len(left))
        left.remove(tile)
    _put_moves(number, played)
    body = _spell(number.value)
    code = _spell(FORMAT) + _spell(_HEAD + len(body) + _CHECKSUM, 2) + body
    return code + _checksum(code)


def read_code(code: str) -> AnyRound:
    _check(code)
    number = _Number(_value(code[_HEAD:-_CHECKSUM]))
    tag, players, leader = number.take(_TAGS), number.take(_ROOM), number.take(_ROOM)
    if (known := _by_tag().get(tag)) is None:
        raise LinkError("the link is for a game that is newer than this release")
    rules = known.at_table(players, known.blocked)
    left = sorted(rules.tiles)
    deal = [left.pop(number.take(len(left))) for _ in rules.tiles]
    played = Round.dealt(rules, deal, leader - 1 if leader else None)
    for count, move in enumerate(_take_moves(number, deal), start=1):
        try:
            played = played.after(move)
        except ValueError as fault:
            raise LinkError(f"move {count} of the link, {move}: {fault}") from fault
    if number.value:
        raise LinkError("the link has been altered: there is more after its last move")
    return played


def _tag(rules: AnyRules) -> int:
    """From the permanent names, so that a new variant needs no number of its own."""
    return crc32(f"{rules.game} {rules.name} {rules.blocked or ''}".encode()) % _TAGS


def _by_tag() -> dict[int, AnyRules]:
    tables = (r.at_table(blocked=rule) for r in VARIANTS for rule in (None, *r.house_rules[1:]))
    return {_tag(rules): rules for rules in tables}


def _put_moves(number: _Number, played: AnyRound) -> None:
    lettered = any(isinstance(move, Join) and move.arm for move in played.moves)
    number.put(len(played.moves), _MAX_MOVES)
    number.put(lettered, 2)
    left: list[Action | Tile] = [*_ACTIONS, *played.deal]
    cells = [(0, 0)]
    for move in played.moves:
        number.put(left.index(move if isinstance(move, Action) else move.tile), len(left))
        if isinstance(move, Join):
            left.remove(move.tile)
            number.put(move.inner > move.outer, 2)
            number.put(_ARMS.index(move.arm), len(_ARMS) if lettered else 1)
        elif isinstance(move, Placement):
            left.remove(move.tile)
            number.put(_turns(move.tile).index(move.numbers), 3)
            number.put(_near(cells).index(move.cell), len(cells) * len(_STEPS))
            cells.append(move.cell)


def _take_moves(number: _Number, deal: list[Tile]) -> list[str]:
    count, lettered = number.take(_MAX_MOVES), number.take(2)
    left: list[Action | Tile] = [*_ACTIONS, *deal]
    cells = [(0, 0)]
    moves: list[str] = []
    for _ in range(count):
        chosen = left[number.take(len(left))]
        if isinstance(chosen, Action):
            moves.append(chosen)
            continue
        left.remove(chosen)
        numbers = spell(_turns(chosen)[number.take(len(chosen))])
        if len(chosen) == 2:
            place = _ARMS[number.take(len(_ARMS) if lettered else 1)]
        else:
            cells.append(_near(cells)[number.take(len(cells) * len(_STEPS))])
            place = "{},{}".format(*cells[-1])
        moves.append(f"{numbers}@{place}" if place else numbers)
    return moves


def _turns(tile: Tile) -> list[Tile]:
    return [tile[start:] + tile[:start] for start in range(len(tile))]


def _near(cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(x + across, y + down) for x, y in cells for across, down in _STEPS]


def _check(code: str) -> None:
    if len(code) > MAX_CODE:
        raise LinkError(f"the link is too long: its code is at most {MAX_CODE} characters")
    for place, character in enumerate(code, start=1):
        if character not in _ALPHABET:
            stray = excerpt(character)
            raise LinkError(f"the link has been altered: character {place} of its code is {stray}")
    if len(code) < _HEAD:
        raise LinkError("the link is cut off at the start of its code")
    version, length = _value(code[0]), _value(code[1:_HEAD])
    if version == FORMAT and length == len(code) and _is_sound(code):
        return
    if mistyped := _mistyped(code):
        raise LinkError(f"the link has been altered at character {mistyped} of its code")
    if version > FORMAT:
        raise LinkError(f"the link's format, {version}, is newer than this release can read")
    if len(code) < length:
        raise LinkError(f"the link is cut off: its code has {len(code)} of {length} characters")
    if len(code) > length and _is_sound(code[:length]):
        raise LinkError(f"the link has been altered: its code should end at character {length}")
    raise LinkError("the link has been altered in more than one place")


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
