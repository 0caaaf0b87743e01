"""The saved game: one slot for each variant."""

from typing import Any, NamedTuple

from boneyard.levels import LEVELS
from boneyard.match import Match
from boneyard_web.sitting import GAMES, MAX_NAME, MAX_TARGET, Seat, Setup, Sitting, slug
from boneyard_web.storage import documents as check
from boneyard_web.storage.ledger import Entry, read_entry, write_entry

KIND = "game:"
SETUP = "setup:"
MAX_ROUNDS = 2000
MAX_RECORD = 64 * 1024


class Slot(NamedTuple):
    """A saved game that has not been replayed yet."""

    id: str
    when: int
    seats: tuple[Seat, ...]
    target: int | None
    records: tuple[str, ...]
    salts: tuple[str, ...]
    moved: bool
    assisted: bool
    abandoned: bool
    # Stored in one write with the last move, so that no crash can part the two.
    ending: Entry | None

    @classmethod
    def of(cls, sitting: Sitting, when: int) -> "Slot":
        from boneyard.record import write_round

        return cls(
            sitting.id,
            when,
            sitting.seats,
            sitting.match.target,
            tuple(map(write_round, sitting.match.rounds)),
            sitting.salts,
            sitting.moved,
            sitting.assisted,
            sitting.abandoned,
            Entry(when, sitting.id, sitting.result) if sitting.is_over else None,
        )

    def replayed(self, game: str) -> Sitting:
        from boneyard.record import read_round

        rounds = tuple(map(read_round, self.records))
        rules = rounds[-1].rules
        check.require(slug(rules) == game and len(self.seats) == rules.players, "the game")
        for earlier in rounds[:-1]:
            alike = earlier.rules.at_table() == rules.at_table()
            check.require(alike and earlier.outcome is not None, "an earlier round")
        check.require(self.target is not None or len(rounds) == 1, "the target")
        match = Match(rounds, self.target)
        sitting = Sitting(
            self.id, match, self.seats, self.salts, self.moved, self.assisted, self.abandoned
        )
        check.require(sitting.is_over == (self.ending is not None), "the result")
        return sitting


def write_slot(slot: Slot) -> str:
    ending = write_entry(slot.ending) if slot.ending else None
    return check.write_document(**slot._asdict() | {"ending": ending})


def read_slot(text: str) -> Slot:
    get = check.read_document(text).get
    slot = Slot(
        check.token(get("id")),
        check.moment(get("when")),
        read_seats(get("seats")),
        _read_target(get("target")),
        check.each(get("records"), "the rounds", read_record_text, MAX_ROUNDS),
        check.each(get("salts"), "the salts", lambda salt: check.token(salt, "a salt")),
        check.flag(get("moved"), "'moved'"),
        check.flag(get("assisted"), "'assisted'"),
        check.flag(get("abandoned"), "'abandoned'"),
        None if get("ending") is None else read_entry(get("ending")),
    )
    check.require(0 < len(slot.records) == len(slot.salts), "a round")
    check.require(slot.ending is None or slot.ending.id == slot.id, "the result")
    return slot


def replay(game: str, text: str) -> tuple[Slot, Sitting]:
    slot = read_slot(text)
    return slot, slot.replayed(game)


def write_setup(setup: Setup) -> str:
    return check.write_document(**setup._asdict())


def read_setup(game: str, text: str) -> Setup:
    get = check.read_document(text).get
    blocked = None if get("blocked") is None else check.token(get("blocked"), "the house rule")
    setup = Setup(read_seats(get("seats")), _read_target(get("target")), blocked)
    GAMES[game].at_table(len(setup.seats), blocked)
    return setup


def read_seats(value: Any) -> tuple[Seat, ...]:
    seats = check.each(value, "the seats", _read_seat, most=4)
    check.require(any(seat.level is None for seat in seats), "the player")
    return seats


def read_record_text(value: Any) -> str:
    return check.text(value, "a record", MAX_RECORD)


def _read_seat(value: Any) -> Seat:
    check.require(type(value) is list and len(value) == 2, "a seat")
    name, level = value
    level = None if level is None else check.one_of(level, "a level", LEVELS)
    return Seat(check.text(name, "a name", MAX_NAME), level)


def _read_target(value: Any) -> int | None:
    return None if value is None else check.whole(value, "the target", 1, MAX_TARGET)
