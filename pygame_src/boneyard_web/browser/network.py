"""The Network, made of a real browser."""

from collections.abc import Callable
from math import isnan
from typing import Any

from js import AbortSignal, Date, WebSocket, window
from pyodide.ffi import JsException, create_proxy

from boneyard_web.browser.cryptography import AesGcm, Secp256k1
from boneyard_web.browser.request import Request
from boneyard_web.ports import Cancel, Cipher, Curve, Host, Job, Listener, Socket, SocketListener

Protect = Callable[[Callable[..., object]], Callable[..., None]]

_SITE_PATIENCE_MS = 5_000


class BrowserSocket:
    def __init__(self, url: str, listener: SocketListener, protected: Protect) -> None:
        self._socket = socket = WebSocket.new(url)
        self._listener = listener
        self._proxy = create_proxy(protected(self._happened))
        socket.onopen = socket.onmessage = socket.onclose = self._proxy

    def send(self, text: str) -> None:
        self._socket.send(text)

    def close(self) -> None:
        socket = self._socket
        if socket.onclose:
            socket.onopen = socket.onmessage = socket.onclose = None
            socket.close()
            self._proxy.destroy()

    def _happened(self, event: Any) -> None:
        if event.type == "open":
            self._listener.opened()
        elif event.type == "close":
            self.close()
            self._listener.closed()
        elif isinstance(text := event.data, str):
            self._listener.heard(text)


class _Forbidden:
    """A socket that the browser would not even try, such as ws: from an https page."""

    def __init__(self, cancel: Cancel) -> None:
        self._cancel = cancel

    def close(self) -> None:
        self._cancel()

    def send(self, text: str) -> None: ...


class BrowserNetwork:
    def __init__(self, host: Host, protected: Protect, start: Callable[[Job], Cancel]) -> None:
        self._url, self._protected = host.address, protected
        self.later, self.start = host.quietly_later, start
        self.can_encrypt = bool(window.isSecureContext)

    def request(self, url: str, body: str | None, listener: Listener) -> Cancel:
        return Request(url, body, listener, self._protected).cancel

    def connect(self, url: str, listener: SocketListener) -> Socket:
        try:
            return BrowserSocket(url, listener, self._protected)
        except JsException:
            return _Forbidden(self.later(0, listener.closed))

    def cipher(self, key: bytes) -> Cipher:
        return AesGcm(key)

    async def load_curve(self) -> Curve | None:
        try:
            return Secp256k1(await window.importLibrary("secp256k1"))
        except JsException:
            return None

    async def site_time(self) -> float | None:
        signal = AbortSignal.timeout(_SITE_PATIENCE_MS)
        try:
            response = await window.fetch(self._url, method="HEAD", cache="no-store", signal=signal)
        except JsException:
            return None
        milliseconds = Date.parse(response.headers.get("Date") or "")
        return None if isnan(milliseconds) else float(milliseconds) / 1000
