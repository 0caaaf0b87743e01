"""Relays made of plain Python, which speak the real wire formats, for any number of FakeHosts.

    internet = Internet(seed=1)
    nostr, ntfy = internet.nostr(), internet.ntfy()
    ann, bob = internet.join(FakeHost()), internet.join(FakeHost())  # before any `Relays` is made
    internet.advance(1_000)  # the hosts' own tasks too, all on one clock

Only `Internet.advance` moves the network: a host's own `advance` and `settle` do not. The switches
are on each server, and on `host.network`. For a wrong clock, change `host.epoch`.
"""

import heapq
import itertools
import json
import math
import random
from hashlib import sha256, shake_128
from urllib.parse import parse_qsl, urlsplit

from tests.ui.curve import CURVE
from tests.ui.loop import FakeLoop

EPOCH = 1_800_000_000.0  # the true time at the start, as on a new FakeHost
HOP_MS = 10  # from a device to a relay, or back
KEEPALIVE_MS = 45_000


class Internet:
    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.milliseconds = 0.0
        self.servers, self.hosts = {}, []
        self.site_lead = 0  # seconds by which the site's clock is fast; None if the site is down
        self._tasks, self._numbers = [], itertools.count()

    def nostr(self, url=None):
        url = url or f"wss://nostr{len(self.servers)}.test"
        return self.servers.setdefault(url, FakeNostr(self, url))

    def ntfy(self, url=None):
        url = url or f"https://ntfy{len(self.servers)}.test"
        return self.servers.setdefault(url, FakeNtfy(self, url))

    def join(self, host):
        """Give it every relay made so far."""
        host.relays, host.network = tuple(self.servers), FakeNetwork(self, host)
        host.has_strangers = bool(host.relays)
        host.milliseconds = max(host.milliseconds, self.milliseconds)
        self.hosts.append(host)
        return host

    def leave(self, host):
        """Its page is closed, as by a reload."""
        host.network.is_asleep = True
        host.network.break_connections()
        self.hosts.remove(host)

    @property
    def posts(self):
        return sum(server.posts for server in self.servers.values())

    def now(self):
        return EPOCH + self.milliseconds / 1000

    def later(self, milliseconds, task):
        entry = [self.milliseconds + milliseconds, next(self._numbers), task]
        heapq.heappush(self._tasks, entry)
        return lambda: entry.__setitem__(2, None)

    def advance(self, milliseconds):
        """Let time pass for everyone, running each task that falls due."""
        end, tasks = self.milliseconds + milliseconds, self._tasks
        while True:
            due, first = tasks[0][0] if tasks else end + 1, None
            for host in self.hosts:
                if host.tasks and not host.network.is_asleep and (own := min(host.tasks)[0]) < due:
                    due, first = own, host
            self._set_clocks(min(due, end))
            if due > end:
                return
            if first:
                first.step()
            elif task := heapq.heappop(tasks)[2]:
                task()

    def _set_clocks(self, milliseconds):
        if milliseconds > self.milliseconds:
            self.milliseconds = milliseconds
            for host in self.hosts:
                host.milliseconds = max(host.milliseconds, milliseconds)


