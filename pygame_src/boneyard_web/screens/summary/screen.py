"""The screen that sums up a match which was played out on this device."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from boneyard.core.round import AnyRound
from boneyard_web.play.contest import Contest, Setup
from boneyard_web.play.ladder import OPPONENTS, step_up
from boneyard_web.play.seat_names import names_at
from boneyard_web.play.snapshot import snapshot_of
from boneyard_web.screens.context import Context
from boneyard_web.screens.rating_change import rating_change
from boneyard_web.screens.rematch import play_again_button, rematch_of
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.summary import findings
from boneyard_web.screens.summary.inquest import Inquest, Slip
from boneyard_web.screens.table.race import race_chart, race_table
from boneyard_web.screens.table.status import outcome_in_words
from boneyard_web.sharing.links import Bookmark
from boneyard_web.ui.emblems import portrait
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import back_link, button, home_link


class Sequel(NamedTuple):
    """What may follow a match that is still on the table."""

    play: Callable[[Setup], None]
    last_round: str  # its route


class MatchSummary(Screen):
    name = "summary"

    def __init__(self, context: Context, contest: Contest, sequel: Sequel | None = None) -> None:
        """One from History has no `sequel`."""
        super().__init__(context)
        self._contest, self._sequel, self._rematch = contest, sequel, contest
        self._game = snapshot_of(contest, None)
        self._rating: Node | None = None
        self._inquest = Inquest(context, contest) if contest.is_against_computers else None

    @property
    def title(self) -> str:
        return say(self._contest.rules.title)

    @property
    def is_busy(self) -> bool:
        return bool(self._inquest and self._inquest.is_reading)

    def refresh(self) -> None:
        self._rating = rating_change(self.context.saves, self._contest, explains=True)
        if self._sequel:
            self._rematch = rematch_of(self.context.saves, self._contest)

    def render(self) -> Node:
        game, inquest = self._game, self._inquest
        names = names_at(game.view.rules, game.setup.seats)
        rounds = len(game.points_by_round)
        back = home_link() if self._sequel else back_link("history", _("Back"))
        luck = findings.luck(inquest, rounds) if inquest else None
        moves = findings.costliest_moves(inquest, rounds, self._review) if inquest else None
        race = race_chart(game, names), el("div.hidden", race_table(game, names))
        return el(
            "main.match-summary",
            el("header", back, el("h1", outcome_in_words(game, names))),
            el("div.scroll", el("div.account", self._rating, race, luck, moves), tabindex=0),
            el("div.ways-on", self._ways_on()),
            data_won=game.is_won,
            data_coached=bool(inquest),
            data_judged=not inquest or inquest.costliest is not None,
        )

    def press(self, key: str) -> bool:
        if key != "n" or not self._sequel:
            return False
        self._sequel.play(self._rematch.setup)
        return True

    def translate(self) -> None:
        """The coach's reasons hold the seats' names."""
        if self._inquest:
            self._inquest.stop()
            self._inquest = Inquest(self.context, self._contest)

    def leave(self) -> None:
        if self._inquest:
            self._inquest.stop()

    def _ways_on(self) -> Child:
        if (sequel := self._sequel) is None:
            review = partial(self._open_review, self._contest.round)
            return button(_("Review the last round"), review, data_rest=True)
        return [
            button(_("Last round"), partial(self.context.host.go, sequel.last_round)),
            play_again_button(self._rematch, sequel.play),
            self._next_opponent(sequel),
        ]

    def _next_opponent(self, sequel: Sequel) -> Node | None:
        if (step := step_up(self._contest)) is None or step[1] == self._rematch.setup:
            return None
        level, setup = step
        words = el("span", _("Play {name}", name=OPPONENTS[level].name))
        return button([portrait(level), words], partial(sequel.play, setup), style="step-up")

    def _review(self, slip: Slip) -> None:
        self._open_review(slip.played, slip.mistake.turn)

    def _open_review(self, played: AnyRound, move: int = 0) -> None:
        contest, bookmark = self._contest, Bookmark(move, self.context.route or "")
        self.context.review(played, contest.own_seat, contest.seats, bookmark)
