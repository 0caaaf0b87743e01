"""Keeping a browser from erasing what a player has saved."""

from typing import TYPE_CHECKING

from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.widgets import button

if TYPE_CHECKING:
    from boneyard_web.app.shell import App

_LESSON = "home screen"
_STEPS = (
    "In History, tap Back up.",
    "In the browser’s Share menu, choose Add to Home Screen.",
    "Open Boneyard from there. It starts empty: in History, tap Restore.",
)


class Persistence:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._has_asked = False
        self._warned_at: str | None = None

    def round_ended(self, deal: str) -> None:
        """Now there is a score to lose, and a browser's question interrupts no play."""
        app = self._app
        if not self._has_asked:  # once a visit, since Chrome agrees only after some use
            self._has_asked = True
            app.host.keep_storage()
        if app.host.erases_unused_storage and _LESSON not in app.saves.options.learned:
            app.learn(_LESSON)
            self._warned_at = deal

    def warning(self, deal: str) -> Node | None:
        """For the first result on a device, and no other."""
        if deal != self._warned_at:
            return None
        text = el("p", "After a week away, this browser may erase your games and scores.")
        return el("div.safekeeping", text, button("Keep them", self._explain, style="quiet"))

    def _explain(self) -> None:
        body = [
            el("p", "On your Home Screen, Boneyard keeps them for as long as you like."),
            el("ol", (el("li", step) for step in _STEPS)),
            el("div.buttons", el("a.button.primary", "Go to History", href="#history")),
        ]
        self._app.open_dialog("Keep your games", lambda: body)
