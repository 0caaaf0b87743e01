"""A player's first try at each day's deal, as it is stored."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from boneyard_web.play.contest import VERDICTS
from boneyard_web.play.progress import Progress
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.players import key_for
from boneyard_web.storage.saves import Saves

KIND = "daily:"
_MAX_MOVES_TEXT = 8192  # characters


class Ending(NamedTuple):
    verdict: str
    margin: int  # in points, or in tiles where the game has none


class Attempt(NamedTuple):
    player: str  # an id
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


def key_of(day: date, player_id: str) -> str:
    return f"{KIND}{day.isoformat()}:{key_for(player_id)}"


def write_attempt(attempt: Attempt) -> str:
    return check.write_document(**attempt._asdict())


def read_attempt(text: str) -> Attempt:
    get = check.read_document(text).get
    return Attempt(
        read_name(get("player")),
        check.whole(get("seed"), "the seed", 0),
        check.text(get("moves"), "the moves", _MAX_MOVES_TEXT),
        check.flag(get("is_on_the_day"), "'is_on_the_day'"),
        _read_ending(get("ending")),
        _read_ending(get("experts")),
    )


def attempt_at(saves: Saves, day: date, player: str) -> Attempt | None:
    keys = (key_of(day, player_id) for player_id in saves.roster.ids(player))
    return next(filter(None, (saves.store.read(key, read_attempt) for key in keys)), None)


def days_tried(saves: Saves, player: str) -> set[date]:
    own, days = set(map(key_for, saves.roster.ids(player))), set()
    for key in saves.store.keys(KIND):
        day, _colon, whose = key.removeprefix(KIND).partition(":")
        if whose in own:
            with suppress(ValueError):  # a backup may hold any key
                days.add(date.fromisoformat(day))
    return days


def unfinished_yesterday(saves: Saves, today: date, player: str) -> date | None:
    """That day, if its deal was begun in time and still waits to count for the streak."""
    attempt = attempt_at(saves, yesterday := today - timedelta(1), player)
    return yesterday if attempt and attempt.is_on_the_day and not attempt.ending else None


def streak_on(saves: Saves, last: date, player: str) -> int:
    """The days in a row that end with that one."""
    for days in range(last.toordinal()):
        attempt = attempt_at(saves, last - timedelta(days), player)
        if not (attempt and attempt.ending and attempt.is_on_the_day):
            return days
    return last.toordinal()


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
