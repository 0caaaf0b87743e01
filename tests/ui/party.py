"""People at a sealed table, with no screens, storage or relays. Each keeps all that they hear."""

import random
from dataclasses import replace

from boneyard_web.friends import deeds
from boneyard_web.friends.duties import Deed, Duties, seen_by
from boneyard_web.friends.events import ROLL, TALK, Invited, Sat, Told, id_of, is_genuine
from boneyard_web.friends.findings import Findings
from boneyard_web.friends.intake import with_events
from boneyard_web.friends.links import table_route
from boneyard_web.friends.log import signed_into
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import secret_for
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import OPEN, Kind, Terms, table_id
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.play.contest import GAMES
from boneyard_web.sealing.arithmetic import Arithmetic, scalar
from tests.ui.curve import CURVE

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
ARITHMETIC = Arithmetic(CURVE)


def done(work):
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


class Person:
    """One device. A cheat has a `tamper`, which turns each deed into the ones that it signs."""

    def __init__(self, party, key):
        self.party, self.key = party, key
        self.table = SharedTable(own=CURVE.public_key(key))
        self.heard, self.offers = {}, {}
        self.tamper = lambda deed: [deed]
        self.is_awake = True

    @property
    def id(self):
        return id_of(self.table.own)

    @property
    def shared(self):
        return self.table.latest.shared

    @property
    def place(self):
        return Place(self.party.secret, self.table, self.key)

    def duties(self, shared=None):
        return Duties(ARITHMETIC, self.key, self.table, shared or self.shared)

    def hear(self, events, offers):
        new = [event for event in events if event.id not in self.heard]
        assert all(is_genuine(CURVE, self.party.id, event) for event in new)
        self.heard |= {event.id: event for event in new}
        self.offers |= offers
        table = with_events(self.table, new)
        self.table = replace(table, log=table.log.plus((), offers)).settled()
        return bool(new)

    def sign(self, deed):
        *joints, event = signed_into(self.table.log, CURVE, self.key, self.party.id, *deed[:2])
        self.hear([*joints, event], {event.id: deed.offer} if deed.offer else {})
        return event

    def tell(self, telling, *arguments, **options):
        for body in telling(self.table, *arguments, **options):
            self.sign(Deed(TALK if isinstance(body, Told) and body.kind.is_said else ROLL, body))

    def carry_out(self, outcome):
        if isinstance(outcome, Findings):
            self.table = replace(self.table, findings=self.table.findings.plus(outcome)).settled()
            return True
        return bool([self.sign(deed) for deed in self.tamper(outcome)])

    def work(self):
        for _ in range(1_000):
            if not self.table.is_dealt or self.table.is_over:
                return
            now, ahead = self.duties(), self.duties(self.table.course.ahead)
            tasks = [now.read(), now.answer(lambda *_: True), now.check()]
            tasks += [ahead.read(), ahead.deal_ahead()] if now.has_begun else []
            if not any((outcome := done(task)) and self.carry_out(outcome) for task in tasks):
                return
        raise AssertionError("its own table does not take what it signs")

    @property
    def is_to_move(self):
        wait = wait_at(self.table)
        return wait in [(need, (self.table.me,)) for need in (Need.MOVE, Need.COMPUTER)]

    @property
    def seen(self):
        """The round, for the seat that is to move."""
        return seen_by(self.table, self.shared, self.shared.turn)

    def play(self, move):
        self.carry_out(done(self.duties().play(self.shared.turn, move)))
        self.work()


