"""The Network, made of a real browser."""

from collections.abc import Callable
from math import isnan
from typing import Any

from js import AbortSignal, Date, WebSocket, window
from pyodide.ffi import JsException, create_proxy

from boneyard_web.browser import libraries
from boneyard_web.browser.cryptography import AesGcm, Protect, Schnorr
from boneyard_web.browser.ntfy import Request
from boneyard_web.browser.values import js_object
from boneyard_web.ports import Cancel, Cipher, Listener, Signer, Socket, SocketListener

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
        self.close = cancel

    def send(self, text: str) -> None: ...


class BrowserNetwork:
    def __init__(
        self,
        address: str,
        protected: Protect,
        later: Callable[[float, Callable[[], object]], Cancel],
    ) -> None:
        self._address, self._protected, self._later = address, protected, later
        self.can_encrypt = bool(getattr(window.crypto, "subtle", None))

    def later(self, milliseconds: float, task: Callable[[], object]) -> Cancel:
        return self._later(milliseconds, task)

    def request(self, url: str, body: str | None, listener: Listener) -> Cancel:
        return Request(url, body, listener, self._protected).cancel

    def connect(self, url: str, listener: SocketListener) -> Socket:
        try:
            return BrowserSocket(url, listener, self._protected)
        except JsException:
            return _Forbidden(self.later(0, listener.closed))

    def cipher(self, key: bytes) -> Cipher:
        return AesGcm(key, self._protected)

    def load_signer(self, done: Callable[[Signer | None], object]) -> None:
        libraries.load(
            "secp256k1",
            self._protected(lambda module: done(Schnorr(module.schnorr, self._protected))),
            self._protected(lambda _fault: done(None)),
        )

    def site_time(self, done: Callable[[float | None], object]) -> None:
        def answered(response: Any) -> None:
            milliseconds = Date.parse(response.headers.get("Date") or "")
            done(None if isnan(milliseconds) else milliseconds / 1000)

        signal = AbortSignal.timeout(_SITE_PATIENCE_MS)
        window.fetch(self._address, js_object(method="HEAD", cache="no-store", signal=signal)).then(
            self._protected(answered), self._protected(lambda _fault: done(None))
        )
