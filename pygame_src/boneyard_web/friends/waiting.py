"""What a table is waiting for, and whose device can supply it."""

from enum import Enum, auto
from typing import NamedTuple

from boneyard.core.events import Awaited
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.sealing.deck import STAGES


class Need(Enum):
    UPDATE = auto()  # they are still on format 1
    DEAL = auto()
    CALL = auto()
    MOVE = auto()
    COMPUTER = auto()  # to move, on their device
    DRAW = auto()  # to be opened
    LOCKS = auto()
    AUDIT = auto()  # which is this device's own work


class Wait(NamedTuple):
    need: Need
    players: tuple[Player, ...]


def wait_at(table: SharedTable) -> Wait | None:
    if not table.is_dealt or table.is_over:
        return None
    need, people = _need(shared := table.latest.shared)
    players = (table.player(shared.start.chairs[shared.start.present[each]]) for each in people)
    return Wait(need, tuple(filter(None, players)))


def _need(shared: SharedRound) -> tuple[Need, list[int]]:
    circle = shared.circle
    if shared.is_finished or not shared.people:
        return Need.AUDIT, []
    if shared.is_halted:
        owing = {*map(circle.dealer, STAGES)} if shared.challengers else {*circle.people}
        return Need.LOCKS, sorted(owing - shared.revealers)
    if not (shared.unsealed or all(circle.keys)):
        return Need.UPDATE, [person for person in circle.people if not circle.keys[person]]
    if not (shared.unsealed or shared.deck):
        return Need.DEAL, [circle.dealer(len(shared.shuffles))]
    return _need_in_play(shared)


def _need_in_play(shared: SharedRound) -> tuple[Need, list[int]]:
    circle, played = shared.circle, shared.played
    is_calling = played.awaits is Awaited.OPENING or not shared.may_begin
    mover = shared.runners[seat := shared.turn]
    for (owner, _slot), points in shared.openings.items():
        if not points and (is_calling or owner == mover):
            others = [person for person in circle.people if circle.knows(person, owner)]
            return Need.DRAW if played.steps else Need.DEAL, others
    if is_calling:
        calls = [shared.calls.get(person, -1) for person in circle.people]
        return Need.CALL, [person for person in circle.people if calls[person] == min(calls)]
    return Need.MOVE if shared.chairs[seat] in shared.start.present else Need.COMPUTER, [mover]
