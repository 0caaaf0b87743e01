"""The line-ups that could play one round, and which of them does."""

from functools import cached_property

from boneyard_web.friends import line_ups
from boneyard_web.friends.appeals import Appeal, appeal_against
from boneyard_web.friends.deals import Deals
from boneyard_web.friends.line_ups import Change, LineUp
from boneyard_web.friends.start import Start
from boneyard_web.friends.terms import Kind


class Candidates:
    def __init__(self, deals: Deals, start: Start, followed: frozenset[str]) -> None:
        self._deals, self._roll, self.start = deals, deals.roll, start
        self._possible = line_ups.line_ups(self._roll, start, followed)
        self._standing = {
            change
            for line_up in self._possible
            for change in line_up.changes
            if self._stands(line_up, change)
        }
        found = [e for e in self._possible if all(c in self._standing for c in e.changes)]
        own = {change for each in found for change in each.changes if self._is_own(each, change)}
        self._found = [each for each in found if not any(self._goes_round(each, c) for c in own)]

    @cached_property
    def chosen(self) -> LineUp:
        """A round that has been finished stands, whatever has been asked for meanwhile."""
        found = self._found
        if finished := [each for each in found if self._deals.at(each.start).is_finished]:
            return max([each for each in finished if not self.imposed(each)] or finished, key=_rank)

        def standing_of(line_up: LineUp) -> tuple[object, ...]:
            shared = self._deals.at(line_up.start)
            is_void = line_ups.is_void(self._roll, line_up.start, self._standing)
            has_begun = bool(shared.played.steps or shared.unsealed)
            return not is_void, shared.tip.weight, has_begun, _rank(line_up)

        return max(found, key=standing_of) if found[1:] else found[0]

    @property
    def given_up(self) -> LineUp | None:
        """If the match is resigned, no computer plays on, but a new browser still has its seat."""
        roll, chosen = self._roll, self.chosen.start
        # A key that has been played on without can no longer resign.
        is_moot = len(self._deals.at(chosen).answered) > 1 and not line_ups.resigners(roll, chosen)
        if is_moot or not line_ups.resigners(roll, self.start):
            return None
        claimed = (e for e in self._found if all(c.note.kind is Kind.CLAIMED for c in e.changes))
        found = sorted((e for e in claimed if line_ups.resigners(roll, e.start)), key=_rank)
        # A claim that the rematch did not need belongs to the rematch.
        agreed = (e for e in found if line_ups.is_agreed(roll, e.start, self.start.match + 1))
        return next(agreed, found[-1])

    @property
    def is_agreed(self) -> bool:
        """As the first round of a rematch."""
        return any(line_ups.is_agreed(self._roll, e.start, e.start.match) for e in self._found)

    @property
    def appeals(self) -> list[Appeal]:
        pairs = ((line_up, change) for line_up in self._possible for change in line_up.changes)
        disputed = [(line_up, change) for line_up, change in pairs if change.disputes]
        firm = {change.note for line_up, change in disputed if self._makes_firm(line_up, change)}
        found = (self._appeal(each, change) for each, change in disputed if change.note not in firm)
        return [appeal for appeal in found if appeal]

    def imposed(self, line_up: LineUp) -> list[Change]:
        """On people who can still undo them."""
        return [c for c in line_up.changes if c.taken_from and not self._is_firm(line_up)]

    def _is_own(self, line_up: LineUp, change: Change) -> bool:
        """A claim by which this device has its seat, and has moved."""
        if change.note.kind is not Kind.CLAIMED or change.holder != self._deals.me:
            return False
        shared = self._deals.at(line_up.start)
        return change.holder in shared.holders_of(shared.movers)

    def _goes_round(self, line_up: LineUp, own: Change) -> bool:
        """It takes the seat from the old browser instead, which may be lost and cannot object."""
        is_taken = any(change.chair == own.chair for change in self.imposed(line_up))
        return is_taken and all(change.note != own.note for change in line_up.changes)

    def _stands(self, line_up: LineUp, change: Change) -> bool:
        """Unless its player has come back in time to undo it."""
        if not change.disputes or self._makes_firm(line_up, change):
            return True
        return change.taken_from != self._deals.me and bool(self._appeal(line_up, change))

    def _makes_firm(self, line_up: LineUp, change: Change) -> bool:
        """What is played or agreed once its player is back says nothing for it."""
        is_back = any(each.note in change.disputes for each in line_up.changes)
        return not is_back and self._is_firm(line_up)

    def _is_firm(self, line_up: LineUp) -> bool:
        return is_firm(self._deals, self.start, line_up.start)

    def _appeal(self, line_up: LineUp, change: Change) -> Appeal | None:
        return appeal_against(self._roll, change, self.start, self._deals.at(line_up.start))


def is_firm(deals: Deals, before: Start, after: Start) -> bool:
    """Of those who were there, two sides have played on, or all have agreed a rematch."""
    shared = deals.at(after)
    movers = shared.holders_of(shared.movers)
    sides = {shared.rules.side(chair) for chair in before.order if before.holders[chair] in movers}
    is_agreed = line_ups.is_agreed(deals.roll, after, after.match + 1)
    return len(sides) > 1 or (is_agreed and after.holders == before.holders)


def _rank(line_up: LineUp) -> tuple[int, tuple[str, ...]]:
    return len(line_up.changes), line_up.start.marks