class FakeNetwork:
    """One device's."""

    def __init__(self, internet, host):
        self.internet, self._host = internet, host
        self.can_encrypt = self.can_sign = True
        self.is_offline = self.is_asleep = False
        self.connections = {}  # a set that keeps its order
        self.dials = self.frames = self.decryptions = 0
        self._overslept = []
        self.loop = FakeLoop(self.later, lambda: internet.milliseconds)

    def go_offline(self, *, silently=False):
        self.is_offline = True
        self.break_connections(silently=silently)

    def go_online(self):
        self.is_offline = False
        self._host.tab.woken()

    def sleep(self):
        """Nothing runs on the device, and its connections die without a word."""
        self.is_asleep = True
        self.break_connections(silently=True)

    def wake(self):
        self.is_asleep = False
        overslept, self._overslept = self._overslept, []
        for task in overslept:
            self.internet.later(0, task)
        self._host.tab.woken()

    def break_connections(self, *, silently=False):
        for connection in list(self.connections):
            connection.cut(silently=silently)

    def later(self, milliseconds, task):
        def run():
            if self.is_asleep:
                self._overslept.append(run)
            elif task:
                task()

        def cancel():
            nonlocal task
            task = None

        self.internet.later(milliseconds, run)
        return cancel

    def start(self, job):
        return self.loop.start(job)

    def connect(self, url, listener):
        socket = FakeSocket(self, self.internet.servers.get(url), listener)
        socket.dial(lambda: socket.to_device(listener.opened))
        return socket

    def request(self, url, body, listener):
        server = next(
            (s for s in self.internet.servers.values() if url.startswith(s.url + "/")), None
        )
        request = FakeHttp(self, server, listener)
        request.dial(lambda: server.serve(request, url.removeprefix(server.url), body))
        return request.close

    async def site_time(self):
        lead = None if self.is_offline else self.internet.site_lead
        await self.loop.pause(2 * HOP_MS)
        return None if lead is None else self.internet.now() + lead

    def cipher(self, key):
        assert self.can_encrypt
        return FakeCipher(self, key)

    async def load_curve(self):
        return CURVE if self.can_sign else None


def is_signed(event):
    fields = [0, *(event[key] for key in ("pubkey", "created_at", "kind", "tags", "content"))]
    digest = sha256(json.dumps(fields, separators=(",", ":")).encode()).digest()
    signature, key = bytes.fromhex(event["sig"]), bytes.fromhex(event["pubkey"])
    return event["id"] == digest.hex() and CURVE.verify(signature, digest, key)


class FakeCipher:
    def __init__(self, network, key):
        self._network, self._key = network, key

    async def encrypt(self, plain):
        nonce = self._network.internet.random.randbytes(12)
        body = nonce + self._masked(nonce, plain)
        await self._network.loop.pause(0)
        return body + self._tag(body)

    async def decrypt(self, encrypted):
        self._network.decryptions += 1
        body, tag = encrypted[:-16], encrypted[-16:]
        plain = self._masked(body[:12], body[12:]) if tag == self._tag(body) else None
        await self._network.loop.pause(0)
        return plain

    def _masked(self, nonce, data):
        mask = shake_128(self._key + nonce).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))

    def _tag(self, body):
        return sha256(self._key + body).digest()[:16]


class Connection:
    def __init__(self, network, server, listener):
        self.network, self.server, self.listener = network, server, listener
        self.is_open = True  # as the device sees it
        self.is_cut = False
        self.subscriptions = {}
        network.connections[self] = None
        network.dials += 1

    def dial(self, reached):
        def arrive():
            if not self.server or self.server.is_down or self.network.is_offline:
                self.cut()
            elif self.is_open:
                self.server.connections[self] = None
                self.server.dials += 1
                if not self.server.hangs:
                    reached()

        self.to_server(arrive)

    def to_server(self, task):
        self.network.internet.later(HOP_MS, lambda: self.is_cut or task())

    def to_device(self, task, delay=0):
        self.network.later(HOP_MS + delay, lambda: self.is_open and not self.is_cut and task())

    def cut(self, *, silently=False):
        self.is_cut = True
        if self.server:
            self.server.connections.pop(self, None)
        if not silently:
            self.network.later(HOP_MS, lambda: self.is_open and self.finish(0))

    def close(self):
        self.is_open = False
        self.network.connections.pop(self, None)
        if self.server:
            self.server.connections.pop(self, None)


class FakeSocket(Connection):
    def send(self, text):
        self.network.frames += 1
        self.to_server(lambda: self.server.hangs or self.server.serve(self, json.loads(text)))

    def say(self, text, delay=0):
        self.to_device(lambda: self.listener.heard(text), delay)

    def finish(self, _status):
        self.close()
        self.listener.closed()


class FakeHttp(Connection):
    def say(self, text, delay=0):
        self.to_device(lambda: self.listener.heard(200, text), delay)

    def end(self, status):
        self.to_device(lambda: self.finish(status))

    def finish(self, status):
        self.close()
        self.listener.ended(status)


