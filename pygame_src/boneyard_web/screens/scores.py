"""Who is playing, the device's Hi-Score table, and each player's statistics."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from boneyard.levels import LEVELS
from boneyard_web.markup import Child, Node, aria, el
from boneyard_web.screens.screen import Screen
from boneyard_web.sitting import GAMES, GUEST, MAX_NAME
from boneyard_web.storage.statistics import Tally, tallies
from boneyard_web.widgets import button, icon, number, page, person, select

if TYPE_CHECKING:
    from boneyard_web.app import App


def whose(app: "App", player: str, change: Callable[[str], object]) -> Node | None:
    """A choice of whose figures to look at, where there is one."""
    names = [GUEST, *app.saves.players()]
    options = ((name, name) for name in names)
    return select(options, player, change, aria_label="Player") if names[1:] else None


class Scores(Screen):
    title = "Players and scores"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._new_name = ""
        self._problem = ""
        self._looking_at: str | None = None  # None follows who is playing
        self._tallied: tuple[object, dict[str, dict[str, Tally]]] = (None, {})

    @property
    def _playing(self) -> str:
        return self.app.saves.settings.player or GUEST

    def render(self) -> Child:
        trouble = self.app.saves.trouble
        warning = el("p.error", trouble, role="alert") if trouble else None
        return page(self.title, warning, self._players(), self._hi_scores(), self._statistics())

    def _players(self) -> Node:
        def chip(name: str) -> Node:
            chosen = name == self._playing
            label = [icon("check") if chosen else None, person(name)]
            return button(label, lambda: self._choose(name), key=name, aria_pressed=aria(chosen))

        saves, playing = self.app.saves, self._playing
        name = el(
            "input",
            value=self._new_name,
            change=self._type,
            aria_label="New player's name",
            placeholder="New player’s name",
            autocomplete="off",
            dir="auto",
        )
        remove = button(["Remove ", person(playing)], self._remove, style="quiet")
        return el(
            "section.card.players",
            el("h2", "Who is playing?"),
            el("div.chips", map(chip, [GUEST, *saves.players()])),
            el(
                "form.row",
                name,
                el("button", icon("plus"), "Add", type="submit"),
                submit=self._add,
            ),
            el("p.error", self._problem or None, role="alert"),
            el("p.muted", "A game in progress stays with the player who began it."),
            None if playing in (GUEST, *saves.ledger.players) else el("div.buttons", remove),
        )

    def _type(self, name: str) -> None:
        self._new_name, self._problem = name, ""

    def _add(self) -> None:
        name = self._new_name.strip()
        if not any(letter.isprintable() and not letter.isspace() for letter in name):
            self._problem = "Type a name first."
        elif len(name) > MAX_NAME:
            self._problem = f"A name is at most {MAX_NAME} characters, and this has {len(name)}."
        else:
            known = {other.casefold(): other for other in (*self.app.saves.players(), GUEST)}
            self._choose(known.get(name.casefold(), name))
            self._new_name = ""

    def _choose(self, name: str) -> None:
        self.app.saves.change_settings(player="" if name == GUEST else name)
        self._looking_at = None

    def _remove(self) -> None:
        self.app.saves.remove_player(self._playing)
        self._looking_at = None

    def _hi_scores(self) -> Node:
        saves = self.app.saves
        names = saves.players()
        if GUEST in (self._playing, *saves.ledger.players):
            names.append(GUEST)
        scores = {name: saves.hi_score(name) for name in names}

        def row(name: str) -> Node:
            rank = 1 + sum(score > scores[name] for score in scores.values())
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
        rows = map(row, sorted(names, key=lambda name: -scores[name]))
        return el(
            "section.card.hi-scores",
            el("h2", "Hi-Scores"),
            el("table", el("thead", el("tr", heads)), el("tbody", rows)),
            el("p.muted", "A running total of Dominoes against the computer, on this device."),
        )

    def _statistics(self) -> Node:
        player, ledger = self._looking_at or self._playing, self.app.saves.ledger
        if self._tallied[0] != (basis := (player, self.app.saves.revision)):
            self._tallied = basis, tallies(ledger.results(), player)
        games = self._tallied[1]
        heads = [el("th.number", head) for head in ("Played", "Won", "Streak", "Best")]
        groups = [_group(game, games[game]) for game in GAMES if game in games]
        table = [
            el("table", el("thead", el("tr", el("th", "Level"), heads)), groups),
            el("p.muted", "Streak is wins in a row now (and at most). Best is the highest score."),
        ]
        nothing = el("p.empty", person(player), " has not finished a game against the computer.")
        return el(
            "section.card.statistics",
            el("div.heading", el("h2", "Statistics"), whose(self.app, player, self._look_at)),
            table if groups else nothing,
        )

    def _look_at(self, player: str) -> None:
        self._looking_at = player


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

    title = el("tr.variant", el("th", GAMES[game].title, colspan=5, scope="rowgroup"))
    return el("tbody", title, (row(n, levels[n]) for n in LEVELS if n in levels), key=game)
