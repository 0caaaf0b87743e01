"""The device's players, its Hi-Score table, and each player's statistics."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from boneyard.core.levels import LEVELS
from boneyard_web.play.contest import GAMES, GUEST
from boneyard_web.screens.scores.players_card import PlayersCard
from boneyard_web.screens.screen import Screen
from boneyard_web.storage.statistics import Tally, tallies
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import same
from boneyard_web.ui.widgets import number, page, person, select

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


def whose(app: "App", player: str, change: Callable[[str], object]) -> Node | None:
    """A choice of whose figures to look at, where there is one."""
    names = [GUEST, *app.saves.players()]
    options = ((name, name) for name in names)
    return select(options, player, change, aria_label="Player") if names[1:] else None


def looked_at(app: "App", chosen: str | None) -> str:
    """Whoever is playing, unless another has been chosen who is still there."""
    if chosen and chosen in (GUEST, *app.saves.players()):
        return chosen
    return app.saves.options.player or GUEST


class Scores(Screen):
    title = "Players and scores"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._card = PlayersCard(app, chosen=lambda: self._look_at(None))
        self._looking_at: str | None = None  # None follows who is playing
        self._tallied: tuple[object, dict[str, dict[str, Tally]]] = (None, {})

    @property
    def _playing(self) -> str:
        return self.app.saves.options.player or GUEST

    def render(self) -> Child:
        trouble = self.app.saves.trouble
        warning = el("p.error", trouble, role="alert") if trouble else None
        return page(self.title, warning, self._card.render(), self._hi_scores(), self._statistics())

    def _hi_scores(self) -> Node:
        saves = self.app.saves
        names = saves.players()
        if any(same(name, GUEST) for name in (self._playing, *saves.ledger.players)):
            names.append(GUEST)
        scores = {name: saves.hi_score(name) for name in names}
        names.sort(key=lambda name: -scores[name])
        ranks: dict[int, int] = {}  # by score, so that equals share one
        for place, name in enumerate(names, start=1):
            ranks.setdefault(scores[name], place)

        def row(name: str) -> Node:
            rank = ranks[scores[name]]
            leads = rank == 1 and scores[name] > 0
            return el(
                "tr.leader" if leads else "tr",
                el("td.rank", el("span", str(rank))),
                el("th", person(name), scope="row"),
                el("td.number", number(scores[name])),
                key=name,
                aria_current="true" if name == self._playing else None,
            )

        heads = el("th.rank", "Rank"), el("th", "Player"), el("th.number", "Hi-Score")
        rows = map(row, names)
        return el(
            "section.card.hi-scores",
            el("h2", "Hi-Scores"),
            _table("Hi-Scores", heads, el("tbody", rows)),
            el("p.muted", "A running total of Dominoes against the computer, on this device."),
        )

    def _statistics(self) -> Node:
        saves = self.app.saves
        player = looked_at(self.app, self._looking_at)
        if self._tallied[0] != (basis := (player, saves.revision)):
            self._tallied = basis, tallies(saves.results(player))
        games = self._tallied[1]
        heads = [el("th.number", head) for head in ("Played", "Won", "Streak", "Best")]
        groups = [_group(game, games[game]) for game in GAMES if game in games]
        table = [
            _table("Statistics", [el("th", "Level"), heads], groups),
            el("p.muted", "Streak is wins in a row now (and at most). Best is the highest score."),
        ]
        nothing = el("p.empty", person(player), " has not finished a game against the computer.")
        return el(
            "section.card.statistics",
            el("div.heading", el("h2", "Statistics"), whose(self.app, player, self._look_at)),
            table if groups else nothing,
        )

    def _look_at(self, player: str | None) -> None:
        self._looking_at = player


def _table(label: str, heads: Child, body: Child) -> Node:
    """With very large text its columns cannot fit, so it scrolls by itself, by keyboard too."""
    table = el("table", el("thead", el("tr", heads)), body)
    return el("div.columns", table, tabindex=0, role="group", aria_label=label)


def _group(game: str, levels: dict[str, Tally]) -> Node:
    def row(level: str, tally: Tally) -> Node:
        return el(
            "tr",
            el("th", level.capitalize(), scope="row"),
            el("td.number", str(tally.played)),
            el("td.number", str(tally.won)),
            el("td.number", str(tally.streak), el("span.muted", f" ({tally.longest_streak})")),
            el("td.number", number(tally.best_score) if tally.best_score else "–"),
        )

    title = el("tr.variant", el("th", str(GAMES[game].title), colspan=5, scope="rowgroup"))
    return el("tbody", title, (row(n, levels[n]) for n in LEVELS if n in levels), key=game)
