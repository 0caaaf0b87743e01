"""The Tab, made of a real browser."""

from collections.abc import Callable
from typing import Any

from js import Promise, document, window
from pyodide.ffi import JsException, create_proxy

from boneyard_web.browser import libraries
from boneyard_web.browser.values import js_object
from boneyard_web.ports import Cancel, Permission

_LOCK = "boneyard:lead"
_HANDOVER_MS = 250  # for what the last leader stored to reach this tab


class BrowserTab:
    def __init__(
        self,
        address: str,
        redrawing: Callable[[Callable[..., object]], Callable[..., None]],
        later: Callable[[float, Callable[[], object]], Cancel],
    ) -> None:
        self._address, self._redrawing, self._later = address, redrawing, later
        self._locks: Any = getattr(window.navigator, "locks", None)  # not on plain http
        self._workers: Any = getattr(window.navigator, "serviceWorker", None)
        self.leads = self._locks is None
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
                self._withdraw_notifications()
            if event.type == "online" or (event.type != "focus" and not self.is_hidden):
                woken()

        self._leading = leading
        listener = create_proxy(self._redrawing(shown))
        for name in ("visibilitychange", "online", "focus"):
            window.addEventListener(name, listener)
        self._ask_for_lead()

    def ask_to_notify(self, answered: Callable[[], object]) -> None:
        window.Notification.requestPermission().then(self._redrawing(lambda _answer: answered()))

    def notify(self, title: str, text: str, route: str) -> None:
        """By the service worker, since Android has no other way."""
        icon = document.querySelector("link[rel=apple-touch-icon]").href
        link = f"{self._address}#{route}"
        options = js_object(body=text, icon=icon, tag=route, renotify=True, data=link)
        self._with_worker(lambda worker: worker.showNotification(title, options).catch(_ignore))

    def update(self) -> None:
        window.updateNow()

    def qr_code(self, text: str, done: Callable[[list[list[bool]] | None], object]) -> None:
        def loaded(library: Any) -> None:
            try:
                code = library.generate(text)
            except JsException:  # it is too long
                done(None)
            else:
                rows = code.toString(js_object(on="#", off=".", pad=0)).split()
                done([[square == "#" for square in row] for row in rows])

        libraries.load("qr", self._redrawing(loaded), self._redrawing(lambda _fault: done(None)))

    def _ask_for_lead(self) -> None:
        """A tab in view steals the lock, since a hidden tab may be frozen while holding it."""
        if self._locks is None or self._has_lock:
            return
        if self._queued:
            self._queued.abort()
        self._queued = window.AbortController.new() if self.is_hidden else None
        if self._queued:
            self._request(js_object(signal=self._queued.signal))
        else:
            self._request(js_object(steal=True))

    def _request(self, options: Any) -> None:
        is_held = False

        def lead() -> None:
            self.leads = True
            self._leading()

        def granted(_lock: object) -> Any:
            nonlocal is_held
            is_held = self._has_lock = True
            self._cancel_handover = self._later(_HANDOVER_MS, lead)
            return Promise.new(_ignore)  # it is held for as long as this is pending

        def lost(_fault: object) -> None:
            if is_held:
                self._cancel_handover()
                self.leads = self._has_lock = False
                self._queued = window.AbortController.new()
                self._request(js_object(signal=self._queued.signal))

        self._locks.request(_LOCK, options, granted).catch(self._redrawing(lost))

    def _withdraw_notifications(self) -> None:
        def close(notifications: Any) -> None:
            for notification in notifications:
                notification.close()

        if self.notifications == "granted":
            self._with_worker(lambda worker: worker.getNotifications().then(close, _ignore))

    def _with_worker(self, task: Callable[[Any], object]) -> None:
        self._workers.ready.then(self._redrawing(task))


def _ignore(*_values: object) -> None: ...
