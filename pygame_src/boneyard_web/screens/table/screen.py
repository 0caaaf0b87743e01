"""The screen for play, at every kind of table. It holds one state, and performs commands."""

from functools import partial
from typing import final

from boneyard.coach import hints
from boneyard.core.moves import Move
from boneyard.core.refusals import IllegalMoveError
from boneyard_web.board.gestures import Gestures
from boneyard_web.board.stage import FLIGHT_MS, Stage
from boneyard_web.games.commands import (
    Arrange,
    Attempt,
    Choose,
    CloseUp,
    Hand,
    Hover,
    LayOut,
    Refuse,
    Say,
    Select,
)
from boneyard_web.games.panels import vantage_of
from boneyard_web.play.dealer import Change
from boneyard_web.play.events import Hinted
from boneyard_web.play.thinking import ponder
from boneyard_web.ports import Cancel
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table import aloud, arranging, changes, feedback, intents, period, tipping
from boneyard_web.screens.table import dialogs as table_dialogs
from boneyard_web.screens.table.actions import price_of_a_draw
from boneyard_web.screens.table.commands import Ask, Do, GiveUp, Intent, InTurn, Open, Point, Shift
from boneyard_web.screens.table.device import device_for
from boneyard_web.screens.table.effects import carry_out
from boneyard_web.screens.table.inputs import GestureInput, KeyInput
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.layout import lay_table
from boneyard_web.screens.table.state import Hint, TableState
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Click, Command, Node
from boneyard_web.ui.text import _, say


