"""A request whose answer is heard as it arrives.

EventSource would hide the status that says why a server refused.
"""

from collections.abc import Callable
from typing import Any

from js import XMLHttpRequest
from pyodide.ffi import create_proxy

from boneyard_web.ports import Listener


class Request:
    def __init__(
        self, url: str, body: str | None, listener: Listener, protected: Callable[..., Any]
    ) -> None:
        self._listener = listener
        self._heard = 0
        self._is_open = True
        self._proxies = create_proxy(protected(self._progress)), create_proxy(protected(self._end))
        self._request = request = XMLHttpRequest.new()
        request.onprogress, request.onloadend = self._proxies
        request.open("GET" if body is None else "POST", url)
        request.send(body or "")

    def cancel(self) -> None:
        if self._is_open:
            self._is_open = False
            self._request.onprogress = self._request.onloadend = None
            self._request.abort()
            for proxy in self._proxies:
                proxy.destroy()

    def _progress(self, _event: object = None) -> None:
        text = self._request.responseText
        news, self._heard = text[self._heard :], len(text)
        if news:
            self._listener.heard(self._request.status, news)

    def _end(self, _event: object = None) -> None:
        self._progress()
        if self._is_open:
            status = self._request.status
            self.cancel()
            self._listener.ended(status)
