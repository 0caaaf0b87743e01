"""Channels between devices, over relays that work."""

import json
import random
from base64 import b64decode, b64encode
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pytest

from boneyard_web.ntfy import MAX_STREAM
from boneyard_web.relays.channels import MAX_MESSAGE, Report
from boneyard_web.relays.line import MAX_WAITING
from boneyard_web.relays.nostr import HISTORY
from tests.ui.curve import CURVE
from tests.ui.network import FakeNostr
from tests.ui.relays.members import (
    HOUR,
    MINUTE,
    SECOND,
    SECRET,
    Device,
    all_well,
    join,
    many_channels,
    say,
    sealed,
)

WIRE = json.loads((Path(__file__).parents[2] / "stored" / "relay-1.json").read_bytes())


def test_messages_go_both_ways_and_come_back(internet, relay, pair):
    ann, bob = pair
    assert ann.report == Report(relay.url, True, None, None, False)
    say(internet, ann, b"one")
    say(internet, bob, b"two")
    assert ann.log == bob.log == ["connecting", "caught up", b"one", b"two"]
    assert ann.report == bob.report == all_well(relay)


def test_a_late_joiner_hears_the_history_before_it_is_caught_up(internet, pair):
    say(internet, pair[0], b"one", b"two", b"three")
    first, *history, last = join(internet).log
    assert (first, sorted(history), last) == ("connecting", [b"one", b"three", b"two"], "caught up")


def test_only_messages_since_the_readers_time_are_fetched(internet, relay, pair):
    ann, bob = pair
    messages = [b"%d" % number for number in range(30)]
    say(internet, ann, *messages)
    assert all(earlier < later for earlier, later in pairwise(map(bob.times.get, messages)))
    given, cat = relay.given, Device(internet).open(mark=bob.times[b"20"])
    internet.advance(SECOND)
    assert cat.times == {message: bob.times[message] for message in messages[20:]}
    assert cat.log[-1] == "caught up"
    assert relay.given - given == 10 + isinstance(relay, FakeNostr)  # listening gives the newest


def test_a_relay_sees_neither_the_message_nor_the_secret(internet, relay, pair):
    say(internet, pair[0], b"Ann plays the double six")
    [event] = relay.events
    body = b64decode(event.get("content") or event["message"])
    seen = body + json.dumps(event).encode()
    assert not any(word in seen for word in (b"Ann", b"double", SECRET, SECRET.hex().encode()))


def test_the_longest_message_fits(internet, relay, pair):
    ann, bob = pair
    say(internet, ann, longest := random.Random(0).randbytes(MAX_MESSAGE))
    [event] = relay.events
    assert bob.messages == [longest]
    assert len(event.get("content") or event["message"]) == 4_092
    with pytest.raises(ValueError, match="too long"):
        ann.send(longest + b"!")


def test_a_message_goes_to_every_relay_or_to_those_named(internet, monkeypatch):
    monkeypatch.setattr(CURVE, "sign", sign := Mock(wraps=CURVE.sign))
    relays = internet.nostr(), internet.nostr(), internet.ntfy()
    ann, bob = join(internet), join(internet)
    say(internet, ann, b"all")
    assert sign.call_count == 1
    ann.send(b"one", [relays[2].url])
    internet.advance(SECOND)
    assert [relay.posts for relay in relays] == [1, 1, 2]
    assert bob.messages == [b"all"] * 3 + [b"one"]


def test_twenty_channels_share_one_connection(internet, relay):
    anns = many_channels(ann := Device(internet))
    for number, member in enumerate(anns):
        member.send(b"%d" % number)
    internet.advance(SECOND)
    bobs = many_channels(Device(internet))
    internet.advance(SECOND)
    assert [bob.log for bob in bobs] == [["connecting", b"%d" % n, "caught up"] for n in range(20)]
    assert {member.report for member in anns} == {all_well(relay)}
    assert len(relay.connections) == 2
    polls = len(anns)  # each asks ntfy for its past from a time of its own
    assert ann.network.dials == (1 if isinstance(relay, FakeNostr) else 1 + polls + relay.posts)


def test_a_busy_channel_does_not_crowd_out_a_quiet_one(internet, pair):
    say(internet, join(internet, b"quiet"), b"long ago")
    say(internet, pair[0], *[b"chatter"] * 2 * HISTORY)
    device = Device(internet)
    quiet, _busy = device.open(b"quiet"), device.open()
    internet.advance(SECOND)
    assert quiet.messages == [b"long ago"]


