"""The table holds its state, and is the one place where a command changes anything."""

from functools import partial

from boneyard.core.moves import Move
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.tiles import Tile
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
    Selection,
)
from boneyard_web.games.panels import vantage_of
from boneyard_web.play.autoplayer import Autoplayer
from boneyard_web.play.contest import Contest, Setup
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.seat_names import names_at
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.play.thinking import THINKING_LIMIT_MS, ponder
from boneyard_web.play.undo import undone
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table import feedback, intents
from boneyard_web.screens.table.actions import price_of_a_draw
from boneyard_web.screens.table.arranging import shift
from boneyard_web.screens.table.commands import (
    Ask,
    Do,
    GiveUp,
    Intent,
    InTurn,
    Open,
    Shift,
)
from boneyard_web.screens.table.effects import carry_out
from boneyard_web.screens.table.inputs import GestureInput, KeyInput
from boneyard_web.screens.table.kind import Reseating, TableKind
from boneyard_web.screens.table.layout import lay_table
from boneyard_web.screens.table.log import log_lines
from boneyard_web.screens.table.state import Device, Remark, TableState
from boneyard_web.storage.arrangements import load_arrangement, save_arrangement
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Click, Command, Node
from boneyard_web.ui.names import GUEST
from boneyard_web.ui.options import SPEEDS
from boneyard_web.ui.text import _, say, sentence

_GRACE_MS = 2 * THINKING_LIMIT_MS  # after a move in another tab, which should answer it too