class Server:
    def __init__(self, internet, url):
        self.internet, self.url = internet, url
        self.connections = {}  # a set that keeps its order
        self.events = []  # all that it holds, oldest first
        self.dials = self.posts = 0  # that reached it, whatever it made of them
        self.requests = self.given = 0  # to listen or for what it holds, and the events so given
        self.is_down = False  # set by `stop` and `start`
        self.hangs = False  # it takes connections, and says nothing
        self.keeps_nothing = False  # it says OK, and neither stores nor passes on
        self.posts_a_minute = None  # from all devices together
        self.bars_posts = self.bars_reading = False
        # Chances, for each delivery of a new message. A late one may be overtaken.
        self.loses = self.repeats = self.delays = 0.0
        self.longest_delay = 5_000
        self.loses_posts = 0.0  # a chance too: the device gets no answer
        self._taken_at = []

    def stop(self):
        self.is_down = True
        for connection in list(self.connections):
            connection.cut()

    def start(self):
        self.is_down = False

    def forget(self):
        self.events.clear()

    def say_to_all(self, text):
        """Anything at all, down every connection that is listening."""
        for connection in self.connections:
            if connection.subscriptions:
                connection.say(text)

    def _happens(self, chance):
        return chance and self.internet.random.random() < chance

    def _is_limited(self):
        if self.posts_a_minute is None:
            return False
        now = self.internet.milliseconds
        self._taken_at = [time for time in self._taken_at if time > now - 60_000]
        if len(self._taken_at) >= self.posts_a_minute:
            return True
        self._taken_at.append(now)
        return False

    def _deliver(self, connection, text):
        if not self.hangs and not self._happens(self.loses):
            for _ in range(2 if self._happens(self.repeats) else 1):
                is_late = self._happens(self.delays)
                connection.say(text, is_late and self.internet.random.random() * self.longest_delay)


class FakeNostr(Server):
    most_subscriptions = 10
    post_bar, reading_bar = "blocked: unknown key", "auth-required: members only"  # what it says
    barred_authors = ()
    clock_tolerance = None  # seconds either way, past which it refuses an event's time

    def serve(self, socket, frame):
        match frame:
            case ["EVENT", event]:
                self.posts += 1
                if not self._happens(self.loses_posts):
                    refusal = self._refusal(event)
                    socket.say(json.dumps(["OK", event["id"], refusal is None, refusal or ""]))
                    if refusal is None and not self.keeps_nothing:
                        self.publish(event)
            case ["REQ", name, *filters]:
                self._subscribe(socket, name, filters)
            case ["CLOSE", name]:
                socket.subscriptions.pop(name, None)
            case _:
                raise AssertionError(f"not Nostr: {frame}")

    def publish(self, event):
        self.events.append(event)
        for socket in self.connections:
            for name, filters in socket.subscriptions.items():
                if any(self._matches(event, wanted) for wanted in filters):
                    self._deliver(socket, json.dumps(["EVENT", name, event]))

    def inject(self, text):
        """As if it had been posted to every channel that anyone is listening to."""
        filters = [each[0] for s in self.connections for each in s.subscriptions.values()]
        event = {"id": "0" * 64, "created_at": int(self.internet.now()), "content": text}
        for author in sorted({author for each in filters for author in each.get("authors", ())}):
            self.publish({"kind": filters[0]["kinds"][0], "pubkey": author, "tags": [], **event})
        for topic in sorted({topic for each in filters for topic in each.get("#t", ())}):
            self.publish(
                {"kind": filters[0]["kinds"][0], "pubkey": "", "tags": [["t", topic]], **event}
            )

    def _subscribe(self, socket, name, filters):
        for each in filters:
            assert each.keys() - {"since", "until", "kinds", "limit"} in ({"authors"}, {"#t"})
            assert each.keys() >= {"kinds", "limit"}
        self.requests += 1
        if socket.subscriptions.get(name) == filters:
            return  # a relay may ignore a repeat
        if self.bars_reading:
            socket.say(json.dumps(["CLOSED", name, self.reading_bar]))
        elif len(socket.subscriptions.keys() - {name}) >= self.most_subscriptions:
            socket.say(json.dumps(["CLOSED", name, "error: too many subscriptions"]))
        else:
            socket.subscriptions[name], found = filters, {}
            for wanted in filters:
                held = [
                    e for e in self.events if self._matches(e, wanted) and not self._has_expired(e)
                ]
                newest = heapq.nsmallest(
                    wanted["limit"], held, lambda e: (-e["created_at"], e["id"])
                )
                found |= {id(event): event for event in newest}
            for event in found.values():
                self.given += 1
                socket.say(json.dumps(["EVENT", name, event]))
            socket.say(json.dumps(["EOSE", name]))

    def _refusal(self, event):
        lead = event["created_at"] - self.internet.now()
        if not is_signed(event):
            return "invalid: bad signature"
        if self.bars_posts or event["pubkey"] in self.barred_authors:
            return self.post_bar
        if self._has_expired(event):
            return "invalid: event expired"
        if self.clock_tolerance is not None and abs(lead) > self.clock_tolerance:
            return f"invalid: created_at too {'late' if lead > 0 else 'early'}"
        return "rate-limited: slow down" if self._is_limited() else None

    def _has_expired(self, event):
        now = self.internet.now()
        return any(name == "expiration" and int(time) <= now for name, time in event["tags"])

    def _matches(self, event, wanted):
        in_time = wanted.get("since", 0) <= event["created_at"] <= wanted.get("until", math.inf)
        is_tagged = any(["t", topic] in event["tags"] for topic in wanted.get("#t", ()))
        is_wanted = is_tagged or event["pubkey"] in wanted.get("authors", ())
        return in_time and is_wanted and event["kind"] in wanted["kinds"]


