"""A seat's old browser wants it back, though the table has played on with a new one.

Either browser may be the true one, so only an opponent can take the game back. The old browser
itself never gives way, or an opponent with a second browser could take its seat.
"""

from typing import NamedTuple

from boneyard_web.friends import line_ups
from boneyard_web.friends.line_ups import Change
from boneyard_web.friends.roll import Roll
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.friends.start import Start
from boneyard_web.friends.terms import Kind


class Appeal(NamedTuple):
    claim: Change
    judges: frozenset[str]
    is_lost: bool  # it has been refused, or a rematch has been agreed

    @property
    def id(self) -> str:
        return self.claim.disputes[0].id

    @property
    def player(self) -> str:
        return self.claim.note.about


def appeal_against(roll: Roll, claim: Change, before: Start, shared: SharedRound) -> Appeal | None:
    """`shared` is a first round with the new browser. None, if the claim is simply undone."""
    if claim.note.kind is not Kind.CLAIMED or not claim.disputes:
        return None
    if len(before.present) == 2:  # the one opponent may have changed browser as well
        before = shared.start
    others = {before.holders[chair] for chair in before.present if chair != claim.chair}
    others = {each for each in others if not roll.has_resigned(each, before.match)} or others
    movers, answered = shared.holders_of(shared.movers), shared.holders_of(shared.answered)
    # One of several could have played with a second browser of their own.
    are_all_in_it = others <= (movers if len(others) > 1 else {*shared.people})
    has_gone_on = line_ups.is_agreed(roll, shared.start, shared.start.match + 1)
    is_played = has_gone_on or claim.holder in answered or shared.is_finished
    if not (others and are_all_in_it and is_played):
        return None
    judges = frozenset(line_ups.judges(roll, before, claim.note))

    def is_answered(kind: Kind) -> bool:
        return any(n.author in judges for each in claim.disputes for n in roll.told(kind, each.id))

    # A refusal comes first, so that a later consent is no way out for the opponent either.
    if is_answered(Kind.REFUSED):
        return Appeal(claim, judges, True)
    return None if is_answered(Kind.ALLOWED) else Appeal(claim, judges, has_gone_on)
