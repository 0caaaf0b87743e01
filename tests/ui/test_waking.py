"""Waking a closed page: the post, the subscription, and the screens that ask for it."""

import re

import pytest

from boneyard_web.friends.identity import identity
from boneyard_web.ports import Answer
from boneyard_web.screens.friends.waking import waking_offer, waking_switch
from boneyard_web.waking.post import Reason, wake
from tests.ui.company import device
from tests.ui.fakes import FakeHost
from tests.ui.network import Internet
from tests.ui.push import pushing_ntfy
from tests.ui.tree import click, control, fill, find, find_all, text_of

TABLE = "0123456789abcdef"
TOPIC = "boneyard-wake-fedcba9876543210"
HOUR = 3_600
DAY = 24 * HOUR
SWITCH = "Notify me of my turn"


class Browser:
    """On a site with one Nostr relay, and so many of ntfy's."""

    def __init__(self, ntfys=1):
        self.internet = Internet()
        self.internet.nostr()
        self.relays = [pushing_ntfy(self.internet) for _ in range(ntfys)]
        self.relay = next(iter(self.relays), None)
        self._open(FakeHost())

    def _open(self, host):
        self.host = self.internet.join(host)
        self.app = device(host=host)
        self.waking, self.push, self.tab = self.app.context.waking, host.push, host.tab

    def wait(self):
        self.internet.advance(1_000)

    def turn_on(self):
        self.waking.turn_on()
        self.wait()
        return self

    def come_back(self, seconds):
        """A new page in the same browser, which has yet to renew."""
        old, host = self.host, FakeHost(self.host.storage)
        self.internet.leave(old)
        host.epoch, host.push.held = old.epoch + seconds, old.push.held
        host.tab.notifications = old.tab.notifications
        self._open(host)

    def renew(self):
        """Gives the methods of the requests that it made."""
        self.push.fetched.clear()
        self.waking.renew()
        self.wait()
        return [method for method, _url, _body in self.push.fetched]

    def is_subscribed_at(self, relay):
        url, _, topic = self.waking.address.rpartition("/")
        return (url, relay.subscriptions) == (relay.url, {self.push.held.endpoint: [topic]})

    def wake(self, address, reason=Reason.TURN):
        answers = []
        wake(self.host, address, TABLE, reason, answers.append)
        self.wait()
        return answers

    def invite(self):
        self.host.go("invite=dominoes")
        self.wait()
        self.opened = self.app.context.tables.in_view
        return self

    @property
    def switch(self):
        return waking_switch(self.app.context, self.opened)

    @property
    def offer(self):
        return waking_offer(self.app.context, self.opened)

    @property
    def shows(self):
        """Whether the switch is on, and its note."""
        is_on = "checked" in control(self.switch, SWITCH).attributes
        return is_on, text_of(find(self.switch, "small"))

    @property
    def dialog(self):
        return find(self.app, "dialog")

    @property
    def notice(self):
        return text_of(find(self.app, "p.notice"))

    def flip(self):
        fill(self.switch, SWITCH, "on")
        self.wait()

    def agree(self):
        click(self.offer, "Notify me")
        self.wait()


# The post


@pytest.mark.parametrize("reason", Reason)
def test_a_wake_holds_a_table_a_reason_and_a_sentence(reason):
    browser = Browser()
    address = f"{browser.relay.url}/{TOPIC}"
    assert browser.wake(address, reason) == [True]
    [(method, url, body)] = browser.push.fetched
    link = f"https%3A%2F%2Fexample.org%2Fboneyard%2F%23open%3D{TABLE}"
    assert (method, url) == ("POST", f"{address}?tags={reason}&click={link}")
    assert re.fullmatch(r"[A-Z][A-Za-z .]+\.", body)
    assert browser.relay.wakes_at(address) == [(TABLE, reason)]


