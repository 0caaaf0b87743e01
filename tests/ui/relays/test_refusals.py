"""Relays that say no, to a player or to the time on a device."""

import pytest

from boneyard_web.relays import setbacks
from boneyard_web.relays.channels import Report
from boneyard_web.relays.line import MAX_LETTERS
from boneyard_web.relays.nostr import HISTORY
from tests.ui.relays.members import MINUTE, YEAR, all_well, join, say, waits


def test_a_rate_limit_is_waited_out_whatever_the_player_does(internet, relay, pair):
    ann, bob = pair
    relay.posts_a_minute = 0
    say(internet, ann, b"refused")
    assert ann.report == Report(relay.url, True, setbacks.LIMITED.trouble, False, False)

    def posts_when_pestered():
        ann.send(b"last")
        ann.device.relays.wake()
        return relay.posts

    assert waits(internet, posts_when_pestered, 420) == [15, 30, 60, 300]
    relay.posts_a_minute = None
    internet.advance(5 * MINUTE)
    assert (bob.messages, ann.report) == ([b"last"] * MAX_LETTERS, all_well(relay))


def test_a_relay_that_bars_posts_is_left_for_ten_minutes_and_still_heard(internet, relay, pair):
    ann, bob = pair
    relay.bars_posts = True
    say(internet, ann, b"refused", b"waiting")
    assert (ann.report.stored, relay.posts) == (False, 1)
    assert ann.report.trouble
    relay.bars_posts = False
    say(internet, bob, b"heard")
    assert ann.messages == [b"heard"]
    assert waits(internet, lambda: relay.posts, 700) == [598]
    assert ann.messages == [b"heard", b"refused", b"waiting"]
    assert ann.report == all_well(relay)


def test_a_relay_that_bars_reading_is_left_for_ten_minutes(internet, relay):
    relay.bars_reading = True
    ann = join(internet)
    say(internet, ann, b"kept")
    ann.device.relays.wake()
    assert not ann.report.is_connected
    assert ann.report.trouble
    assert waits(internet, lambda: ann.network.dials, 1_300) == [599, 600]
    assert "caught up" not in ann.log


@pytest.mark.parametrize("lead", [-3 * YEAR, 3 * YEAR], ids=["slow", "fast"])
@pytest.mark.parametrize("right", ["site", "ntfy", "device"])
def test_one_right_clock_is_enough(internet, lead, right):
    nostr = internet.nostr()
    nostr.clock_tolerance = 900
    if right == "ntfy":
        internet.ntfy()
    internet.site_lead = {"site": 0, "ntfy": None, "device": lead}[right]
    ann = join(internet, clock_lead=0 if right == "device" else lead)
    say(internet, ann, b"one", b"two")
    assert ann.channel.reports[0] == all_well(nostr)
    assert (len(nostr.events), nostr.posts) == (2, 3 if right == "device" else 2)


@pytest.mark.parametrize("lead", [-3 * YEAR, 3 * YEAR], ids=["slow", "fast"])
def test_with_no_right_clock_the_report_says_so_until_there_is_one(internet, lead):
    nostr = internet.nostr()
    nostr.clock_tolerance, internet.site_lead = 900, None
    ann = join(internet, clock_lead=lead)
    ann.send(b"kept")
    internet.advance(10 * MINUTE)
    assert ann.report == Report(nostr.url, True, setbacks.WRONG_TIME.trouble, False, False)
    assert nostr.posts < 20
    internet.site_lead = 0
    internet.advance(3 * MINUTE)
    assert ann.report == all_well(nostr)


@pytest.mark.parametrize("lead", [-3 * YEAR, 3 * YEAR], ids=["slow", "fast"])
def test_a_friends_wrong_clock_hides_nobodys_message(internet, relay, lead):
    internet.site_lead = None
    ann, bob = join(internet), join(internet, clock_lead=lead)
    for first, second in (ann, bob), (bob, ann):
        say(internet, first, *[b"earlier"] * 2 * HISTORY)
        say(internet, second, latest := b"%d" % relay.posts)
        assert latest in join(internet).messages
