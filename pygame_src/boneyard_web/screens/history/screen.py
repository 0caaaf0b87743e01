"""Each player's finished games, and the ways in and out of the device."""

from boneyard_web.screens.context import Context
from boneyard_web.screens.history.backup_card import BackupCard
from boneyard_web.screens.history.games_card import GamesCard
from boneyard_web.screens.history.pads_card import PadsCard
from boneyard_web.screens.history.record_card import RecordCard
from boneyard_web.screens.history_view import View
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.working import Working
from boneyard_web.ui.markup import Child
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import page


class History(Screen):
    name = "history"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        is_back = (context.came_from or "").startswith(("review", "match="))
        self._working = working = Working(context)
        self._games = GamesCard(context, working, (is_back and context.place_in_history) or View())
        self._pads = PadsCard(context)
        self._record_card, self._backup_card = (
            RecordCard(context.host),
            BackupCard(context, working),
        )

    @property
    def title(self) -> str:
        return _("History")

    @property
    def is_busy(self) -> bool:
        return self._games.is_busy or self._pads.is_busy

    def leave(self) -> None:
        self.context.place_in_history = self._games.view
        self._working.stop()

    def refresh(self) -> None:
        self._games.refresh()
        self._pads.refresh(self._games.view.player)
        self._backup_card.refresh()  # last, since to read the rest may set some of it aside

    def render(self) -> Child:
        past = self._games.render(), self._pads.render()
        ways = self._record_card.render(), self._backup_card.backup()
        return page(self.title, self._backup_card.set_aside(), past, ways)
