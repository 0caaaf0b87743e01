"""Tells the player, on whichever screen, what has come of their wait for a stranger."""

from functools import partial
from math import ceil

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.friends.identity import identity
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.tables import Tables
from boneyard_web.play.contest import GAMES
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.strangers.meeting import Meeting
from boneyard_web.strangers.search import Ending, Search
from boneyard_web.ui import sounds
from boneyard_web.ui.dialogs import Dialog, Dialogs
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, ngettext, say, sentence
from boneyard_web.ui.widgets import banner, button, icon_button

ROUTE = "anyone"
_UNSEEN_MS = 800  # a tap so soon after the question was meant for the game under it
ENDINGS = {
    Ending.MISSED: phrase(
        "Someone came, but you did not answer in time. You are no longer waiting."
    ),
    Ending.TOO_LONG: phrase("Nobody came in half an hour, so you are no longer waiting."),
    Ending.LET_DOWN: phrase("Several offers came to nothing, so you are no longer waiting."),
    Ending.SPENT: phrase(
        "Waiting has used its share of today’s messages at this site’s relay. The rest is kept "
        "for your games, so try again tomorrow."
    ),
    Ending.ELSEWHERE: phrase("You are now waiting, or playing, in another tab."),
}


class Lookout:
    def __init__(self, host: Host, saves: Saves, dialogs: Dialogs, tables: Tables) -> None:
        self._host, self._saves, self._dialogs = host, saves, dialogs
        self.search = Search(host, saves, tables, self)
        self.is_shown = False  # the queue's own screen
        self._asked: tuple[Meeting, Dialog] | None = None
        self._told: object = None

    @property
    def is_looking(self) -> bool:
        return self.is_shown and not (self._host.tab.is_hidden or self._dialogs.current)

    @property
    def is_calling(self) -> bool:
        """For the player to confirm."""
        return bool(self.search.meeting and not self.search.meeting.is_confirmed)

    def begin(self, *, again: bool = False) -> None:
        async def begin() -> None:
            try:
                await self.search.begin(again=again)
            except RefusalError as refusal:
                self._dialogs.tell(_("The table cannot be opened"), sentence(refusal.reason))

        self._host.start(begin())

    def banner(self) -> Node | None:
        """Over a game against the computer."""
        if not self.search.is_waiting:
            return None
        is_cut_off = self.search.hall.has_no_relay
        words = (
            _("Waiting, but no relay can be reached.") if is_cut_off else _("Waiting for a player…")
        )
        return banner(words, icon_button("close", _("Stop waiting"), self.search.stop))

    def changed(self) -> None:
        search = self.search
        if self._asked and self._asked[0] is not search.meeting:
            self._stop_asking()
            if search.is_waiting:
                self._dialogs.notify(_("They did not come. You are still waiting."))
        if search.meeting and self.is_calling and not self._asked:
            self._ask(search.meeting)
        told, self._told = self._told, (search.ending, search.is_waiting, search.hall.has_no_relay)
        if told != self._told and search.ending and not self.is_shown:
            self._dialogs.notify(say(ENDINGS[search.ending]))
        if told != self._told or self.is_shown or self._asked:
            self._host.redraw()

    def begun(self, opened: OpenTable) -> None:
        self._stop_asking()
        self._knock()
        self._host.go(opened.route)

    def _ask(self, meeting: Meeting) -> None:
        def closed() -> None:
            if self.search.meeting is meeting and not meeting.is_confirmed:
                self.search.stop()
                self._dialogs.notify(_("You are no longer waiting."))

        def decline() -> None:
            if self._host.clock() - asked_at >= _UNSEEN_MS:
                self._dialogs.close()

        asked_at, question = self._host.clock(), partial(self._question, meeting, decline)
        dialog = Dialog(_("A player is here"), question, closed=closed, is_unasked_for=True)
        self._dialogs.close()
        self._asked, self._dialogs.current = (meeting, dialog), dialog
        self._knock()
        if self._host.tab.is_hidden and identity(self._saves.store).notifies:
            self._host.tab.notify(_("A player is here"), say(GAMES[meeting.game].title), ROUTE)

    def _question(self, meeting: Meeting, decline: Click) -> Child:
        if meeting.is_confirmed:
            return el("p", _("Waiting for them to confirm…"), role="status")
        seconds = max(0, ceil(self.search.patience_left / 1_000))
        left = ngettext("{count} second left", "{count} seconds left", seconds)
        play = button(_("Play"), self.search.confirm, style="primary", autofocus=True)
        return [
            el("p", _("They would like to play {game}.", game=GAMES[meeting.game].title)),
            None if self.is_shown else el("p", _("Your other games are kept as they are.")),
            el("p.muted", left, role="timer"),
            el("div.buttons", button(_("Not now"), decline), play),
        ]

    def _stop_asking(self) -> None:
        if self._asked and self._dialogs.current is self._asked[1]:
            self._dialogs.current = None
            self._host.redraw()
        self._asked = None

    def _knock(self) -> None:
        if self._saves.options.sound:
            self._host.play(sounds.KNOCK)
