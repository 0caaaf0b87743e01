"""Nothing is missed, though a device sleeps or a connection dies without a word."""

import pytest

from boneyard_web.relays.nostr import RECENT
from tests.ui.network import FakeNostr
from tests.ui.relays.members import HOUR, MINUTE, SECOND, Device, all_well, join, many_channels, say


@pytest.mark.parametrize("nap", [10 * SECOND, HOUR])
def test_a_device_that_wakes_soon_hears_and_is_heard(internet, relay, pair, nap):
    ann, bob = pair
    bob.network.sleep()
    say(internet, ann, b"while asleep")
    internet.advance(nap)
    bob.network.wake()
    bob.send(b"awake")
    internet.advance(4 * SECOND)
    assert set(ann.messages) == set(bob.messages) == {b"while asleep", b"awake"}
    assert (len(relay.events), bob.report) == (2, all_well(relay))


def test_waking_a_live_connection_does_not_fetch_the_whole_history(internet, relay, pair):
    say(internet, pair[0], *[b"old"] * 100)
    cat = join(internet)
    log, given = list(cat.log), relay.given
    for _ in range(40):
        cat.device.relays.wake()
        internet.advance(100)
    assert cat.log == log
    assert relay.given - given <= RECENT


@pytest.fixture
def batching(internet):
    ntfy = internet.ntfy()
    ntfy.batch_ms = 1_500
    return ntfy


def test_what_ntfy_had_yet_to_cache_is_fetched_by_one_small_request(internet, batching):
    ann, old = join(internet), [b"%d" % number for number in range(20)]
    say(internet, ann, *old)
    internet.advance(MINUTE)
    ann.send(b"just before")
    internet.advance(100)
    device = Device(internet)
    bob, _others = device.open(), many_channels(device)
    internet.advance(SECOND)
    assert bob.log == ["connecting", *old, "caught up"]
    requests, given = batching.requests, batching.given
    internet.advance(2_100)
    assert bob.messages == [*old, b"just before"]
    internet.advance(HOUR)
    assert (batching.requests - requests, batching.given - given) == (1, 1)


@pytest.mark.parametrize("nap", [MINUTE, HOUR])
def test_what_ntfy_had_yet_to_cache_is_fetched_on_waking(internet, batching, nap):
    ann, bob = join(internet), join(internet)
    internet.advance(MINUTE)
    bob.network.sleep()
    internet.advance(nap)
    say(internet, ann, b"just before")
    bob.network.wake()
    internet.advance(3_100)
    assert bob.messages == [b"just before"]


def test_what_ntfy_had_yet_to_cache_outlasts_streams_that_are_soon_replaced(internet, batching):
    say(internet, join(internet), b"just before")
    bob = Device(internet).open()
    for number in range(4):
        internet.advance(2 * SECOND)
        bob.device.open(bytes([number]))
    internet.advance(3_100)
    assert bob.messages == [b"just before"]


def sent(member):
    return member.network.dials, member.network.frames


@pytest.mark.parametrize("quiet", [0, 20 * SECOND, 46 * SECOND, HOUR])
def test_a_waiting_player_hears_within_a_minute_of_a_silent_death(internet, pair, quiet):
    ann, bob = pair
    bob.device.relays.watch_over(True)
    internet.advance(quiet)
    bob.network.break_connections(silently=True)
    ann.send(b"your turn")
    for _ in range(60):
        bob.device.relays.watch_over(True)
        internet.advance(SECOND)
    assert b"your turn" in bob.messages
    assert bob.report.is_connected


def test_a_socket_that_died_long_ago_is_found_out_as_the_wait_begins(internet):
    internet.nostr()
    ann, bob = join(internet), join(internet)
    bob.network.break_connections(silently=True)
    say(internet, ann, b"your turn")
    internet.advance(HOUR)
    assert bob.messages == []
    bob.device.relays.watch_over(True)
    internet.advance(6 * SECOND)
    assert bob.messages == [b"your turn"]


@pytest.mark.parametrize("flickers", [False, True], ids=["steady", "on and off"])
def test_an_hour_of_waiting_fetches_nothing_and_sends_little(internet, relay, pair, flickers):
    ann, bob = pair
    say(internet, ann, b"old")
    many_channels(bob.device)
    internet.advance(10 * SECOND)
    (dials, frames), given, log = sent(bob), relay.given, list(bob.log)
    for second in range(3_600):
        bob.device.relays.watch_over(not flickers or second % 2 == 0)
        internet.advance(SECOND)
    assert (bob.network.dials, relay.given, bob.log) == (dials, given, log)
    assert bob.network.frames - frames in (range(75, 81) if isinstance(relay, FakeNostr) else [0])


def test_nothing_is_sent_once_the_wait_is_over_or_while_friends_are_heard(internet, pair):
    ann, bob = pair
    internet.advance(10 * SECOND)
    before = sent(bob)
    bob.device.relays.watch_over(True)
    for _ in range(20):
        ann.send(b"chatter")
        internet.advance(30 * SECOND)
    bob.device.relays.watch_over(False)
    internet.advance(HOUR)
    assert sent(bob) == before


def test_waiting_needs_no_more_subscriptions_than_the_manual_asks_for(internet):
    nostr = internet.nostr()
    nostr.most_subscriptions = 6
    bob = join(internet)
    bob.device.relays.watch_over(True)
    internet.advance(MINUTE)
    many_channels(bob.device)
    bob.device.relays.wake()
    internet.advance(5 * MINUTE)
    assert (bob.network.dials, bob.report.is_connected) == (1, True)


def test_a_check_that_is_banned_is_not_repeated(internet):
    nostr = internet.nostr()
    bob = join(internet)
    bob.device.relays.watch_over(True)
    nostr.bars_reading, nostr.reading_bar, requests = True, "banned: spam", nostr.requests
    internet.advance(HOUR)
    assert nostr.dials == 3
    assert nostr.requests - requests <= 5  # each dial asks twice


def test_a_relay_may_end_a_check_without_a_reason(internet):
    nostr = internet.nostr()
    bob = join(internet)
    bob.device.relays.watch_over(True)
    internet.advance(MINUTE)
    nostr.say_to_all('["CLOSED", "probe", ""]')
    internet.advance(MINUTE)
    assert (bob.network.dials, bob.report.is_connected) == (1, True)
