"""The page against the ways of real relays: a cache that is written late, and a ban."""

import json
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.e2e.friends import MANUAL, QUICK, until
from tests.e2e.nostr import BAN, Nostr
from tests.e2e.ntfy import Ntfy
from tests.e2e.pages import visit, wait_ready
from tests.e2e.programs import ROOT

RELAYED = json.loads((ROOT / "tests/stored/tables-1.json").read_bytes())["relayed"]
# nostr-sdk has only one prefix for a refusal, so the page is given the others in its place.
REWORD = """{
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", {
    get() {
      const data = get.call(this);
      return this.target instanceof WebSocket ? data.replace("blocked: ", "PREFIX") : data;
    },
  });
}"""


@pytest.fixture
def batching_ntfy(require, tmp_path):
    ntfy = Ntfy(require("ntfy"), tmp_path, MANUAL)
    ntfy.start(lambda options: options + 'cache-batch-size: 100\ncache-batch-timeout: "2s"\n')
    yield ntfy
    ntfy.stop()


@pytest.fixture(scope="module")
def nostr(tmp_path_factory):
    relay = Nostr(tmp_path_factory.mktemp("relay"))
    yield relay
    relay.stop()


@pytest.fixture(scope="module")
def nostr_site(nostr, make_site):
    return make_site(relays=(nostr.url,))


def cached(ntfy, topic):
    with build_opener(ProxyHandler({})).open(f"{ntfy.url}/{topic}/json?poll=1") as answer:
        return answer.read()


def test_a_message_sent_just_before_the_page_listens_is_found(batching_ntfy, open_page, make_site):
    ntfy, streams = batching_ntfy, []
    page = open_page(site=make_site(relays=(ntfy.url,)), storage=QUICK)
    page.route(f"{ntfy.url}/*/json", lambda route: streams.append(route))  # noqa: PLW0108
    visit(page, RELAYED["route"])
    until(lambda: streams, page)
    assert ntfy.post("tick", "boneyard-clock") == 200
    until(lambda: cached(ntfy, "boneyard-clock"), page)  # so the next batch is 2 seconds away
    assert ntfy.post(RELAYED["text"], RELAYED["topic"]) == 200
    assert not cached(ntfy, RELAYED["topic"])
    streams[0].continue_()
    expect(page.get_by_role("heading", name="Ann invites you to Delta-Ominos")).to_be_visible()


@pytest.mark.parametrize("prefix", ["banned: ", ""], ids=["banned", "no prefix"])
@pytest.mark.parametrize("banned", ["EVENT", "REQ"])
def test_a_relay_that_bans_is_left_for_twenty_minutes(nostr, nostr_site, open_page, banned, prefix):
    nostr.start(bans=banned)
    script = REWORD.replace("PREFIX", prefix)
    page = open_page(site=nostr_site, storage=QUICK, clock=True, script=script)
    sent, heard = [], []

    def listen(socket):
        socket.on("framesent", lambda frame: sent.append(json.loads(frame)[0]))
        socket.on("framereceived", lambda frame: heard.append(BAN in frame))

    def pester(minutes):
        for _ in range(minutes):
            page.clock.fast_forward("01:00")
            page.evaluate("dispatchEvent(new Event('online'))")
            page.wait_for_timeout(150)

    page.on("websocket", listen)
    visit(page, "invite=dominoes")
    until(lambda: any(heard), page)
    page.wait_for_timeout(1_000)
    tries = sent.count(banned)
    pester(8)
    page.reload()
    wait_ready(page)
    pester(8)
    assert sent.count(banned) == tries > 0
    pester(5)
    until(lambda: sent.count(banned) > tries, page)
