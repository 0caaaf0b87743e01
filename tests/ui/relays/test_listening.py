"""Nothing is missed, though a device sleeps or a connection dies without a word."""

import pytest

from boneyard_web.relays.nostr import RECENT
from tests.ui.relays.members import HOUR, SECOND, all_well, join, say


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
