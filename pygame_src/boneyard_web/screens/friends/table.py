"""The table, with friends at it. Their moves and the computers' are made already: it shows them."""

from collections.abc import Callable
from functools import partial

from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import Standing, standing_of
from boneyard_web.friends.table import Presence
from boneyard_web.friends.wording import name_of, names_of
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.friends.banner import urgent
from boneyard_web.screens.friends.chat import Chat
from boneyard_web.screens.friends.kind import SharedGame
from boneyard_web.screens.friends.naming import NameField
from boneyard_web.screens.friends.sheet import TableSheet
from boneyard_web.screens.table.commands import Do, Open
from boneyard_web.screens.table.screen import Table
from boneyard_web.screens.table.state import OwnParts
from boneyard_web.ui.markup import Child, Click, Node
from boneyard_web.ui.options import SPEEDS
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import banner, button, icon_button


class FriendsTable(Table):
    def __init__(
        self, context: Context, opened: OpenTable, place: Place, move_on: Callable[[], None]
    ) -> None:
        self._opened, self._move_on = opened, move_on
        self._game = SharedGame(context, opened, place)
        self._sheet = TableSheet(context, opened, NameField(context, opened))
        self._chat = Chat(context, opened)
        self._is_showing_move = False
        super().__init__(context, Dealer(self._game.shown, self._game), self._game)
        context.tables.watch(opened, self._table_changed)

    @property
    def situation(self) -> object:
        table = self._game.place.table
        return super().situation, table.claims, table.players

    def refresh(self) -> None:
        self.state = self.state._replace(own_parts=self._own_parts())
        super().refresh()

    def open_messages(self) -> None:
        self._chat.open()

    def stored_elsewhere(self) -> None:
        """The `OpenTable` hears of it too, and then calls `_table_changed`."""

    def leave(self) -> None:
        super().leave()
        self.context.tables.stop_watching(self._table_changed)

    def _open(self, dialog: Open) -> None:
        if dialog is Open.PLAYERS:
            self._sheet.open()
        else:
            super()._open(dialog)

    def _unread(self) -> int:
        return self._chat.unread

    def _table_changed(self) -> None:
        opened = self._opened
        if opened.has_lost_move:
            opened.has_lost_move = False
            cause = _("Your seat was also played from elsewhere, and that game stands.")
            self.context.dialogs.tell(_("Your last move was taken back"), cause)
        if standing_of(opened.place) is not Standing.PLAYING:
            self._move_on()
            return
        self._changed(self._dealer.catch_up())
        if not self._is_showing_move and self._game.moves_to_show():
            self._start_autoplayer()

    def _changed(self, change: Change, grace: float = 0) -> None:
        super()._changed(Change.OTHER if change is Change.OVERTAKEN else change, grace)
        self._note_ending()

    def _note_ending(self) -> None:
        if self.state.game.is_over and self._game.place.is_spent:
            self._opened.note(Place.with_end_seen)

    def _start_autoplayer(self, grace: float = 0) -> None:
        self._autoplayer.stop()
        game, moves = self.state.game, self._game.moves_to_show()
        was_showing, self._is_showing_move = self._is_showing_move, bool(moves)
        if moves and game.turn == "friend" and not was_showing:  # they have been waited for
            self._play(moves[0], chosen=False)
        elif moves:
            self._autoplayer.show(game.view, moves[0], SPEEDS[self.context.saves.options.speed])
        elif game.turn == "computer" and game.view.turn in game.people:
            super()._start_autoplayer(grace)  # it draws or passes for the player

    def _own_parts(self) -> OwnParts:
        context, opened, game = self.context, self._opened, self.state.game
        nudge = partial(sending.share, context, opened)
        resign = None if game.is_over else button(_("Resign"), self._sheet.ask_to_resign)
        return OwnParts(
            link=opened.link(),
            banner=urgent(context, opened) or (self._about_rematch() if game.is_over else None),
            buttons=[
                icon_button("people", _("Table"), Open.PLAYERS),
                icon_button("bell", _("Nudge"), nudge),
            ],
            menu=[button(_("This table"), self._sheet.open), resign],
            onward=self._onward(nudge) if game.is_over else None,
        )

    def _onward(self, nudge: Click) -> Node:
        place = self._game.place
        others = (each for each in place.table.players if each.id != place.player)
        click: Click
        if all(other.presence is Presence.GONE for other in others):
            label, click = _("Remove table"), self._sheet.ask_to_remove
        elif place.me and place.table.wants_rematch(place.me):
            label, click = _("Nudge"), nudge
        else:
            label, click = _("Rematch"), partial(self.perform, Do.DEAL_AGAIN)
        return button(label, click, style="primary", data_rest=True)

    def _about_rematch(self) -> Child:
        place = self._game.place
        table, me = place.table, place.me
        others = [p for p in table.players if p != me and p.presence is not Presence.GONE]
        willing = [other for other in others if table.wants_rematch(other)]
        if me and table.wants_rematch(me) and (rest := [p for p in others if p not in willing]):
            present = [each for each in rest if each.presence is Presence.HERE]
            words = _(
                "A rematch waits for {names}. Nudge them if they have left.",
                names=names_of(place, present or rest),
            )
            return banner(words)
        if willing:
            name = name_of(place, willing[0].id)
            return banner(_("{Name} would like a rematch.", **name.arguments))
        return None
