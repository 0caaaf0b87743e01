"""The one screen that is showing, and what may lie over it: a dialog and a notice."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from boneyard_web.app.routes import screen_for
from boneyard_web.ports import Cancel, Host
from boneyard_web.screens.home import Home
from boneyard_web.screens.screen import Screen
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.options import SPEEDS
from boneyard_web.ui.sounds import Sound
from boneyard_web.ui.widgets import button, icon_button, sentence

if TYPE_CHECKING:
    from boneyard_web.messages.board import MessageBoard
    from boneyard_web.screens.persistence import Persistence
    from boneyard_web.screens.review.notes import Reviews

NOTICE_MS = 5000


class Dialog(NamedTuple):
    title: str
    body: Callable[[], Child]
    style: str = "sheet"  # or "menu"
    closed: Click | None = None


class App:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.saves = Saves(host)
        self.route: str | None = None
        self.came_from: str | None = None
        self.screen: Screen = Home(self)
        self.reading_rules = False
        self.dialog: Dialog | None = None
        self._notice = ""
        self._cancel_notice: Cancel = lambda: None

    @cached_property
    def messages(self) -> "MessageBoard | None":
        if self.host.messages == "off":
            return None
        from boneyard_web.messages.board import MessageBoard

        return MessageBoard(self)

    @cached_property
    def reviews(self) -> "Reviews":
        from boneyard_web.screens.review.notes import Reviews

        return Reviews()

    @cached_property
    def persistence(self) -> "Persistence":
        from boneyard_web.screens.persistence import Persistence

        return Persistence(self)

    @property
    def situation(self) -> object:
        """Changes whenever the same press might come to mean something else."""
        return self.dialog.title if self.dialog else (self.screen, self.screen.situation)

    def arrive(self, route: str, *, again: bool = False) -> None:
        """The address has changed: `again` by Back, Forward or a reload, and not by a link.

        The rules are static, and the screen waits behind them.
        """
        self.close_dialog()
        self.reading_rules = route.startswith("rules")
        if self.reading_rules or route == self.route:
            return
        self.came_from, self.route = self.route, route
        try:
            self.show(screen_for(self, route, again=again))
        except ValueError as fault:
            self.show(Home(self))
            self.rename("")
            self.tell("This link cannot be opened", sentence(str(fault)))

    def rename(self, route: str) -> None:
        self.route = route
        if not self.reading_rules:
            self.host.rename(route)

    def show(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen

    def open_dialog(self, title: str, body: Callable[[], Child], style: str = "sheet") -> None:
        self.dialog = Dialog(title, body, style)

    def close_dialog(self) -> None:
        dialog, self.dialog = self.dialog, None
        if dialog and dialog.closed:
            dialog.closed()

    def tell(self, title: str, text: str) -> None:
        ok = button("OK", self.close_dialog, style="primary", autofocus=True)
        self.open_dialog(title, lambda: [el("p", text), el("div.buttons", ok)])

    def ask(
        self,
        title: str,
        text: str,
        yes: str,
        then: Click,
        other: Child = None,
        *,
        closed: Click | None = None,
    ) -> None:
        def agree() -> None:
            self.close_dialog()
            then()

        answers = (
            button("Cancel", self.close_dialog, autofocus=True),
            button(yes, agree, style="primary"),
        )
        body = [el("p", text), el("div.buttons", other, answers)]
        self.dialog = Dialog(title, lambda: body, closed=closed)

    def notify(self, text: str) -> None:
        """A line that shows for a moment, and is read aloud."""
        self._cancel_notice()
        self._notice = text
        if text:
            self._cancel_notice = self.host.later(NOTICE_MS, lambda: self.notify(""))

    def copy(self, text: str, what: str) -> None:
        refused = "The browser would not allow copying."
        self.host.copy(text, lambda done: self.notify(f"{what} copied." if done else refused))

    def sound(self, sound: Sound) -> None:
        if self.saves.options.sound:
            self.host.play(sound)

    def pace(self, milliseconds: float) -> float:
        """How long an animation is to take."""
        return 0 if self.host.wants_stillness() else milliseconds * SPEEDS[self.saves.options.speed]

    def learn(self, lesson: str) -> None:
        if lesson not in (learned := self.saves.options.learned):
            self.saves.change_options(learned=learned | {lesson})

    def press(self, key: str) -> bool:
        if self.dialog or self.reading_rules:
            return False
        if key == "m" and self.messages:
            self.messages.open()
            return True
        return self.screen.press(key)

    def stored_elsewhere(self) -> None:
        self.saves.refresh()
        self.screen.stored_elsewhere()

    def render(self) -> Child:
        # A modal dialog hides all else from a screen reader, so the notice goes inside it.
        notice = el("p.notice", self._notice or None, role="status", key="notice")
        return [self.screen.render(), self._dialog(self.dialog, notice) if self.dialog else notice]

    def _dialog(self, dialog: Dialog, notice: Node) -> Node:
        close = icon_button("close", "Close", self.close_dialog)
        return el(
            f"dialog.{dialog.style}",
            el("header", el("h2", dialog.title, id="dialog-title"), close),
            el("div.body", dialog.body()),
            notice,
            key=dialog.title,
            aria_labelledby="dialog-title",
        )
