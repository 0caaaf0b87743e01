"""Which matches count, and the standings that come of them. The same reports give the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from boneyard_web.rooms.books import Book
from boneyard_web.rooms.entries import Entry, Report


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
    found = filter(None, map(_agreed, matches.values()))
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


def _agreed(reports: list[tuple[Entry, Report]]) -> Report | None:
    """Two sides must have signed one outcome, and with them a loser, if there is one."""
    resigners = {entry.member for entry, report in reports if len(report.scores) == 1}
    signers, versions = defaultdict[object, set[str]](set), dict[object, Report]()
    for entry, report in reports:
        outcome = report.game, tuple((s.member, s.side, s.verdict) for s in report.scores)
        signers[outcome].add(entry.member)
        versions.setdefault(outcome, report)

    def counts(report: Report, signed: set[str]) -> bool:
        losers = {score.member for score in report.scores if score.verdict == "lost"}
        agreeing = signed | (resigners & losers)
        sides = {score.side for score in report.scores if score.member in agreeing}
        is_sound = max(Counter(score.member for score in report.scores).values()) == 1
        return is_sound and len(sides) > 1 and (not losers or bool(losers & agreeing))

    agreed = [report for outcome, report in versions.items() if counts(report, signers[outcome])]
    return agreed[-1] if agreed else None  # a match that was undone has ended afresh
