"""What may lie over a screen: one dialog, and a notice."""

from collections.abc import Callable
from typing import NamedTuple

from boneyard.core.phrases import Phrase
from boneyard_web.ports import Cancel, Host
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, field, icon_button

NOTICE_MS = 5000


class Dialog(NamedTuple):
    title: str | Phrase  # a phrase, if the language may change while it is open
    body: Callable[[], Child]
    style: str = "sheet"  # or "menu", or "wide"
    closed: Click | None = None
    refresh: Click | None = None  # reads what `body` is to show, which does not touch storage
    corner: Callable[[], Child] | None = None  # a control beside the title
    is_unasked_for: bool = False  # so a tap beside it was meant for what it has covered


class Dialogs:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.current: Dialog | None = None
        self._notice = ""
        self._cancel_notice: Cancel = lambda: None

    def open(self, title: str | Phrase, body: Callable[[], Child], style: str = "sheet") -> None:
        self.current = Dialog(title, body, style)

    def close(self) -> None:
        dialog, self.current = self.current, None
        if dialog and dialog.closed:
            dialog.closed()

    def tap_beside(self) -> None:
        if self.current and not self.current.is_unasked_for:
            self.close()

    def tell(self, title: str, text: str) -> None:
        ok = button(_("OK"), self.close, style="primary", autofocus=True)
        self.open(title, lambda: [el("p", text), el("div.buttons", ok)])

    def ask(
        self,
        title: str,
        text: str,
        yes: str,
        then: Click,
        other: Child = None,
        *,
        no: str = "",
        closed: Click | None = None,
    ) -> None:
        def agree() -> None:
            self.close()
            then()

        answers = (
            button(no or _("Cancel"), self.close, autofocus=True),
            button(yes, agree, style="primary"),
        )
        # The two answers wrap as one.
        body = [el("p", text), el("div.buttons", other, el("div.buttons", answers))]
        self.current = Dialog(title, lambda: body, closed=closed)

    def notify(self, text: str) -> None:
        """A line that shows for a moment, and is read aloud."""
        self._cancel_notice()
        self._notice = text
        if text:
            self._cancel_notice = self._host.later(NOTICE_MS, lambda: self.notify(""))

    def copy(self, text: str, notice: str, then: Click | None = None) -> None:
        """`then` is called once the player has the text."""
        self._host.start(self._copy(text, notice, then))

    def share(
        self,
        title: str,
        text: str,
        link: str,
        copied: str = "",
        instead: str = "",
        then: Click | None = None,
    ) -> None:
        """By the device's share sheet. If that cannot be, the link is copied, or `instead`."""

        async def send() -> None:
            if (outcome := await self._host.share(title, text, link)) == "failed":
                await self._copy(instead or link, copied or _("Link copied."), then)
            elif outcome == "sent" and then:
                then()

        self._host.start(send())

    async def _copy(self, text: str, notice: str, then: Click | None) -> None:
        if not await self._host.copy(text):
            self._show_to_copy(text, then)
            return
        self.notify(notice)
        if then:
            then()

    def _show_to_copy(self, text: str, then: Click | None) -> None:
        """A chat app's own browser may have neither a share sheet nor a clipboard."""

        def done() -> None:
            self.close()
            if then:
                then()

        shown = el("textarea", value=text, readonly=True, rows=3, autofocus=True)
        body = [
            field(_("This browser would not copy it for you, so copy it from here."), shown),
            el("div.buttons", button(_("I have sent it") if then else _("OK"), done)),
        ]
        self.open(_("Copy"), lambda: body, "sheet.to-copy")

    def refresh(self) -> None:
        if self.current and self.current.refresh:
            self.current.refresh()

    def render(self) -> Node:
        notice = el("p.notice", self._notice or None, role="status", key="notice")
        if (dialog := self.current) is None:
            return notice
        title = dialog.title if isinstance(dialog.title, str) else say(dialog.title)
        corner = dialog.corner and dialog.corner()
        close = icon_button("close", _("Close"), self.close, autofocus=bool(corner))
        return el(
            f"dialog.{dialog.style}",
            el("header", el("h2", title, id="dialog-title"), corner, close),
            el("div.body", dialog.body()),
            notice,  # a modal dialog hides all outside it from a screen reader
            key=str(dialog.title),
            aria_labelledby="dialog-title",
        )
