"""The browser's localStorage. Where it is denied, even naming it throws, or gives null."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

_DENIED = JsException, AttributeError


class BrowserLocalStorage:
    def get(self, key: str) -> str | None:
        with suppress(*_DENIED):
            if isinstance(text := js.localStorage.getItem(key), str):
                return text
        return None

    def set(self, key: str, text: str) -> None:
        with suppress(*_DENIED):
            js.localStorage.setItem(key, text)

    def remove(self, key: str) -> None:
        with suppress(*_DENIED):
            js.localStorage.removeItem(key)

    def keys(self) -> list[str]:
        with suppress(*_DENIED):
            return list(js.Object.keys(js.localStorage).to_py())
        return []
