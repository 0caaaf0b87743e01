"""One round as text. It is written in one form, and read as people type and save it."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from boneyard.errors import IllegalMoveError, NotationError, RecordError, SetupError
from boneyard.moves import Action
from boneyard.notation import Written, excerpt, plain, scan_move
from boneyard.round import AnyRound, Round, check_leader
from boneyard.rules import AnyRules
from boneyard.tiles import Tile, spell
from boneyard.variants import find_rules

FORMAT = 1
MAX_BYTES = 64 * 1024

_KEYS = ("format", "game", "rules", "blocked", "players", "leader", "deal", "moves")
_KEY_LINE = re.compile(r"([a-z][a-z_ -]{0,30}?)\s*[:=](.*)")
_GAP = re.compile(r"[\s,;.]*")
_MOVE_NUMBER = re.compile(r"([0-9]{1,4})\s*[.)]+\s*")
_SYNONYMS = {
    "dominos": "dominoes",
    "deltaominos": "deltas",
    "deltaominoes": "deltas",
    "allfives": "fives",
}


def write_round(played: AnyRound) -> str:
    rules = played.rules
    fields = {
        "game": rules.game,
        "rules": rules.name,
        "blocked": rules.blocked,
        "players": None if rules.players == 2 else rules.players,
        "leader": played.leader,
        "deal": " ".join(map(spell, played.deal)),
        "moves": " ".join(map(str, played.moves)),
    }
    return "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)


def read_round(source: str | bytes) -> AnyRound:
    fields = _read_fields(_decode(source))
    if "format" in fields:
        with _at(fields["format"].line):
            _check_format(fields["format"].number())
    for key in ("game", "deal"):
        if key not in fields:
            raise RecordError(f"the record has no '{key}:' line")
    played = _read_setup(fields)
    if "moves" in fields:
        for count, (line, move) in enumerate(_read_moves(fields["moves"], played.rules), start=1):
            with _at(line, f"move {count}"):
                played = played.after(move)
    return played


class _Field(NamedTuple):
    line: int
    text: str  # keeps its line breaks, so that a fault can be placed

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)

    def word(self) -> str:
        word = self.text.strip(" \t\n.,;\"'")
        return _SYNONYMS.get(re.sub(r"\W", "", word), word)

    def number(self) -> int:
        if not re.fullmatch(r"[0-9]{1,6}", self.word()):
            raise NotationError(f"{excerpt(self.word())} is not a whole number")
        return int(self.word())

    def skip_gap(self, offset: int) -> int:
        gap = _GAP.match(self.text, offset)
        return gap.end() if gap else offset


@contextmanager
def _at(line: int, item: str = "") -> Iterator[None]:
    try:
        yield
    except (IllegalMoveError, NotationError, SetupError) as fault:
        raise RecordError(f"line {line}{item and ', '}{item}: {fault}") from fault


def _decode(source: str | bytes) -> str:
    data = source[: MAX_BYTES + 1]
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise RecordError(f"a record is at most {MAX_BYTES // 1024} KB, and this is longer")
    if isinstance(data, str):
        return data
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _read_fields(text: str) -> dict[str, _Field]:
    fields: dict[str, _Field] = {}
    key = ""
    for number, raw in enumerate(plain(text).splitlines(), start=1):
        # Mail quotes a pasted record with ">", and chat fences it with backticks.
        line = raw.partition("#")[0].strip(" \t>`\0\x1a")
        found = _KEY_LINE.fullmatch(line)
        if found and (key or found[1] in _KEYS):  # all above the first key is a title
            key = found[1]
            _check_key(key, number, fields)
            fields[key] = _Field(number, found[2])
        elif key:
            fields[key] = fields[key]._replace(text=f"{fields[key].text}\n{line}")
    return fields


def _check_key(key: str, line: int, fields: dict[str, _Field]) -> None:
    if key in _KEYS:
        if key in fields:
            raise RecordError(f"line {line}: '{key}' was already given on line {fields[key].line}")
        return
    # Other keys are notes. But to pass over a misspelt one would misread the game in silence.
    for known in _KEYS:
        if abs(len(key) - len(known)) <= 1 and len(set(key) ^ set(known)) <= 1:
            raise RecordError(f"line {line}: there is no key '{key}'. Is it '{known}'?")


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise SetupError(f"format {version} is newer than this release, which reads up to {FORMAT}")
    if version < 1:
        raise SetupError(f"there is no format {version}")


def _read_setup(fields: dict[str, _Field]) -> AnyRound:
    with _at(fields["game"].line):
        rules = find_rules(fields["game"].word())
    if field := fields.get("rules"):
        with _at(field.line):
            rules = find_rules(rules.game, field.word())
    if field := fields.get("players"):
        with _at(field.line):
            rules = rules.at_table(players=field.number())
    if field := fields.get("blocked"):
        with _at(field.line):
            rules = rules.at_table(blocked=field.word())
    leader = None
    if field := fields.get("leader"):
        with _at(field.line):
            check_leader(rules, leader := field.number())
    deal = list(_read_deal(fields["deal"], rules))
    with _at(fields["deal"].line):
        return Round.dealt(rules, deal, leader)


def _read_deal(field: _Field, rules: AnyRules) -> Iterator[Tile]:
    offset, count = 0, 0
    while (offset := field.skip_gap(offset)) < len(field.text):
        count += 1
        with _at(field.line_at(offset), f"tile {count} of the deal"):
            tile, end = scan_move(field.text, offset, len(rules.tiles[0]))
            if isinstance(tile, Action) or tile.place:
                raise NotationError(f"{excerpt(field.text[offset:end])} is a move, not a tile")
        yield tuple(sorted(tile.numbers))
        offset = end


def _read_moves(field: _Field, rules: AnyRules) -> Iterator[tuple[int, Written | Action]]:
    offset, count, label = 0, 0, 0
    while (offset := field.skip_gap(offset)) < len(field.text):
        count += 1
        # Numbers may count moves, turns or pairs of turns. One that counts none of these,
        # or has no move after it, is a bone with a full stop: "35."
        found = _MOVE_NUMBER.match(field.text, offset)
        if found and label < int(found[1]) <= count and found.end() < len(field.text):
            label, offset = int(found[1]), found.end()
        line = field.line_at(offset)
        with _at(line, f"move {count}"):
            move, offset = scan_move(field.text, offset, len(rules.tiles[0]))
        yield line, move
