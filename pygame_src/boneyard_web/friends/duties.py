"""What a device does at a table without being asked: it deals, opens, calls, and checks."""

from collections.abc import Callable
from typing import NamedTuple

from boneyard.core.events import Awaited, Opening
from boneyard.core.moves import Action, Move
from boneyard.core.round import AnyRound
from boneyard_web.friends.audit import audit
from boneyard_web.friends.chances import chance_at
from boneyard_web.friends.events import Body, Called, Opened, Played, Revealed
from boneyard_web.friends.findings import NO_TILE, Findings, as_known, tile_key, verdict_key
from boneyard_web.friends.log import hash_of_offer
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.friends.table import SharedTable
from boneyard_web.sealing import deck, offers
from boneyard_web.sealing.arithmetic import Arithmetic, Work


class Deed(NamedTuple):
    book: str
    body: Body
    offer: bytes = b""
    is_urgent: bool = True  # or else it rides with the next that is


Outcome = Deed | Findings | None
# Given a task that several could do, and this device's place in the queue: is it its turn yet?
IsDue = Callable[[str, int], bool]


def seen_by(table: SharedTable, shared: SharedRound, seat: int) -> AnyRound:
    """Raises ValueError if that seat's tiles show that somebody has been false."""
    *_earlier, (_event, replay) = as_known(shared, table.findings.known(shared, seat))
    return replay.round


