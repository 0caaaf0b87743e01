"""One saved game, as it is written and read."""

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from boneyard.core.house_rules import Choices
from boneyard.core.levels import LEVELS
from boneyard.core.match import Match
from boneyard.games.variants import HOUSE_RULE_KEYS, MOST_PLAYERS
from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from boneyard_web.play.contest import MAX_TARGET, Contest, Seat, Terms, slug
from boneyard_web.play.events import Dealt, GivenUp
from boneyard_web.play.progress import Progress
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.results import Entry, read_entry, write_entry

KIND = "saved:"
OLD_KIND = "game:"  # the first release's: one for each variant, with the record of every round
MAX_ROUNDS = 2000
MAX_RECORD = 64 * 1024


class SavedGame(NamedTuple):
    """A saved game that has not been replayed yet. Its seats hold players' ids."""

    game: str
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
    # The first release did not store the rest.
    earlier: tuple[tuple[int, ...], ...]  # the points of the rounds before `records`
    owner: str | None  # None if it is not known
    order: int  # among this device's games, rounds and results
    most_moves: int  # that this round has had, before any undo
    changes: int  # how often it has been saved again
    fingerprint: str | None = None  # of this round, as it was dealt

    @classmethod
    def of(cls, contest: Contest, owner: str, when: int, order: int) -> "SavedGame":
        return cls(
            slug(contest.rules),
            contest.id,
            when,
            contest.seats,
            contest.match.target,
            (write_round(contest.round),),
            (contest.salt,),
            contest.moved,
            contest.assisted,
            contest.abandoned,
            Entry(order, contest.id, contest.result) if contest.is_over else None,
            contest.match.points_by_round[:-1],
            owner,
            order,
            most_moves=len(contest.round.steps),
            changes=0,
            fingerprint=contest.fingerprint,
        )

    @property
    def key(self) -> str:
        return f"{KIND}{self.game}:{self.id}"

    @property
    def rounds(self) -> int:
        return len(self.earlier) + len(self.records)

    @property
    def progress(self) -> Progress:
        is_over, moves = self.ending is not None, self.most_moves
        return Progress(self.abandoned, self.rounds, is_over, self.assisted, 0, moves, self.changes)

    def after(self, before: "SavedGame") -> "SavedGame":
        """As the save that follows that one."""
        most = max(self.most_moves, before.most_moves if before.rounds == self.rounds else 0)
        return self._replace(most_moves=most, changes=before.changes + 1)

    def replayed(self) -> Contest:
        *before, current = map(read_round, self.records)
        rules = current.rules
        check.require(slug(rules) == self.game and len(self.seats) == rules.players, "the game")
        for played in before:
            alike = played.rules.at_table() == rules.at_table()
            check.require(alike and played.outcome is not None, "an earlier round")
        check.require(self.target is not None or self.rounds == 1, "the target")
        earlier = (*self.earlier, *(played.points for played in before))
        match = Match(current, self.target, earlier)
        dealt = Dealt.of(match, self.salts[-1])._replace(moved=self.moved, assisted=self.assisted)
        dealt = dealt._replace(fingerprint=self.fingerprint or dealt.fingerprint)
        contest = Contest.of(Terms.of(match, self.seats, self.id), dealt, current)
        contest = contest.after(GivenUp()) if self.abandoned else contest
        check.require(contest.is_over == (self.ending is not None), "the result")
        return contest


def game_in(key: str) -> str:
    return key.split(":")[1]


def write(saved: SavedGame) -> str:
    fields = saved._asdict()
    del fields["game"]  # it is in the key
    # A list for each seat, not for each round: a long match is then as quick to read as a short.
    fields["earlier"] = list(zip(*saved.earlier, strict=True))
    fields["seats"] = write_seats(saved.seats)
    fields["ending"] = write_entry(saved.ending) if saved.ending else None
    return check.write_document(**fields)


def read(key: str, text: str) -> SavedGame:
    get = check.read_document(text).get
    seats, when = read_seats(get("seats")), check.moment(get("when"))
    records = check.each(get("records"), "the rounds", read_record_text, MAX_ROUNDS)
    salts = check.each(get("salts"), "the salts", lambda salt: check.token(salt, "a salt"))
    check.require(0 < len(records) == len(salts), "a round")
    first, *others = (seat.name for seat in seats if seat.is_here)
    saved = SavedGame(
        game_in(key),
        check.token(get("id")),
        when,
        seats,
        read_target(get("target")),
        records,
        salts,
        check.flag(get("moved"), "'moved'"),
        check.flag(get("assisted"), "'assisted'"),
        check.flag(get("abandoned"), "'abandoned'"),
        None if get("ending") is None else read_entry(get("ending")),
        earlier=(),
        owner=None if others else first,
        order=when,
        most_moves=len(records[-1].partition("moves:")[2].split()),
        changes=0,
    )
    check.require(saved.ending is None or saved.ending.id == saved.id, "the result")
    if key.startswith(OLD_KIND):
        return saved
    check.require(key == saved.key, "the id")
    seal = get("fingerprint")
    return saved._replace(
        earlier=_read_earlier(get("earlier"), len(seats)),
        owner=None if others and get("owner") is None else read_name(get("owner")),
        order=check.moment(get("order")),
        most_moves=check.whole(get("most_moves"), "the number of moves", 0),
        changes=check.whole(get("changes"), "the number of changes", 0, 10**9),
        fingerprint=None if seal is None else check.token(seal, "the fingerprint"),
    )


def write_seats(seats: tuple[Seat, ...]) -> list[object]:
    return [[seat.name, seat.level] for seat in seats]


def read_seats(value: Any) -> tuple[Seat, ...]:
    seats = check.each(value, "the seats", _read_seat, MOST_PLAYERS)
    check.require(any(seat.is_here for seat in seats), "the player")
    return seats


def read_house_rules(get: Callable[[str], Any]) -> Choices:
    """Each is a value of the document, under its own key."""
    keys = (key for key in HOUSE_RULE_KEYS if get(key) is not None)
    return tuple((key, check.token(get(key), "the house rule")) for key in keys)


def read_record_text(value: Any) -> str:
    return check.text(value, "a record", MAX_RECORD)


def _read_seat(value: Any) -> Seat:
    name, level = check.row(value, "a seat", 2)
    level = None if level is None else check.one_of(level, "a level", LEVELS)
    return Seat(read_name(name), level)


def read_target(value: Any) -> int | None:
    return None if value is None else check.whole(value, "the target", 1, MAX_TARGET)


def _read_earlier(value: Any, seats: int) -> tuple[tuple[int, ...], ...]:
    """Checked in bulk, since this is read after every move that another tab makes."""
    what = "the score of an earlier round"
    if value == []:
        return ()
    check.require(type(value) is list and list(map(type, value)) == [list] * seats, what)
    check.require(len(set(map(len, value))) == 1 and len(value[0]) < MAX_ROUNDS, what)
    points = list(chain.from_iterable(value))
    check.require(set(map(type, points)) == {int}, what)
    check.whole(max(map(abs, points)), what)
    return tuple(zip(*value, strict=True))
