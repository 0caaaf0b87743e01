"""Which matches count, and the standings that come of them. The same reports give the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from boneyard_web.rooms.books import Book
from boneyard_web.rooms.entries import Entry, Report
from boneyard_web.rooms.register import Register
from boneyard_web.ui.names import fold


class Tally(NamedTuple):
    """One member's matches of one game."""

    game: str
    member: str
    name: str  # for when the room no longer has their card
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn


@lru_cache(maxsize=16)
def results_in(book: Book) -> list[Report]:
    """The latest first."""
    matches = defaultdict(list)
    for entry in book.entries:
        report = entry.body
        if isinstance(report, Report) and any(s.member == entry.member for s in report.scores):
            matches[report.table, report.match].append((entry, report))
    found = (report for reports in matches.values() for report in _agreed(reports))
    return sorted(found, key=lambda report: (report.day, report.time, report.table), reverse=True)


def tallies_of(results: Iterable[Report]) -> list[Tally]:
    return summed(
        Tally(
            r.game, s.member, s.name, s.verdict == "won", s.verdict == "lost", s.verdict == "drawn"
        )
        for r in results
        for s in r.scores
    )


def summed(tallies: Iterable[Tally], *, across_games: bool = False) -> list[Tally]:
    """The best first. Give the latest first, since the first name stands."""
    found: dict[tuple[str, str], Tally] = {}
    for game, member, name, *counts in tallies:
        key = "" if across_games else game, member
        known = found.get(key, Tally(*key, name))
        found[key] = Tally(*known[:3], *(a + b for a, b in zip(known[3:], counts, strict=True)))
    return sorted(found.values(), key=lambda each: (-each.won, each.lost, -each.drawn, each.member))


def standings(register: Register, tallies: Iterable[Tally]) -> list[Tally]:
    """Across games. One who has gone, and joined again under that name, goes on where they were."""
    by_name = {fold(each.name): each.id for each in register.members.values()}

    def member_now(tally: Tally) -> str:
        if tally.member in register.members:
            return tally.member
        known = register.everyone.get(tally.member)
        return by_name.get(fold(known.name if known else tally.name), tally.member)

    found = summed((each._replace(member=member_now(each)) for each in tallies), across_games=True)
    return [each for each in found if each.member not in register.removed]


def _agreed(reports: list[tuple[Entry, Report]]) -> Iterator[Report]:
    """Two sides must have signed one outcome, a loser among them. It counts only for its signers.

    Each member's last word stands, since a match that was undone may have ended afresh.
    """
    last = {entry.member: report for entry, report in reports}
    resigners = {member for member, report in last.items() if len(report.scores) == 1}
    versions = defaultdict[object, dict[str, Report]](dict)
    for entry, report in reports:
        if last[entry.member] is report and entry.member not in resigners:
            outcome = report.game, tuple((s.member, s.side, s.verdict) for s in report.scores)
            versions[outcome][entry.member] = report
    for signed in versions.values():
        report = next(iter(signed.values()))
        losers = {score.member for score in report.scores if score.verdict == "lost"}
        agreeing = signed.keys() | (resigners & losers)
        scores = {score.member: score for score in report.scores if score.member in agreeing}
        has_sides = len({score.side for score in scores.values()}) > 1
        if has_sides and (not losers or losers & agreeing):
            resigners -= agreeing
            yield report._replace(scores=tuple(scores.values()))
