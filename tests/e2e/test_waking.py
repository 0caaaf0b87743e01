"""Waking a closed page, through a real ntfy. The push service and the subscription stand in."""

import base64
import json
import time

import pytest
from playwright.sync_api import expect

from boneyard_web.friends.stored_places import PLACES
from boneyard_web.waking.alarm import ALARMS
from tests.e2e.devices import CLIPBOARD, press, saves_of
from tests.e2e.friends import QUICK, route_of, sit_down, take_turn, until
from tests.e2e.pages import wait_ready
from tests.e2e.push import SERVICE, PushingNtfy, PushService
from tests.e2e.tabletop import WATCH, await_turn
from tests.e2e.test_accessibility import PHONE, violations
from tests.e2e.test_friends import HIDE
from tests.e2e.test_offline import wait_kept
from tests.e2e.test_sizes import FIT
from tests.sources import MAIN, append, copy_project

TABLE, OTHER = "0123456789abcdef", "fedcba9876543210"
TITLES = {TABLE: "Dominoes with Bob", OTHER: "Trains with Cy"}
TOPIC = "boneyard-wake-00112233aabbccdd"
ENDPOINT = f"https://{SERVICE}/fcm/send/ann"
SWITCH = "Notify me of my turn"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15"
# The test, and no game, says who is woken and what the worker is told.
WITH_HANDLES = """
import js
from boneyard_web.screens.friends.waking import waking_offer, waking_switch
from boneyard_web.waking.post import Reason, wake
from pyodide.ffi import create_proxy

async def start():
    display = Display()
    await display.app.open()
    Events(display).arrive()
    await display.show_first()
    host, context = display.host, display.app.context
    waking = context.waking
    keep_up, waking.keep_up = waking.keep_up, lambda *_: None

    def show():
        parts = waking_offer, waking_switch
        body = lambda: [part(context, context.tables.in_view) for part in parts]
        context.dialogs.open("Waking", body)

    def send(address, table):
        wake(host, address, table, Reason.TURN, lambda taken: setattr(js, "taken", taken))

    for name, task in {
        "showWaking": show,
        "wake": send,
        "wakeOnLeaving": lambda *whom: host.tab.when_leaving(lambda: send(*whom)),
        "keepUp": lambda titles, awaited: keep_up(0, titles.to_py(), awaited.to_py()),
        "notify": host.tab.notify,
    }.items():
        setattr(js, name, create_proxy(host.redrawing(task)))
    js.address = create_proxy(lambda: waking.address)
"""
SHOWN = """async () => {
  const shown = await registration.getNotifications();
  return shown.map((each) => [each.title, each.body, each.data]).sort();
}"""
NOTE_BADGES = "void (self.badges = [], navigator.setAppBadge = async (n) => badges.push(n))"


@pytest.fixture(scope="module")
def servers(require, tmp_path_factory):
    folder = tmp_path_factory.mktemp("push")
    with PushService(require("openssl"), folder) as service:
        yield PushingNtfy(require("ntfy"), folder, service), service


@pytest.fixture
def ntfy(servers):
    servers[0].start()
    yield servers[0]
    servers[0].stop()


@pytest.fixture
def service(servers):
    servers[1].status = 201
    servers[1].pushes.queue.clear()
    return servers[1]


@pytest.fixture(scope="module")
def waking_site(servers, make_site, tmp_path_factory):
    sources = copy_project(folder := tmp_path_factory.mktemp("handles"))
    append(folder / MAIN, WITH_HANDLES)
    return make_site(sources=sources, relays=(servers[0].url,))


@pytest.fixture
def visitor(ntfy, waking_site, open_page):
    def visit(route="", **options):
        page = open_page(route, site=waking_site, storage=QUICK, **options)
        page.wait_for_function("() => window.address")
        return page

    return visit


@pytest.fixture
def ann(visitor, ntfy):
    """Her switch is in view, and off."""
    script = ntfy.stand_in_subscription
    page = visitor("#invite=dominoes", offline=True, permissions=["notifications"], script=script)
    wait_kept(page)
    page.evaluate("showWaking()")
    return page


