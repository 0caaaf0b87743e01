"""Web push made of plain Python: a browser's side, and an ntfy relay that offers it.

    internet = Internet()
    relay = pushing_ntfy(internet)  # before any host joins
    ...
    relay.wakes  # each Wake that it took
    relay.wakes_at(waking.address)  # as (table, reason)
    relay.subscriptions  # the topics of each endpoint

tests/e2e/test_waking.py pins these answers against the real server.
"""

import itertools
import json
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from boneyard_web.ports import Answer, Subscription
from tests.ui.network import HOP_MS, FakeNtfy

_ENDPOINTS = itertools.count()


class Wake(NamedTuple):
    address: str
    table: str
    reason: str
    text: str
    endpoints: tuple[str, ...]  # that it was pushed to


class PushingNtfy(FakeNtfy):
    """`stop`, `bars_posts` and `posts_a_minute` act on these requests too."""

    def __init__(self, internet, url):
        super().__init__(internet, url)
        self.key = "B" + "a" * 86  # empty, if it has no web push
        self.has_web_app, self.most_subscriptions = True, 10
        self.subscriptions, self.wakes = {}, []

    def wakes_at(self, address):
        return [(wake.table, wake.reason) for wake in self.wakes if wake.address == address]

    def answer(self, method, path, body):
        url = urlsplit(path)
        if (method, url.path) == ("GET", "/v1/config"):
            config = {"app_root": "/" * self.has_web_app, "web_push_public_key": self.key}
            return Answer(200, json.dumps(config))
        if method == "POST" and (self.bars_posts or self._is_limited()):
            return Answer(403 if self.bars_posts else 429, "")
        if url.path != "/v1/webpush":
            self._wake(url.path.removeprefix("/"), dict(parse_qsl(url.query)), body)
        elif not (self.key and self.has_web_app):
            return Answer(404, "")
        elif method == "DELETE":
            self.subscriptions.pop(json.loads(body)["endpoint"], None)
        else:
            given = json.loads(body)
            assert given.keys() == {"endpoint", "auth", "p256dh", "topics"}
            if len({*self.subscriptions, given["endpoint"]}) > self.most_subscriptions:
                return Answer(500, "")
            self.subscriptions[given["endpoint"]] = given["topics"]
        return Answer(200, "{}")

    def _wake(self, topic, query, text):
        endpoints = tuple(each for each, topics in self.subscriptions.items() if topic in topics)
        table = query["click"].partition("#open=")[2]
        self.wakes.append(Wake(f"{self.url}/{topic}", table, query["tags"], text, endpoints))


def pushing_ntfy(internet, url=None):
    url = url or f"https://ntfy{len(internet.servers)}.test"
    return internet.servers.setdefault(url, PushingNtfy(internet, url))


class FakePush:
    """A request reaches its server at once, as one does that outlives its page.

    To stand for the same browser after a reload, give the new host's the old one's `held`.
    """

    def __init__(self, host):
        self._host = host
        self.can_subscribe = self.reaches_service = True
        self.held = None
        self.fetched, self.briefings, self.badges = [], [], []

    async def fetch(self, method, url, body=None):
        self.fetched.append((method, url, body))
        network, answer = self._host.network, Answer(0, "")
        for server in network.internet.servers.values():
            if url.startswith(server.url + "/") and not (server.is_down or network.is_offline):
                if isinstance(server, PushingNtfy):
                    answer = server.answer(method, url.removeprefix(server.url), body)
                else:  # a plain FakeNtfy takes a wake, and has no web push
                    answer = Answer(404 if "/v1/" in url else 200, "")
        await self._host.pause(2 * HOP_MS)
        return answer

    async def subscription(self):
        return self.held

    async def subscribe(self, key):
        assert self.can_subscribe
        assert self._host.tab.notifications == "granted"
        assert self.held is None or self.held.key == key
        if self.reaches_service and not self.held:
            self.held = Subscription(f"https://push.test/{next(_ENDPOINTS)}", "auth", "point", key)
        return self.held

    async def unsubscribe(self):
        self.held = None

    def brief_worker(self, text):
        self.briefings.append(text and json.loads(text))

    def set_badge(self, count):
        self.badges.append(count)
