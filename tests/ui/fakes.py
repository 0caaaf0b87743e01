"""A browser made of plain Python."""

import itertools
import random
from datetime import UTC, datetime
from functools import cached_property
from typing import ClassVar

from boneyard_web.app.shell import App
from boneyard_web.play.events import Moved
from boneyard_web.ports import Language
from tests.ui.database import FakeDatabase, FakeLocalStorage, FakeStorage
from tests.ui.loop import FakeLoop
from tests.ui.network import FakeNetwork, Internet
from tests.ui.push import FakePush


class FakeFile:
    def __init__(self, downloads):
        self._downloads, self.content = downloads, bytearray()

    def write(self, data):
        self.content += data
        return len(data)

    def flush(self):
        pass

    close = flush

    def download(self, name):
        content = bytes(self.content)
        self._downloads.append(
            (name, content if name.endswith((".zip", ".png")) else content.decode())
        )


class FakeRequest:
    """The test plays the server."""

    def __init__(self, url, body, listener):
        self.url, self.body, self.listener = url, body, listener
        self.is_open = True

    def cancel(self):
        self.is_open = False

    def say(self, text, status=200):
        if self.is_open:
            self.listener.heard(status, text)

    def end(self, status=200):
        if self.is_open:
            self.is_open = False
            self.listener.ended(status)


class ScriptedNetwork(FakeNetwork):
    """It runs on its host's time, has no relays, and leaves each request in `host.requests`."""

    def later(self, milliseconds, task):
        return self._host.later(milliseconds, task)

    def request(self, url, body, listener):
        self._host.requests.append(request := FakeRequest(url, body, listener))
        return request.cancel


class FakeTab:
    def __init__(self):
        self.is_hidden, self.leads = False, True
        self.notifications, self.would_answer = "default", "granted"
        self.woken = self.leading = lambda: None
        self.notified, self.updates = [], 0
        self._leaving = []

    def watch(self, woken, leading):
        self.woken, self.leading = woken, leading

    def when_leaving(self, task):
        self._leaving.append(task)

    def hide(self):
        """As when the player turns to another app, or closes the page."""
        self.is_hidden = True
        for task in self._leaving:
            task()

    async def ask_to_notify(self):
        if self.notifications == "default":
            self.notifications = self.would_answer

    def notify(self, title, text, route):
        self.notified.append((title, text, route))

    def update(self):
        self.updates += 1

    async def qr_code(self, text):
        return [[True, False], [False, True]]


def _number(value, **style):
    is_percent, digits = style.get("style") == "percent", style.get("minimumFractionDigits", 0)
    shown = round(value * (100 if is_percent else 1), digits) + 0.0
    sign = "+" if shown and style.get("signDisplay") == "exceptZero" else ""
    return f"{shown:{sign}.{digits}f}" + "%" * is_percent


class FakeVoice:
    """It takes two seconds over whatever it says."""

    speech = "local"

    def __init__(self, clock):
        self._clock, self._until, self.said = clock, 0, []

    @property
    def is_speaking(self):
        return self._clock() < self._until

    def say(self, words):
        assert not self.is_speaking
        self._until = self._clock() + 2000
        self.said.append(words)

    def hush(self):
        self._until = 0


