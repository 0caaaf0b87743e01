"""The Host, made of a real browser."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from itertools import count
from typing import Any

from js import Date, Intl, MessageChannel, document, location, window
from pyodide.ffi import JsException, create_proxy

from boneyard_web.browser import awake, files, language, pictures
from boneyard_web.browser import network as networking
from boneyard_web.browser import push as pushing
from boneyard_web.browser import tab as tabs
from boneyard_web.browser.audio import Speaker
from boneyard_web.browser.crash import report_crash
from boneyard_web.browser.database import IndexedDatabase
from boneyard_web.browser.dom import box_of, is_scrolled_to_end
from boneyard_web.browser.storage import BrowserLocalStorage
from boneyard_web.browser.voice import BrowserVoice
from boneyard_web.ports import (
    Cancel,
    Database,
    File,
    Job,
    Language,
    LocalStorage,
    Network,
    Picture,
    Push,
    Sharing,
    Sound,
    Tab,
)

_SLICE_MS = 8
_PAINT_SECONDS = 0.05


@cache  # one is slow to make
def _date_writer(locale: str) -> Any:
    style = {"calendar": "gregory", "dateStyle": "medium", "timeStyle": "short"}
    return Intl.DateTimeFormat.new(locale, **style).format


def _is_ios_browser() -> bool:
    """Any browser there, but not the site added to the home screen. An iPad says it is a Mac."""
    navigator = window.navigator
    agent = navigator.userAgent
    is_ios = "like Mac OS X" in agent or ("Macintosh" in agent and navigator.maxTouchPoints > 1)
    return is_ios and not getattr(navigator, "standalone", False)


class BrowserHost:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.database: Database = IndexedDatabase(self.protected)
        self.local_storage: LocalStorage = BrowserLocalStorage()
        self.messages: str = document.querySelector("meta[name=boneyard-messages]").content
        relays = document.querySelector("meta[name=boneyard-relays]").content
        self.relays: tuple[str, ...] = tuple(relays.split())
        self.has_strangers: bool = document.documentElement.dataset.strangers == "on"
        self.address: str = location.origin + location.pathname  # a query is only a tracker's
        self.erases_unused_storage = _is_ios_browser()
        self.can_share = hasattr(window.navigator, "share")
        self.has_keyboard = not window.matchMedia("(pointer: coarse)").matches
        self.languages = language.offered()
        self.speaker = Speaker()
        self.voice = BrowserVoice(self.protected(lambda _event: None, then=changed))
        self.errands: list[Callable[[], object]] = []  # to run once the page is up to date
        self.is_moving_focus = False  # among those errands
        self._changed = changed
        self._crashed = False
        self._jobs: set[asyncio.Task[None]] = set()  # or they might be collected as they wait
        self._stillness = window.matchMedia("(prefers-reduced-motion: reduce)")
        self._forced_colours = window.matchMedia("(forced-colors: active)")
        self._forced_colours.onchange = create_proxy(self.redrawing(lambda _event: None))
        # One proxy serves every timer, so a cancelled timer leaves nothing to free.
        self._tasks: dict[int, Callable[[], object]] = {}
        self._tickets = count()
        self._on_timer = create_proxy(self.protected(self._run))
        # Unlike a timer, a message is not held back 4 ms, nor slowed in a hidden tab.
        self._channel = MessageChannel.new()
        self._channel.port1.onmessage = create_proxy(self.protected(lambda e: self._run(e.data)))

    def protected(
        self, task: Callable[..., object], then: Callable[[], object] = lambda: None
    ) -> Callable[..., None]:
        """For JavaScript to call. After a crash nothing more runs, so nothing bad is saved."""

        def call(*arguments: object) -> None:
            if self._crashed:
                return
            try:
                task(*arguments)
                then()
            except Exception as fault:  # noqa: BLE001
                self._crash(fault)

        return call

    def redrawing(self, task: Callable[..., object]) -> Callable[..., None]:
        """As `protected`, and the page is then brought up to date."""
        return self.protected(task, then=self._changed)

    def language(self) -> Language:
        return language.chosen()

    def now(self) -> float:
        return time.time()

    def clock(self) -> float:
        return time.perf_counter() * 1000

    def date(self, when: float) -> str:
        return str(_date_writer(language.locale())(when * 1000))

    def today(self) -> str:
        now = Date.new()
        return f"{now.getFullYear():04}-{now.getMonth() + 1:02}-{now.getDate():02}"

    def day_in_words(self, day: str, /, **parts: str) -> str:
        style = {"calendar": "gregory", "timeZone": "UTC", **parts}
        return str(Date.new(day).toLocaleDateString(language.locale(), **style))

    def first_weekday(self) -> int:
        place = window.Intl.Locale.new(language.locale())
        # Chrome before 130 and Safari before 17 have only the second, and Firefox has neither.
        week = place.getWeekInfo() if hasattr(place, "getWeekInfo") else None
        week = week or getattr(place, "weekInfo", None)
        return int(week.firstDay) - 1 if week else 0

    def later(self, milliseconds: float, task: Callable[[], object]) -> Cancel:
        return self.quietly_later(milliseconds, self.redrawing(task))

    def quietly_later(self, milliseconds: float, task: Callable[[], object]) -> Cancel:
        ticket = next(self._tickets)
        self._tasks[ticket] = task
        window.setTimeout(self._on_timer, milliseconds, ticket)
        return lambda: self._drop(ticket)

    def soon(self, task: Callable[[], object]) -> None:
        """In a task of its own, which leaves the page as it is."""
        self._post(next(self._tickets), task)

    def start(self, job: Job) -> Cancel:
        return self.quietly_start(job, self._changed)

    def quietly_start(self, job: Job, then: Callable[[], object] = lambda: None) -> Cancel:
        async def run() -> None:
            try:
                await job
            except Exception as fault:  # noqa: BLE001
                self._crash(fault)

        # At once, since Safari lets a page copy or share only while it is answering a press.
        loop = asyncio.get_running_loop()
        task = asyncio.Task[None](run(), loop=loop, eager_start=True)  # type: ignore[call-arg]
        self._jobs.add(task)
        task.add_done_callback(self.protected(self._jobs.discard, then))
        return task.cancel

    def redraw(self) -> None:
        self.protected(self._changed)()

    async def until_painted(self) -> None:
        await asyncio.sleep(_PAINT_SECONDS)  # a hidden tab has no frames to wait for

    def in_slices(self, work: Callable[[], bool], *, then: Callable[[], object]) -> Cancel:
        ticket = next(self._tickets)

        def one_slice() -> None:
            until = self.clock() + _SLICE_MS
            while work():
                if self.clock() >= until:
                    return self._post(ticket, one_slice)
            return self.redrawing(then)()

        self._post(ticket, one_slice)
        return lambda: self._drop(ticket)

    def go(self, route: str) -> None:
        location.hash = route

    def rename(self, route: str) -> None:
        self._mark_visited(f"{self.address}#{route}".removesuffix("#"))

    def visit(self) -> bool:
        """True if this entry of the tab's history has been shown before: Back, or a reload."""
        again = bool(window.history.state)
        self._mark_visited(self.address + location.hash)
        return again

    def keep_storage(self) -> None:
        async def ask() -> None:
            with suppress(JsException):  # as in a sandboxed frame
                await window.navigator.storage.persist()

        if hasattr(window.navigator, "storage"):  # WebKitGTK lacks it, even on https
            self.quietly_start(ask())

    def window(self) -> tuple[float, float]:
        return window.innerWidth, window.innerHeight

    def wants_stillness(self) -> bool:
        return bool(self._stillness.matches)

    def has_forced_colours(self) -> bool:
        return bool(self._forced_colours.matches)

    def play(self, sound: Sound) -> None:
        self.speaker.play(sound)

    async def copy(self, text: str) -> bool:
        if hasattr(window.navigator, "clipboard"):  # not on plain http, nor in some apps
            with suppress(JsException):
                await window.navigator.clipboard.writeText(text)
                return True
        return False

    async def share(self, title: str, text: str, link: str) -> Sharing:
        return await self._share(title=title, url=link, **{"text": text} if text else {})

    def png(self, picture: Picture) -> bytes:
        return pictures.as_png(picture)

    async def share_png(self, name: str, png: bytes) -> Sharing:
        return await self._share(files=pictures.as_files(name, png))

    def keep_awake(self, *, is_wanted: bool) -> None:
        self._wake_lock.keep(is_wanted=is_wanted)

    @cached_property
    def _wake_lock(self) -> awake.WakeLock:
        return awake.WakeLock(self.protected, self.quietly_start)

    async def _share(self, **what: object) -> Sharing:
        if not self.can_share:
            return "failed"
        try:
            await window.navigator.share(**what)
        except JsException as fault:
            # The player has closed the sheet, or has pressed again while it was opening.
            return "dismissed" if fault.name in ("AbortError", "InvalidStateError") else "failed"
        return "sent"

    def new_file(self) -> File:
        return files.BrowserFile(self.quietly_later)

    @cached_property
    def network(self) -> Network:
        return networking.BrowserNetwork(self, self.protected, self.quietly_start)

    @cached_property
    def push(self) -> Push:
        return pushing.BrowserPush(self)

    @cached_property
    def tab(self) -> Tab:
        return tabs.BrowserTab(self)

    def locate(self, selector: str) -> complex | None:
        element = document.querySelector(selector)
        return box_of(element).centre if element else None

    def focus(self, selector: str) -> None:
        self.is_moving_focus = True
        self._send(selector, lambda element: element.focus())

    def reveal(self, selector: str) -> None:
        self._send(selector, lambda found: found.scrollIntoView(block="nearest", inline="nearest"))

    def scroll_on(self, selector: str) -> None:
        def scroll(element: Any) -> None:
            onward = element.scrollLeft + element.clientWidth * 0.8
            element.scrollLeft = 0 if is_scrolled_to_end(element) else onward

        self._send(selector, scroll)

    def _crash(self, fault: Exception) -> None:
        self._crashed = True
        for job in self._jobs:
            job.cancel()
        report_crash(fault)

    def _mark_visited(self, address: str) -> None:
        with suppress(JsException):  # Safari limits how often; the next move will catch up
            window.history.replaceState("visited", "", address)

    def _send(self, selector: str, errand: Callable[[Any], object]) -> None:
        self.errands.append(lambda: (found := document.querySelector(selector)) and errand(found))

    def _post(self, ticket: int, task: Callable[[], object]) -> None:
        self._tasks[ticket] = task
        self._channel.port2.postMessage(ticket)

    def _run(self, ticket: int) -> None:
        if task := self._tasks.pop(ticket, None):
            task()

    def _drop(self, ticket: int) -> None:
        self._tasks.pop(ticket, None)
