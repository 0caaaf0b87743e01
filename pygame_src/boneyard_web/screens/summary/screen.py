"""The screen that sums up a match which was played out on this device."""

from collections.abc import Callable
from functools import partial

from boneyard_web.play.contest import Contest, Setup
from boneyard_web.play.ladder import OPPONENTS, step_up
from boneyard_web.play.seat_names import names_at
from boneyard_web.play.snapshot import snapshot_of
from boneyard_web.screens.context import Context
from boneyard_web.screens.rating_change import rating_change
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.summary import findings
from boneyard_web.screens.summary.inquest import Inquest, Slip
from boneyard_web.screens.table.race import race_chart, race_table
from boneyard_web.screens.table.status import outcome_in_words
from boneyard_web.ui.emblems import portrait
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, home_link


class MatchSummary(Screen):
    name = "summary"

    def __init__(
        self, context: Context, contest: Contest, play: Callable[[Setup], None], look_back: Click
    ) -> None:
        """`look_back` shows the last round as it ended."""
        super().__init__(context)
        self._contest, self._play, self._look_back = contest, play, look_back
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
        self._rating = rating_change(self.context.saves, self._contest)

    def render(self) -> Node:
        game, inquest = self._game, self._inquest
        names = names_at(game.view.rules, game.setup.seats)
        luck = findings.luck(inquest, len(game.points_by_round)) if inquest else None
        moves = findings.costliest_moves(inquest, self._review) if inquest else None
        race = race_chart(game, names), el("div.hidden", race_table(game, names))
        return el(
            "main.match-summary",
            el("header", home_link(), el("h1", outcome_in_words(game, names))),
            el("div.scroll", el("div.account", self._rating, race, luck, moves), tabindex=0),
            el(
                "div.ways-on",
                button(_("Last round"), self._look_back),
                button(_("Play again"), self._play_again, style="primary", data_rest=True),
                self._next_opponent(),
            ),
            data_won=game.is_won,
            data_coached=bool(inquest),
            data_judged=not inquest or inquest.costliest is not None,
        )

    def press(self, key: str) -> bool:
        if key == "n":
            self._play_again()
        return key == "n"

    def translate(self) -> None:
        """The coach's reasons hold the seats' names."""
        if self._inquest:
            self._inquest.stop()
            self._inquest = Inquest(self.context, self._contest)

    def leave(self) -> None:
        if self._inquest:
            self._inquest.stop()

    def _next_opponent(self) -> Node | None:
        if (step := step_up(self._contest)) is None:
            return None
        level, setup = step
        words = el("span", _("Play {name}", name=OPPONENTS[level].name))
        return button([portrait(level), words], partial(self._play, setup), style="step-up")

    def _play_again(self) -> None:
        self._play(self.context.saves.plans.next_setup(self._contest.rules))

    def _review(self, slip: Slip) -> None:
        contest = self._contest
        self.context.review(slip.played, contest.own_seat, contest.seats, slip.mistake.turn)
