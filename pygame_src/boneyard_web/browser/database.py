"""The browser's IndexedDB.

It is used through its own events, and not through a wrapper's promises. A transaction commits as
soon as no request is pending, and Python's `await` resumes only in a later task, which is too late.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import js
from js import JSON, BroadcastChannel, document, window
from pyodide.ffi import JsException, create_proxy

from boneyard.core.phrases import phrase
from boneyard_web.ports import Change, Row, Span, StorageError
from boneyard_web.ui.text import say

NAME = "boneyard"  # all the sites at user.github.io share one set of names
_TABLE, _INDEX = "rows", "places"
_LAST = "\uffff"

_FULL = phrase("the browser's storage is full")
_DENIED = phrase("the browser does not allow storage")

T = TypeVar("T")


class IndexedDatabase:
    def __init__(self, protected: Callable[[Callable[..., object]], Callable[..., None]]) -> None:
        self._protected = protected
        self._connection: Any = None
        self._opening = asyncio.Lock()
        self._other_tabs = BroadcastChannel.new(NAME)
        self._on_lost = create_proxy(self._disconnect)

    def watch(self, changed: Callable[[], object]) -> None:
        self._other_tabs.onmessage = create_proxy(self._protected(lambda _event: changed()))
        # A page that the browser has frozen, or kept for Back, has missed the messages.
        shown = self._protected(lambda _event: document.hidden or changed())
        document.addEventListener("visibilitychange", create_proxy(shown))

    async def read(self, keys: Sequence[str] = (), span: Span | None = None) -> list[Row]:
        async def run(table: Any) -> list[Row]:
            requests = js.Array.of(*[table.get(key) for key in keys])
            if span:
                most = () if span.most is None else (span.most,)
                requests.push(_source(table, span).getAll(_range(span), *most))
            await _end_of(table.transaction)
            # One text for all, since each value that crosses into Python has its cost.
            results = json.loads(JSON.stringify(requests, _READ))
            found = [each.get("result") for each in results]
            rows = [*filter(None, found[: len(keys)]), *(found[-1] if span else ())]
            return [Row(row["key"], row["text"], tuple(row["places"])) for row in rows]

        return await self._transact("readonly", run)

    async def count(self, span: Span) -> int:
        async def run(table: Any) -> int:
            request = _source(table, span).count(_range(span))
            await _end_of(table.transaction)
            return int(request.result)

        return await self._transact("readonly", run)

    async def write(
        self, unchanged: Row, lots: Iterator[list[Change]], *, to_disk: bool = False
    ) -> bool:
        async def run(table: Any) -> bool:
            check, is_unchanged = table.get(unchanged.key), False
            failures: list[Exception] = []

            def go_on(event: Any) -> None:
                nonlocal is_unchanged
                if event.target == check:
                    is_unchanged = (check.result.text if check.result else "") == unchanged.text
                try:
                    if is_unchanged and (lot := next(lots, None)):
                        _make(table, lot).onsuccess = proxy
                except Exception as fault:  # noqa: BLE001
                    failures.append(fault)
                    table.transaction.abort()

            check.onsuccess = proxy = create_proxy(go_on)
            try:
                await _end_of(table.transaction)
            except StorageError:
                if failures:
                    raise failures[0] from None
                raise
            finally:
                proxy.destroy()
            return is_unchanged

        durability = "strict" if to_disk else "relaxed"
        if is_written := await self._transact("readwrite", run, durability):
            self._other_tabs.postMessage("written")
        return is_written

    async def _transact(
        self, mode: str, run: Callable[[Any], Awaitable[T]], durability: str = "default"
    ) -> T:
        try:
            try:
                transaction = (await self._open()).transaction(_TABLE, mode, durability=durability)
            except JsException:  # Safari drops the connection of a page in the background
                self._disconnect()
                transaction = (await self._open()).transaction(_TABLE, mode, durability=durability)
            return await run(transaction.objectStore(_TABLE))
        except (JsException, StorageError) as fault:
            self._disconnect()
            raise fault if isinstance(fault, StorageError) else _refusal(fault) from None

    async def _open(self) -> Any:
        async with self._opening:
            if self._connection is None:
                if not getattr(window, "indexedDB", None):
                    raise _refusal(None)
                request = window.indexedDB.open(NAME, 1)
                request.onupgradeneeded = lay_out = create_proxy(_lay_out)
                is_open = await _first_of(request, "success", "error")
                lay_out.destroy()
                if not is_open:
                    raise _refusal(request.error)
                self._connection = request.result
                # An open connection would hold up a later release, or the clearing of site data.
                request.result.onversionchange = request.result.onclose = self._on_lost
        return self._connection

    def _disconnect(self, _event: object = None) -> None:
        if self._connection is not None:
            with suppress(JsException):
                self._connection.close()
            self._connection = None


_READ = JSON.parse('["result", "key", "text", "places"]')


def _lay_out(event: Any) -> None:
    table = event.target.result.createObjectStore(_TABLE, keyPath="key")
    table.createIndex(_INDEX, "places", multiEntry=True)


def _source(table: Any, span: Span) -> Any:
    return table if span.by_key else table.index(_INDEX)


def _range(span: Span) -> Any:
    return js.IDBKeyRange.bound(span.after or span.prefix, span.prefix + _LAST, bool(span.after))


def _make(table: Any, lot: list[Change]) -> Any:
    """Gives the last request."""
    changes = [each if isinstance(each, str) else each._asdict() for each in lot]
    put, delete = table.put, table.delete
    return [
        delete(each) if isinstance(each, str) else put(each)
        for each in JSON.parse(json.dumps(changes))
    ][-1]


async def _first_of(target: Any, wanted: str, unwanted: str) -> bool:
    """Wait for one of two events. True if it is the first."""
    came = asyncio.get_running_loop().create_future()
    proxy = create_proxy(
        lambda event: None if came.done() else came.set_result(event.type == wanted)
    )
    for name in wanted, unwanted:
        target.addEventListener(name, proxy)
    try:
        return bool(await came)
    finally:
        for name in wanted, unwanted:
            target.removeEventListener(name, proxy)
        proxy.destroy()


async def _end_of(transaction: Any) -> None:
    if not await _first_of(transaction, "complete", "abort"):
        raise _refusal(transaction.error)


def _refusal(error: Any) -> StorageError:
    is_full = getattr(error, "name", "") == "QuotaExceededError"
    return StorageError(say(_FULL if is_full else _DENIED))
