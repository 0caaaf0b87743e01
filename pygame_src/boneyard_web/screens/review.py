"""A finished round, move by move, with all hands open and the coach's verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from boneyard.coach import Verdict, judge
from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.round import AnyRound, Round
from boneyard.core.view import AnyView
from boneyard_web.board.commands import BOARD_KEYS, Board, steer
from boneyard_web.board.gestures import Gestures
from boneyard_web.board.shapes import Scene, Tone
from boneyard_web.board.stage import FLIGHT_MS, Stage
from boneyard_web.games.commands import CloseUp
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.games.narration import AboutMove, describe, ending
from boneyard_web.games.panels import board, open_hands, vantage_of
from boneyard_web.play.contest import Seat
from boneyard_web.play.seat_names import AboutSeat, Name, emblems_at, names_at, you
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.screens.screen import Screen
from boneyard_web.sharing.links import deal_route
from boneyard_web.storage.history import seats_of
from boneyard_web.ui.markup import Child, Command, Node, aria, el
from boneyard_web.ui.text import _, ngettext
from boneyard_web.ui.widgets import back_link, button, icon_button, percent

_BETTER = AboutMove(
    phrase("Better to pick a tile: {reason}."),
    phrase("Better to draw: {reason}."),
    phrase("Better to pass: {reason}."),
    phrase("Better to stop: {reason}."),
    phrase("Better to play {tile}: {reason}."),
    phrase("Better to play {tile} {where}: {reason}."),
)
_CHANCE = AboutSeat(phrase("Your chance: {chance}."), phrase("{Name}’s chance: {chance}."))
_CHANCE_LOST = AboutSeat(
    phrase("That took your chance from {before} to {after}."),
    phrase("That took {name}’s chance from {before} to {after}."),
)
_GRAPH = AboutSeat(phrase("Your chance of winning"), phrase("{Name}’s chance of winning"))


def _names(played: AnyRound, seat: int, seats: Sequence[Seat] | None) -> tuple[Name, ...]:
    """A link does not say who played, so then nobody is called a computer."""
    rules = played.rules
    if seats and seats[seat].is_here:
        return names_at(rules, seats)

    def name(other: int) -> Name:
        if rules.side(other) == rules.side(seat):
            return Name(_("Partner"), _("your partner"))
        if rules.players == 2:
            return Name(_("Opponent"), _("your opponent"))
        return Name(_("Seat {number}", number=other + 1), _("seat {number}", number=other + 1))

    # The classic bonuses may not have been theirs, and are shown for no computer.
    others = (name(other)._replace(is_computer=True) for other in range(rules.players))
    names = (you() if other == seat else each for other, each in enumerate(others))
    emblems = emblems_at(rules.players, seat)
    return tuple(name._replace(emblem=emblems[n]) for n, name in enumerate(names))


class Review(Screen):
    name = "review"
    stage: Stage

    def __init__(self, context: Context, played: AnyRound, seat: int) -> None:
        super().__init__(context)
        self.stage = Stage(context.host.clock)
        self.gestures = Gestures(self.stage)
        self._look = look_of(played.rules)
        self._seat, self._last = seat, played.view(seat)
        self._notes = notes = context.reviews.notes(context.route or "")
        if not (notes.is_being_retried and (context.came_from or "").startswith("deal")):
            notes.way_back, notes.is_being_retried = context.came_from or "", False
        self._names = _names(played, seat, notes.seats or seats_of(context.saves.store, played))
        self._rounds = list(accumulate(played.moves, Round.after, initial=played.rewound(0)))
        self._turns = [n for n, step in enumerate(played.steps, start=1) if step.seat == seat]
        self._verdicts = notes.verdicts
        self._cancel: Cancel = lambda: None
        self._judge_next()

    @property
    def title(self) -> str:
        return _("Review")

    def leave(self) -> None:
        self._cancel()

    def press(self, key: str) -> bool:
        moves = {"ArrowLeft": self._at - 1, "ArrowRight": self._at + 1, "Home": 0}
        moves["End"] = len(self._rounds) - 1
        if key in moves:
            self._go(moves[key])
        elif key in BOARD_KEYS:
            self.perform(BOARD_KEYS[key])
        return key in moves or key in BOARD_KEYS

    def perform(self, *commands: Command) -> None:
        for command in commands:
            if isinstance(command, CloseUp):
                self.context.dialogs.open(
                    command.title, partial(command.body, self._view()), "sheet"
                )
            else:
                steer(self.stage, command)

    def refresh(self) -> None:
        self.stage.duration = self.context.pace(FLIGHT_MS)
        self.stage.show(self._scene(self._view()), large=self.context.saves.options.large_tiles)

    def render(self) -> Node:
        view, back = self._view(), back_link(self._notes.way_back, _("Back"))
        fit = icon_button("fit", _("Fit"), Board.FIT) if self.stage.scene.roams else None
        share = icon_button("share", _("Share"), self._share)
        heading = el("h1", _("Review: {game}", game=view.rules.title))
        return el(
            "main.review",
            el("header.bar", back, heading, fit, share),
            board(view, self._look.underlay(view, self._vantage, self._names, ())),
            el(
                "section.panel",
                el("div.scroll", open_hands(view, self._names), tabindex=0),
                el("p.verdict", self._commentary(), role="status"),
                self._graph(),
                self._controls(),
                aria_label=_("Hands and verdicts"),
            ),
            data_game=self._look.name,
            data_crowded=view.rules.players > 2,
            data_many=view.rules.players > 4,
            data_judged=self._is_judged,
        )

    @property
    def _vantage(self) -> Vantage:
        return vantage_of(self.stage, self._seat)

    @property
    def _at(self) -> int:
        return self._notes.move

    @property
    def _is_judged(self) -> bool:
        return len(self._verdicts) == len(self._turns)

    @property
    def _mistakes(self) -> list[int]:
        return [turn for turn, verdict in self._verdicts.items() if verdict.better is not None]

    def _view(self) -> AnyView:
        now = self._rounds[self._at]
        return replace(now.view(self._seat), open_hands=now.hands)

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

        self._cancel = self.context.host.in_slices(judge_on, then=self._judge_next)

    def _go(self, moves: int) -> None:
        self._notes.move = min(max(moves, 1), len(self._last.steps))

    def _scene(self, view: AnyView) -> Scene:
        scene = self._look.scene(view, self._vantage, [name.emblem for name in self._names])
        verdict = self._verdicts.get(self._at)
        if verdict is None or verdict.better is None or isinstance(verdict.better, Action):
            return scene
        before = self._rounds[self._at - 1].view(self._seat)
        better = self._look.piece_for(before, self._vantage, verdict.better)
        if any(abs(piece.centre - better.centre) < 1.1 for piece in scene.pieces):
            return scene  # the move that was made lies there
        return scene._replace(places=(better._replace(tone=Tone.ADVISED),))

    def _commentary(self) -> Child:
        view, names, verdict = self._last, self._names, self._verdicts.get(self._at)
        deed = describe(view, view.steps[self._at - 1], names)
        close = [" ", ending(view, names)] if self._at == len(view.steps) else None
        line = el("b", _("Move {number}: {move}", number=self._at, move=deed), close)
        if verdict is None:
            return line
        before, after = percent(verdict.chance), percent(verdict.chance - verdict.loss)
        if verdict.better is None:
            return [line, " ", _CHANCE.of(names[self._seat], chance=before)]
        cost = _CHANCE_LOST.of(names[self._seat], before=before, after=after)
        if verdict.loss < 0.01 or before == after:
            points = round(verdict.points_lost)
            cost = ngettext(
                "That cost about {count} point.", "That cost about {count} points.", points
            )
            cost = cost if points else _("That cost a fraction of a point.")
        then = self._rounds[self._at - 1].view(self._seat)
        advice = _BETTER.of(verdict.better, then, names, reason=verdict.reason)
        return [line, el("span.error", " ", cost), " ", advice]

    def _graph(self) -> Node:
        """The chance of winning after each of the player's moves, under a slider."""
        moves, outcome = len(self._last.steps), self._last.outcome
        chances = {n: v.chance - v.loss for n, v in self._verdicts.items()}
        if outcome and self._is_judged:
            won = outcome.winner == self._last.rules.side(self._seat)
            chances[moves] = 0.5 if outcome.winner is None else float(won)
        places = {n: ((n - 1) / (moves - 1), 1 - chance) for n, chance in chances.items()}
        line = " ".join(f"{x:.3f},{y:.3f}" for x, y in places.values())
        xs = [x for x, _y in places.values()] or [0]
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
            aria_label=_("Move"),
            change=lambda value: self._go(int(value)),
        )
        found = len(self._mistakes)
        mistakes = ngettext("{count} mistake", "{count} mistakes", found)
        tally = el("b", mistakes if found else _("No clear mistake"))
        if not self._is_judged:
            judged = len(self._verdicts)
            tally = el("progress", value=judged, max=len(self._turns), aria_label=_("Moves judged"))
        caption = el("p.caption", _GRAPH.of(self._names[self._seat]), tally)
        return el("div", caption, el("div.graph", plot, marks, slider))

    def _controls(self) -> Node:
        at, mistakes = self._at, self._mistakes
        ahead = next((move for move in mistakes if move > at), mistakes[0] if mistakes else at)
        return el(
            "div.buttons",
            icon_button("back", _("Previous move"), partial(self._go, at - 1)),
            icon_button("next", _("Next move"), partial(self._go, at + 1), data_rest=True),
            button(_("Next mistake"), partial(self._go, ahead), aria_disabled=aria(not mistakes)),
            button(_("Try again from here"), self._try_again),
        )

    def _try_again(self) -> None:
        """From just before the move shown if it is the player's own, or is the last."""
        again = self._at in self._turns or self._at == len(self._last.steps)
        self._notes.is_being_retried = True
        self.context.host.go(deal_route(self._rounds[self._at - again], self._seat))

    def _share(self) -> None:
        self.context.share(self._rounds[-1], self._seat)
