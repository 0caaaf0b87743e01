"""A player's first try at each day's deal, as it is stored, and the streak that comes of them."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.daily import KIND
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Owned, Race, Summary, newest_first
from boneyard_web.database.schema import Document
from boneyard_web.play.contest import VERDICTS
from boneyard_web.play.progress import Progress
from boneyard_web.ports import Span
from boneyard_web.storage.players import read_id
from boneyard_web.storage.saves import Saves

_MAX_MOVES_TEXT = 8192  # characters


class Ending(NamedTuple):
    verdict: str
    margin: int  # in points, or in tiles where the game has none


class Attempt(NamedTuple):
    player: str  # an id
    day: date
    seed: int
    moves: str
    is_on_the_day: bool  # it was begun before that day was over, so it counts for a streak
    ending: Ending | None = None
    experts: Ending | None = None  # the expert's ending, from the same seat

    @property
    def progress(self) -> Progress:
        moves, changes = len(self.moves.split()), int(self.experts is not None)
        return Progress(is_over=self.ending is not None, moves=moves, changes=changes)

    def leads_to(self, later: "Attempt") -> bool:
        made = self.moves.split()
        return later.moves.split()[: len(made)] == made and later.progress >= self.progress


class Days(NamedTuple):
    """Each day is a number, as `date.toordinal` gives."""

    player: str
    tried: tuple[int, ...]  # the first and the last, if there are any
    edges: frozenset[int]  # where a run of days that count for a streak begins, or has just ended

    def run_to(self, last: date) -> int:
        """The days in a row that count, and end with that one."""
        before = [edge for edge in self.edges if edge <= last.toordinal()]
        return last.toordinal() - max(before) + 1 if len(before) % 2 else 0


class _Days(Summary[Days, Attempt]):
    name, is_a_sum = "days", False

    def empty(self, player: str) -> Days:
        return Days(player, (), frozenset())

    def after(self, days: Days, attempt: Attempt) -> Days:
        day, edges = attempt.day.toordinal(), days.edges
        if attempt.ending and attempt.is_on_the_day and not days.run_to(attempt.day):
            edges ^= {day, day + 1}
        return Days(days.player, (min([day, *days.tried]), max([day, *days.tried])), edges)

    def write(self, days: Days) -> Document:
        return days._asdict() | {"edges": sorted(days.edges)}

    def read(self, document: Document) -> Days:
        tried, edges = document.get("tried"), document.get("edges")
        check.require(type(edges) is list and set(map(type, edges)) <= {int}, "the streaks")
        return Days(
            read_id(document.get("player")),
            check.each(tried, "the days", lambda n: check.whole(n, "a day", 1, _LAST_DAY), 2),
            frozenset(edges or ()),
        )


class _Attempts(Owned[Attempt]):
    name, title, race = KIND, phrase("A daily deal"), Race.FIRST

    def name_of(self, attempt: Attempt) -> str:
        return _name(attempt.player, attempt.day)

    def write(self, attempt: Attempt) -> Document:
        return attempt._asdict() | {"day": attempt.day.isoformat()}

    def read(self, document: Document) -> Attempt:
        get = document.get
        return Attempt(
            read_id(get("player")),
            date.fromisoformat(check.text(get("day"), "the day", 10)),
            check.whole(get("seed"), "the seed", 0),
            check.text(get("moves"), "the moves", _MAX_MOVES_TEXT),
            check.flag(get("is_on_the_day"), "'is_on_the_day'"),
            _read_ending(get("ending")),
            _read_ending(get("experts")),
        )

    def is_at_hand(self, attempt: Attempt) -> bool:
        return attempt.ending is None

    def merged(self, ours: Attempt, theirs: Attempt) -> Attempt:
        """Theirs is taken if it carries on from ours, or alone is finished."""
        is_taken = ours.leads_to(theirs) or (theirs.ending and not ours.ending)
        was_in_time = ours.is_on_the_day or theirs.is_on_the_day
        return theirs._replace(is_on_the_day=was_in_time) if is_taken else ours

    def rank(self, attempt: Attempt) -> int:
        return newest_first(attempt.day.toordinal())


_LAST_DAY = date.max.toordinal()
DAYS = _Days()
ATTEMPTS = _Attempts(DAYS)


def _name(player_id: str, day: date | str) -> str:
    return f"{player_id}:{day}"


def attempt_at(saves: Saves, day: date, player: str) -> Attempt | None:
    """One that is finished is at hand only once it has been fetched."""
    return saves.store.get(ATTEMPTS, _name(saves.roster.find(player), day))


async def fetch_attempt(saves: Saves, day: date, player: str) -> Attempt | None:
    return await saves.store.fetch(ATTEMPTS, _name(saves.roster.find(player), day))


async def attempts_in(saves: Saves, month: date, player: str) -> dict[date, Attempt]:
    start = ATTEMPTS.key(_name(saves.roster.find(player), month.isoformat()[:8]))
    rows = await saves.store.read(span=Span(start, by_key=True))
    return {attempt.day: attempt for attempt in saves.store.records(ATTEMPTS, rows)}


def days_of(saves: Saves, player: str) -> Days:
    return saves.store.summary(DAYS, saves.roster.find(player))


def unfinished_yesterday(saves: Saves, today: date, player: str) -> date | None:
    """That day, if its deal was begun in time and still waits to count for the streak."""
    attempt = attempt_at(saves, yesterday := today - timedelta(1), player)
    return yesterday if attempt and attempt.is_on_the_day and not attempt.ending else None


def streak_on(saves: Saves, last: date, player: str) -> int:
    """The days in a row that end with that one."""
    return days_of(saves, player).run_to(last)


def streak(saves: Saves, today: date, player: str) -> int:
    """As it stands. A deal that can still count has not broken it."""
    behind = 2 if unfinished_yesterday(saves, today, player) else 1
    # One who has travelled west, or followed a link from the east, may be two days ahead.
    runs = (streak_on(saves, today + timedelta(n), player) for n in range(2, -behind - 1, -1))
    return max(runs)


def _read_ending(value: Any) -> Ending | None:
    if value is None:
        return None
    verdict, margin = check.row(value, "an ending", 2)
    return Ending(check.one_of(verdict, "the verdict", VERDICTS), check.whole(margin, "the margin"))