@pytest.mark.parametrize(
    "address",
    [
        "",
        TOPIC,
        f"https://elsewhere.test/{TOPIC}",
        f"https://ntfy1.test.elsewhere.test/{TOPIC}",
        f"https://ntfy1.test@elsewhere.test/{TOPIC}",
        f"wss://nostr0.test/{TOPIC}",
        f"https://ntfy1.test/v1/{TOPIC}",
        f"https://ntfy1.test/{TOPIC}?email=ann",
        f"https://ntfy1.test/{TOPIC}\n",
        f"https://ntfy1.test/{TOPIC},other",
        "https://ntfy1.test/boneyard",
        "https://ntfy1.test/boneyard-" + "0" * 32,
    ],
)
def test_nothing_is_posted_but_to_a_wake_topic_of_the_sites_own_relays(address):
    browser = Browser()
    assert (browser.wake(address), browser.push.fetched) == ([False], [])


@pytest.mark.parametrize(
    "fault", [{"is_down": True}, {"bars_posts": True}, {"posts_a_minute": 0}], ids=str
)
def test_a_wake_that_the_relay_did_not_take_is_told_of(fault):
    browser = Browser()
    vars(browser.relay).update(fault)
    assert browser.wake(f"{browser.relay.url}/{TOPIC}") == [False]


def test_a_wake_leaves_with_a_page_that_is_closing():
    browser = Browser()
    address = f"{browser.relay.url}/{TOPIC}"
    browser.tab.when_leaving(lambda: wake(browser.host, address, TABLE, Reason.TURN, bool))
    browser.tab.hide()
    assert browser.relay.wakes_at(address) == [(TABLE, "turn")]


# The subscription


def test_push_is_turned_on_and_off():
    browser = Browser()
    assert (browser.waking.address, browser.renew()) == ("", [])
    address = browser.turn_on().waking.address
    assert browser.is_subscribed_at(browser.relay)
    assert browser.wake(address) == [True]
    assert browser.relay.wakes[0].endpoints == (browser.push.held.endpoint,)
    browser.waking.turn_off()
    assert not browser.waking.is_on
    browser.wait()
    assert (browser.push.held, browser.relay.subscriptions) == (None, {})
    assert browser.turn_on().waking.address not in ("", address)


@pytest.mark.parametrize("fault", [{"key": ""}, {"has_web_app": False}, {"is_down": True}], ids=str)
def test_the_first_relay_that_offers_push_is_used(fault):
    browser = Browser(ntfys=3)
    vars(browser.relay).update(fault)
    assert browser.turn_on().is_subscribed_at(browser.relays[1])


@pytest.mark.parametrize("text", ["<html>", "[]", '{"app_root":"/","web_push_public_key":7}'])
def test_a_server_that_is_not_ntfy_offers_no_push(text):
    browser = Browser()
    browser.relay.answer = lambda *_request: Answer(200, text)
    assert browser.turn_on().waking.trouble == "No relay of this site can notify a closed page."


@pytest.mark.parametrize("milliseconds", [0, 10, 30, 50])
@pytest.mark.parametrize("again", [False, True])
def test_the_last_choice_stands_however_quickly_it_follows(milliseconds, again):
    browser = Browser()
    browser.waking.turn_on()
    browser.internet.advance(milliseconds)
    browser.waking.turn_off()
    if again:
        assert browser.turn_on().is_subscribed_at(browser.relay)
    else:
        browser.wait()
        assert (browser.waking.address, browser.push.held) == ("", None)
        assert browser.relay.subscriptions == {}


def test_renewing_asks_nothing_for_a_day():
    browser = Browser().turn_on()
    address = browser.waking.address
    assert browser.renew() == []
    for seconds, requests in (HOUR, []), (DAY, ["GET", "POST"]), (0, []):
        browser.come_back(seconds)
        assert (browser.renew(), browser.renew()) == (requests, [])
        assert browser.waking.address == address


def test_a_subscription_that_the_browser_has_lost_is_replaced():
    browser = Browser().turn_on()
    address, browser.push.held = browser.waking.address, None
    browser.come_back(1)
    assert browser.renew() == ["GET", "POST", "DELETE"]
    assert browser.waking.address == address
    assert browser.is_subscribed_at(browser.relay)


