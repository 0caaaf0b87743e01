"""The Game menu, and the dialogs that it opens."""

from typing import TYPE_CHECKING

from boneyard.core.seal import check_command, fingerprint
from boneyard_web.games.words import describe
from boneyard_web.play.contest import Seat, Setup, slug
from boneyard_web.play.reseating import is_free, what_follows
from boneyard_web.screens.table import panels
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.widgets import button, unread_badge

if TYPE_CHECKING:
    from boneyard_web.screens.table.screen import Table

_KEYS = (
    ("Arrows", "Move among your tiles, or the places for one"),
    ("Enter", "Choose the tile or the place"),
    ("D", "Draw, or pick a tile"),
    ("P", "Pass"),
    ("H", "Hint"),
    ("U", "Undo"),
    ("S", "Sort your hand, or stop sorting it"),
    ("N", "New game, or the next round"),
    ("Q", "Quit"),
)
_COVER_KEYS = (("V", "Show your hand"), ("C", "Cover it again"))


class Menus:
    def __init__(self, table: "Table") -> None:
        self._table, self._app = table, table.app

    def game(self) -> None:
        self._app.open_dialog("Game", self._game_items, "menu")

    def options(self) -> None:
        from boneyard_web.screens.options import open_options

        open_options(self._app, self._table.dealer.carry_on)

    def players(self) -> None:
        from boneyard_web.screens.setup import SetupForm

        table, app = self._table, self._app
        contest = table.dealer.contest

        def apply(setup: Setup) -> None:
            app.close_dialog()
            table.reseat(setup)

        start = contest.setup if is_free(contest) else table.next_setup()
        form = SetupForm(app, contest.rules, start, apply, fixed_count=contest.practice)

        def note(seats: tuple[Seat, ...]) -> str:
            return what_follows(app.saves, table.dealer.contest, seats, table.noun)

        app.open_dialog("Players and rules", lambda: form.render("Save", note))

    def keys(self) -> None:
        messages = [("M", "Messages")] if self._app.messages else []
        cover = _COVER_KEYS if len(self._table.dealer.contest.people) > 1 else ()
        keys = [*self._table.handling.keys, *_KEYS, *cover, *messages, ("?", "This list")]
        rows = [el("tr", el("th", el("kbd", k), scope="row"), el("td", does)) for k, does in keys]
        self._app.open_dialog("Keys", lambda: _reading(el("table.keys", el("tbody", rows))))

    def share(self) -> None:
        from boneyard_web.sharing.dialog import open_sharing

        dealer = self._table.dealer
        open_sharing(self._app, dealer.contest.round, dealer.view.seat)

    def score_sheet(self) -> None:
        from boneyard_web.screens.table.scoring import score_sheet

        table = self._table
        self._app.open_dialog(
            "Score sheet", lambda: _reading(score_sheet(table.dealer.contest.match, table.names))
        )

    def _game_items(self) -> Node:
        table, app = self._table, self._app
        contest, mail = table.dealer.contest, app.messages
        glimpse = el("small", fingerprint(contest.salt, contest.round.deal)[:12])

        def item(label: Child, click: Click) -> Node:
            def choose() -> None:
                app.close_dialog()
                click()

            return button(label, choose)

        return el(
            "div.items",
            item("New", table.new_game),
            item("Players and rules", self.players),
            el("hr"),
            item("Score sheet", self.score_sheet) if contest.match.target else None,
            item("Moves so far", self._moves),
            item("Tiles not yet seen", self._unseen),
            item(["Messages", unread_badge(mail.unread)], mail.open) if mail else None,
            el("hr"),
            el("a.button", "How to play", href=f"#rules-{slug(contest.rules)}"),
            item("Keys", self.keys),
            None if contest.practice else item(["Fair deal", glimpse], self._fair_deal),
            el("hr"),
            item("Exit", table.exit),
            data_arrows=True,
        )

    def _moves(self) -> None:
        def body() -> Node:
            view, names = self._table.dealer.view, self._table.names
            moves = [el("li", describe(view, step, names)) for step in view.steps]
            return _reading(el("ol", moves) if moves else el("p.muted", "No move has been made."))

        self._app.open_dialog("Moves so far", body)

    def _unseen(self) -> None:
        dealer = self._table.dealer
        self._app.open_dialog("Tiles not yet seen", lambda: _reading(panels.unseen(dealer.view)))

    def _fair_deal(self) -> None:
        self._app.open_dialog("Fair deal", self._seal)

    def _seal(self) -> Child:
        dealer = self._table.dealer
        seal = dealer.contest.salt, dealer.contest.round.deal
        intro = "The whole deal was fixed before the first move. This is its SHA-256 fingerprint:"
        parts = [el("p", intro), el("code.block", fingerprint(*seal), id="fingerprint")]
        if not dealer.is_finished:
            later = "Keep a copy. When the round ends, come back here to check it against the deal."
            copy = button("Copy", lambda: self._app.copy(fingerprint(*seal), "Fingerprint"))
            return [parts, el("p.muted", later), el("div.buttons", copy)]
        command = check_command(*seal)
        return [
            parts,
            el("p", "To check it on a computer, run this. It holds a random salt and the deal."),
            el("code.block", command, id="seal-check"),
            el("p.muted", "A match shows that no tile was swapped or reordered during play."),
            el("div.buttons", button("Copy", lambda: self._app.copy(command, "Command"))),
        ]


def _reading(content: Child) -> Node:
    """Content with no control of its own, which the keyboard must still be able to scroll."""
    return el("div.scroll", content, tabindex=0)
