"""A table with friends, for someone who only watches it."""

from collections.abc import Callable

from boneyard_web.friends.onlooker import Onlooker, look_away
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import can_be_watched
from boneyard_web.friends.waiting import wait_at
from boneyard_web.friends.wording import name_of, names_of, wait_in_words
from boneyard_web.play.dealer import Change
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.banner import urgent
from boneyard_web.screens.friends.fittings import Fittings
from boneyard_web.screens.friends.table import about_voids, shared_parts
from boneyard_web.screens.table.commands import Do, InTurn, Open
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, way_on
from boneyard_web.ui.markup import Node
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import banner, button

RESULT_MS = 12_000  # for which a result stays, once the table has gone on from it


class WatchedTable(TableKind):
    def __init__(
        self,
        context: Context,
        opened: OpenTable,
        place: Place,
        fittings: Fittings,
        move_on: Callable[[], None],
    ) -> None:
        self._opened, self._sheet, self._move_on = opened, fittings.sheet, move_on
        self._keeper = Onlooker(place)
        self._stop_clock: Cancel | None = None
        super().__init__(context, self._keeper)
        context.tables.watch(opened, self._table_changed)

    @property
    def situation(self) -> object:
        return self._keeper.is_behind

    def parts(self) -> Parts:
        keeper = self._keeper
        shared = shared_parts(self.context, self._opened, keeper.place, keeper.stage)
        back = shared.way_back
        rematch = button(_("Watch the rematch"), Do.DEAL_AGAIN, style="primary", data_rest=True)
        return shared._replace(
            menu=button(_("At the table"), InTurn(Do.CLOSE_DIALOG, Open.SEATS)),
            banner=urgent(self.context, self._opened, self._sheet) or self._remark(),
            onward=rematch if keeper.is_behind else way_on(say(back.label), back.route),
            waiting=self._waiting() if self.dealer.is_up_to_date else "",
        )

    def deal_again(self) -> None:
        if self.game.is_finished:
            self._keeper.go_on()
            self.dealer.hear()

    def open_messages(self) -> None:
        """They are the players' own."""

    def changed(self, _change: Change) -> None:
        self._keep_time()

    def leave(self) -> None:
        super().leave()
        self._stop_timing()
        self.context.tables.stop_watching(self._table_changed)
        look_away(self.context.tables, self._opened)

    def _waiting(self) -> str:
        place = self._keeper.place
        if (words := wait_in_words(place, by_link=False)) or self.game.view.turn is not None:
            return words
        wait = wait_at(place.table)  # a starter is face down here until the first move
        return _("Waiting for {name}.", name=names_of(place, wait.players)) if wait else ""

    def _remark(self) -> Node | None:
        place, start, game = self._keeper.place, self._keeper.stage.start, self.game
        if self._opened.has_no_relay:
            return banner(_("No relay can be reached, so the game may have moved on."))
        willing = next(filter(place.table.wants_rematch, place.table.players), None)
        if game.is_over and willing and not self._keeper.is_behind:
            name = name_of(place, willing.id)
            return banner(_("{Name} would like a rematch.", **name.arguments))
        is_fresh = len(game.view.steps) < game.view.rules.players and not game.is_finished
        if is_fresh and start.number in start.voids:
            return banner(about_voids((start.number,)))
        return None

    def _table_changed(self) -> None:
        if (place := self._opened.place) and can_be_watched(place):
            self._keeper.follow(place)
            self.dealer.hear()
            self._keep_time()
        else:
            self._move_on()

    def _keep_time(self) -> None:
        if not (self.game.is_finished and self._keeper.is_behind):
            self._stop_timing()
        elif self._stop_clock is None:
            self._stop_clock = self.context.host.later(RESULT_MS, self._time_is_up)

    def _stop_timing(self) -> None:
        if self._stop_clock:
            self._stop_clock()
        self._stop_clock = None

    def _time_is_up(self) -> None:
        """Someone who is reading the hands or the score sheet is left to finish."""
        self._stop_clock = None
        if not self.context.dialogs.current:
            self.deal_again()
        self._keep_time()