class FakeNtfy(Server):
    kept_seconds = 12 * 3600
    batch_ms = 0  # from a post until the cache has it, which is up to 1,500 on ntfy.sh
    _ids = 0

    def serve(self, request, path, body):
        url = urlsplit(path)
        topics, _, form = url.path.removeprefix("/").partition("/")
        if body is None:
            assert form == "json"
            self._subscribe(request, topics.split(","), dict(parse_qsl(url.query)))
            return
        self.posts += 1
        if self._happens(self.loses_posts):
            return
        if self.bars_posts or len(body.encode()) > 4_095:
            request.end(403 if self.bars_posts else 413)
        elif self._is_limited():
            request.end(429)
        else:
            request.end(200)
            if not self.keeps_nothing:
                self.publish(topics, body)

    def publish(self, topic, text):
        event = self._event("message", topic, message=text)
        if self.batch_ms:
            self.internet.later(self.batch_ms, lambda: self.events.append(event))
        else:
            self.events.append(event)
        for request in self.connections:
            if topic in request.subscriptions:
                self._deliver(request, json.dumps(event) + "\n")

    def inject(self, text):
        """As if it had been posted to every channel that anyone is listening to."""
        for topic in sorted({topic for r in self.connections for topic in r.subscriptions}):
            self.publish(topic, text)

    def _subscribe(self, request, topics, query):
        self.requests += 1
        if self.bars_reading:
            request.end(403)
            return
        since, held = query.get("since", "none"), self.events if "since" in query else []
        oldest = max(self.internet.now() - self.kept_seconds, int(since) if since.isdigit() else 0)
        if since.endswith("s"):
            oldest = self.internet.now() - int(since[:-1])
        if since.startswith("id"):
            held = [event for event in held if event["id"] > since]
        held = [event for event in held if event["topic"] in topics and event["time"] >= oldest]
        self.given += len(held)
        if "poll" not in query:
            request.subscriptions = dict.fromkeys(topics)
            held.insert(0, self._event("open", ",".join(topics)))
            self.internet.later(KEEPALIVE_MS, lambda: self._keep_alive(request))
        for start in range(0, len(held), 500):
            request.say("".join(json.dumps(event) + "\n" for event in held[start : start + 500]))
        if "poll" in query:
            request.end(200)

    def _keep_alive(self, request):
        if request in self.connections:
            if not self.hangs:
                request.say(json.dumps(self._event("keepalive", "")) + "\n")
            self.internet.later(KEEPALIVE_MS, lambda: self._keep_alive(request))

    def _event(self, kind, topic, **more):
        self._ids += 1
        time = int(self.internet.now())
        return {"id": f"id{self._ids:010}", "time": time, "event": kind, "topic": topic, **more}