@final
class Table(Screen):
    name = "table"
    stage: Stage
    gestures: Gestures

    def __init__(self, kind: TableKind) -> None:
        super().__init__(context := kind.context)
        self._kind, self._dealer = kind, kind.dealer
        self.stage = Stage(context.host.clock)
        self.gestures = Gestures(self.stage, GestureInput(self._now, self.perform))
        self.state = changes.at_first(kind.game, kind.parts(), context.saves, self.stage.viewport)
        self._keyboard = KeyInput(kind.game.view.rules.shape.numbers)
        self._stop_thinking: Cancel = lambda: None
        self.perform(*feedback.at_turn(kind.game))
        self._dealer.listen(self._changed)
        self._dealer.carry_on()

    @property
    def title(self) -> str:
        return self._kind.title

    @property
    def turn(self) -> str:
        return "computer" if self.is_busy else self.state.game.turn

    @property
    def period(self) -> str:
        return period.in_force(self.state)

    @property
    def is_busy(self) -> bool:
        return self._dealer.is_keeping

    @property
    def situation(self) -> object:
        game = self.state.game
        if game.turn != "player":
            return self._kind.situation, game.fingerprint, game.is_finished
        # Free draws follow each other as one act, but each that is paid for is a new choice.
        paid = game.view.draws if price_of_a_draw(game.view) else 0
        return self._kind.situation, game.turn_began, paid, game.is_covered

    def refresh(self) -> None:
        state = self._now()._replace(parts=self._kind.parts())
        state = self.state = state._replace(device=device_for(self.context, state))
        emblems, handling = [name.emblem for name in state.names], state.handling
        scene = state.look.scene(state.view, state.vantage, emblems)
        self.stage.duration, self.stage.outline = self.context.pace(FLIGHT_MS), handling.outline()
        scene = scene._replace(places=handling.places())
        self.stage.show(scene, is_easy=state.options.easy_to_see, whole=state.game.is_finished)
        self.state = self._now()  # badges are placed by what the stage now shows

    def render(self) -> Node:
        return lay_table(self.state)

    def press(self, key: str) -> bool:
        commands = self._keyboard.press(self._now(), key, self.context.host.clock())
        self.perform(*commands or ())
        return commands is not None

    def open_messages(self) -> None:
        self._kind.open_messages()

    def stored_elsewhere(self) -> None:
        self._dealer.catch_up()

    def translate(self) -> None:
        self._kind.translate()
        self.state = changes.edited(changes.worded_afresh(self.state), Say(""))
        if self.state.hint and self.state.hint.text:
            self._think()

    def leave(self) -> None:
        self._kind.leave()
        self.context.announcer.hush()
        self._stop_thinking()

    def perform(self, *commands: Command) -> None:
        for command in commands:
            self._perform(command)
        # A pointer's movement is painted with no refresh.
        self.stage.outline = self._now().handling.outline()

    def _perform(self, command: Command) -> None:
        """First come the commands that stand for others."""
        match command:
            case Intent():
                self.perform(*intents.answer(self._now(), command))
            case Choose() | Arrange() | Hand.TURN | Hand.LINE_UP:
                self.perform(*self._now().handling.answer(command))
            case Hover(aim):
                self._show(Select(self.state.selection._replace(aim=aim)))
            case Shift(tile, step):
                self.perform(*arranging.shift(self._now().tiles, tile, step))
            case InTurn():
                self.perform(*command)
            case Attempt(move):
                self._attempt(move)
            case GiveUp(then):
                self._kind.give_up(partial(self.perform, then))
            case Do():
                self._do(command)
            case _:
                self._show(command)

    def _do(self, deed: Do) -> None:
        context, dealer, state = self.context, self._dealer, self._now()
        deeds: dict[Do, Click] = {
            Do.THINK: self._think,
            Do.UNDO: dealer.undo,
            Do.UNCOVER: dealer.uncover,
            Do.COVER: dealer.cover,
            Do.DEAL_AGAIN: self._kind.deal_again,
            Do.SORT: self._sort,
            Do.LEARN: lambda: context.saves.preferences.learn(state.look.name),
            Do.SCROLL_HAND: lambda: context.host.scroll_on(".tiles"),
            Do.CLOSE_DIALOG: context.dialogs.close,
            Do.LEAVE: lambda: context.host.go(state.parts.way_out),
            Do.REVIEW: self._review,
            Do.INVITE: partial(context.invite, state.view.rules, state.game.setup),
            Do.CLOSE_TIP: self._close_tip,
            Do.ACCEPT_OFFER: partial(tipping.answer_offer, self._kind, is_accepted=True),
            Do.DECLINE_OFFER: partial(tipping.answer_offer, self._kind, is_accepted=False),
            Do.SWITCH_LOOK: lambda: context.saves.preferences.change(**period.switched(state)),
        }
        deeds[deed]()

    def _show(self, command: Command) -> None:
        """Perform a command that leaves the game as it is."""
        context = self.context
        match command:
            case Select() | Say():
                self.state = changes.edited(self.state, command)
            case Refuse():
                self.state = changes.edited(self.state, command)
                context.sound(sounds.HORN)
            case Hand.PUT_BACK:
                self.state = changes.edited(self.state, command)
                self.stage.carried = None
                self.stage.keep_in_sight(None)
            case LayOut(tiles):
                self.state = arranging.laid_out(self.state, tiles, context.saves)
            case Point(move, text):
                self.state = self.state._replace(hint=Hint(move, text))
                self.perform(*feedback.pointing_out(self._now(), move))
            case CloseUp(title, body):
                context.dialogs.open(title, lambda: body(self.state.view), "sheet")
            case Open():
                table_dialogs.open_dialog(command, self._kind, lambda: self.state)
            case Ask(question, cost, yes, then, other):
                self._dealer.pause()  # play waits for the answer, so that the cost stays true
                agreed = partial(self.perform, then)
                context.dialogs.ask(
                    question, cost, yes, agreed, other, closed=self._dealer.carry_on
                )
            case _:
                carry_out(command, context, self.stage)

    def _sort(self) -> None:
        self.state = arranging.with_sorting_switched(self._now(), self.context.saves)

    def _attempt(self, move: Move) -> None:
        game = self.state.game
        try:
            self.perform(*self._kind.play(move) if game.may_move else [intents.why_wait(game)])
        except IllegalMoveError as refusal:
            self.perform(Refuse(refusal.reason))

    def _think(self) -> None:
        def show(advice: hints.Advice) -> None:
            self.perform(Point(advice.move, feedback.hint_in_words(self.state, *advice)))

        def think() -> None:
            self.perform(Say(_("Thinking of a hint…")))
            thoughts = hints.advise(self.state.view, [name.phrase for name in self.state.names])
            self._stop_thinking = ponder(self.context.host, thoughts, show)

        if self.state.game.may_move:
            self._dealer.take(Hinted(self.state.view.seat), think)

    def _review(self) -> None:
        if played := self._dealer.finished_round():
            self.context.review(played, self.state.view.seat, self.state.game.setup.seats)

    def _changed(self, change: Change) -> None:
        self._stop_thinking()
        before, game, by_move = self.state.game, self._dealer.snapshot, change is Change.MOVE
        is_news = by_move or change is Change.CHECKED
        state = changes.following(self.state, game, self.context.saves, by_move=by_move)
        self.state = state._replace(has_just_ended=is_news and game.is_finished)
        if not (by_move and feedback.stays_up(before, self._now())):
            self.perform(Hand.PUT_BACK)
            self.gestures.void_tile_presses()
        if game.fingerprint != before.fingerprint:
            self.stage.start_afresh()
        self.perform(*feedback.after_move(game) if by_move else (), *feedback.at_turn(game))
        if is_news and self.context.saves.options.speaks:
            self._announce(by_move=by_move)
        self.state = tipping.with_any_tip(self.state, self._kind)
        if is_news and not self._now().parts.is_called_off:
            self.perform(*feedback.at_the_end(game))
        if is_news and game.view.outcome and self._kind.is_stored:
            self.context.persistence.round_ended(game.fingerprint)
        dialogs = self.context.dialogs
        if dialogs.current and dialogs.current.closed == self._dealer.carry_on:
            dialogs.close()  # its question was about the game as it was
        if change is Change.OVERTAKEN and (notice := self.state.parts.overtaken):
            dialogs.notify(say(notice))

    def _close_tip(self) -> None:
        self.state = self.state._replace(tips=self.state.tips.closed())

    def _announce(self, *, by_move: bool) -> None:
        state, announcer = self.state, self.context.announcer
        if by_move:
            is_ours = state.view.steps[-1].seat in state.game.people
            announcer.announce(aloud.move_aloud(state), afresh=is_ours)
        elif state.game.is_finished:
            announcer.announce(aloud.end_aloud(state))

    def _now(self) -> TableState:
        """The state with the current options and camera, which change without notice."""
        stage, options = self.stage, self.context.saves.options
        if not self.state.parts.has_previews:
            options = options._replace(previews=False)
        vantage = vantage_of(stage, self.state.near_seat, options)
        return self.state._replace(options=options, viewport=stage.viewport, vantage=vantage)
