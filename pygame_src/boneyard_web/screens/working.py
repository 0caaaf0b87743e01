"""A long job, such as a backup, with a dialog that shows how far it has come."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from boneyard_web.database.pace import Pace
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.ui.dialogs import Dialog
from boneyard_web.ui.markup import Child, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, percent


class Working:
    """One job at a time. A short one shows no dialog."""

    def __init__(self, context: Context) -> None:
        self._host, self._dialogs = context.host, context.dialogs
        self._is_at_work = False
        self._cancel: Cancel = tuple

    def start(
        self, title: str, job: Callable[[Pace], Awaitable[None]], *, can_stop: bool = True
    ) -> None:
        """The job may open a dialog of its own as it ends."""
        dialogs, is_shown, plea = self._dialogs, False, _("Keep this page open.")

        def body() -> Child:
            bar = el("progress", value=f"{pace.done:.3f}", aria_label=title)
            cancel = button(_("Cancel"), dialogs.close, autofocus=True)
            rest = el("div.buttons", cancel) if can_stop else el("p", plea)
            return [el("div.progress", bar, el("b", percent(pace.done), aria_hidden="true")), rest]

        def report() -> None:
            nonlocal is_shown
            if not is_shown:
                is_shown, dialogs.current = True, dialog
            self._host.redraw()

        async def work() -> None:
            try:
                await job(pace)
            finally:
                self._is_at_work = False
                if dialogs.current is dialog:
                    dialogs.current = None

        if not self._is_at_work:
            closed = self.stop if can_stop else partial(dialogs.notify, f"{title} {plea}")
            pace, dialog = Pace(self._host.clock, report), Dialog(title, body, closed=closed)
            self._is_at_work, self._cancel = True, tuple
            cancel = self._host.start(work())
            self._cancel = cancel if can_stop else tuple

    def stop(self) -> None:
        self._cancel()

    def file_name(self, what: str, ending: str) -> str:
        day = time.strftime("%Y-%m-%d", time.localtime(self._host.now()))
        return f"boneyard-{what}-{day}{ending}"