class Table(Screen):
    """A subclass may step in at `_play`, `_changed`, `_start_autoplayer`, `_snapshot`, `_open`
    and `_unread`.
    """

    name = "table"
    stage: Stage
    gestures: Gestures
    computers_seed: int | None = None  # with one, they answer the same moves alike on any device

    def __init__(
        self, context: Context, dealer: Dealer, kind: TableKind, deal: Change = Change.NONE
    ) -> None:
        """`deal` is the outcome of saving the game, if it has just been dealt."""
        super().__init__(context)
        self._dealer, self._kind = dealer, kind
        self.stage = Stage(context.host.clock)
        self.gestures = Gestures(self.stage, GestureInput(self._now, self.perform))
        self._autoplayer = Autoplayer(context.host, partial(self._play, chosen=False))
        self._stop_thinking: Cancel = lambda: None
        game, options = self._snapshot(), context.saves.options
        names = names_at(game.view.rules, game.setup.seats)
        log = log_lines(game.view, names)
        self.state = TableState(game, names, log, options, self.stage.viewport, kind.way_back)
        self.state = self.state._replace(arrangement=load_arrangement(context.saves.store, game))
        self._keyboard = KeyInput(game.view.rules.shape.numbers)
        self._await_move(deal)

    @property
    def title(self) -> str:
        return say(self.state.view.rules.title)

    @property
    def turn(self) -> str:
        return self.state.game.turn

    @property
    def situation(self) -> object:
        game = self.state.game
        if game.turn != "player":
            return game.fingerprint, game.is_finished
        # Free draws follow each other as one act, but each that is paid for is a new choice.
        paid = game.view.draws if price_of_a_draw(game.view) else 0
        return game.turn_began, paid, game.is_covered

    def refresh(self) -> None:
        state = self.state = self._now()._replace(device=self._device())
        emblems, handling = [name.emblem for name in state.names], state.handling
        scene = state.look.scene(state.view, state.vantage, emblems)
        self.stage.duration, self.stage.outline = self.context.pace(FLIGHT_MS), handling.outline()
        scene = scene._replace(places=handling.places())
        self.stage.show(scene, large=state.options.large_tiles, whole=state.game.is_finished)
        self.state = self._now()  # badges are placed by what the stage now shows

    def render(self) -> Node:
        return lay_table(self.state)

    def press(self, key: str) -> bool:
        commands = self._keyboard.press(self._now(), key, self.context.host.clock())
        self.perform(*commands or ())
        return commands is not None

    def stored_elsewhere(self) -> None:
        change, dialog = self._dealer.catch_up(), self.context.dialogs.current
        if change is not Change.NONE and dialog and dialog.closed == self._carry_on:
            self.context.dialogs.close()  # its question was about the game as it was
        self._changed(change, _GRACE_MS)

    def translate(self) -> None:
        state = self.state
        names = names_at(state.view.rules, state.game.setup.seats)
        self.state = state._replace(names=names, log=log_lines(state.view, names))
        self.perform(Say(""))
        if state.hint and state.hint.text:
            self._think()

    def leave(self) -> None:
        self._autoplayer.stop()
        self._stop_thinking()

    def perform(self, *commands: Command) -> None:
        for command in commands:
            match command:
                case Intent():
                    self.perform(*intents.answer(self._now(), command))
                case Choose() | Arrange() | Hand.TURN | Hand.LINE_UP:
                    self.perform(*self._now().handling.answer(command))
                case Hover(aim):
                    self._show(Select(self.state.selection._replace(aim=aim)))
                case InTurn():
                    self.perform(*command)
                case Attempt(move):
                    self._attempt(move)
                case GiveUp(then):
                    self._give_up(then)
                case Do():
                    self._do(command)
                case Open():
                    self._open(command)
                case _:
                    self._show(command)
        # A pointer's movement is painted with no refresh.
        self.stage.outline = self._now().handling.outline()

    def _do(self, deed: Do) -> None:
        context, dealer, state = self.context, self._dealer, self._now()
        deeds: dict[Do, Click] = {
            Do.THINK: self._think,
            Do.UNDO: lambda: self._changed(dealer.change(undone)),
            Do.UNCOVER: lambda: self._changed(dealer.uncover()),
            Do.COVER: lambda: self._changed(dealer.cover()),
            Do.DEAL_AGAIN: lambda: self._changed(self._kind.deal_again(dealer, state.game)),
            Do.SORT: self._sort,
            Do.LEARN: lambda: context.saves.preferences.learn(state.look.name),
            Do.SCROLL_HAND: lambda: context.host.scroll_on(".tiles"),
            Do.CLOSE_DIALOG: context.dialogs.close,
            Do.GO_HOME: lambda: context.host.go(""),
            Do.REVIEW: self._review,
            Do.INVITE: partial(context.invite, state.view.rules, state.game.setup),
        }
        deeds[deed]()

    def _show(self, command: Command) -> None:
        """Perform a command that leaves the game as it is."""
        context, refusals = self.context, self.state.remark.refusals
        match command:
            case Select(selection):
                self.state = self.state._replace(selection=selection)
            case Hand.PUT_BACK:
                self.state = self.state._replace(
                    selection=Selection(), remark=Remark(refusals=refusals)
                )
                self.stage.carried = None
                self.stage.keep_in_sight(None)
            case Shift(tile, step):
                self.perform(*shift(self._now().tiles, tile, step))
            case LayOut(tiles):
                self._arrange(tiles)
            case CloseUp(title, body):
                context.dialogs.open(title, lambda: body(self.state.view), "sheet")
            case Say(text):
                self.state = self.state._replace(remark=Remark(text, refusals=refusals))
            case Refuse(reason):
                self.state = self.state._replace(
                    remark=Remark(sentence(reason), True, refusals + 1)
                )
                context.sound(sounds.HORN)
            case Ask(question, cost, yes, then, other):
                self._autoplayer.stop()  # play waits for the answer, so that the cost stays true
                agreed = partial(self.perform, then)
                context.dialogs.ask(question, cost, yes, agreed, other, closed=self._carry_on)
            case _:
                carry_out(command, context, self.stage)

    def _open(self, dialog: Open) -> None:
        from boneyard_web.screens.table import dialogs  # late, so that the table shows sooner

        def reseat(kind: Reseating, setup: Setup) -> None:
            self._changed(kind.reseat(self._dealer, self.state.game, setup))

        match dialog:
            case Open.OPTIONS:
                self.context.open_options(self._carry_on)
            case Open.PLAYERS if kind := self._kind.reseating:
                done = partial(reseat, kind)
                dialogs.open_players(self.context, kind, lambda: self.state.game, done)
            case Open.MESSAGES:
                self.open_messages()
            case Open.FAIR_DEAL:
                from boneyard_web.screens.table.fair_deal import open_fair_deal

                open_fair_deal(self.context.dialogs, lambda: self.state.game, self._dealer.audit)
            case Open.SHARING if played := self._dealer.finished_round():
                self.context.share(played, self.state.view.seat)
            case _:
                dialogs.open_other(self.context, dialog, lambda: self.state)

    def _arrange(self, tiles: tuple[Tile, ...]) -> None:
        self.state = self.state._replace(arrangement=tiles)
        save_arrangement(self.context.saves.store, self.state.game, tiles)

    def _sort(self) -> None:
        state = self._now()
        self.context.saves.preferences.change(sort=not state.is_sorted)
        self.state = state._replace(before_sorting=state.arrangement)
        self._arrange(state.before_sorting if state.is_sorted else ())

    def _attempt(self, move: Move) -> None:
        if not self.state.game.may_move:
            self.perform(intents.why_wait(self.state.game))
            return
        try:
            self._play(move, chosen=True)
        except IllegalMoveError as refusal:
            self.perform(Refuse(refusal.reason))

    def _play(self, move: Move, *, chosen: bool) -> None:
        self._changed(self._dealer.play(move, chosen=chosen))

    def _give_up(self, then: Command) -> None:
        change = self._kind.give_up(self._dealer, self.state.game)
        self._changed(change)
        if change is not Change.OVERTAKEN:
            self.perform(then)

    def _think(self) -> None:
        from boneyard.coach.hints import Advice, advise  # late, so that the table shows sooner

        def show(advice: Advice) -> None:
            self.state = self.state._replace(hint=feedback.hint_for(self.state, *advice))
            self.perform(*feedback.pointing_out(self._now(), advice.move))

        change = self._dealer.change(Contest.helped) if self.state.game.may_move else Change.NONE
        self._changed(change)
        if change is Change.OTHER:
            self.perform(Say(_("Thinking of a hint…")))
            thoughts = advise(self.state.view, [name.phrase for name in self.state.names])
            self._stop_thinking = ponder(self.context.host, thoughts, show)

    def _review(self) -> None:
        if played := self._dealer.finished_round():
            self.context.review(played, self.state.view.seat, self.state.game.setup.seats)

    def _changed(self, change: Change, grace: float = 0) -> None:
        if change is Change.NONE:
            return
        self._stop_thinking()
        before, game = self.state, self._snapshot()
        by_move = change is Change.MOVE
        names = before.names if by_move else names_at(game.view.rules, game.setup.seats)
        log = log_lines(game.view, names, before.log if by_move else ())
        self.state = before._replace(game=game, names=names, log=log, hint=None)
        self.state = self.state._replace(has_just_ended=by_move and game.is_finished)
        if _whose_hand(game) != _whose_hand(before.game):
            arrangement = load_arrangement(self.context.saves.store, game)
            self.state = self.state._replace(arrangement=arrangement, before_sorting=())
        self.perform(Say(""))
        if not (by_move and feedback.stays_up(before.game, self._now())):
            self.perform(Hand.PUT_BACK)
            self.gestures.void_tile_presses()
        if game.fingerprint != before.game.fingerprint:
            self.stage.start_afresh()
        if by_move:
            self.perform(*feedback.after_move(game))
            self._kind.moved(game)
        self._await_move(change, grace)

    def _await_move(self, change: Change, grace: float = 0) -> None:
        if self.state.game.may_move:
            self.perform(feedback.at_turn(self.state.view))
        if change is Change.OVERTAKEN:
            self.context.dialogs.notify(_("This game has moved on in another tab."))
        self._start_autoplayer(_GRACE_MS if change is Change.OVERTAKEN else grace)

    def _carry_on(self) -> None:
        """After a pause, or a change of options."""
        self.state = self.state._replace(game=self._snapshot())
        self._start_autoplayer()

    def _start_autoplayer(self, grace: float = 0) -> None:
        self._autoplayer.stop()
        if self.state.game.turn == "computer":
            view, pace = self._dealer.movers_view(), SPEEDS[self.context.saves.options.speed]
            level = self.state.game.setup.seats[view.seat].level
            self._autoplayer.start(view, level, pace=pace, grace=grace, seed=self.computers_seed)

    def _snapshot(self) -> Snapshot:
        return self._dealer.snapshot(auto_draw=self.context.saves.options.auto_draw)

    def _now(self) -> TableState:
        """The state with the current options and camera, which change without notice."""
        stage, options = self.stage, self.context.saves.options
        vantage = vantage_of(stage, self.state.near_seat)
        return self.state._replace(options=options, viewport=stage.viewport, vantage=vantage)

    def _device(self) -> Device:
        context, game = self.context, self.state.game
        player = game.setup.seats[game.view.seat].name or GUEST
        return Device(
            window=context.host.window(),
            hi_score=context.saves.household.hi_score(player) if game.has_hi_score else 0,
            has_messages=context.has_messages,
            unread=self._unread(),
            trouble=context.saves.trouble,
            may_erase=game.is_finished and context.persistence.warns_at(game.fingerprint),
        )

    def _unread(self) -> int:
        """Messages on this device are loaded only once their count may show."""
        context, is_on_bar = self.context, self.state.view.rules.has_hi_score
        may_show = context.host.messages != "local" or is_on_bar or context.dialogs.current
        return context.unread() if may_show else 0


def _whose_hand(game: Snapshot) -> object:
    return game.fingerprint, game.view.seat, game.is_covered
