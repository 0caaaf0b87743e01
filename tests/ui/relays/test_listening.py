"""Nothing is missed, though a device sleeps or a connection dies without a word."""

import pytest

from boneyard_web.relays.nostr import RECENT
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