class FakeHost:
    """Time passes only in `advance` and `settle`. Set `on_route` to `app.arrive` to follow `go`."""

    languages: ClassVar = {"en": "English", "xx": "Ж"}
    tag, catalogue = "en", "{}"

    def __init__(self, storage=None, messages="local"):
        self.storage = FakeStorage() if storage is None else storage
        self.database = FakeDatabase(self.storage, self)
        self.local_storage = FakeLocalStorage(self.storage)
        self.messages = messages
        self.relays, self.has_strangers, self.tab = (), False, FakeTab()
        self.push, self.voice = FakePush(self), FakeVoice(self.clock)
        self.address = "https://example.org/boneyard/"
        self.epoch = 1_800_000_000.0
        self.milliseconds = 0.0
        self.size = (1440.0, 900.0)
        self.still = self.forces_colours = False
        self.has_keyboard = True
        self.erases_unused_storage = False
        self.asked_to_keep = self.redraws = 0
        self.route = ""
        self.on_route = lambda route: None
        self.sounds, self.copied, self.downloads = [], [], []
        self.focused, self.revealed, self.scrolled = [], [], []
        self.allows_copying = True
        self.can_share, self.allows_sharing, self.shared = False, True, []
        self.dismisses_sheet = self.is_awake = False
        self.requests = []
        self.tasks = {}
        self._loop = FakeLoop(self.later, self.clock)
        self._numbers = itertools.count()

    def language(self):
        return Language(self.tag, self.catalogue, _number)

    def now(self):
        return self.epoch + self.milliseconds / 1000

    def clock(self):
        return self.milliseconds

    def date(self, when):
        return f"at {when - self.epoch:.0f} s"

    def today(self):
        return datetime.fromtimestamp(self.now(), UTC).date().isoformat()

    def day_in_words(self, day, /, **parts):
        return day if {"day", "dateStyle"} & {*parts} else day[:7] if "month" in parts else day[-2:]

    def first_weekday(self):
        return 0

    def later(self, milliseconds, task):
        due = (self.milliseconds + milliseconds, next(self._numbers))
        self.tasks[due] = task
        return lambda: self.tasks.pop(due, None)

    def quietly_later(self, milliseconds, task):
        return self.later(milliseconds, task)

    def redrawing(self, task):
        return task

    def start(self, job):
        return self._loop.start(job)

    def quietly_start(self, job):
        return self.start(job)

    def redraw(self):
        self.redraws += 1

    def run(self, job):
        """Give a coroutine's answer, letting only as much time pass as that takes."""
        answers = []

        async def answer():
            answers.append(await job)

        self.start(answer())
        while not answers:
            self.step()
        return answers[0]

    async def until_painted(self):
        pass

    async def pause(self, milliseconds):
        await self._loop.pause(milliseconds)

    def in_slices(self, work, *, then):
        cancelled = []

        def run():
            while not cancelled and work():
                pass
            if not cancelled:
                then()

        self.later(0, run)
        return lambda: cancelled.append(True)

    def advance(self, milliseconds):
        """Let time pass, running each task that falls due."""
        end = self.milliseconds + milliseconds
        while self.tasks and min(self.tasks)[0] <= end:
            self.step()
        self.milliseconds = end

    def step(self):
        """Run the next task, however far off it is."""
        due = min(self.tasks)
        self.milliseconds = max(self.milliseconds, due[0])
        self.tasks.pop(due)()

    def settle(self, most=10_000):
        """Let time pass until nothing is left to do."""
        for _ in range(most):
            if not self.tasks:
                return
            self.step()
        raise AssertionError("the page never comes to rest")

    def go(self, route):
        self.route = route
        self.later(0, lambda: self.on_route(route))  # as a hashchange event comes later

    def rename(self, route):
        self.route = route

    def keep_storage(self):
        self.asked_to_keep += 1

    def window(self):
        return self.size

    def wants_stillness(self):
        return self.still

    def has_forced_colours(self):
        return self.forces_colours

    def play(self, sound):
        self.sounds.append(sound)

    async def copy(self, text):
        if self.allows_copying:
            self.copied.append(text)
        return self.allows_copying

    async def share(self, title, text, link):
        if not (self.can_share and self.allows_sharing):
            return "failed"
        if self.dismisses_sheet:
            return "dismissed"
        self.shared.append((title, text, link))
        return "sent"

    def png(self, picture):
        return "\n".join(caption.text for caption in picture.captions).encode()

    async def share_png(self, name, png):
        return await self.share(name, png, "")

    def keep_awake(self, *, is_wanted):
        self.is_awake = is_wanted

    def new_file(self):
        return FakeFile(self.downloads)

    @cached_property
    def network(self):
        """`Internet.join` gives it another."""
        return ScriptedNetwork(Internet(), self)

    def locate(self, selector):
        return None

    def focus(self, selector):
        self.focused.append(selector)

    def reveal(self, selector):
        self.revealed.append(selector)

    def scroll_on(self, selector):
        self.scrolled.append(selector)


def started(host):
    """The app, with what is stored read, before it has gone to any route."""
    app = App(host)
    host.run(app.open())
    return app


def open_app(route="", storage=None, messages="local"):
    """A tab, opened at a route. Its host is `app.host`."""
    host = FakeHost(storage, messages)
    app = started(host)
    host.route, host.on_route = route, app.arrive
    app.arrive(route)
    return app


def played_out(contest, seed=0, moves=None):
    """The contest after so many random moves, or at the end of its round."""
    source = random.Random(seed)
    for _ in itertools.count() if moves is None else range(moves):
        if contest.round.outcome:
            break
        contest = contest.after(Moved(source.choice(contest.round.legal_moves), is_chosen=True))
    return contest