def test_a_relays_new_key_gets_a_new_subscription():
    browser = Browser().turn_on()
    browser.relay.key = "B" + "b" * 86
    browser.come_back(DAY)
    browser.renew()
    assert browser.push.held.key == browser.relay.key
    assert browser.is_subscribed_at(browser.relay)


def test_it_ends_when_permission_goes():
    browser = Browser().turn_on()
    browser.tab.notifications = "denied"
    assert (browser.renew(), browser.renew()) == (["DELETE"], [])
    assert (browser.waking.address, browser.push.held) == ("", None)
    assert browser.waking.trouble == "The browser has not allowed notifications."


@pytest.mark.parametrize("ntfys", [1, 2])
def test_a_relay_that_is_no_longer_the_sites_is_left_and_not_spoken_to(ntfys):
    browser = Browser(ntfys).turn_on()
    del browser.internet.servers[browser.relay.url]
    browser.come_back(1)
    assert browser.waking.address == ""
    assert browser.renew() == ["GET", "POST"] * (ntfys - 1)
    assert browser.is_subscribed_at(browser.relays[1]) if ntfys == 2 else not browser.push.held


def test_a_relay_out_of_reach_is_kept_and_asked_again_in_an_hour():
    browser = Browser(ntfys=2).turn_on()
    browser.relay.stop()
    browser.come_back(8 * DAY)
    assert (browser.renew(), browser.renew()) == (["GET"], [])
    assert browser.is_subscribed_at(browser.relay)
    browser.relay.start()
    browser.host.epoch += HOUR
    assert browser.renew() == ["GET", "POST"]


def test_push_that_could_not_be_had_at_first_comes_later():
    browser = Browser()
    browser.relay.stop()
    assert not browser.turn_on().waking.is_on
    browser.relay.start()
    browser.come_back(1)
    browser.renew()
    assert browser.is_subscribed_at(browser.relay)


def test_the_app_takes_over_the_topic_and_is_offered_anew_if_its_relay_goes():
    browser = Browser().turn_on()
    address = browser.waking.address
    browser.waking.use_app()
    browser.wait()
    assert (browser.push.held, browser.relay.subscriptions) == (None, {})
    browser.come_back(30 * DAY)
    assert (browser.renew(), browser.waking.address) == ([], address)
    browser.host.relays = ()
    browser.renew()
    assert (browser.waking.is_on, browser.waking.has_been_offered) == (False, False)


def test_the_worker_and_the_badge_hear_only_of_changes():
    browser = Browser().turn_on()
    titles = {TABLE: "Dominoes with Bob"}
    for awaited in [TABLE], {TABLE}, [TABLE], []:
        browser.waking.keep_up("tables", titles, awaited)
    first, second = browser.push.briefings
    assert (first["titles"], first["awaited"], second["awaited"]) == (titles, [TABLE], [])
    assert first["reasons"].keys() == set(Reason)
    assert browser.push.badges == [1, 0]

    browser.host.tag, browser.host.catalogue = "xx", '{"Your turn.": "Te toca."}'
    browser.app.translate()
    browser.waking.keep_up("tables", titles, [])
    assert browser.push.briefings[-1]["reasons"]["turn"] == "Te toca."

    browser.waking.turn_off()
    browser.waking.keep_up("tables", titles, [TABLE])
    assert (browser.push.briefings[-1], browser.push.badges[-1]) == (None, 1)


# The screens


def test_the_switch_asks_within_the_tap_and_shows_how_far_it_has_come():
    browser = Browser().invite()
    assert browser.shows == (False, "Even when Boneyard is closed")
    fill(browser.switch, SWITCH, "on")
    assert (browser.tab.notifications, browser.shows) == ("granted", (True, "Turning on…"))
    browser.wait()
    assert (browser.shows, browser.offer) == ((True, "Even when Boneyard is closed"), None)
    assert identity(browser.app.saves.store).notifies
    browser.flip()
    assert (browser.shows[0], browser.relay.subscriptions) == (False, {})
    assert not identity(browser.app.saves.store).notifies