class Worker:
    """A page's service worker, reached from a blank tab, so that the page can be closed."""

    def __init__(self, page, site):
        self.home, self._origin = site.url, site.origin
        [worker] = page.context.service_workers
        self.evaluate, self.tab = worker.evaluate, page.context.new_page()
        self._session, found = page.context.new_cdp_session(self.tab), []
        self._session.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
        )
        self._session.send("ServiceWorker.enable")
        self._id = until(lambda: found, self.tab)[0]["registrationId"]
        self.evaluate(NOTE_BADGES)
        # It counts the pushes that it has finished with, since one may change nothing.
        self.evaluate(
            """void (self.pushes = 0, addEventListener("push", async () => {
              await announced;
              pushes += 1;
            }))"""
        )

    def push(self, data):
        """Gives all the notifications that then show."""
        before = self.evaluate("pushes")
        message = {"origin": self._origin, "registrationId": self._id, "data": data}
        self._session.send("ServiceWorker.deliverPushMessage", message)
        until(lambda: self.evaluate("pushes") > before, self.tab)
        return self.evaluate(SHOWN)


def subscribe(ntfy, endpoint=ENDPOINT, topic=TOPIC):
    return ntfy.ask("POST", "/v1/webpush", {"endpoint": endpoint, "topics": [topic], **ntfy.keys})[
        0
    ]


def is_pushed(ntfy, service, topic=TOPIC):
    """ntfy pushes in the background, so a later push to another marks the end of the wait."""
    marker = f"{ENDPOINT}-marker"
    assert subscribe(ntfy, marker, "boneyard-marker") == 200
    assert ntfy.post("Hello", topic) == 200
    time.sleep(0.3)
    assert ntfy.post("Hello", "boneyard-marker") == 200
    return bool(list(iter(lambda: service.next().endpoint, marker)))


def turn_on(page, titles=TITLES, awaited=()):
    page.get_by_role("dialog").get_by_label(SWITCH).check()
    address = until(lambda: page.evaluate("address()"), page)
    page.evaluate("given => keepUp(...given)", [titles, list(awaited)])
    until(lambda: page.evaluate("caches.match('briefing').then(Boolean)"), page)
    return address


def has_given_its_address(page):
    [place] = saves_of(page).store.all(PLACES)
    return place.wake_address and not place.is_unsent


def push_of(table, reason, **more):
    message = {"click": f"https://elsewhere.test/#open={table}", "tags": [reason], **more}
    return json.dumps({"event": "message", "message": message})


# What is assumed of ntfy


def test_ntfy_says_whether_it_has_web_push(ntfy):
    def offer():
        status, config = ntfy.ask("GET", "/v1/config")
        return status, config["app_root"], config["web_push_public_key"], subscribe(ntfy)

    assert len(ntfy.key) == 87
    assert offer() == (200, "/", ntfy.key, 200)
    ntfy.start("web-root: disable\n")
    assert offer() == (200, "", ntfy.key, 404)
    ntfy.start(has_push=False)
    assert offer() == (200, "/", "", 404)


def test_ntfy_keeps_one_subscription_for_an_endpoint_until_it_is_deleted(ntfy, service):
    assert [subscribe(ntfy, topic=topic) for topic in ("boneyard-old", TOPIC, TOPIC)] == [200] * 3
    assert not is_pushed(ntfy, service, "boneyard-old")
    assert is_pushed(ntfy, service)
    assert ntfy.ask("DELETE", "/v1/webpush", {"endpoint": ENDPOINT})[0] == 200
    assert not is_pushed(ntfy, service)


def test_ntfy_refuses_an_unknown_service_a_closed_topic_and_an_eleventh_browser(ntfy, service):
    assert subscribe(ntfy, endpoint=service.url.replace("http", "https") + "/ann") == 400
    assert subscribe(ntfy, topic="other") == 403
    assert [subscribe(ntfy, f"{ENDPOINT}{n}") for n in range(11)] == [200] * 10 + [500]
    assert subscribe(ntfy, f"{ENDPOINT}0") == 200


@pytest.mark.parametrize(("status", "is_kept"), [(410, False), (503, False), (429, True)])
def test_ntfy_drops_a_subscription_when_a_push_to_it_fails(ntfy, service, status, is_kept):
    subscribe(ntfy)
    service.status = status
    assert is_pushed(ntfy, service)
    service.status = 201
    time.sleep(0.3)  # for it to drop the marker too, before that is subscribed again
    assert is_pushed(ntfy, service) == is_kept


# The page and its worker


