"""The Tab, made of a real browser."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from js import Promise, document, window
from pyodide.ffi import JsException, create_proxy, to_js

from boneyard_web.ports import Cancel, Host, Permission

_LOCK = "boneyard:lead"
_HANDOVER_MS = 250  # for what the last leader stored to reach this tab


class BrowserTab:
    def __init__(self, host: Host) -> None:
        self._host = host
        # A private window may lack it, even on https.
        self._workers: Any = getattr(window.navigator, "serviceWorker", None)
        self.leads = not window.isSecureContext  # there are no locks on plain http
        self._has_lock = False
        self._queued: Any = None  # to call off a wait for the lock
        self._cancel_handover: Cancel = lambda: None
        self._leading: Callable[[], object] = lambda: None

    @property
    def is_hidden(self) -> bool:
        return bool(document.hidden)

    @property
    def notifications(self) -> Permission:
        can_notify = self._workers and hasattr(window, "Notification")
        return window.Notification.permission if can_notify else "unsupported"

    def watch(self, woken: Callable[[], object], leading: Callable[[], object]) -> None:
        def shown(event: Any) -> None:
            if not self.is_hidden:
                self._ask_for_lead()
                self._host.start(self._withdraw_notifications())
            if event.type == "online" or (event.type != "focus" and not self.is_hidden):
                woken()

        self._leading = leading
        listener = create_proxy(self._host.redrawing(shown))
        for name in ("visibilitychange", "online", "focus"):
            window.addEventListener(name, listener)
        self._ask_for_lead()

    def when_leaving(self, task: Callable[[], object]) -> None:
        def left(event: Any) -> None:
            if event.type == "pagehide" or self.is_hidden:
                task()

        listener = create_proxy(self._host.redrawing(left))
        for name in ("visibilitychange", "pagehide"):  # Safari may close a page with only the last
            window.addEventListener(name, listener)

    async def ask_to_notify(self) -> None:
        await window.Notification.requestPermission()

    def notify(self, title: str, text: str, route: str) -> None:
        """By the service worker, since Android has no other way. It tags a push by route too."""
        icon = document.querySelector("link[rel=apple-touch-icon]").href
        link = f"{self._host.address}#{route}"
        self._host.start(self._show(title, body=text, icon=icon, tag=route, data=link))

    def update(self) -> None:
        window.updateNow()

    async def qr_code(self, text: str) -> list[list[bool]] | None:
        try:
            code = (await window.importLibrary("qr")).generate(text)
        except JsException:  # the library has not come, or the text is too long
            return None
        rows = code.toString(on="#", off=".", pad=0).split()
        return [[square == "#" for square in row] for row in rows]

    def _ask_for_lead(self) -> None:
        """A tab in view steals the lock, since a hidden tab may be frozen while holding it."""
        if not window.isSecureContext or self._has_lock:
            return
        if self._queued:
            self._queued.abort()
        self._host.start(self._hold_lock(steal=not self.is_hidden))

    async def _hold_lock(self, *, steal: bool) -> None:
        """Each time that it is stolen, queue for it again."""
        is_held = False

        def lead() -> None:
            self.leads = True
            self._leading()

        def granted(_lock: object) -> Any:
            nonlocal is_held
            is_held = self._has_lock = True
            self._cancel_handover = self._host.later(_HANDOVER_MS, lead)
            return Promise.new(lambda *_settlers: None)  # it is held for as long as this is pending

        self._queued = None if steal else window.AbortController.new()
        options = to_js({"steal": True} if steal else {"signal": self._queued.signal})
        with suppress(JsException):  # it has been stolen, or the wait has been called off
            await window.navigator.locks.request(_LOCK, options, granted)
        if is_held:
            self._cancel_handover()
            self.leads = self._has_lock = False
            self._host.start(self._hold_lock(steal=False))

    async def _show(self, title: str, **options: str) -> None:
        with suppress(JsException):
            await (await self._workers.ready).showNotification(title, renotify=True, **options)

    async def _withdraw_notifications(self) -> None:
        if self.notifications == "granted":
            with suppress(JsException):
                for notification in await (await self._workers.ready).getNotifications():
                    notification.close()
