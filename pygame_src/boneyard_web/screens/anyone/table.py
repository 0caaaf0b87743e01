"""The table with a stranger: a friends' table with a clock, and with no link, name or free text."""

from collections.abc import Callable
from functools import partial

from boneyard.core.phrases import phrase
from boneyard_web.friends import deeds
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.terms import Presence
from boneyard_web.friends.turn_clock import FIRST_MOVE_MS, TURN_MS, Reading
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.friends.wording import name_of
from boneyard_web.play.seat_names import TIMED_OUT, Name
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.fittings import Fittings
from boneyard_web.screens.friends.table import FriendsTable
from boneyard_web.screens.table.commands import Do
from boneyard_web.screens.table.parts import Parts
from boneyard_web.strangers.lookout import ROUTE
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import banner, button, icon_button

RESULT_MS = 10_000  # for which a round's result stays, since the next round's clock is running
_WARNING_SECONDS = 10
_NEVER_MOVED = phrase("{Name} never moved, so there is no result.")
_CALLED_OFF = phrase("{Name} called the game off, so there is no result.")


class StrangersTable(FriendsTable):
    def __init__(
        self,
        context: Context,
        opened: OpenTable,
        place: Place,
        fittings: Fittings,
        move_on: Callable[[], None],
    ) -> None:
        self._stop_lingering: Cancel | None = None
        self._was_urgent = False
        super().__init__(context, opened, place, fittings, move_on)
        opened.clock.ticked = self._ticked

    @property
    def situation(self) -> object:
        reading = self._opened.clock.reading
        return super().situation, bool(reading and reading.may_claim)

    def parts(self) -> Parts:
        usual, table = super().parts(), self._place.table
        resign = None if self.game.is_over else button(_("Resign"), self._ask_to_resign)
        verdict = TIMED_OUT.of(name_of(self._place, table.late.id)) if table.late else usual.verdict
        if table.is_called_off:
            void = _("There is no result, since one of you had yet to move.")
            verdict = f"{verdict} {void}" if table.late else void
        return usual._replace(
            menu=[button(_("Fair deal"), self._explain_the_deal), resign],
            buttons=[icon_button("flag", _("Resign"), self._ask_to_resign), self._timer()],
            banner=self._banner(),
            onward=self._way_on(),
            link=None,
            no_hint=phrase("There are no hints when people play each other."),
            players=None,
            waiting=self._awaited() if self.dealer.is_up_to_date else "",
            verdict=verdict,
            is_forfeit=usual.is_forfeit or bool(table.late),
            is_called_off=table.is_called_off,
        )

    def open_players(self) -> None:
        """No seat changes here."""

    def leave(self) -> None:
        super().leave()
        self._opened.clock.ticked = tuple
        if self._opened.clock.reading and self.context.route != self._opened.route:
            self.context.dialogs.notify(_("The clock is still running in your game."))
        if self._stop_lingering:
            self._stop_lingering()

    @property
    def _place(self) -> Place:
        return self._keeper.place

    @property
    def _other(self) -> Name:
        place = self._place
        return next(name_of(place, each.id) for each in place.table.players if each != place.me)

    def _ticked(self) -> None:
        reading = self._opened.clock.reading
        is_urgent = bool(reading and self._is_urgent(reading))
        if is_urgent and not self._was_urgent:
            self.context.sound(sounds.KNOCK)
        self._was_urgent = is_urgent
        self.context.host.redraw()

    def _is_urgent(self, reading: Reading) -> bool:
        is_short = reading.is_in_grace or reading.seconds_left <= _WARNING_SECONDS
        return reading.is_mine and is_short and self.game.turn == "player"

    def _note_ending(self) -> None:
        context, table = self.context, self._place.table
        super()._note_ending()
        if table.is_called_off and table.match == 1 and table.late != self._place.me:
            self._look_again()
        elif self.game.is_finished and not (self.game.is_over or self._stop_lingering):
            self._stop_lingering = context.host.later(RESULT_MS, self.deal_again)

    def deal_again(self) -> None:
        if self._stop_lingering:
            self._stop_lingering()
        self._stop_lingering = None
        super().deal_again()

    def _look_again(self) -> None:
        """Unless it was this player who called it off."""
        context, place = self.context, self._place
        has_resigned = place.me and place.table.has_resigned(place.me)
        if not (has_resigned or context.lookout.search.is_waiting) and context.route != ROUTE:
            context.lookout.begin(again=True)
            words = _NEVER_MOVED if place.table.late else _CALLED_OFF
            context.dialogs.notify(say(words.given(**self._other.arguments)))
            context.host.go(ROUTE)

    def _timer(self) -> Node:
        reading = self._opened.clock.reading or Reading(True, False, 0)
        left, whole = reading.seconds_left, FIRST_MOVE_MS if reading.is_first else TURN_MS
        label = (
            ngettext("You have {count} second", "You have {count} seconds", left)
            if reading.is_mine
            else ngettext(
                "{Name} has {count} second",
                "{Name} has {count} seconds",
                left,
                **self._other.arguments,
            )
        )
        return el(
            "span.turn-clock",
            str(left),
            role="timer",
            aria_label=label,
            title=label,
            css={"left": f"{left * 1_000 / whole:.2f}"},
            data_mine=reading.is_mine,
            data_short=reading.is_in_grace or left <= _WARNING_SECONDS,
        )

    def _awaited(self) -> str:
        wait = wait_at(self._place.table)
        if self._place.is_unsent and not self._opened.is_in_mid_turn:
            return _("Not sent yet.") if self._opened.is_overdue else _("Sending…")
        if wait is None or wait.need is Need.MOVE:
            return ""
        if wait.need in (Need.LOCKS, Need.AUDIT):
            return _("Checking the round…")
        return (
            _("Waiting for {name}.", name=self._other.phrase)
            if wait.need is Need.DRAW
            else _("Dealing…")
        )

    def _banner(self) -> Child:
        opened, reading, other = self._opened, self._opened.clock.reading, self._other.arguments
        if self.game.is_over:
            return self._at_the_end()
        if opened.is_overdue or opened.has_no_relay:
            return banner(_("No relay can be reached. Boneyard keeps trying."))
        if reading and reading.may_claim and not reading.is_first:
            claim = button(_("Claim the win"), self._claim, style="primary")
            return banner(_("{Name} is out of time.", **other), claim)
        if reading and reading.is_in_grace and not reading.is_mine:
            return banner(
                _("{Name} may have lost the connection, and has a little longer.", **other)
            )
        if reading and self._is_urgent(reading):
            late = _("Move now, or the game will be called off.")
            return banner(
                late if reading.is_first else _("Move now, or {name} may claim the win.", **other)
            )
        return None

    def _at_the_end(self) -> Child:
        place, other = self._place, self._other.arguments
        if place.table.is_called_off:
            return None
        if self._has_gone:
            return banner(_("{Name} left the table.", **other))
        if place.me and place.table.wants_rematch(place.me):
            return banner(_("A rematch waits for {names}.", names=other["name"]))
        if any(map(place.table.wants_rematch, place.table.players)):
            return banner(_("{Name} would like a rematch.", **other))
        return None

    @property
    def _has_gone(self) -> bool:
        return any(player.presence is Presence.GONE for player in self._place.table.players)

    def _way_on(self) -> Child:
        place = self._place
        has_asked = place.me and place.table.wants_rematch(place.me)
        is_on_offer = not (
            has_asked or self._has_gone or place.table.late or place.table.is_called_off
        )
        another = partial(self.context.host.go, f"{ROUTE}={place.table.terms.game}")
        return [
            button(_("Rematch"), Do.DEAL_AGAIN) if is_on_offer else None,
            button(_("New opponent"), another, style="primary", data_rest=True),
        ]

    def _claim(self) -> None:
        if (reading := self._opened.clock.reading) and reading.may_claim:
            self._opened.act(deeds.claim_the_win)

    def _ask_to_resign(self) -> None:
        has_begun = self._place.table.latest.has_begun
        cost = _("It counts as a loss.") if has_begun else _("The game will be called off.")
        resign = partial(self._opened.act, deeds.resign)
        self.context.dialogs.ask(_("Resign?"), cost, _("Resign"), resign)
