"""The review's screen: where it stands in the round, and what is pressed."""

from dataclasses import replace
from functools import partial

from boneyard.coach.verdicts import Verdict
from boneyard.core.round import AnyRound
from boneyard.core.view import AnyView
from boneyard_web.board.commands import BOARD_KEYS, Board, steer
from boneyard_web.board.gestures import Gestures
from boneyard_web.board.stage import FLIGHT_MS, Stage
from boneyard_web.games.commands import CloseUp
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.games.narration import describe, ending
from boneyard_web.games.panels import board, open_hands, vantage_of
from boneyard_web.play.seat_names import labels
from boneyard_web.ports import Cancel
from boneyard_web.screens.analysis import Analysis
from boneyard_web.screens.context import Context
from boneyard_web.screens.review import summary
from boneyard_web.screens.review.names import names_in
from boneyard_web.screens.review.verdict import comment, marked, marks_in_hand, ranking, tags
from boneyard_web.screens.review_notes import ReviewNotes
from boneyard_web.screens.screen import Screen
from boneyard_web.sharing.links import (
    deal_route,
    read_route,
    review_route,
    seat_of,
    without_bookmark,
)
from boneyard_web.storage import history
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Child, Command, Node, aria, el
from boneyard_web.ui.names import same
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import back_link, button, icon, icon_button, name_tag, person


async def open_review(context: Context, route: str) -> "Review":
    saves, played, seat = context.saves, read_route(route), seat_of(route)
    own = await history.find(saves.store, played, saves.roster.find(saves.options.player))
    return Review(context, played, seat, own)