class Duties:
    """For one deal. Each method gives the next thing to do, if there is any."""

    def __init__(
        self, arithmetic: Arithmetic, private_key: bytes, table: SharedTable, shared: SharedRound
    ) -> None:
        self._arithmetic, self._key = arithmetic, private_key
        self._table, self._shared, self._circle = table, shared, shared.circle
        self.me = shared.circle.keys.index(table.own) if table.own in shared.circle.keys else -1

    @property
    def _is_in_it(self) -> bool:
        return self.me >= 0 and all(self._circle.keys) and not self._shared.unsealed

    @property
    def has_begun(self) -> bool:
        return bool(self._shared.played.steps)

    def may_play(self, position: str, seat: int) -> bool:
        shared = self._shared
        is_current = shared.tip.id == position and shared.may_begin and not shared.is_halted
        return is_current and shared.runners[seat] == self.me

    def read(self) -> Work[Outcome]:
        """The tiles that have been opened to this device."""
        shared, known = self._shared, self._table.findings.tiles
        mine = (points for (owner, _slot), points in shared.openings.items() if owner == self.me)
        new = [point for points in mine for point in points if tile_key(shared, point) not in known]
        if not new or (locks := (yield from self._all_locks())) is None:
            return None
        numbers = yield from deck.read(self._arithmetic, self._circle, new, locks, self.me)
        pairs = zip(new, numbers, strict=True)
        return Findings({tile_key(shared, p): NO_TILE if n is None else n for p, n in pairs})

    def answer(self, is_due: IsDue) -> Work[Outcome]:
        """What the others may be waiting for."""
        shared = self._shared
        if not self._is_in_it or shared.is_finished:
            return None
        if not shared.deck:
            return (yield from self._shuffle())
        is_wronged = (yield from self._all_locks()) is None or self._is_wronged()
        if shared.is_halted or is_wronged:
            return (yield from self._reveal(is_due, is_challenge=is_wronged))
        return (yield from self._open(is_due)) or (yield from self._call())

    def deal_ahead(self) -> Work[Outcome]:
        if not self._is_in_it or self._shared.caught:
            return None
        if not self._shared.deck:
            deed = yield from self._shuffle()
        elif (yield from self._all_locks()) is None or self._is_wronged():
            return None
        else:
            deed = (yield from self._open(lambda _task, rank: rank == 0)) or self._call_sound()
        return deed and deed._replace(is_urgent=False)

    def check(self) -> Work[Outcome]:
        shared = self._shared
        if shared.unsealed or not shared.is_finished or self._table.findings.verdict(shared):
            return None
        verdict = yield from audit(self._arithmetic, shared, self.me)
        return Findings(verdicts={verdict_key(shared): verdict})

    def prepare(self) -> Work[None]:
        """While the player thinks, the slow part of their move."""
        shared, seat = self._shared, self._shared.played.turn
        if seat is None or not (self._is_in_it and self.may_play(shared.tip.id, seat)):
            return
        if (locks := (yield from self._all_locks())) is None:
            return
        yield from self._offered(seat, locks)
        following = shared.rules.next_seat(seat)
        chance = chance_at(shared, shared.tip, following)
        if chance.stock and (owner := shared.runners[following]) != self.me:
            unseen = shared.played.view(following).unseen
            chance = chance._replace(misfits=tuple(map(shared.rules.tiles.index, unseen)))
            yield from offers.prepare(self._arithmetic, shared.deck, locks[owner], chance)

    def play(self, seat: int, move: Move) -> Work[Deed]:
        """With an offer to the next seat, or the opening of a draw that one has covered."""
        shared, rules = self._shared, self._shared.rules
        played = Played(shared.tip.id, seat, str(move))
        if shared.played.awaits is Awaited.STARTER:
            numbers = self._table.findings.numbers(shared, seat)
            played = played._replace(starter=numbers[rules.players * rules.hand_size])
        if shared.unsealed or (locks := (yield from self._all_locks())) is None:
            return Deed(shared.name, played)
        if move is Action.DRAW:
            offered = (yield from self._offered(seat, locks))[shared.played.draws :]
            return Deed(
                shared.name, played._replace(opening=b"".join(offered[:1])), b"", not offered
            )
        reached, offer = shared.after(shared.tip, played), b""
        turn = reached.replay.round.turn
        if turn is not None and (owner := shared.runners[turn]) != self.me:
            chance = chance_at(shared, reached, turn)
            if chance.layers:
                offer = yield from offers.offer(self._arithmetic, shared.deck, locks[owner], chance)
        return Deed(shared.name, played._replace(offer=offer and hash_of_offer(offer)), offer)

    def _locks(self) -> Work[dict[int, bytes]]:
        shuffles = self._shared.shuffles
        return deck.locks_known(self._arithmetic, self._circle, shuffles, self.me, self._key)

    def _all_locks(self) -> Work[dict[int, bytes] | None]:
        """None if a dealer has sent a false one."""
        locks, circle = (yield from self._locks()), self._circle
        return locks if len(locks) == sum(circle.knows(self.me, p) for p in circle.people) else None

    def _shuffle(self) -> Work[Deed | None]:
        made = self._shared.shuffles
        if self._circle.dealer(len(made)) != self.me:
            return None
        shuffle = yield from deck.shuffled(self._arithmetic, self._circle, self._key, made)
        return Deed(self._shared.name, shuffle)

    def _is_wronged(self) -> bool:
        """What it has been shown cannot be, or it has a hand that must be dealt again."""
        shared, tiles = self._shared, self._table.findings.tiles
        if len(set(shared.deck)) < len(shared.deck):  # to open a copy would show another's tile
            return True
        for (owner, _slot), points in shared.openings.items():
            is_noise = any(tiles.get(tile_key(shared, point)) == NO_TILE for point in points)
            if owner == self.me and (len(points) > 1 or is_noise):
                return True
        try:
            seen = [seen_by(self._table, shared, seat) for seat in shared.seats_of(self.me)]
        except ValueError:
            return self._has_read_its_hands()
        first = shared.played.steps[:1]
        return any(step.board != each.steps[0].board for step in first for each in seen)

    def _has_read_its_hands(self) -> bool:
        shared, numbers = self._shared, self._table.findings.numbers
        dealt = shared.rules.hand_size + shared.rules.starters
        return all(len(numbers(shared, seat)) >= dealt for seat in shared.seats_of(self.me))

    def _rank(self, after: int) -> int:
        """Its place in the queue to answer that person: the last to have moved comes first."""
        shared = self._shared
        movers = [shared.runners[step.seat] for step in reversed(shared.played.steps)]
        queue = [
            person for person in dict.fromkeys([*movers, *self._circle.people]) if person != after
        ]
        return queue.index(self.me) if self.me in queue else 0

    def _reveal(self, is_due: IsDue, *, is_challenge: bool) -> Work[Deed | None]:
        shared, circle = self._shared, self._circle
        is_challenge = is_challenge and not shared.is_halted
        if self.me in shared.revealers and not is_challenge:
            return None
        stages = [stage for stage in deck.STAGES if circle.dealer(stage) == self.me]
        if shared.challengers and not stages:
            return None
        if not shared.challengers and not is_challenge:
            last = shared.runners[shared.played.steps[-1].seat]
            if not is_due(f"reveal {shared.tip.id}", self._rank(last)):
                return None
        locks = yield from self._locks()
        listed = tuple(locks.get(owner, b"") for owner in circle.people)
        sender = deck.sender_key(circle, self._key, shared.shuffles[: stages[0]]) if stages else b""
        return Deed(
            shared.name, Revealed(shared.tip.id, listed, sender, is_challenge, shared.start)
        )

    def _open(self, is_due: IsDue) -> Work[Deed | None]:
        shared, circle = self._shared, self._circle
        owed = [
            (owner, slot)
            for (owner, slot), points in shared.openings.items()
            if not points and circle.knows(self.me, owner)
        ]
        if not owed:
            return None
        # The second dealer opens every hand but its own, as it shuffles.
        is_dealing = self.me == circle.dealer(deck.SECOND) and not shared.played.steps
        if not (is_dealing or is_due(f"open {shared.tip.id}", self._rank(owed[-1][0]))):
            return None
        locks, points = (yield from self._locks()), list[bytes]()
        for owner, slot in owed:
            points += yield from deck.opened(self._arithmetic, [shared.deck[slot]], locks[owner])
        draws = (each.id for each in shared.line if each.replay.round.moves[-1:] == (Action.DRAW,))
        after = ["", *draws][-1]
        return Deed(shared.name, Opened(after, tuple(owed), tuple(points)))

    def _call_sound(self) -> Deed | None:
        shared = self._shared
        is_asked = shared.rules.most_doubles is not None and self.me not in shared.calls
        return Deed(shared.name, Called(0)) if is_asked and self._has_read_its_hands() else None

    def _call(self) -> Work[Deed | None]:
        """A tile is denied only once all above it have been, which the opening shows anyway."""
        shared = self._shared
        if shared.played.awaits is not Awaited.OPENING or not self._has_read_its_hands():
            return self._call_sound()
        seats = shared.seats_of(self.me)
        hands = {seat: self._table.findings.known(shared, seat).values() for seat in seats}
        best, seat = min((shared.ranking.index(tile), s) for s in seats for tile in hands[s])
        denied = shared.denied_by_all_but(self.me)
        if best <= denied and shared.may_begin:
            opened = seen_by(self._table, shared, seat).after(Opening(seat, shared.ranking[best]))
            return (yield from self.play(seat, opened.legal_moves[0]))
        if best > denied >= shared.calls.get(self.me, 0):
            return Deed(shared.name, Called(denied + 1))
        return self._call_sound()

    def _offered(self, seat: int, locks: deck.Locks) -> Work[list[bytes]]:
        """The openings of the draws that are due to that seat in this turn."""
        shared, offered = self._shared, self._table.log.offers
        began = shared.line[-1 - shared.played.draws]
        numbers = self._table.findings.numbers(shared, seat)
        by_slot = {shared.in_deck(slot): number for slot, number in numbers.items()}
        for event, _move in began.made_by:
            if event.id in offered and {*(chance := chance_at(shared, began, seat)).had} <= {
                *by_slot
            }:
                had = [by_slot[slot] for slot in chance.had]
                arithmetic, offer = self._arithmetic, offered[event.id]
                return (
                    yield from offers.take(
                        arithmetic, self._circle, offer, chance, locks, self.me, had
                    )
                )
        return []