def test_channels_open_and_close_beside_one_another(internet, relay, pair):
    ann, bob = pair
    say(internet, cat := join(internet, b"other"), b"before")
    other = ann.device.open(b"other")
    say(internet, bob, b"heard")
    ann.channel.close()
    say(internet, bob, b"unheard")
    say(internet, cat, b"after")
    assert (ann.messages, other.messages) == ([b"heard"], [b"before", b"after"])
    assert len(ann.network.connections) == 1


def test_each_send_is_one_post_and_an_idle_hour_is_none(internet, relay, pair):
    ann, bob = pair
    say(internet, ann, b"one", b"two", b"three")
    dials = ann.network.dials, bob.network.dials
    internet.advance(HOUR)
    assert (relay.posts, ann.network.dials, bob.network.dials) == (3, *dials)


@pytest.mark.parametrize("is_down", [False, True], ids=["up", "down"])
def test_nothing_is_dialled_without_an_open_channel(internet, relay, is_down):
    relay.is_down = is_down
    device = Device(internet)
    device.relays.wake()
    internet.advance(HOUR)
    assert device.network.dials == 0
    ann = device.open()
    internet.advance(MINUTE)
    ann.send(b"too late")
    device.relays.wake()
    ann.channel.close()
    dials, log = device.network.dials, list(ann.log)
    internet.advance(HOUR)
    assert (device.network.dials, device.network.connections) == (dials, {})
    assert (relay.posts, ann.log) == (0, log)


def test_junk_changes_nothing_and_is_never_decrypted(internet, relay, pair):
    ann, bob = pair
    [good], [foreign] = sealed([b"good"]), sealed([b"foreign"], b"another secret")
    [too_long] = sealed([bytes(MAX_MESSAGE + 1)])
    altered = b64encode(b64decode(good)[:-1] + b"?").decode()
    log, report = list(bob.log), bob.report
    for text in "", "hello", "é\ud800", "AAAA", "A" * 50_000, foreign, too_long, altered, 7, None:
        relay.inject(text)
    for frame in (
        *("", "{", "null", "[]", "{}", "[" * 5_000, "9" * 5_000, '["EVENT"]', '["NOTICE", "hi"]'),
        *('["EVENT", "0", {}]', '["EOSE", []]', '["OK", "x", true]', '["CLOSED", "x", ""]'),
        '{"id": "a", "time": "now", "event": "open"}',
        '{"id": "a", "time": 1, "event": "message", "topic": [], "message": {}}',
    ):
        relay.say_to_all(frame + "\n")
    internet.advance(MINUTE)
    assert (bob.log, bob.report, bob.network.decryptions) == (log, report, 0)
    say(internet, ann, b"still here")
    assert bob.messages == [b"still here"]


def test_a_flood_is_bounded_and_its_newest_message_is_heard(internet, relay):
    bob = join(internet)
    for text in sealed(b"%d" % number for number in range(5_000)):
        relay.inject(text)
    internet.advance(SECOND)
    assert bob.messages[-1] == b"4999"
    assert bob.network.decryptions < 1.2 * MAX_WAITING


def test_ntfy_is_read_past_more_junk_in_one_second_than_a_stream_may_hold(internet):
    ntfy = internet.ntfy()
    ann, bob = join(internet), join(internet)
    for _ in range(5 * MAX_STREAM // 4_000):
        ntfy.inject("A" * 4_000)
    say(internet, ann, b"after the junk")
    cat = join(internet)
    assert bob.messages == cat.messages == [b"after the junk"]
    assert cat.log[-1] == "caught up"
    assert cat.network.dials < 10
    assert cat.network.decryptions == 1


def test_the_wire_format_is_that_of_every_release(internet):
    """Releases can play each other only while this passes. Never edit the sample."""
    nostr, ntfy = internet.nostr(), internet.ntfy()
    ann = join(internet, bytes.fromhex(WIRE["secret"]))
    say(internet, ann, b"hello")
    [event], [posted] = nostr.events, ntfy.events
    assert (posted["topic"], posted["message"]) == (WIRE["topic"], event["content"])
    assert event["kind"] == WIRE["kind"]
    assert event["pubkey"] == CURVE.public_key(bytes.fromhex(WIRE["nostr_private_key"])).hex()
    assert event["tags"] == [["expiration", str(event["created_at"] + 30 * 24 * 3600)]]
    data, plain = b64decode(event["content"], validate=True), []
    assert data[:8] == sha256(bytes.fromhex(WIRE["stamp_key"]) + data[8:]).digest()[:8]

    async def decrypt():
        plain.append(await ann.network.cipher(bytes.fromhex(WIRE["cipher_key"])).decrypt(data[8:]))

    ann.network.start(decrypt())
    internet.advance(0)
    assert plain == [b"hello"]
