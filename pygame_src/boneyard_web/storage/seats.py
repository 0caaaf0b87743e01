"""Seats and terms, as several kinds of record hold them. A seat here holds its player's id."""

from collections.abc import Iterable
from typing import Any

from boneyard.core.house_rules import Choices
from boneyard.core.levels import LEVELS
from boneyard.games.variants import MOST_PLAYERS
from boneyard_web.database import schema as check
from boneyard_web.database.kind import NewId
from boneyard_web.play.contest import GAMES, MAX_TARGET, Seat
from boneyard_web.storage.players import read_id

MAX_ROUNDS = 2000
MAX_RECORD = 64 * 1024


def ids_in(seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(seat.name for seat in seats if seat.is_here and seat.name))


def with_new_ids(seats: Iterable[Seat], new_id: NewId) -> tuple[Seat, ...]:
    return tuple(s._replace(name=new_id(s.name)) if s.is_here and s.name else s for s in seats)


def write_seats(seats: Iterable[Seat]) -> list[list[object]]:
    return [[seat.name, seat.level, seat.is_friend] for seat in seats]


def read_seats(value: Any) -> tuple[Seat, ...]:
    seats = check.each(value, "the seats", _read_seat, MOST_PLAYERS)
    check.require(any(seat.is_here for seat in seats), "the player")
    return seats


def read_game(value: Any) -> str:
    if (game := check.token(value, "the game")) not in GAMES:
        raise check.NewerError(f"this release has no game '{game}'")
    return game


def read_house_rules(value: Any) -> Choices:
    def choice(pair: Any) -> tuple[str, str]:
        key, chosen = (check.token(word, "a house rule") for word in check.row(pair, "a rule", 2))
        return key, chosen

    return check.each(value, "the house rules", choice, 50)


def read_record_text(value: Any) -> str:
    return check.text(value, "a record", MAX_RECORD)


def read_target(value: Any) -> int | None:
    return None if value is None else check.whole(value, "the target", 1, MAX_TARGET)


def _read_seat(value: Any) -> Seat:
    name, level, is_friend = check.row(value, "a seat", 3)
    level = None if level is None else check.one_of(level, "a level", LEVELS)
    seat = Seat(check.read_name(name), level, check.flag(is_friend, "'is_friend'"))
    return Seat(read_id(name)) if seat.is_here and name else seat
