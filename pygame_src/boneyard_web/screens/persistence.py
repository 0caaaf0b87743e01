"""Keeping a browser from erasing what a player has saved."""

from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.markup import el
from boneyard_web.ui.text import _

_LESSON = "home screen"


class Persistence:
    def __init__(self, host: Host, saves: Saves, dialogs: Dialogs) -> None:
        self._host, self._saves, self._dialogs = host, saves, dialogs
        self._has_asked = False
        self._warned_at: str | None = None

    def round_ended(self, deal: str) -> None:
        """Now there is a score to lose, and a browser's question interrupts no play."""
        if not self._has_asked:  # once a visit, since Chrome agrees only after some use
            self._has_asked = True
            self._host.keep_storage()
        if self._host.erases_unused_storage and _LESSON not in self._saves.options.learned:
            self._saves.preferences.learn(_LESSON)
            self._warned_at = deal

    def warns_at(self, deal: str) -> bool:
        """For the first result on a device, and no other."""
        return deal == self._warned_at

    def explain(self) -> None:
        steps = (
            _("In History, tap Back up."),
            _("In the browser’s Share menu, choose Add to Home Screen."),
            _("Open Boneyard from there. It starts empty: in History, tap Restore."),
        )
        body = [
            el("p", _("On your Home Screen, Boneyard keeps them for as long as you like.")),
            el("ol", (el("li", step) for step in steps)),
            el("div.buttons", el("a.button.primary", _("Go to History"), href="#history")),
        ]
        self._dialogs.open(_("Keep your games"), lambda: body)
