"""Something that a screen shows, and that has to be fetched from the database."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from boneyard_web.ports import Cancel, Host

_HOLD_MS = 300  # for which the last screen stays, so that this one need not show half empty

T = TypeVar("T")


class Reading(Generic[T]):
    """The last value stands until the next has come."""

    def __init__(self, host: Host, value: T, changed: Callable[[], object] | None = None) -> None:
        """One that reports when it has `changed` is never waited for."""
        self._host, self.value, self._changed = host, value, changed
        self.has_come = False
        self.is_awaited = False  # and is worth holding the page for
        self._basis: object = None
        self._cancel: Cancel = tuple
        self._stop_timing: Cancel = tuple

    def keep_up(self, basis: object, fetch: Callable[[], Awaitable[T]]) -> None:
        """Fetch it afresh if what it depends on has changed."""
        if basis == self._basis:
            return
        is_at_once = True

        async def take() -> None:
            before, self.value = self.value, await fetch()
            self.has_come, self.is_awaited = True, False
            self._stop_timing()
            if self._changed and self.value == before:
                return
            if self._changed:
                self._changed()
            if not is_at_once:
                self._host.redraw()

        self.stop()
        self._basis, self.is_awaited = basis, self._changed is None
        self._cancel = self._host.quietly_start(take())
        is_at_once = False
        if self.is_awaited:
            self._stop_timing = self._host.later(_HOLD_MS, self._stop_holding)

    def stop(self) -> None:
        self._cancel()
        self._stop_timing()
        self._basis, self.is_awaited = None, False

    def _stop_holding(self) -> None:
        self.is_awaited = False
