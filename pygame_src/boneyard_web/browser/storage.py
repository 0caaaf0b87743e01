"""The browser's localStorage. Where it is denied, even naming it throws."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js
from pyodide.ffi import JsException

from boneyard.core.phrases import phrase
from boneyard_web.ports import StorageError
from boneyard_web.ui.text import say

_FULL = phrase("the browser's storage is full")
_DENIED = phrase("the browser does not allow storage")


class LocalStorage:
    def get(self, key: str) -> str | None:
        with _storage() as storage:
            text = storage.getItem(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        with _storage() as storage:
            storage.setItem(key, text)

    def remove(self, key: str) -> None:
        with _storage() as storage:
            storage.removeItem(key)

    def keys(self) -> list[str]:
        with _storage() as storage:
            return list(js.Object.keys(storage).to_py())


@contextmanager
def _storage() -> Iterator[Any]:
    try:
        storage = getattr(js, "localStorage", None)
        # Some browsers give null instead. An empty storage is false too, so ask for a method.
        if not hasattr(storage, "getItem"):
            raise StorageError(say(_DENIED))
        yield storage
    except JsException as fault:
        raise StorageError(say(_FULL if fault.name == "QuotaExceededError" else _DENIED)) from fault