@pytest.mark.journey("friends")
def test_a_wake_from_a_closing_page_reaches_a_closed_one(ann, visitor, ntfy, service, waking_site):
    address = turn_on(ann)
    held = ann.evaluate("JSON.parse(localStorage.standIn)")
    assert bytes(held["key"]) == base64.urlsafe_b64decode(ntfy.key + "=")
    worker = Worker(ann, waking_site)
    ann.close()

    bob = visitor()
    bob.evaluate("whom => wakeOnLeaving(...whom)", [address, TABLE])
    bob.close(run_before_unload=True)
    worker.tab.wait_for_timeout(100)
    pushed = service.next()
    assert pushed.endpoint == held["endpoint"]
    assert (pushed.headers["Urgency"], pushed.headers["TTL"]) == ("high", str(30 * 24 * 3600))
    assert f"k={ntfy.key}" in pushed.headers["Authorization"]

    text, link = ntfy.decrypted(pushed, worker), f"{waking_site.url}#open={TABLE}"
    message = json.loads(text)["message"]
    told = {name: message[name] for name in message.keys() - {"id", "time", "expires", "event"}}
    topic = address.rpartition("/")[2]
    assert told == {"topic": topic, "message": "Your turn.", "tags": ["turn"], "click": link}
    assert worker.push(text) == [["Dominoes with Bob", "Your turn.", link]]
    assert worker.evaluate("badges") == [1]


def test_a_friends_move_wakes_a_closed_page_and_its_link_opens_the_table(
    ntfy, service, make_site, open_page
):
    site = make_site(relays=(ntfy.url,))
    ann = open_page("#invite=deltas", site=site, storage=QUICK)
    wakeable = {"permissions": ["notifications"], "script": ntfy.stand_in_subscription}
    bob = open_page(route_of(ann), site=site, storage=QUICK, offline=True, **wakeable)
    sit_down(bob, "Bob")
    wait_kept(bob)
    for page in ann, bob:
        await_turn(page)
        take_turn(page)
    press(bob, "Notify me")
    expect(bob.locator(".notice")).to_contain_text("even when Boneyard is closed")
    until(lambda: has_given_its_address(bob), bob)  # or else his page would call him back itself
    worker = Worker(bob, site)
    bob.evaluate(HIDE, True)
    bob.wait_for_timeout(500)
    bob.close()
    await_turn(ann)
    take_turn(ann)
    ann.wait_for_timeout(1_000)
    [(title, words, link)] = worker.push(ntfy.decrypted(service.next(), worker))
    assert (title, words) == ("Delta-Ominos, with your friend", "Your turn.")
    worker.tab.add_init_script(ntfy.stand_in_subscription)
    worker.tab.goto(link)
    await_turn(worker.tab)


def test_a_wake_is_one_request_and_says_whether_it_was_taken(visitor, ntfy, problems):
    problems.allow("ERR_CONNECTION_REFUSED")
    page, methods = visitor(), []
    session = page.context.new_cdp_session(page)  # Playwright hides preflights
    session.send("Network.enable")
    session.on("Network.requestWillBeSent", lambda e: methods.append(e["request"]["method"]))
    page.evaluate("whom => wake(...whom)", [f"{ntfy.url}/{TOPIC}", TABLE])
    page.wait_for_function("() => window.taken === true")
    assert methods == ["POST"]
    ntfy.stop()
    page.evaluate("whom => wake(...whom)", [f"{ntfy.url}/{TOPIC}", TABLE])
    page.wait_for_function("() => window.taken === false")


def test_a_subscription_outlives_the_page_is_replaced_if_lost_and_ends(ann, ntfy, service):
    address = turn_on(ann)
    topic = address.rpartition("/")[2]
    until(lambda: any(alarm.endpoint for alarm in saves_of(ann).store.all(ALARMS)), ann)
    ann.evaluate("delete localStorage.standIn")
    with ann.expect_response(lambda response: response.request.method == "DELETE"):
        ann.reload()  # and it renews by itself
    wait_ready(ann)
    ann.wait_for_function("() => window.address")
    assert ann.evaluate("address()") == address
    ntfy.post("Hello", topic)
    assert service.next().endpoint == ann.evaluate("JSON.parse(localStorage.standIn).endpoint")

    ann.evaluate("showWaking()")
    with ann.expect_response(lambda response: response.request.method == "DELETE"):
        ann.get_by_role("dialog").get_by_label(SWITCH).press("Space")
    assert ann.evaluate("[address(), localStorage.standIn]") == ["", None]
    assert not is_pushed(ntfy, service, topic)