class Review(Screen):
    name = "review"
    stage: Stage

    def __init__(
        self, context: Context, played: AnyRound, seat: int, own: history.Finished | None
    ) -> None:
        """`own` is the round as this device's history has it."""
        super().__init__(context)
        self.stage = Stage(context.host.clock)
        self.gestures = Gestures(self.stage)
        self._look = look_of(played.rules)
        route, self._bookmark = without_bookmark(context.route or "")
        notes = context.reviews.notes(route)
        if not (notes.is_being_retried and (context.came_from or "").startswith("deal")):
            notes.way_back, notes.is_being_retried = context.came_from or "", False
        if bookmark := self._bookmark:
            notes.way_back = bookmark.summary
            if bookmark.move:
                notes.move, notes.has_moved = min(bookmark.move, len(played.steps)), True
        self._own = own
        self._seats = notes.seats or (context.saves.roster.named(own.seats) if own else ())
        self._take_seat(played, seat, notes)

    def _take_seat(self, played: AnyRound, seat: int, notes: ReviewNotes) -> None:
        self._seat, self._last, self._notes = seat, played.view(seat), notes
        seats, player = self._seats, self.context.saves.options.player
        is_own = bool(notes.seats or (seats and same(seats[seat].name, player)))
        self._names = names_in(played, seat, seats, is_own=is_own)
        phrases = [name.phrase for name in self._names]
        self._analysis = notes.analysis = notes.analysis or Analysis(played, seat, phrases)
        self._cancel: Cancel = lambda: None
        self._judge_on()

    @property
    def title(self) -> str:
        return _("Review")

    def leave(self) -> None:
        self._cancel()

    def press(self, key: str) -> bool:
        moves = {"ArrowLeft": self._at - 1, "ArrowRight": self._at + 1, "Home": 0}
        moves["End"] = len(self._last.steps)
        if key in moves:
            self._go(moves[key])
        elif key in BOARD_KEYS:
            self.perform(BOARD_KEYS[key])
        return key in moves or key in BOARD_KEYS

    def perform(self, *commands: Command) -> None:
        for command in commands:
            if isinstance(command, CloseUp):
                self.context.dialogs.open(command.title, partial(command.body, self._view()))
            else:
                steer(self.stage, command)

    def refresh(self) -> None:
        view, emblems = self._view(), [name.emblem for name in self._names]
        scene = self._look.scene(view, self._vantage, emblems)
        if mistake := self._mistake:
            scene = marked(scene, mistake, view, self._vantage)
        self.stage.duration = self.context.pace(FLIGHT_MS)
        self.stage.show(scene, is_easy=self.context.saves.options.easy_to_see)

    def render(self) -> Node:
        view, back = self._view(), back_link(self._notes.way_back, _("Back"))
        fit = icon_button("fit", _("Fit"), Board.FIT) if self.stage.scene.roams else None
        share = icon_button("share", _("Share"), self._share)
        heading, whose = el("h1", _("Review: {game}", game=view.rules.title)), self._whose()
        underlay = self._look.underlay(view, self._vantage, self._names, ())
        tagged = self._mistake and tags(self.stage.scene, self._mistake, view, self._vantage)
        return el(
            "main.review",
            el("header.bar", back, heading, whose, fit, share),
            board(view, underlay, el("div.targets", tagged, id="targets", aria_hidden="true")),
            el(
                "section.panel",
                summary.headline(self._analysis, self._explain),
                el("p.verdict", self._commentary(), role="status"),
                el("div.scroll", self._details(view), tabindex=0, key=str(self._at)),
                summary.graph(self._analysis, self._names[self._seat], self._at, self._go),
                self._controls(),
                aria_label=_("Hands and verdicts"),
            ),
            data_game=self._look.name,
            data_shared=whose is not None,
            data_judged=self._analysis.is_done,
        )

    @property
    def _vantage(self) -> Vantage:
        return vantage_of(self.stage, self._seat, self.context.saves.options)

    @property
    def _at(self) -> int:
        return self._notes.move

    @property
    def _mistake(self) -> Verdict | None:
        verdict = self._analysis.verdicts.get(self._at)
        if not (verdict and verdict.played.is_mistake):
            return None
        # The coach takes like ends for one, but the mark goes on the one that was chosen.
        made = self._last.steps[self._at - 1].move
        return verdict._replace(played=verdict.played._replace(move=made))

    def _view(self) -> AnyView:
        """After the move, but for a mistake, which is shown as the choice that it was."""
        now = self._analysis.positions[self._at - bool(self._mistake)]
        return replace(now.view(self._seat), open_hands=now.hands)

    def _judge_on(self) -> None:
        analysis, notes = self._analysis, self._notes
        if not notes.has_moved:
            worst = analysis.mistakes or (analysis.choices if analysis.is_done else [])
            notes.move = next(iter(worst), notes.move)
        if not analysis.is_done:
            self._cancel = analysis.work_on(self.context.host, self._judge_on)
        elif self._own and (seat := self._own.seats[self._seat]).is_here and seat.name:
            analysis.keep(self.context.saves, self._own)

    def _go(self, moves: int) -> None:
        self._notes.move, self._notes.has_moved = min(max(moves, 1), len(self._last.steps)), True
        self._keep_place()

    def _keep_place(self) -> None:
        if self._bookmark:
            route, _old = without_bookmark(self.context.route or "")
            move = self._at if self._notes.has_moved else 0
            self.context.rename(f"{route}{self._bookmark._replace(move=move)}")

    def _commentary(self) -> Child:
        view, names, verdict = self._last, self._names, self._analysis.verdicts.get(self._at)
        deed = describe(view, view.steps[self._at - 1], names)
        close = [" ", ending(view, names)] if self._at == len(view.steps) else None
        line = el("b", _("Move {number}: {move}", number=self._at, move=deed), close)
        return [line, verdict and comment(verdict, self._before(), names)]

    def _details(self, view: AnyView) -> Child:
        verdict, names = self._analysis.verdicts.get(self._at), self._names
        marks = marks_in_hand(self._mistake) if self._mistake else {}
        others = [seat for seat in range(view.rules.players) if seat != self._seat]
        return [
            verdict and ranking(verdict, self._before(), names),
            open_hands(view, names, [self._seat], marks),
            open_hands(view, names, others),
        ]

    def _before(self) -> AnyView:
        return self._analysis.positions[self._at - 1].view(self._seat)

    def _controls(self) -> Node:
        at, mistakes = self._at, sorted(self._analysis.mistakes)
        ahead = next((move for move in mistakes if move > at), mistakes[0] if mistakes else at)
        return el(
            "div.buttons",
            icon_button("back", _("Previous move"), partial(self._go, at - 1)),
            icon_button("next", _("Next move"), partial(self._go, at + 1), data_rest=True),
            button(_("Next mistake"), partial(self._go, ahead), aria_disabled=aria(ahead == at)),
            button(_("Try again from here"), self._try_again),
        )

    def _whose(self) -> Node | None:
        """The way to another side, where several people played on this device."""
        people, names = [n for n, seat in enumerate(self._seats) if seat.is_here], self._names
        if len(people) < 2:
            return None

        def choice(seat: int) -> Node:
            label = [badge(names[seat].emblem), person(names[seat].label)]
            change = partial(self._change_sides, seat)
            return button(label, change, aria_current=aria(seat == self._seat))

        def choices() -> Node:
            return el("div.items.sides", map(choice, people), data_arrows=True)

        name = names[self._seat].label
        return button(
            [icon("people"), name_tag(name, labels(names))],
            lambda: self.context.dialogs.open(_("Whose moves?"), choices),
            style="side",
            aria_label=_("{name}: change sides", name=name),
            aria_haspopup="dialog",
        )

    def _change_sides(self, seat: int) -> None:
        """In place, so that Back still leads to where the review was opened."""
        context, played = self.context, self._analysis.played
        context.dialogs.close()
        self._cancel()
        context.rename(route := review_route(played, seat))
        notes = context.reviews.notes(route)
        notes.seats, notes.way_back = self._notes.seats, self._notes.way_back
        self._take_seat(played, seat, notes)
        self._keep_place()

    def _explain(self) -> None:
        body = partial(summary.skill_and_luck, self._analysis, self._names[self._seat])
        self.context.dialogs.open(_("Skill and luck"), body)

    def _try_again(self) -> None:
        """From just before the move shown if it is the player's own, or is the last."""
        again = self._at in self._analysis.turns or self._at == len(self._last.steps)
        self._notes.is_being_retried = self._notes.has_moved = True
        self.context.host.go(deal_route(self._analysis.positions[self._at - again], self._seat))

    def _share(self) -> None:
        self.context.share(self._analysis.played, self._seat)
