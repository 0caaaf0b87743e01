"""A room's standings and results, by game, by month and for all time."""

from typing import NamedTuple

from boneyard.core.phrases import listed
from boneyard_web.database.pace import Pace
from boneyard_web.database.reading import Reading
from boneyard_web.play.contest import GAMES
from boneyard_web.rooms import totals
from boneyard_web.rooms.books import RESULTS, months_in
from boneyard_web.rooms.entries import Report
from boneyard_web.rooms.notices import name_of
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.results import Tally, results_in, standings, tallies_of
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import shown
from boneyard_web.ui.text import _, capitalised, in_context, say
from boneyard_web.ui.widgets import button, number, person, scrolling_columns, select

_ALL_TIME, _AT_A_TIME = "all", 5
_COUNTS = (
    in_context("how many games", "Won"),
    in_context("how many games", "Lost"),
    in_context("how many games", "Played"),
)


class _Shown(NamedTuple):
    tallies: list[Tally]
    results: list[Report]  # of one month


class Standings:
    def __init__(self, context: Context, opened: OpenRoom) -> None:
        self._context, self._opened = context, opened
        self._reading = Reading(context.host, _Shown([], []))
        self._chosen = self._game = ""
        self._most = _AT_A_TIME

    @property
    def is_awaited(self) -> bool:
        return self._reading.is_awaited and not self._reading.has_come

    def refresh(self) -> None:
        books = self._opened.room.books
        marks = sorted(each for each in books.items() if each[0].startswith(RESULTS))
        self._reading.keep_up((self._period, marks), self._read)

    def leave(self) -> None:
        self._reading.stop()

    def render(self) -> Node:
        months, shown = self._months, self._reading.value
        lacking = _(
            "Some results have yet to reach this device. They come while another member is here."
        )
        remark = el("p.muted", lacking) if self._opened.porter.lacks_results else None
        none = el("p.muted", _("Matches between members will be counted here."))
        body = [self._filters(shown), self._table(shown), self._results(shown)] if months else none
        return el("section.card.standings", el("h2", _("Standings")), body, remark, key="standings")

    @property
    def _months(self) -> list[str]:
        return months_in(self._opened.room.books, RESULTS)

    @property
    def _period(self) -> str:
        return self._chosen or next(iter(self._months), "")

    async def _read(self) -> _Shown:
        ledger, context = self._opened.ledger, self._context
        if self._period == _ALL_TIME:
            pace = Pace(context.host.clock)
            return _Shown(await totals.of_all_time(context.saves.store, ledger, pace), [])
        results = results_in(await ledger.book(f"{RESULTS}-{self._period}")) if self._period else []
        return _Shown(tallies_of(results), results)

    def _filters(self, shown: _Shown) -> Node:
        def choose_period(period: str) -> None:
            self._chosen, self._most = period, _AT_A_TIME

        def choose_game(game: str) -> None:
            self._game, self._most = game, _AT_A_TIME

        def month(name: str) -> str:
            words = self._context.host.day_in_words(f"{name}-01", month="short", year="numeric")
            return capitalised(words)

        played = {self._game, *(tally.game for tally in shown.tallies)}
        games = [
            ("", _("All games")),
            *((g, say(r.title)) for g, r in GAMES.items() if g in played),
        ]
        periods = [(_ALL_TIME, _("All time")), *((name, month(name)) for name in self._months)]
        return el(
            "div.filters",
            select(periods, self._period, choose_period, aria_label=_("Month")),
            select(games, self._game, choose_game, aria_label=_("Game")),
        )

    def _table(self, shown: _Shown) -> Node:
        room = self._opened.room
        chosen = (each for each in shown.tallies if self._game in ("", each.game))
        if not (tallies := standings(room.register, chosen)):
            return el("p.muted", _("No match has been counted."))

        def row(tally: Tally) -> Node:
            name = el("th", person(name_of(room, tally.member, tally.name)), scope="row")
            counts = (
                el("td.number", number(each)) for each in (tally.won, tally.lost, tally.played)
            )
            return el("tr", name, counts, key=tally.member, data_own=tally.member == room.member)

        counted = (el("th.number", say(each), scope="col") for each in _COUNTS)
        head = el("thead", el("tr", el("th", _("Member"), scope="col"), counted))
        return scrolling_columns(el("table", head, el("tbody", map(row, tallies))), _("Standings"))

    def _results(self, shown: _Shown) -> Child:
        def show_more() -> None:
            self._most += 4 * _AT_A_TIME

        results = [each for each in shown.results if self._game in ("", each.game)]
        more = button(_("Show more"), show_more, style="quiet") if results[self._most :] else None
        rows = el("ul.friends", map(self._result, results[: self._most]))
        return [el("h3", _("Results")), rows, more] if results else None

    def _result(self, report: Report) -> Node:
        def named(*verdicts: str) -> object:
            scores = (score for score in report.scores if score.verdict in verdicts)
            return listed(shown(name_of(room, score.member, score.name)) for score in scores)

        room, verdicts = self._opened.room, {score.verdict for score in report.scores}
        if verdicts >= {"won", "lost"}:
            words = _(
                "Won by {winners}, against {losers}", winners=named("won"), losers=named("lost")
            )
        elif verdicts == {"lost"}:
            words = _("Lost by {names}", names=named("lost"))
        elif verdicts == {"won"}:
            words = _("Shared by {names}", names=named("won"))
        else:
            words = _("A draw between {names}", names=named(*verdicts))
        rules, best_first = (
            GAMES.get(report.game),
            sorted(report.scores, key=lambda s: s.verdict != "won"),
        )
        sides = {score.side: number(score.total) for score in best_first}
        has_points = any(score.total for score in report.scores)
        day = self._context.host.day_in_words(report.day, day="numeric", month="short")
        facts = [
            say(rules.title) if rules else "",
            "–".join(sides.values()) if rules and rules.target and has_points else "",
            day,
        ]
        told = el("div", el("b", words), el("p.muted", " · ".join(filter(None, facts))))
        return el("li", told, key=f"{report.table} {report.match} {report.scores[0].member}")
