"""A finished round, move by move, with all hands open and the coach's verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from boneyard.coach import Verdict, judge
from boneyard.core.moves import Action
from boneyard.core.round import AnyRound, Round
from boneyard.core.view import AnyView
from boneyard_web.board.gestures import Gestures
from boneyard_web.board.shapes import Scene, Tone
from boneyard_web.board.stage import FLIGHT_MS, Stage
from boneyard_web.games.kinds import handling_for
from boneyard_web.games.words import YOU, Name, describe, ending, names_at
from boneyard_web.play.contest import Seat
from boneyard_web.ports import Cancel
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table import panels
from boneyard_web.screens.table.coaching import in_words, percent
from boneyard_web.screens.table.result import open_hands
from boneyard_web.sharing.links import deal_route
from boneyard_web.storage.history import seats_of
from boneyard_web.ui.markup import Child, Node, aria, el
from boneyard_web.ui.widgets import button, count, icon_button

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


def _names(played: AnyRound, seat: int, seats: Sequence[Seat] | None) -> list[Name]:
    """A link does not say who played, so then nobody is called a computer."""
    rules = played.rules
    if seats and seats[seat].level is None:
        return names_at(rules, seats)
    names = [Name(f"Seat {n + 1}", f"seat {n + 1}") for n in range(rules.players)]
    if rules.players == 2:
        names[1 - seat] = Name("Opponent", "your opponent")
    for partner in range(rules.side(seat), rules.players, rules.sides):
        names[partner] = YOU if partner == seat else Name("Partner", "your partner")
    # The classic bonuses may not have been theirs, and are shown for no computer.
    return [name._replace(is_computer=name != YOU) for name in names]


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
        self._look = handling_for(rules).look
        self._seat, self._last = seat, played.view(seat)
        self._notes = notes = app.reviews.notes(app.route or "")
        if not (notes.is_being_retried and (app.came_from or "").startswith("deal")):
            notes.way_back, notes.is_being_retried = app.came_from or "", False
        self._names = _names(played, seat, notes.seats or seats_of(app.saves.store, played))
        self._rounds = list(accumulate(played.moves, Round.after, initial=played.rewound(0)))
        self._turns = [n for n, step in enumerate(played.steps, start=1) if step.seat == seat]
        self._verdicts = notes.verdicts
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
        back = panels.back_link(self._notes.way_back, "Back")
        fit = icon_button("fit", "Fit", self.stage.fit) if self.stage.scene.roams else None
        share = icon_button("share", "Share", self._share)
        return el(
            "main.review",
            el("header.bar", back, el("h1", f"Review: {view.rules.title}"), fit, share),
            panels.board(self.stage, self._look.describe_board(view)),
            el(
                "section.panel",
                el("div.scroll", open_hands(view, self._names), tabindex=0),
                el("p.verdict", self._commentary(), role="status"),
                self._graph(),
                self._controls(),
                aria_label="Hands and verdicts",
            ),
            data_game=view.rules.game,
            data_crowded=view.rules.players > 2,
            data_judged=self._is_judged,
        )

    @property
    def _at(self) -> int:
        return self._notes.move

    @property
    def _is_judged(self) -> bool:
        return len(self._verdicts) == len(self._turns)

    @property
    def _whose(self) -> str:
        name = self._names[self._seat]
        return "Your" if name == YOU else name.possessive

    @property
    def _mistakes(self) -> list[int]:
        return [turn for turn, verdict in self._verdicts.items() if verdict.better is not None]

    def _judge_next(self) -> None:
        if self._is_judged:
            return
        turn = self._turns[len(self._verdicts)]
        view, move = self._rounds[turn - 1].view(self._seat), self._last.steps[turn - 1].move
        work: Iterator[Verdict | None] = judge(view, move, [name.phrase for name in self._names])

        def judge_on() -> bool:
            if verdict := next(work):
                self._verdicts[turn] = verdict
            return verdict is None

        self._cancel = self.app.host.in_slices(judge_on, then=self._judge_next)

    def _go(self, moves: int) -> None:
        self._notes.move = min(max(moves, 1), len(self._last.steps))

    def _scene(self, view: AnyView) -> Scene:
        scene, verdict = self._look.scene(view, self.stage), self._verdicts.get(self._at)
        if verdict is None or verdict.better is None or isinstance(verdict.better, Action):
            return scene
        before = self._rounds[self._at - 1].view(self._seat)
        better = self._look.piece_for(before, self.stage, verdict.better)
        if any(abs(piece.centre - better.centre) < 1.1 for piece in scene.pieces):
            return scene  # the move that was made lies there
        return scene._replace(places=(better._replace(tone=Tone.ADVISED),))

    def _commentary(self) -> Child:
        view, names, verdict = self._last, self._names, self._verdicts.get(self._at)
        deed = describe(view, view.steps[self._at - 1], names)
        close = f" {ending(view, names)}" if self._at == len(view.steps) else ""
        line = el("b", f"Move {self._at}: {deed}{close}")
        if verdict is None:
            return line
        before, after = percent(verdict.chance), percent(verdict.chance - verdict.loss)
        if verdict.better is None:
            return [line, f" {self._whose} chance: {before}."]
        cost = f"took {names[self._seat].possessive} chance from {before} to {after}"
        if verdict.loss < 0.01 or before == after:
            cost = f"cost about {count(round(verdict.points_lost), 'point')}"
        better = in_words(verdict.better, self._rounds[self._at - 1].view(self._seat))
        return [
            line,
            el("span.error", f" That {cost}."),
            f" Better to {better}: {verdict.reason}.",
        ]

    def _graph(self) -> Node:
        """The chance of winning after each of the player's moves, under a slider."""
        moves, outcome = len(self._last.steps), self._last.outcome
        chances = {n: v.chance - v.loss for n, v in self._verdicts.items()}
        if outcome and self._is_judged:
            won = outcome.winner == self._last.rules.side(self._seat)
            chances[moves] = 0.5 if outcome.winner is None else float(won)
        places = {n: ((n - 1) / (moves - 1), 1 - chance) for n, chance in chances.items()}
        line = " ".join(f"{x:.3f},{y:.3f}" for x, y in places.values())
        xs = [x for x, _ in places.values()] or [0]
        plot = el(
            "svg",
            el("polygon", points=f"{xs[0]},1 {line} {xs[-1]},1"),
            el("line", x2=1, y1=0.5, y2=0.5),
            el("polyline", points=line),
            viewBox="0 0 1 1",
            preserveAspectRatio="none",
            aria_hidden="true",
        )
        marks = (
            el("span.mistake", css={"x": places[n][0], "y": places[n][1]}) for n in self._mistakes
        )
        slider = el(
            "input",
            type="range",
            min=1,
            max=moves,
            value=self._at,
            aria_label="Move",
            change=lambda value: self._go(int(value)),
        )
        found = len(self._mistakes)
        tally = el("b", count(found, "mistake") if found else "No clear mistake")
        if not self._is_judged:
            judged = len(self._verdicts)
            tally = el("progress", value=judged, max=len(self._turns), aria_label="Moves judged")
        caption = el("p.caption", f"{self._whose} chance of winning", tally)
        return el("div", caption, el("div.graph", plot, marks, slider))

    def _controls(self) -> Node:
        at, mistakes = self._at, self._mistakes
        ahead = next((move for move in mistakes if move > at), mistakes[0] if mistakes else at)
        return el(
            "div.buttons",
            icon_button("back", "Previous move", partial(self._go, at - 1)),
            icon_button("next", "Next move", partial(self._go, at + 1), data_rest=True),
            button("Next mistake", partial(self._go, ahead), aria_disabled=aria(not mistakes)),
            button("Try again from here", self._try_again),
        )

    def _try_again(self) -> None:
        """From just before the move shown if it is the player's own, or is the last."""
        again = self._at in self._turns or self._at == len(self._last.steps)
        self._notes.is_being_retried = True
        self.app.host.go(deal_route(self._rounds[self._at - again], self._seat))

    def _share(self) -> None:
        from boneyard_web.sharing.dialog import open_sharing

        open_sharing(self.app, self._rounds[-1], self._seat)
