"""Devices on the fake internet, each with its ends of some channels."""

from itertools import pairwise

from boneyard_web.relays.channels import Relays, Report
from boneyard_web.relays.keys import Keys
from tests.ui.fakes import FakeHost
from tests.ui.network import Internet

SECRET = bytes(range(16))
SECOND, MINUTE, HOUR = 1_000, 60_000, 3_600_000
YEAR = 365 * 24 * 3600  # in seconds


class Device:
    def __init__(self, internet, clock_lead=0, storage=None):
        self.host = internet.join(FakeHost(storage))
        self.host.epoch += clock_lead
        self.network, self.relays = self.host.network, Relays(self.host)
        self.host.tab.woken = self.relays.wake

    def open(self, secret=SECRET, mark=0):
        return Member(self, secret, mark)

    def reloaded(self):
        self.network.internet.leave(self.host)
        return Device(self.network.internet, storage=self.host.storage)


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
