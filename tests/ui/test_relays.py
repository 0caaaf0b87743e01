"""Channels between devices, over relays that work and relays that do not."""

import json
import random
from base64 import b64decode, b64encode
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pytest

from boneyard_web.ntfy import MAX_STREAM
from boneyard_web.relays import setbacks
from boneyard_web.relays.channels import MAX_MESSAGE, Relays, Report
from boneyard_web.relays.keys import Keys
from boneyard_web.relays.line import MAX_LETTERS, MAX_WAITING
from boneyard_web.relays.nostr import HISTORY, RECENT
from tests.ui.curve import CURVE
from tests.ui.fakes import FakeHost
from tests.ui.network import FakeNostr, Internet

SECRET = bytes(range(16))
SECOND, MINUTE, HOUR = 1_000, 60_000, 3_600_000
YEAR = 365 * 24 * 3600  # in seconds
WIRE = json.loads((Path(__file__).parents[1] / "stored" / "relay-1.json").read_bytes())


class Device:
    def __init__(self, internet, clock_lead=0):
        self.host = internet.join(FakeHost())
        self.host.epoch += clock_lead
        self.network, self.relays = self.host.network, Relays(self.host)
        self.host.tab.woken = self.relays.wake

    def open(self, secret=SECRET, mark=0):
        return Member(self, secret, mark)


class Member:
    """One device's end of a channel."""

    def __init__(self, device, secret, mark):
        self.device, self.network = device, device.network
        self.messages, self.log, self.told = [], [], None
        self.times, self.mark = {}, mark
        self.channel = device.relays.open(secret, self)
        self.send = self.channel.send

    @property
    def report(self):
        [report] = self.channel.reports
        assert self.told in (report, None), "a change was not reported"
        return report

    def since(self, relay):
        return self.mark

    def received(self, relay, message, time):
        self.times[message] = time
        self.messages.append(message)
        self.log.append(message)

    def connecting(self, relay):
        self.log.append("connecting")

    def caught_up(self, relay):
        self.log.append("caught up")

    def reported(self):
        self.told = self.channel.reports[0]


@pytest.fixture
def internet():
    return Internet()


@pytest.fixture(params=["nostr", "ntfy"])
def relay(request, internet):
    return getattr(internet, request.param)()


@pytest.fixture
def pair(internet, relay):
    return join(internet), join(internet)


def join(internet, secret=SECRET, clock_lead=0):
    member = Device(internet, clock_lead).open(secret)
    internet.advance(SECOND)
    return member


def many_channels(device):
    return [device.open(bytes([number])) for number in range(20)]


def say(internet, member, *messages):
    for message in messages:
        member.send(message)
        internet.advance(SECOND)


def all_well(relay):
    return Report(relay.url, True, None, True, True)


def waits(internet, count, seconds):
    """The seconds from now until a count first grows, and from each time to the next."""
    times, last = [0], count()
    for second in range(1, seconds + 1):
        internet.advance(SECOND)
        if count() != last:
            times.append(second)
            last = count()
    return [later - earlier for earlier, later in pairwise(times)]


def sealed(messages, secret=SECRET):
    internet, texts = Internet(), []
    network = internet.join(FakeHost()).network
    keys = Keys(secret, network)

    async def seal():
        texts.extend([await keys.seal(message) for message in messages])

    network.start(seal())
    internet.advance(0)
    return texts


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
    internet.advance(SECOND)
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
            lambda: member.device.open(chance.randbytes(1) * 2),
            *(relay.stop, relay.start, network.go_online, network.sleep, network.wake),
        ]
    )()


@pytest.mark.parametrize("seed", range(60))
def test_once_faults_heal_everyone_has_every_message(seed):
    internet, chance = Internet(seed), random.Random(seed)
    kinds = chance.choice([["nostr"], ["ntfy"], ["nostr", "ntfy"]])
    relays = [getattr(internet, kind)() for kind in kinds]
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
    internet.advance(12 * MINUTE)
    for member in members:
        assert set(sent) <= set(member.messages)
        assert len(member.network.connections) == len(relays)
    for member in sent.values():
        assert member.channel.reports == tuple(map(all_well, relays))
    activity = internet.posts, [member.network.dials for member in members]
    internet.advance(10 * MINUTE)
    assert (internet.posts, [member.network.dials for member in members]) == activity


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
