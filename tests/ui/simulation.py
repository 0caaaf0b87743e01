"""One table, played to its end by people whose devices and relays fail in every way they can."""

import random
import zlib

from boneyard_web.friends import deeds, joining
from boneyard_web.friends.message import FORMAT, parts_of, write_message
from boneyard_web.friends.standing import Standing, standing_of
from boneyard_web.friends.terms import OPEN, Kind
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.games.commands import Attempt
from boneyard_web.play.contest import GAMES, Seat, Setup
from boneyard_web.relays.channels import Relays
from boneyard_web.screens.table.commands import Do
from tests.ui.company import NAMES, device, follow, until_opened
from tests.ui.curve import CURVE
from tests.ui.fakes import FakeHost, FakeStorage
from tests.ui.network import EPOCH, Internet
from tests.ui.party import Party, standing

FAULT_RATE = 0.15  # for each step
STORMY_STEPS = 400  # after which all is mended, if the match has not ended sooner
MOST_STEPS = 1_500
YEAR = 365 * 24 * 3600


class Device:
    """A browser's storage, its clock, and its tabs."""

    def __init__(self, internet, route, lag):
        self.internet, self.storage, self.epoch = internet, FakeStorage(), EPOCH
        self.tabs, self.storage.lag = [], lag
        self.open_tab(route)

    def open_tab(self, route):
        host = self.internet.join(FakeHost(self.storage))
        host.epoch, host.still = self.epoch, True
        self.tabs.append(tab := device(route, host=host, again=True))
        self.look_at(tab)

    def reload(self, tab):
        self.internet.leave(tab.host)
        self.tabs.remove(tab)
        self.open_tab(tab.host.route)

    def look_at(self, tab):
        for each in self.tabs:
            each.host.tab.leads, each.host.tab.is_hidden = each is tab, each is not tab
        tab.host.tab.leading()
        tab.host.tab.woken()

    def bring_up_to_date(self):
        """As the browser does after each event."""
        for tab in self.awake:
            tab.context.follow_tables()

    @property
    def awake(self):
        return [tab for tab in self.tabs if not tab.host.network.is_asleep]


class Stranger:
    """Has the table's secret, and no good use for it."""

    def __init__(self, internet, secret):
        self.channel = Relays(internet.join(FakeHost())).open(secret, self)

    def received(self, *_): ...

    def since(self, _relay):
        return 0

    def send(self, message):
        for part in parts_of(write_message(message)):
            self.channel.send(part)

    connecting = caught_up = reported = received


def opened(tab):
    return tab.context.tables.in_view


