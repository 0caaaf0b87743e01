"""Each player's finished games, and the ways in and out of the device."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from boneyard.core.round import AnyRound
from boneyard_web.games.words import Name, is_shown, names_at
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.history.backup_card import BackupCard
from boneyard_web.screens.history.record_card import RecordCard
from boneyard_web.screens.scores.screen import looked_at, whose
from boneyard_web.screens.screen import Screen
from boneyard_web.sharing.dialog import open_sharing
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.history import MAX_HISTORY, Finished, recall
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.widgets import button, icon_button, number, page, person, sentence

if TYPE_CHECKING:
    from boneyard_web.app.shell import App

FIRST_SHOWN = 5
MORE_SHOWN = 25


class History(Screen):
    title = "History"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._looking_at: str | None = None  # None follows who is playing
        self._shown = FIRST_SHOWN
        self._revision: int | None = None
        self._rounds: dict[str, Finished] = {}
        self._opening, self._backup_card = RecordCard(app), BackupCard(app)

    def render(self) -> Child:
        games = self._games()  # first, since reading them may set some aside
        cards = games, self._opening.render(), self._backup_card.backup()
        return page(self.title, self._backup_card.aside(), cards)

    def _games(self) -> Node:
        saves = self.app.saves
        if self._revision != saves.revision:
            self._revision, self._rounds = saves.revision, recall(saves.store)
        player = looked_at(self.app, self._looking_at)
        seats = {key: finished.seat_of(player) for key, finished in self._rounds.items()}
        theirs = [(key, seat) for key, seat in seats.items() if seat is not None]
        more = len(theirs) - self._shown
        show_more = button(f"Show more ({more})", self._show_more, style="quiet.more")
        return el(
            "section.card.past-games",
            el("div.heading", el("h2", "Finished games"), whose(self.app, player, self._look)),
            el("ol", (self._item(*item) for item in theirs[: self._shown])) if theirs else None,
            None if theirs else el("p.empty", person(player), " has not finished a game yet."),
            show_more if more > 0 else None,
            el("p.muted", f"This device keeps its last {MAX_HISTORY} rounds, and every score."),
        )

    def _look(self, player: str) -> None:
        self._looking_at, self._shown = player, FIRST_SHOWN

    def _show_more(self) -> None:
        self.app.host.focus(f".past-games li:nth-child({self._shown + 1}) button")
        self._shown += MORE_SHOWN

    def _item(self, key: str, seat: int) -> Node:
        finished, app = self._rounds[key], self.app
        rules = GAMES[finished.game]
        side = rules.at_table(len(finished.seats)).side
        rivals = [n for n in range(len(finished.seats)) if side(n) != side(seat)]
        winner = finished.winner
        if finished.last and finished.target:  # the last round stands for its match
            winner = side(finished.totals.index(max(finished.totals)))
        verdict = "Drawn" if winner is None else "Won" if winner == side(seat) else "Lost"

        def score(points: tuple[int, ...]) -> str:
            """Against the best of the rest."""
            return f"{number(points[seat])} : {number(max(points[n] for n in rivals))}"

        title = (
            str(rules.title)
            if finished.target is None
            else f"{rules.title}, round {finished.number}"
        )
        points = _points(finished)
        if finished.last and finished.target:
            title = f"{rules.title} match"
        date = app.host.date(finished.when / 1000)
        summary = [
            el("span.hidden", "Review: "),
            el(f"span.outcome.{verdict.lower()}", verdict),
            el(
                "span.summary",
                el("b", title),
                el("small", "against ", _names(finished, rivals)),
                el("small", date),
            ),
            el("span.past-points", score(points)) if any(points) else None,
        ]

        def review() -> None:
            self._replay(key, lambda played: app.host.go(review_route(played, seat)))

        def share() -> None:
            self._replay(key, lambda played: open_sharing(app, played, seat))

        sharer = icon_button("share", f"Share {title}, {date}", share)
        return el("li", button(summary, review, style="past-game"), sharer, key=key)

    def _replay(self, key: str, then: Callable[[AnyRound], object]) -> None:
        try:
            played = self._rounds[key].replayed()
        except ValueError as fault:
            self.app.saves.store.reject(key, fault)
            self._revision = None
            self.app.tell("This game is damaged", f"{sentence(str(fault))} It has been set aside.")
        else:
            then(played)


def _labels(finished: Finished) -> list[Name]:
    return names_at(GAMES[finished.game].at_table(len(finished.seats)), finished.seats)


def _names(finished: Finished, rivals: list[int]) -> Child:
    labels, seats = _labels(finished), finished.seats
    names = dict.fromkeys((seats[n].level or "").capitalize() or labels[n].label for n in rivals)
    return [[", " if place else None, person(name)] for place, name in enumerate(names)]


@lru_cache(maxsize=MAX_HISTORY)
def _points(finished: Finished) -> tuple[int, ...]:
    """As the table showed them. The engine counts bonuses for a computer too, but it gets none."""
    points, winner = finished.totals if finished.last else finished.points, finished.winner
    if not GAMES[finished.game].has_hi_score or winner is None or not finished.seats[winner].level:
        return points
    try:
        awards = finished.replayed().awards
    except ValueError:  # opening it says what is wrong
        return ()
    names = _labels(finished)
    unpaid = sum(a.points for a in awards if a.seat == winner and not is_shown(a, names))
    return tuple(each - unpaid * (seat == winner) for seat, each in enumerate(points))
