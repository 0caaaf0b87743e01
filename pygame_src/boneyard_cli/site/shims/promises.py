"""Stands in for asyncio. Pyodide needs from it only a future to wrap each JavaScript promise in.

The page has `then`, `catch` and `finally_`, as with Pyodide's own futures, but no `await`.
"""

import sys
import traceback
from collections.abc import Callable
from typing import Any

Handler = Callable[[Any], object]


class Future:
    def __init__(self) -> None:
        self._done = self._failed = self._heard = False
        self._value: Any = None
        self._waiting: list[tuple[Future, Handler | None, Handler | None]] = []

    def done(self) -> bool:
        return self._done

    def set_result(self, value: object) -> None:
        self._settle(value, failed=False)

    def set_exception(self, error: BaseException) -> None:
        self._settle(error, failed=True)

    def then(self, onfulfilled: Handler | None, onrejected: Handler | None = None) -> "Future":
        following = Future()
        self._heard = True
        self._waiting.append((following, onfulfilled, onrejected))
        self._notify()
        return following

    def catch(self, onrejected: Handler) -> "Future":
        return self.then(None, onrejected)

    def finally_(self, onfinally: Callable[[], object]) -> "Future":
        def either_way(_: object) -> Future:
            onfinally()
            return self

        return self.then(either_way, either_way)

    def __del__(self) -> None:
        if self._failed and not self._heard:
            details = "".join(traceback.format_exception(self._value))
            sys.stderr.write(f"A promise failed, and nothing caught it:\n{details}")

    def _settle(self, value: object, *, failed: bool) -> None:
        self._done, self._failed, self._value = True, failed, value
        self._notify()

    def _notify(self) -> None:
        while self._done and self._waiting:
            self._hand_on(*self._waiting.pop(0))

    def _hand_on(
        self, following: "Future", onfulfilled: Handler | None, onrejected: Handler | None
    ) -> None:
        handler = onrejected if self._failed else onfulfilled
        if handler is None:
            settle = following.set_exception if self._failed else following.set_result
            settle(self._value)
            return
        try:
            result = handler(self._value)
        except Exception as error:  # noqa: BLE001 - the next handler gets it
            following.set_exception(error)
            del following  # or the error's traceback would keep it, and its report, waiting
            return
        if promised := getattr(result, "then", None):
            promised(following.set_result, following.set_exception)
        else:
            following.set_result(result)


class _Loop:
    create_future = Future


def get_event_loop() -> _Loop:
    return _Loop()
