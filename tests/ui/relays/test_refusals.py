"""Relays that say no, to a player or to the time on a device."""

import pytest

from boneyard_web.migration import old_keys
from boneyard_web.relays import setbacks
from boneyard_web.relays.channels import Report
from boneyard_web.relays.line import MAX_LETTERS
from boneyard_web.relays.nostr import HISTORY
from tests.ui.relays.members import (
    HOUR,
    MINUTE,
    SECOND,
    YEAR,
    Device,
    all_well,
    join,
    many_channels,
    say,
    waits,
)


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


def test_a_relay_that_bars_posts_is_left_for_a_while_and_still_heard(internet, relay, pair):
    ann, bob = pair
    relay.bars_posts = True
    say(internet, ann, b"refused", b"waiting")
    assert (ann.report.stored, relay.posts) == (False, 1)
    assert ann.report.trouble
    relay.bars_posts = False
    say(internet, bob, b"heard")
    assert ann.messages == [b"heard"]
    assert waits(internet, lambda: relay.posts, 1_300) == [1_198]
    assert ann.messages == [b"heard", b"refused", b"waiting"]
    assert ann.report == all_well(relay)


def test_a_relay_that_bars_reading_is_left_for_a_while(internet, relay):
    relay.bars_reading = True
    ann = join(internet)
    say(internet, ann, b"kept")
    ann.device.relays.wake()
    assert not ann.report.is_connected
    assert ann.report.trouble
    assert waits(internet, lambda: ann.network.dials, 2_500) == [1_199, 1_200]
    assert "caught up" not in ann.log


BANS = [
    *("banned: spam", "banned: your trial has expired", "go away", "", "blocked: unknown key"),
    *("restricted: pay first", "invalid: kind not allowed", "pow: 20 bits", "mute: nobody listens"),
]


def pester_for_an_hour(internet, device, *, reloads=False):
    """All that a player can do that might bring another try."""
    member = device.open()
    for number in range(HOUR // (10 * SECOND) - 1):
        if reloads and number % 6 == 5:
            member = (device := device.reloaded()).open()
        member.send(b"again")
        member.send(b"and again")
        member.channel.hurry(device.host.relays[0])
        device.relays.wake()
        other = device.open(b"other")
        internet.advance(5 * SECOND)
        other.channel.close()
        internet.advance(5 * SECOND)
    return member


@pytest.mark.parametrize("reloads", [False, True], ids=["one page", "reloads"])
@pytest.mark.parametrize("reason", BANS)
def test_a_banned_event_is_tried_three_times_an_hour(internet, reason, reloads):
    nostr = internet.nostr()
    nostr.bars_posts, nostr.post_bar = True, reason
    say(internet, first := join(internet, b"first"), b"refused")
    for member in many_channels(first.device)[:3]:
        member.send(b"waiting")
    ann = pester_for_an_hour(internet, first.device, reloads=reloads)
    assert (nostr.posts, nostr.events) == (3, [])
    assert ann.report.trouble


@pytest.mark.parametrize("reloads", [False, True], ids=["one page", "reloads"])
@pytest.mark.parametrize("reason", [*BANS, "restricted: subscription expired"])
def test_a_banned_subscription_is_tried_three_times_an_hour(internet, reason, reloads):
    nostr = internet.nostr()
    nostr.bars_reading, nostr.reading_bar = True, reason
    first = join(internet, b"first")
    first.channel.close()
    ann = pester_for_an_hour(internet, first.device, reloads=reloads)
    assert (nostr.dials, nostr.posts) == (3, 0)
    assert ann.report.trouble


@pytest.mark.parametrize("reason", ["error: disk full", "invalid: created_at too late"])
def test_a_refusal_that_might_have_mended_and_has_not_is_taken_for_a_ban(internet, reason):
    nostr = internet.nostr()
    nostr.bars_posts, nostr.post_bar = True, reason
    pester_for_an_hour(internet, device := Device(internet))
    posts = nostr.posts
    pester_for_an_hour(internet, device)
    assert 0 < nostr.posts - posts <= 3 < posts <= 10


def test_an_error_after_an_outage_is_soon_tried_again(internet):
    nostr = internet.nostr()
    nostr.stop()
    ann = join(internet)
    internet.advance(10 * MINUTE)
    nostr.bars_reading, nostr.reading_bar = True, "error: starting up"
    nostr.start()
    ann.device.relays.wake()
    internet.advance(SECOND)
    assert not ann.report.is_connected
    nostr.bars_reading = False
    internet.advance(15 * SECOND)
    assert ann.report.is_connected


def test_a_channel_that_is_banned_does_not_keep_the_others_out(internet):
    nostr = internet.nostr()
    say(internet, banned := join(internet), b"the last straw")
    nostr.barred_authors = [nostr.events[0]["pubkey"]]
    say(internet, banned, b"refused")
    say(internet, other := banned.device.open(b"other"), b"welcome")
    internet.advance(2 * setbacks.BAR_MS)
    assert other.messages == [b"welcome"]


@pytest.mark.parametrize("noted", ["soon", "-1", "9" * 5_000, "9" * 11, "1"])
def test_a_stored_ban_that_is_over_or_makes_no_sense_is_forgotten(internet, relay, noted):
    relay.bars_reading = True
    device = join(internet).device
    [key] = (storage := device.host.local_storage).keys()
    assert old_keys(storage) == []
    storage.set(key, noted)
    relay.bars_reading = False
    say(internet, ann := device.reloaded().open(), b"hello")
    assert (ann.report, storage.keys()) == (all_well(relay), [])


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
    assert nostr.posts == 6
    internet.site_lead = 0
    internet.advance(2 * setbacks.BAR_MS)
    assert ann.report == all_well(nostr)


@pytest.mark.parametrize("lead", [-3 * YEAR, 3 * YEAR], ids=["slow", "fast"])
def test_a_friends_wrong_clock_hides_nobodys_message(internet, relay, lead):
    internet.site_lead = None
    ann, bob = join(internet), join(internet, clock_lead=lead)
    for first, second in (ann, bob), (bob, ann):
        say(internet, first, *[b"earlier"] * 2 * HISTORY)
        say(internet, second, latest := b"%d" % relay.posts)
        assert latest in join(internet).messages