class Party:
    def __init__(self, game="dominoes", size=None, seed=0, target=None, computers=0, **rules):
        """Ann has invited the others. Call `seat` to have them come."""
        self.random, usual = random.Random(seed), GAMES[game]
        chosen = usual.at_table(size, **rules)
        self.people = [ann := self.newcomer()]
        salt = self.random.randbytes(16).hex()
        self.secret = secret_for(ann.table.own, salt)
        self.id, target = table_id(self.secret), target or usual.target
        terms = Terms(self.id, game, chosen.players, target, chosen.choices, ann.id, salt)
        ann.sign(Deed(ROLL, Invited(terms)))
        ann.sign(Deed(ROLL, Sat(1, f"{0:016x}", NAMES[0])))
        ann.tell(
            deeds.arrange, [*ann.table.chairs[: terms.size - computers], *["easy"] * computers]
        )

    def newcomer(self):
        return Person(self, scalar(self.random.randbytes(32)).to_bytes(32))

    def join(self, person):
        self.people.append(person)
        self.exchange()
        return person

    def seat(self, *, is_dealt=True):
        ann = self.people[0]
        while OPEN in ann.table.chairs:
            number, guest = len(self.people), self.newcomer()
            guest.hear(ann.table.log, {})
            guest.tell(deeds.sit, f"{number:016x}", NAMES[number])
            ann.hear(guest.table.log, {})
            ann.tell(deeds.seat_or_start)
            self.people.append(guest)
        ann.tell(deeds.start)
        if is_dealt:
            self.exchange()
        return self

    @property
    def awake(self):
        return [person for person in self.people if person.is_awake]

    def exchange(self):
        """Until those who are awake have heard everything, and done all that follows."""
        for person in self.awake:
            person.work()
        while True:
            events = {each: e for person in self.awake for each, e in person.heard.items()}
            offers = {each: o for person in self.awake for each, o in person.offers.items()}
            behind = [person for person in self.awake if len(person.heard) < len(events)]
            if not behind:
                return
            behind[0].hear(events.values(), offers)
            behind[0].work()

    @property
    def mover(self):
        return next((person for person in self.awake if person.is_to_move), None)

    def step(self):
        mover = self.mover
        mover.play(self.random.choice(mover.seen.legal_moves))
        self.exchange()

    def play(self):
        """To the end of the match, or until it waits for somebody. Yields after each move."""
        while self.mover:
            self.step()
            yield self

    def play_round(self):
        serial = self.awake[0].table.latest.start.serial
        while self.mover and self.mover.table.latest.start.serial == serial:
            self.step()

    def play_out(self):
        for _ in self.play():
            pass
        return self

    def route(self, number=None):
        """The table's link, or that person's private one."""
        place = self.people[number or 0].place
        key = b"" if number is None else place.key
        return table_route(self.secret, place.message(place.table.log), key)


def dealt_party(*arguments, **options):
    return Party(*arguments, **options).seat()


def standing(table):
    """Equal on devices that agree."""
    if not table.is_dealt:
        return table.terms, table.chairs, table.players
    stage = table.latest
    played = stage.shared.tip.id, stage.verdict, stage.losers, stage.match.points_by_round
    return table.terms, table.players, table.notes, played


def claimed(party, old, judge):
    """The new browser that is given a seat, while its old one sleeps."""
    old.is_awake = False
    new = party.join(party.newcomer())
    new.tell(deeds.claim, old.table.me.id)
    party.exchange()
    judge.tell(deeds.answer, judge.table.requests[0], allowed=True)
    party.exchange()
    return new


def hand_over(party, absent, asker, judge=None):
    """To a computer, while its player sleeps."""
    absent.is_awake = False
    asker.tell(deeds.tell, Kind.HANDED_OVER, "", absent.id)
    party.exchange()
    if judge:
        judge.tell(deeds.answer, judge.table.requests[0], allowed=True)
        party.exchange()


def moved_seat(seed=0, **terms):
    party = dealt_party("draw", 2, seed, **terms)
    ann, old = party.people
    return party, ann, old, claimed(party, old, ann)


def rematch(party):
    for person in party.awake:
        person.tell(deeds.ask_for_rematch)
    party.exchange()


def only(party, *awake):
    for person in party.people:
        person.is_awake = person in awake


def tell_all(person, source):
    person.hear(source.heard.values(), {})
    person.work()


def twin_of(person, source):
    """A new device of that seat, with all that `source` has kept."""
    twin = Person(person.party, person.key)
    twin.hear(list(source.table.log), source.table.log.offers)
    twin.work()
    return twin


def come_back(party, old):
    old.is_awake = True
    party.exchange()
    old.tell(deeds.take_back)
    party.exchange()
