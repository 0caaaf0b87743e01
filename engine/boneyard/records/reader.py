"""One round as text. It is written in one form, and read as people type and save it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from boneyard.core.moves import Action
from boneyard.core.notation import Written, excerpt, scan_move
from boneyard.core.refusals import IllegalMoveError, NotationError, RecordError, SetupError
from boneyard.core.round import AnyRound, Round, check_leader
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile, spell
from boneyard.games.variants import VARIANTS, find_rules
from boneyard.records.fields import MAX_BYTES, Field, Note, read_fields

__all__ = ["FORMAT", "MAX_BYTES", "read_round", "write_round"]

FORMAT = 1

_GAP = re.compile(r"(?:[\s,;.→]|->)*+")
_MOVE_NUMBER = re.compile(r"([0-9]{1,4})(?:\s*+[.)]++|:(?=\s++(?:\d[-/|\d]|[\[(a-z])))\s*+")
_SEPARATED = re.compile(r"\d\s*+[-/|]|\[")
_SYNONYMS = {
    **dict.fromkeys(["domino", "dominos"], "dominoes"),
    **dict.fromkeys(["delta", "deltaominos", "deltaominoes", "triangles"], "deltas"),
    "two": "2",
    "three": "3",
    "four": "4",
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
    fields, notes = read_fields(source)
    if "format" in fields:
        with _at(fields["format"].line):
            _check_format(_number(fields["format"]))
    for key in ("game", "deal"):
        if key not in fields:
            raise RecordError(f"the record has no '{key}:' line")
    _check_no_lost_key(notes, fields)
    played = _read_setup(fields)
    moves = fields.get("moves", Field(0, ""))
    for count, (line, move) in enumerate(_read_moves(moves, played.rules), start=1):
        with _at(line, f"move {count}"):
            played = played.after(move)
    _check_no_lost_move(notes, moves, played)
    return played


@contextmanager
def _at(line: int, item: str = "") -> Iterator[None]:
    try:
        yield
    except (IllegalMoveError, NotationError, SetupError) as fault:
        raise RecordError(f"line {line}{item and ', '}{item}: {fault}") from fault


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _word(field: Field) -> str:
    word = field.text.strip(" \t\n.,;")
    return _SYNONYMS.get(_letters(word), word)


def _number(field: Field) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", word := _word(field)):
        raise NotationError(f"{excerpt(word)} is not a whole number")
    return int(word)


def _skip_gap(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise SetupError(f"format {version} is newer than this release, which reads up to {FORMAT}")
    if version < 1:
        raise SetupError(f"there is no format {version}")


def _read_setup(fields: dict[str, Field]) -> AnyRound:
    with _at(fields["game"].line):
        rules = find_rules(_word(fields["game"]))
    if field := fields.get("rules"):
        titled = {_letters(each.title): each.name for each in VARIANTS if each.game == rules.game}
        with _at(field.line):
            rules = find_rules(rules.game, titled.get(_letters(field.text), _word(field)))
    if field := fields.get("players"):
        with _at(field.line):
            rules = rules.at_table(players=_number(field))
    if field := fields.get("blocked"):
        with _at(field.line):
            rules = rules.at_table(blocked=_word(field))
    leader = None
    if field := fields.get("leader"):
        with _at(field.line):
            check_leader(rules, leader := _number(field))
    # Twice the set is enough to say what is wrong with a deal that runs on.
    placed = list(islice(_read_deal(fields["deal"], rules), 2 * len(rules.tiles)))
    deal = [tile for _, tile in placed]
    strays = (
        line
        for index, (line, tile) in enumerate(placed)
        if tile not in rules.tiles or tile in deal[:index]
    )
    with _at(next(strays, fields["deal"].line)):
        return Round.dealt(rules, deal, leader)


def _read_deal(field: Field, rules: AnyRules) -> Iterator[tuple[int, Tile]]:
    offset, count = 0, 0
    while (offset := _skip_gap(field.text, offset)) < len(field.text):
        count += 1
        line = field.line_at(offset)
        with _at(line, f"tile {count} of the deal"):
            tile, end = scan_move(field.text, offset, len(rules.tiles[0]))
            if isinstance(tile, Action) or tile.place:
                raise NotationError(f"{excerpt(field.text[offset:end])} is a move, not a tile")
        yield line, tuple(sorted(tile.numbers))
        offset = end


def _read_moves(field: Field, rules: AnyRules) -> Iterator[tuple[int, Written | Action]]:
    text, numbers = field.text, len(rules.tiles[0])
    compact = numbers == 2 and not _SEPARATED.search(text)
    offset, count = 0, 0
    label: int | None = None
    while (offset := _skip_gap(text, offset)) < len(text):
        count += 1
        if found := _MOVE_NUMBER.match(text, offset):
            with _at(field.line_at(offset), f"move {count}"):
                if _is_move_number(found, count, label, compact=compact):
                    label, offset = int(found[1]), _skip_gap(text, found.end())
            if offset == len(text):
                return
        line = field.line_at(offset)
        with _at(line, f"move {count}"):
            move, offset = scan_move(text, offset, numbers)
        yield line, move


def _is_move_number(found: re.Match[str], count: int, last: int | None, *, compact: bool) -> bool:
    """Numbers may count moves, turns or pairs of turns. But "35." may be a bone and a full stop."""
    digits, number = found[1], int(found[1])
    is_final = found.end() == len(found.string)
    if len(digits) == 2 and (compact or is_final):
        if last is not None:
            return number in (last + 1, count)
        if number == count > 1:
            raise NotationError(f"'{digits}.' may be a move number or the bone {'-'.join(digits)}")
        return number == count
    if number > count:
        raise NotationError(f"it is numbered {number}: is a move missing before it?")
    return True


def _check_no_lost_key(notes: list[Note], fields: dict[str, Field]) -> None:
    """Notes are passed over. To pass over a misspelt key would misread the game in silence."""
    values = {
        "rules": {rules.name for rules in VARIANTS},
        "blocked": {name for rules in VARIANTS for name in rules.house_rules},
        "players": {str(count) for rules in VARIANTS for count in rules.player_counts if count > 2},
        "leader": {str(seat) for rules in VARIANTS for seat in range(rules.player_counts[-1])},
    }
    for note in notes:
        words = re.findall(r"[^\W_]+", f"{note.key} {note.text}")
        for key in values if 2 <= len(words) <= 3 else ():
            if key not in fields and words[-1] in values[key] and _resembles(words[0], key):
                raise RecordError(
                    f"line {note.line}: this is not a key of a record. Is it '{key}: {words[-1]}'?"
                )


def _resembles(word: str, key: str) -> bool:
    other_names = {"variant": "rules", "house": "blocked", "seats": "players", "first": "leader"}
    if word[:4] == key[:4] or other_names.get(word) == key:
        return True
    return len(word) <= len(key) + 1 and not _slips(word).isdisjoint(_slips(key))


def _slips(word: str) -> set[str]:
    """Two words share one of these if a letter was added, dropped, changed or moved."""
    return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}


def _check_no_lost_move(notes: list[Note], moves: Field, played: AnyRound) -> None:
    """A note that goes on with the game is more moves, under a wrong key or cut off by one."""
    separated = _SEPARATED.search(moves.text)
    for line, _, text in notes:
        # Where bones are written as 3-5, "score: 35" is only a score.
        if line < moves.line or (separated and re.fullmatch(r"[0-9 ,]+", text)):
            continue
        label = _MOVE_NUMBER.match(text)
        try:
            move, _ = scan_move(text, label.end() if label else 0, len(played.deal[0]))
            played.after(move)
        except (IllegalMoveError, NotationError):
            continue
        raise RecordError(
            f"line {line}, move {len(played.steps) + 1}: {excerpt(text)} is not under 'moves:'. "
            "Put it there, or put a # before it"
        )
