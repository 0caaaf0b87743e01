"""The Push, made of a real browser."""

import asyncio
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from typing import Any

from js import URL, AbortSignal, Response, window
from pyodide.ffi import JsException, to_js

from boneyard_web.ports import Answer, Host, Subscription

_PATIENCE_MS = 10_000
_SUBSCRIBING_SECONDS = 30  # on a first visit, the worker may still be installing


class BrowserPush:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._workers: Any = getattr(window.navigator, "serviceWorker", None)
        self.can_subscribe = bool(self._workers) and hasattr(window, "PushManager")
        self._home = URL.new(".", host.address).href  # the worker's scope
        self._in_order = asyncio.Lock()

    async def fetch(self, method: str, url: str, body: str | None = None) -> Answer:
        options: dict[str, object] = {} if body is None else {"body": body}
        signal = AbortSignal.timeout(_PATIENCE_MS)
        try:
            response = await window.fetch(
                url, method=method, keepalive=method == "POST", signal=signal, **options
            )
            return Answer(response.status, await response.text())
        except JsException:
            return Answer(0, "")

    async def subscription(self) -> Subscription | None:
        with suppress(JsException):
            return _read(await self._held())
        return None

    async def subscribe(self, key: str) -> Subscription | None:
        async def subscribe() -> Any:
            manager = (await self._workers.ready).pushManager
            point = to_js(urlsafe_b64decode(key + "="))
            return await manager.subscribe(userVisibleOnly=True, applicationServerKey=point)

        with suppress(JsException, TimeoutError):
            return _read(await asyncio.wait_for(subscribe(), _SUBSCRIBING_SECONDS))
        return None

    async def unsubscribe(self) -> None:
        with suppress(JsException):
            if held := await self._held():
                await held.unsubscribe()

    def brief_worker(self, text: str | None) -> None:
        name = f"boneyard-waking:{self._home}"  # as in web/service-worker.js

        async def keep() -> None:
            async with self._in_order:
                with suppress(JsException):  # storage is full or denied
                    if text is None:
                        await window.caches.delete(name)
                    else:
                        cache = await window.caches.open(name)
                        await cache.put(f"{self._home}briefing", Response.new(text))

        if hasattr(window, "caches"):
            self._host.quietly_start(keep())

    def set_badge(self, count: int) -> None:
        async def show() -> None:
            with suppress(JsException):
                await window.navigator.setAppBadge(count)

        if hasattr(window.navigator, "setAppBadge"):
            self._host.quietly_start(show())

    async def _held(self) -> Any:
        registration = self.can_subscribe and await self._workers.getRegistration()
        return registration and await registration.pushManager.getSubscription()


def _read(held: Any) -> Subscription | None:
    if not held:
        return None
    keys, point = held.toJSON().to_py()["keys"], held.options.applicationServerKey
    key = urlsafe_b64encode(point.to_bytes()).decode().rstrip("=") if point else ""
    return Subscription(held.endpoint, keys["auth"], keys["p256dh"], key)