@pytest.mark.parametrize(
    ("part", "fault", "trouble"),
    [
        ("host", {"relays": ("wss://nostr0.test",)}, ""),
        ("push", {"can_subscribe": False}, ""),
        ("push", {"reaches_service": False}, "could not reach its push service"),
        ("relay", {"key": ""}, "No relay of this site can notify a closed page."),
        ("relay", {"is_down": True}, "The relay could not be reached."),
        ("relay", {"posts_a_minute": 0}, "The relay is too busy."),
        ("relay", {"most_subscriptions": 0}, "would not take this browser’s subscription"),
        ("relay", {"bars_posts": True}, "would not take this browser’s subscription"),
    ],
)
def test_without_push_the_switch_still_notifies_from_a_tab(part, fault, trouble):
    browser = Browser().invite()
    vars(getattr(browser, part)).update(fault)
    browser.flip()
    assert browser.shows == (True, "Only while Boneyard is open in a tab")
    told = text_of(find(browser.switch, role="alert"))
    assert trouble in told if trouble else not told
    assert identity(browser.app.saves.store).notifies
    assert browser.waking.address == ""


@pytest.mark.parametrize(("answer", "is_on"), [("No thanks", False), ("Notify me", True)])
def test_the_offer_is_made_once_in_a_browser(answer, is_on):
    browser = Browser().invite()
    click(browser.offer, answer)
    assert browser.offer is None
    browser.wait()
    assert ("even when Boneyard is closed" in browser.notice) == is_on
    browser.come_back(DAY)
    assert (browser.offer, browser.waking.is_on) == (None, is_on)


def test_nothing_is_offered_where_nothing_could_work():
    browser = Browser(ntfys=0).invite()
    assert browser.offer
    browser.tab.notifications = "denied"
    assert browser.offer is None
    assert browser.shows == (False, "The browser’s settings do not allow this")
    browser.tab.notifications = "unsupported"
    assert (browser.offer, browser.switch) == (None, None)
    browser.tab.notifications, browser.host.relays = "default", ()
    assert browser.offer is None


def test_a_refusal_is_told_and_leads_to_the_app():
    browser = Browser().invite()
    browser.tab.would_answer = "denied"
    browser.agree()
    assert "The browser has not allowed notifications." in text_of(browser.dialog)
    click(browser.app, "Use the ntfy app instead")
    for name in "Copy the server", "Copy the topic":
        click(browser.app, name)
    assert not browser.waking.is_on
    click(browser.app, "I have subscribed")
    assert browser.waking.address == "/".join(browser.host.copied)
    assert (browser.shows, browser.push.fetched) == ((True, "Through the ntfy app"), [])


def test_a_failure_leaves_an_open_dialog_alone():
    browser = Browser().invite()
    browser.relay.stop()
    click(browser.offer, "Notify me")
    browser.app.dialogs.tell("Another matter", "")
    browser.wait()
    assert browser.app.dialogs.current.title == "Another matter"
    assert browser.notice.endswith("only while Boneyard is open in a tab.")


def test_a_browser_with_no_notifications_is_offered_the_app():
    browser = Browser().invite()
    browser.tab.notifications = "unsupported"
    browser.agree()
    assert control(browser.app, "Server").attributes["value"] == browser.relay.url


def test_an_iphone_is_shown_the_way_to_the_home_screen_with_its_seat():
    browser = Browser().invite()
    browser.host.erases_unused_storage, browser.tab.notifications = True, "unsupported"
    assert browser.shows == (False, "Needs Boneyard on your Home Screen")
    browser.agree()
    assert "Add to Home Screen" in text_of(find_all(browser.dialog, "li"))
    click(browser.app, "Copy private link")
    assert (browser.host.copied, browser.offer) == ([browser.opened.private_link()], None)

    installed = device("friends", host=browser.internet.join(FakeHost()))
    fill(installed, "Paste it here", browser.host.copied[0])
    find(installed, "form.opener").handlers["submit"]()
    browser.wait()
    assert installed.context.tables.in_view.place.player == browser.opened.place.player