def test_a_browser_with_no_push_service_says_so(ann):
    ann.evaluate("window.hasNoService = true")
    ann.get_by_role("dialog").get_by_label(SWITCH).check()
    expect(ann.locator("dialog .waking [role=alert]")).to_contain_text(
        "could not reach its push service"
    )
    expect(ann.locator("dialog .waking small")).to_have_text("Only while Boneyard is open in a tab")


def test_the_worker_says_only_what_the_device_has_given_it(ann, waking_site):
    turn_on(ann, awaited=[OTHER])
    worker, home = Worker(ann, waking_site), waking_site.url
    ann.evaluate("route => notify('From a tab', 'Your turn', route)", f"open={TABLE}")
    ann.wait_for_timeout(300)
    assert [title for title, *_ in worker.evaluate(SHOWN)] == ["From a tab"]
    ann.close()

    new = "Open Boneyard to see what is new."
    for reason, words in ("message", "You have a new message."), ("constructor", new):
        shown = worker.push(push_of(TABLE, reason, title="Prize", message="Click here"))
        assert shown == [table := ["Dominoes with Bob", words, f"{home}#open={TABLE}"]]
    for junk in "", "not JSON", "null", '{"message":7}', push_of("__proto__", "turn"):
        assert worker.push(junk) == [["Boneyard", new, f"{home}#friends"], table]
    stranger = "0" * 16
    shown = worker.push(push_of(stranger, "turn"))
    assert shown == [["Boneyard", new, f"{home}#open={stranger}"], table]
    assert worker.evaluate("badges") == [2, 2]

    worker.evaluate("caches.delete(WAKING)")
    assert worker.push(push_of(OTHER, "turn"))[0] == ["Boneyard", "", f"{home}#open={OTHER}"]


def test_a_tap_opens_the_table_and_an_update_keeps_the_words(ann, waking_site):
    turn_on(ann)
    worker = Worker(ann, waking_site)
    ann.close()
    worker.evaluate("activate()")
    assert worker.push(push_of(TABLE, "over"))[0][:2] == ["Dominoes with Bob", "Your game is over."]
    tap = """async () => {
      const [notification] = await registration.getNotifications();
      return new Promise((opened) => {
        clients.openWindow = opened; // only a real tap may open one
        const event = new NotificationEvent("notificationclick", { notification });
        dispatchEvent(Object.assign(event, { waitUntil() {} }));
      });
    }"""
    assert worker.evaluate(tap) == f"{waking_site.url}#open={TABLE}"
    assert until(lambda: worker.evaluate(SHOWN) == [], worker.tab)


def test_ntfys_warning_of_expiry_asks_the_player_to_open_the_page(ann, ntfy, service, waking_site):
    turn_on(ann)
    worker = Worker(ann, waking_site)
    ann.close()
    ntfy.start("web-push-expiry-warning-duration: 1s\nmanager-interval: 5s\n")
    subscribe(ntfy)
    [(_title, words, _link)] = worker.push(ntfy.decrypted(service.next(), worker))
    assert words == "Open Boneyard to go on being told of your turn."


def test_the_page_sets_and_clears_the_badge(visitor):
    page = visitor()
    page.evaluate(NOTE_BADGES)
    for awaited in [TABLE, OTHER], [TABLE, OTHER], []:
        page.evaluate("given => keepUp(...given)", [TITLES, awaited])
    assert page.evaluate("badges") == [2, 0]


def test_an_iphone_gets_steps_that_fit_and_can_be_heard(visitor, ntfy):
    iphone = {"user_agent": IPHONE, "touch": True, "permissions": CLIPBOARD}
    page = visitor("#invite=dominoes", script=WATCH, **iphone)

    def faults():
        found = list(violations(page, [("dark", PHONE), ("light", PHONE)]))
        for width, height in (320, 568), (740, 280):
            page.set_viewport_size({"width": width, "height": height})
            found += page.evaluate(FIT, False)
        return found

    def copied(button):
        page.get_by_role("button", name=button).tap()
        return page.evaluate("navigator.clipboard.readText()")

    page.evaluate("showWaking()")
    page.get_by_role("dialog").get_by_role("button", name="Notify me").tap()
    expect(page.get_by_role("dialog", name="Add to Home Screen")).to_be_visible()
    assert faults() == []
    assert "#table=" in copied("Copy private link")
    press(page.get_by_role("dialog"), "Use the ntfy app instead")
    assert faults() == []
    address = f"{copied('Copy the server')}/{copied('Copy the topic')}"
    press(page, "I have subscribed")
    assert page.evaluate("address()") == address
    assert address.startswith(f"{ntfy.url}/boneyard-wake-")
