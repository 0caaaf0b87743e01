"""A finished round, move by move, with all hands open and the coach's verdicts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from boneyard.coach import Verdict, judge

from boneyard.moves import Action
from boneyard.round import AnyRound, Round
from boneyard.view import AnyView
from boneyard_web.host import Cancel
from boneyard_web.links import deal_route
from boneyard_web.markup import Child, Node, aria, el
from boneyard_web.scenes.gestures import Gestures
from boneyard_web.scenes.shapes import Scene, Tone
from boneyard_web.scenes.stage import FLIGHT_MS, Stage
from boneyard_web.screens.screen import Screen
from boneyard_web.sitting import Seat
from boneyard_web.table import panels
from boneyard_web.table.coaching import in_words, percent
from boneyard_web.table.kinds import handling_for
from boneyard_web.table.result import open_hands
from boneyard_web.widgets import button, count, icon, icon_button
from boneyard_web.words import describe, ending, names_at

if TYPE_CHECKING:
    from boneyard_web.app import App

_GRAPH_HEIGHT = 100


class Review(Screen):
    title = "Review"
    stage: Stage

    def __init__(self, app: "App", played: AnyRound, seat: int) -> None:
        if played.outcome is None:
            raise ValueError("only a finished game can be reviewed")
        super().__init__(app)
        rules = played.rules
        self.stage = Stage(app.host.clock)
        self.gestures = Gestures(self.stage)
        self._kind = handling_for(rules)
        self._seat, self._last = seat, played.view(seat)
        self._way_back = app.came_from or ""
        seats = [Seat() if n == seat else Seat(level="medium") for n in range(rules.players)]
        self._names = names_at(rules, seats)
        self._rounds = list(accumulate(played.moves, Round.after, initial=played.rewound(0)))
        self._at = 0  # how many moves are on the board
        self._turns = [n for n, step in enumerate(played.steps) if step.seat == seat]
        self._verdicts: dict[int, Verdict] = {}
        self._cancel: Cancel = lambda: None
        self._judge_next()

    def leave(self) -> None:
        self._cancel()

    def press(self, key: str) -> bool:
        moves = {"ArrowLeft": self._at - 1, "ArrowRight": self._at + 1, "Home": 0}
        moves["End"] = len(self._rounds) - 1
        if key in moves:
            self._go(moves[key])
        return key in moves

    def render(self) -> Node:
        now = self._rounds[self._at]
        view = replace(now.view(self._seat), open_hands=now.hands)
        self.stage.duration = self.app.pace(FLIGHT_MS)
        self.stage.show(self._scene(view))
        back = el("a.button.round", icon("back"), href=f"#{self._way_back}", aria_label="Back")
        share = icon_button("share", "Share", self._share)
        return el(
            "main.review",
            el("header.bar", back, el("h1", f"Review: {view.rules.title}"), share),
            panels.board(self._kind.describe_board(view)),
            el(
                "section.panel",
                el("div.scroll", open_hands(view, self._names), tabindex=0),
                el("p.verdict", self._commentary(), role="status"),
                self._graph(),
                self._controls(),
                aria_label="Hands and verdicts",
            ),
            data_game=view.rules.game,
            data_judged=len(self._verdicts) == len(self._turns),
        )

    @property
    def _mistakes(self) -> list[int]:
        return [turn for turn, verdict in self._verdicts.items() if verdict.better is not None]

    def _judge_next(self) -> None:
        if len(self._verdicts) == len(self._turns):
            return
        turn = self._turns[len(self._verdicts)]
        view, move = self._rounds[turn].view(self._seat), self._last.steps[turn].move
        work: Iterator[Verdict | None] = judge(view, move, [name.phrase for name in self._names])

        def judge_on() -> bool:
            if verdict := next(work):
                self._verdicts[turn] = verdict
            return verdict is None

        self._cancel = self.app.host.in_slices(judge_on, then=self._judge_next)

    def _go(self, moves: int) -> None:
        self._at = min(max(moves, 0), len(self._rounds) - 1)

    def _scene(self, view: AnyView) -> Scene:
        scene, verdict = self._kind.scene(view, self.stage), self._verdicts.get(self._at)
        if verdict is None or verdict.better is None or isinstance(verdict.better, Action):
            return scene
        better = self._kind.piece_for(view, self.stage, verdict.better)
        return scene._replace(places=(better._replace(tone=Tone.ADVISED),))

    def _commentary(self) -> Child:
        view, names, verdict = self._last, self._names, self._verdicts.get(self._at)
        if self._at == len(view.steps):
            return [el("b", ending(view, names)), " ", self._summary()]
        step = view.steps[self._at]
        line = el("b", f"Move {self._at + 1}: {describe(view, step, names)}")
        if verdict and verdict.better is not None:
            loss = f"{percent(verdict.loss)} of your chance"
            if verdict.loss < 0.01:
                loss = f"about {count(round(verdict.points_lost), 'point')}"
            advice = f" That cost {loss}. Better to {in_words(verdict.better)}: {verdict.reason}."
            return [line, el("span.error", advice)]
        chance = f" Your chance: {percent(verdict.chance)}." if verdict else ""
        return [line, chance, " ", self._summary() if self._at == 0 else None]

    def _summary(self) -> Child:
        if len(self._verdicts) < len(self._turns):
            return None
        found = len(self._mistakes)
        return f"The coach found {count(found, 'mistake') if found else 'no clear mistake'}."

    def _graph(self) -> Node:
        """The chance of winning, with a slider over it that steps through the game."""
        moves, chances = len(self._last.steps), {n: v.chance for n, v in self._verdicts.items()}
        judged, outcome = len(chances), self._last.outcome
        if outcome and judged == len(self._turns):
            won = outcome.winner == self._last.rules.side(self._seat)
            chances[moves] = 0.5 if outcome.winner is None else float(won)
        line = " ".join(f"{n},{(1 - c) * _GRAPH_HEIGHT:.1f}" for n, c in chances.items())
        first, last = min(chances, default=0), max(chances, default=0)
        plot = el(
            "svg",
            el("polygon", points=f"{first},{_GRAPH_HEIGHT} {line} {last},{_GRAPH_HEIGHT}"),
            el("line", x2=moves, y1=_GRAPH_HEIGHT / 2, y2=_GRAPH_HEIGHT / 2),
            el("polyline", points=line),
            viewBox=f"0 0 {moves} {_GRAPH_HEIGHT}",
            preserveAspectRatio="none",
            aria_hidden="true",
        )
        marks = (
            el("span.mistake", css={"x": n / moves, "y": f"{chances[n]:.3f}"}, key=str(n))
            for n in self._mistakes
        )
        slider = el(
            "input",
            type="range",
            max=moves,
            value=self._at,
            aria_label="Move",
            change=lambda value: self._go(int(value)),
        )
        progress = el("progress", value=judged, max=len(self._turns), aria_label="Moves judged")
        caption = el(
            "small", "Your chance of winning", progress if judged < len(self._turns) else None
        )
        return el("div.graph", plot, marks, caption, slider)

    def _controls(self) -> Node:
        at, mistakes = self._at, self._mistakes
        ahead = next((turn for turn in mistakes if turn > at), mistakes[0] if mistakes else at)
        is_over = at == len(self._rounds) - 1
        return el(
            "div.buttons",
            icon_button("previous", "Previous move", partial(self._go, at - 1)),
            icon_button("next", "Next move", partial(self._go, at + 1), data_rest=True),
            icon_button(
                "flag", "Next mistake", partial(self._go, ahead), aria_disabled=aria(not mistakes)
            ),
            button("Try again from here", self._try_again, aria_disabled=aria(is_over)),
        )

    def _try_again(self) -> None:
        if self._rounds[self._at].outcome is None:
            self.app.host.go(deal_route(self._rounds[self._at], self._seat))

    def _share(self) -> None:
        from boneyard_web.sharing import open_sharing

        open_sharing(self.app, self._rounds[-1], self._seat)
