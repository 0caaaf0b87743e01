"""Relays that are down, slow or forgetful, and devices that cannot use them."""

import random

import pytest

from boneyard_web.relays import setbacks
from boneyard_web.relays.channels import Report
from boneyard_web.relays.line import MAX_LETTERS
from tests.ui.network import Internet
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


def test_every_message_waits_for_a_relay_that_is_down(internet, relay, pair):
    ann, bob = pair
    relay.stop()
    say(internet, ann, b"first", b"second")
    assert ann.report == Report(relay.url, False, setbacks.UNREACHABLE.trouble, None, False)
    relay.start()
    internet.advance(MINUTE)
    assert (bob.messages, relay.posts, ann.report) == ([b"first", b"second"], 2, all_well(relay))


def test_only_so_many_messages_wait_and_the_oldest_are_dropped(internet, relay, pair):
    ann, bob = pair
    relay.stop()
    messages = [b"%d" % number for number in range(MAX_LETTERS + 5)]
    say(internet, ann, *messages)
    relay.start()
    internet.advance(2 * MINUTE)
    assert (bob.messages, ann.report) == (messages[5:], all_well(relay))


def test_a_relay_that_is_down_is_dialled_ever_less_often(internet, relay, pair):
    network = pair[0].network
    for _outage in range(2):
        relay.stop()
        assert waits(internet, lambda: network.dials, 200) == [2, 2, 5, 15, 60, 60]
        relay.start()
        internet.advance(2 * MINUTE)


def test_a_relay_that_hangs_is_given_up_and_tried_again(internet, relay, pair):
    ann, bob = pair
    relay.hangs = True
    ann.send(b"kept")
    internet.advance(3 * MINUTE)
    assert ann.report == Report(relay.url, False, setbacks.TOO_SLOW.trouble, None, False)
    relay.hangs = False
    internet.advance(2 * MINUTE)
    assert (bob.messages, ann.report) == ([b"kept"], all_well(relay))


def test_a_relay_that_keeps_nothing_is_found_out_and_not_pestered(internet, relay, pair):
    ann, bob = pair
    relay.keeps_nothing = True
    for message, posts in (b"tried three times", 3), (b"tried once", 4):
        ann.send(message)
        internet.advance(HOUR)
        assert (relay.posts, ann.report) == (posts, Report(relay.url, True, None, True, False))
    relay.keeps_nothing = False
    say(internet, ann, b"kept")
    assert (bob.messages, ann.report) == (
        [b"kept", b"tried three times", b"tried once"],
        all_well(relay),
    )


def test_many_messages_that_do_not_return_share_their_checks(internet, relay):
    relay.keeps_nothing = True
    members = many_channels(device := Device(internet))
    internet.advance(MINUTE)
    for member in members:
        member.send(b"gone")
    internet.advance(SECOND)
    dials, requests = device.network.dials, relay.requests
    internet.advance(10 * SECOND)
    assert relay.requests - requests in (1, 2)
    assert device.network.dials - dials <= 2


def test_a_lost_post_is_sent_again(internet, relay, pair):
    ann, bob = pair
    relay.loses_posts = 1
    say(internet, ann, b"lost once")
    relay.loses_posts = 0
    internet.advance(15 * SECOND)
    assert (bob.messages, relay.posts, ann.report) == ([b"lost once"], 2, all_well(relay))


def test_a_lost_delivery_is_fetched_and_not_posted_again(internet, relay, pair):
    ann, bob = pair
    relay.loses = 1
    say(internet, ann, b"stored")
    bob.device.relays.wake()
    internet.advance(MINUTE)
    assert (bob.messages, relay.posts, ann.report) == ([b"stored"], 1, all_well(relay))


def test_a_repeat_is_dropped(internet, relay, pair):
    ann, bob = pair
    relay.repeats = 1
    say(internet, ann, b"same", b"same")
    assert (bob.messages, bob.network.decryptions) == ([b"same", b"same"], 2)


def test_without_webcrypto_nothing_is_dialled(internet, relay):
    device = Device(internet)
    device.network.can_encrypt = False
    say(internet, ann := device.open(), b"never")
    device.relays.wake()
    internet.advance(HOUR)
    assert ann.report == Report(relay.url, False, setbacks.NO_CIPHER, None, False)
    assert device.network.dials == 0


def test_without_a_signer_ntfy_still_works_and_nostr_waits(internet):
    nostr, ntfy = internet.nostr(), internet.ntfy()
    device = Device(internet)
    device.network.can_sign = False
    say(internet, ann := device.open(), b"kept")
    unsigned = Report(nostr.url, False, setbacks.NO_SIGNER.trouble, None, False)
    assert ann.channel.reports == (unsigned, all_well(ntfy))
    device.network.can_sign = True
    internet.advance(MINUTE)
    assert ann.channel.reports == (all_well(nostr), all_well(ntfy))


FAULTS = {
    **dict.fromkeys(["hangs", "bars_posts", "bars_reading"], (True, False)),
    **dict.fromkeys(["loses", "repeats", "delays", "loses_posts"], (0.5, 0)),
    "posts_a_minute": (1, None),
}


def upset(chance, relay, member):
    """Begin or end one fault."""
    network = member.network
    switch = chance.choice(list(FAULTS))
    chance.choice(
        [
            lambda: setattr(relay, switch, FAULTS[switch][0]),
            lambda: setattr(relay, switch, FAULTS[switch][1]),
            lambda: network.break_connections(silently=chance.random() < 0.5),
            lambda: network.go_offline(silently=chance.random() < 0.5),
            lambda: member.device.relays.watch_over(chance.random() < 0.7),
            lambda: member.device.open(chance.randbytes(1) * 2),
            *(relay.stop, relay.start, network.go_online, network.sleep, network.wake),
        ]
    )()


@pytest.mark.parametrize("seed", range(60))
def test_once_faults_heal_everyone_has_every_message(seed):
    internet, chance = Internet(seed), random.Random(seed)
    kinds = chance.choice([["nostr"], ["ntfy"], ["nostr", "ntfy"]])
    relays = [getattr(internet, kind)() for kind in kinds]
    for relay in relays:
        relay.batch_ms = chance.choice([0, 1_500])
    members = [join(internet, clock_lead=lead) for lead in (0, -YEAR, YEAR)]
    sent = {}
    for step in range(60):
        member = chance.choice(members)
        upset(chance, chance.choice(relays), member)
        if chance.random() < 0.3 and not member.network.is_asleep:
            member.send(message := b"%d" % step)
            sent[message] = member
        internet.advance(chance.choice([0, 5, 15, 25, SECOND, 8 * SECOND, MINUTE]))
    for relay in relays:
        relay.start()
        for switch, (_broken, healed) in FAULTS.items():
            setattr(relay, switch, healed)
    for member in members:
        member.network.is_offline = False
        member.network.wake()
    internet.advance(setbacks.BAR_MS + 2 * MINUTE)
    for member in members:
        assert set(sent) <= set(member.messages)
        assert len(member.network.connections) == len(relays)
    for member in sent.values():
        assert member.channel.reports == tuple(map(all_well, relays))
    activity = internet.posts, [member.network.dials for member in members]
    internet.advance(10 * MINUTE)
    assert (internet.posts, [member.network.dials for member in members]) == activity
