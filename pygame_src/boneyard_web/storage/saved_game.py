"""One saved game, as it is written and read."""

from itertools import chain
from typing import Any, NamedTuple

from boneyard.core.match import Match
from boneyard.core.phrases import phrase
from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, NewId, Race
from boneyard_web.database.schema import Document
from boneyard_web.play.contest import Contest, Seat, Terms, slug
from boneyard_web.play.events import Dealt, GivenUp
from boneyard_web.play.progress import Progress
from boneyard_web.storage.players import read_id
from boneyard_web.storage.seats import (
    MAX_ROUNDS,
    ids_in,
    read_game,
    read_record_text,
    read_seats,
    read_target,
    with_new_ids,
    write_seats,
)


class SavedGame(NamedTuple):
    """A saved game that has not been replayed yet. Its seats hold players' ids."""

    game: str
    id: str
    when: int
    order: int  # among this device's games
    owner: str  # whoever was playing as it was dealt
    seats: tuple[Seat, ...]
    target: int | None
    earlier: tuple[tuple[int, ...], ...]  # the points of the rounds before this
    record: str
    salt: str
    fingerprint: str  # of this round, as it was dealt
    moved: bool
    assisted: bool
    abandoned: bool
    is_over: bool
    most_moves: int  # that this round has had, before any undo
    changes: int = 0  # how often it has been saved again

    @classmethod
    def of(cls, contest: Contest, owner: str, when: int, order: int) -> "SavedGame":
        return cls(
            slug(contest.rules),
            contest.id,
            when,
            order,
            owner,
            contest.seats,
            contest.match.target,
            contest.match.points_by_round[:-1],
            write_round(contest.round),
            contest.salt,
            contest.fingerprint,
            contest.moved,
            contest.assisted,
            contest.abandoned,
            contest.is_over,
            len(contest.round.steps),
        )

    @property
    def progress(self) -> Progress:
        rounds, moves = len(self.earlier) + 1, self.most_moves
        return Progress(self.abandoned, rounds, self.is_over, self.assisted, 0, moves, self.changes)

    def after(self, before: "SavedGame") -> "SavedGame":
        """As the save that follows that one."""
        is_same_round = len(before.earlier) == len(self.earlier)
        most = max(self.most_moves, before.most_moves if is_same_round else 0)
        return self._replace(most_moves=most, changes=before.changes + 1)

    def replayed(self) -> Contest:
        played = read_round(self.record)
        rules = played.rules
        check.require(slug(rules) == self.game and len(self.seats) == rules.players, "the game")
        check.require(self.target is not None or not self.earlier, "the target")
        match = Match(played, self.target, self.earlier)
        dealt = Dealt.of(match, self.salt)._replace(
            fingerprint=self.fingerprint, moved=self.moved, assisted=self.assisted
        )
        contest = Contest.of(Terms.of(match, self.seats, self.id), dealt, played)
        contest = contest.after(GivenUp()) if self.abandoned else contest
        check.require(contest.is_over == self.is_over, "the result")
        return contest


class _Saved(Kind[SavedGame]):
    name, title, race = "saved", phrase("A saved game"), Race.FIRST

    def name_of(self, saved: SavedGame) -> str:
        return f"{saved.game}:{saved.id}"

    def write(self, saved: SavedGame) -> Document:
        # A list for each seat, not for each round: a long match is as quick to read as a short.
        earlier = list(zip(*saved.earlier, strict=True))
        return saved._asdict() | {"seats": write_seats(saved.seats), "earlier": earlier}

    def read(self, document: Document) -> SavedGame:
        get = document.get
        return SavedGame(
            read_game(get("game")),
            check.token(get("id")),
            check.moment(get("when")),
            check.moment(get("order")),
            read_id(get("owner")),
            seats := read_seats(get("seats")),
            read_target(get("target")),
            _read_earlier(get("earlier"), len(seats)),
            read_record_text(get("record")),
            check.token(get("salt"), "the salt"),
            check.token(get("fingerprint"), "the fingerprint"),
            check.flag(get("moved"), "'moved'"),
            check.flag(get("assisted"), "'assisted'"),
            check.flag(get("abandoned"), "'abandoned'"),
            check.flag(get("is_over"), "'is_over'"),
            check.whole(get("most_moves"), "the number of moves", 0),
            check.whole(get("changes"), "the number of changes", 0, 10**9),
        )

    def players(self, saved: SavedGame) -> tuple[str, ...]:
        return tuple(dict.fromkeys([saved.owner, *ids_in(saved.seats)]))

    def with_ids(self, saved: SavedGame, new_id: NewId) -> SavedGame:
        return saved._replace(owner=new_id(saved.owner), seats=with_new_ids(saved.seats, new_id))

    def merged(self, ours: SavedGame, theirs: SavedGame) -> SavedGame:
        is_further = theirs.progress > ours.progress and not ours.is_over
        return theirs._replace(order=ours.order) if is_further else ours

    def as_restored(self, saved: SavedGame) -> SavedGame:
        saved.replayed()  # or a damaged copy might take the place of a sound one
        return saved


SAVED = _Saved()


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
