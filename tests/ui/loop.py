"""An event loop with no clock of its own, so that coroutines run on a fake's time."""

import asyncio
from collections import deque


class FakeLoop(asyncio.AbstractEventLoop):
    """`later(milliseconds, task)` and `clock()` are the fake's. A failure is raised in the test."""

    def __init__(self, later, clock):
        self._later, self._clock = later, clock
        self._ready = deque()
        self._is_busy = False
        self._tasks = set()

    def start(self, job):
        """As `Host.start`. From within another coroutine, it begins once that one waits."""

        def finished(task):
            self._tasks.remove(task)
            if not task.cancelled():
                task.result()

        was_busy, self._is_busy = self._is_busy, True
        self._tasks.add(task := self.create_task(job))
        task.add_done_callback(finished)
        if not was_busy:
            self._run()
        return task.cancel

    async def pause(self, milliseconds):
        """Unlike `asyncio.sleep(0)`, a pause of 0 lets the fake's other tasks run."""
        over = self.create_future()
        self.call_later(milliseconds / 1000, lambda: over.done() or over.set_result(None))
        await over

    def _run(self, *handles):
        self._ready += handles
        outer, self._is_busy = asyncio._get_running_loop(), True
        asyncio._set_running_loop(self)
        try:
            while self._ready:
                if not (handle := self._ready.popleft()).cancelled():
                    handle._run()
        finally:
            self._is_busy = False
            asyncio._set_running_loop(outer)

    def call_soon(self, callback, *arguments, context=None):
        self._ready.append(handle := asyncio.Handle(callback, arguments, self, context))
        if not self._is_busy:
            self._later(0, self._run)
        return handle

    def call_later(self, delay, callback, *arguments, context=None):
        handle = asyncio.Handle(callback, arguments, self, context)
        self._later(delay * 1000, lambda: self._run(handle))
        return handle

    def call_at(self, when, callback, *arguments, context=None):
        return self.call_later(when - self.time(), callback, *arguments, context=context)

    def time(self):
        return self._clock() / 1000

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        return asyncio.Task(coro, loop=self, **options)

    def call_exception_handler(self, context):
        if "exception" in context:  # and not just a task that still waits as its test ends
            raise context["exception"]

    def get_debug(self):
        return False