class Simulation:
    def __init__(self, seed, lag=0, cheat=None):
        """`lag` is that of every device's database."""
        self.lag, self.cheat = lag, cheat
        self.was_cheated = False  # an honest device has had a false event
        self.random = source = random.Random(seed)
        self.internet = internet = Internet(seed)
        for make in source.choice(["n", "t", "nt", "nnt"]):
            (internet.nostr if make == "n" else internet.ntfy)()
        self.made = []  # each move of a person's, as its round's number and all the moves to it
        self.made_unsaved = []  # in a tab that cannot tell whether another has moved first
        # A seat may be played from two places at once.
        self.may_fork = source.random() < 0.4 and not cheat
        self._stranger = None
        self._invite()

    @property
    def tabs(self):
        return [tab for each in self.devices for tab in each.tabs]

    @property
    def honest(self):
        """The places of those with seats, less any cheat's, and any that is told of losing it."""
        seated = (opened(tab) for tab in self.tabs)
        places = (each.place for each in seated if each and each.place and each.place.me)
        places = (place for place in places if not place.table.has_lost_appeal)
        return [place for place in places if not (self.cheat and place.key == self.cheat.key)]

    def run(self):
        for _ in range(STORMY_STEPS):
            if self.random.random() < FAULT_RATE:
                self._go_wrong()
            self._step()
            if self._has_ended():
                break
        self._mend()
        for step in range(MOST_STEPS):
            if step % 20 == 0:  # people who are kept waiting look at their phones
                self.pass_time(60_000)
                for each in self.devices:
                    each.look_at(each.tabs[0])
                self.pass_time(30_000)
                if self._has_ended() and self._is_agreed():
                    return
            self._step()
        raise AssertionError("the table is stuck")

    def pass_time(self, milliseconds):
        self.internet.advance(milliseconds)
        for each in self.devices:
            each.bring_up_to_date()
        if self.cheat and self.cheat.events:
            self.was_cheated |= any(self.cheat.events <= p.table.log.ids for p in self.honest)

    def _invite(self):
        source, cheat = self.random, self.cheat
        rules = GAMES[(cheat and cheat.game) or source.choice(list(GAMES))]
        fewest = cheat.fewest if cheat else 2
        size = source.choice([count for count in rules.player_counts if count >= fewest])
        people = source.randint(fewest, size)
        self.devices = [Device(self.internet, "", self.lag)]
        [host] = self.tabs
        host.context.invite(rules, Setup((Seat(),) * size, rules.target and rules.target // 4))
        while not opened(host):
            self.pass_time(1 + self.lag)
        until_opened(host)
        chairs = [opened(host).place.player, *[OPEN] * (people - 1), *["easy"] * (size - people)]
        source.shuffle(chairs)
        opened(host).act(lambda table: deeds.arrange(table, chairs))
        one_too_many = source.random() < 0.3
        for _ in range(people - 1 + one_too_many):
            self.devices.append(Device(self.internet, opened(host).link(), self.lag))

    def _step(self):
        for each in self.devices:
            if each.awake and self.random.random() < 0.8:
                self._take_part(self.random.choice(each.awake))
        self.pass_time(self.random.choice([5, 100, 1_000, 3_000]))

    def _take_part(self, tab):
        table, screen = opened(tab), tab.screen
        how = standing_of(table.place)
        if table.place and table.place.me and table.place.table.requests:
            request, allowed = table.place.table.requests[0], self.random.random() < 0.7
            table.act(lambda now: deeds.answer(now, request, allowed=allowed))
        elif table.place and table.place.table.appeal_to_judge:
            allowed = self.random.random() < 0.5
            table.act(lambda now: deeds.answer_appeal(now, allowed=allowed))
        elif how is Standing.INVITED:
            chair = self.random.randrange(table.place.table.terms.size)
            joining.sit(tab.saves, table, self.random.choice(NAMES), chair)
        elif table.can_deal and table.place.table.is_ready:
            table.act(deeds.start)
        elif how is Standing.REPLACED and self.random.random() < 0.3:
            table.act(deeds.take_back)
        elif screen.turn == "over" and not screen.state.game.is_over:
            screen.perform(Do.DEAL_AGAIN)
        elif screen.turn == "player":
            move = self.random.choice(screen.state.view.legal_moves)
            screen.perform(Attempt(move))
            while screen.is_busy:  # a move counts as made once it is shown
                self.pass_time(self.lag)
            game = screen.state.game
            is_saved = not tab.saves.store.trouble  # or else the page says that it is not
            if (steps := game.view.steps) and steps[-1].move == move:
                number, moves = len(game.points_by_round), tuple(step.move for step in steps)
                (self.made if is_saved else self.made_unsaved).append((number, moves))

    def _go_wrong(self):
        each = self.random.choice(self.devices)
        tab = self.random.choice(each.tabs)
        server = self.random.choice(list(self.internet.servers.values()))
        faults = [
            *(self.reload, self.sleep, self.lose_the_network, self.set_the_clock, self.open_a_tab),
            *(self.stop_a_relay, self.forget, self.muddle_messages, self.limit_the_rate),
            *(self.send_junk, self.send_a_link, self.say_something, self.wait_a_day),
            *(
                [self.carry_a_seat, self.hand_over, self.claim, self.resign]
                if self.may_fork
                else []
            ),
        ]
        if tab.host.network.is_asleep:
            tab.host.network.wake()
        else:
            self.random.choice(faults)(each, tab, server)

    def reload(self, each, tab, _server):
        """As after an update, too: only storage is left."""
        each.reload(tab)

    def sleep(self, _each, tab, _server):
        tab.host.network.sleep()

    def lose_the_network(self, _each, tab, _server):
        network = tab.host.network
        if network.is_offline:
            network.go_online()
        else:
            network.go_offline(silently=self.random.random() < 0.5)

    def set_the_clock(self, each, _tab, _server):
        each.epoch = EPOCH + self.random.choice([-YEAR, -3600, 0, 3600, 10 * YEAR])
        for tab in each.tabs:
            tab.host.epoch = each.epoch

    def open_a_tab(self, each, tab, _server):
        if len(each.tabs) < 2:
            each.open_tab(tab.host.route)
        else:
            each.look_at(tab)

    def stop_a_relay(self, _each, _tab, server):
        (server.start if server.is_down else server.stop)()

    def forget(self, _each, _tab, server):
        server.forget()
        server.keeps_nothing = self.random.random() < 0.2

    def muddle_messages(self, _each, _tab, server):
        """They are lost, repeated, late, and so out of order."""
        for chance in ("loses", "repeats", "delays", "loses_posts"):
            setattr(server, chance, self.random.choice([0, 0.1, 0.5]))

    def limit_the_rate(self, _each, _tab, server):
        server.posts_a_minute = self.random.choice([None, 6])

    def send_junk(self, _each, tab, server):
        self._stranger = self._stranger or Stranger(self.internet, opened(tab).secret)
        newer = bytes([FORMAT + 1]) + zlib.compress(b"[]")
        other = Party().people[0].place
        [foreign] = parts_of(write_message(other.message(other.table.log)))
        self._stranger.channel.send(self.random.choice([b"\x01junk", b"\x02junk", newer, foreign]))
        server.inject("not even sealed")

    def send_a_link(self, _each, tab, _server):
        other = self.random.choice(self.tabs)
        if not other.host.network.is_asleep:
            follow(other, opened(tab).link())

    def say_something(self, _each, tab, _server):
        opened(tab).act(lambda table: deeds.tell(table, Kind.PHRASE, "hello") if table.me else [])

    def wait_a_day(self, _each, _tab, _server):
        """With every phone asleep, until ntfy has forgotten."""
        if self.random.random() < 0.2:
            for tab in self.tabs:
                tab.host.network.sleep()
            self.pass_time(24 * 3600_000)
            for tab in self.tabs:
                tab.host.network.wake()

    def carry_a_seat(self, _each, tab, _server):
        place = opened(tab).place
        if place and place.me and len(self.devices) < 6:
            self.devices.append(Device(self.internet, opened(tab).private_link(), self.lag))

    def hand_over(self, _each, tab, _server):
        opened(tab).act(lambda table: deeds.hand_over(table, self.random.choice(table.players).id))

    def claim(self, _each, tab, _server):
        place = opened(tab).place
        if place and len(self.devices) < 6:
            self.devices.append(new := Device(self.internet, opened(tab).link(), self.lag))
            if (table := opened(new.tabs[0])).place:
                joining.claim(new.tabs[0].saves, table, self.random.choice(place.table.players))

    def resign(self, _each, tab, _server):
        if self.random.random() < 0.3:
            opened(tab).act(deeds.resign)

    def _mend(self):
        """Only one relay is sure to come back."""
        server = self.random.choice(list(self.internet.servers.values()))
        server.start()
        server.loses = server.repeats = server.delays = server.loses_posts = 0
        server.keeps_nothing, server.posts_a_minute = False, None
        for tab in self.tabs:
            tab.host.network.is_offline = False
            tab.host.network.wake()

    def _has_ended(self):
        return any(place.table.is_over or self._is_held_up(place.table) for place in self.honest)

    def _is_held_up(self, table):
        """By a cheat who will never publish their locks, and whom the page names."""
        wait = self.cheat and self.cheat.is_withholding and wait_at(table)
        keys = (
            wait and wait.need is Need.LOCKS and [table.roll.keys[p.holder] for p in wait.players]
        )
        return keys == [CURVE.public_key(self.cheat.key)] if keys else False

    def _is_agreed(self):
        tables = [place.table for place in self.honest]
        return len({*map(standing, tables)}) == 1 and not any(each.imposed_on_me for each in tables)
