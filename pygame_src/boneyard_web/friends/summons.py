"""Whom a table needs, and for what: this device's player, or friends whom it should tell."""

from enum import Enum, auto
from typing import NamedTuple

from boneyard_web.friends import deeds
from boneyard_web.friends.events import ROLL
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import Note
from boneyard_web.friends.standing import is_my_turn
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.friends.terms import Kind, Presence
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.waking.post import Reason


class Chore(Enum):
    """What the table needs this device's player to do."""

    MOVE = auto()
    SEND = auto()
    START = auto()
    ANSWER = auto()  # a request for a seat
    REMATCH = auto()  # a friend has offered one


class Summons(NamedTuple):
    reason: Reason
    occasion: str  # no two turns have the same


def chore_at(place: Place) -> Chore | None:
    table, me = place.table, place.me
    if me is None or place.is_removed:
        return Chore.SEND if place.is_unsent else None
    if table.appeal_to_judge or any(deeds.may_answer(table, each) for each in table.requests):
        return Chore.ANSWER
    if is_my_turn(place) and not table.own_appeal:
        return Chore.MOVE
    if table.is_ready and me.id == table.terms.host and not table.starts_itself:
        return Chore.START
    if place.is_unsent:
        return Chore.SEND
    offers = (note for note in unread_notes(place) if note.kind is Kind.REMATCH)
    is_offered = any(note.text == str(table.match + 1) for note in offers)
    return Chore.REMATCH if is_offered and not table.wants_rematch(me) else None


def unread_notes(place: Place, *, has_messages: bool = False) -> list[Note]:
    is_heard = has_messages and not place.is_muted
    notes = (note for note in place.table.notes if is_heard or not note.kind.is_said)
    return [note for note in notes if note.author != place.player and note.id not in place.read]


def summonses(place: Place) -> dict[Player, Summons]:
    table = place.table
    friends = friends_at(place)
    if appeal := table.own_appeal:
        asked = (friend for friend in friends if friend.holder in appeal.judges)
        return {} if appeal.is_lost else dict.fromkeys(asked, Summons(Reason.ASKED, appeal.id))
    found = _for_the_game(place, friends) if place.me else {}
    for request in table.own_requests:
        judges = (friend for friend in friends if friend.holder in table.judges(request))
        found |= dict.fromkeys(judges, Summons(Reason.ASKED, request.id))
    return found


def needs_this_device(place: Place) -> bool:
    """For something that it is about to do by itself."""
    if (wait := wait_at(place.table)) is None or wait.need in (Need.MOVE, Need.CALL):
        return False
    return wait.need is Need.AUDIT or place.me in wait.players


def friends_at(place: Place) -> list[Player]:
    table = place.table
    seated = (player for player in table.players if player.id in table.chairs)
    return [each for each in seated if each != place.me and each.presence is Presence.HERE]


def _for_the_game(place: Place, friends: list[Player]) -> dict[Player, Summons]:
    table = place.table
    if table.is_ready:
        host = (friend for friend in friends if friend.id == table.terms.host)
        return dict.fromkeys(host, Summons(Reason.START, "start"))
    if table.is_over:
        return _at_the_end(place, friends)
    if (wait := wait_at(table)) is None:
        return {}
    shared, awaited = table.latest.shared, [each for each in friends if each in wait.players]
    if needs_this_device(place) or table.own not in _last_to_act(table):
        return {}  # or everyone who looked at the table would wake them again
    if wait.need is Need.MOVE:
        return dict.fromkeys(awaited, Summons(Reason.TURN, shared.tip.id))
    step = len(shared.played.steps), len(shared.shuffles), min(shared.calls.values(), default=0)
    return dict.fromkeys(awaited, Summons(Reason.DEVICE, f"{shared.name} {wait.need.name} {step}"))


def _at_the_end(place: Place, friends: list[Player]) -> dict[Player, Summons]:
    table, me = place.table, place.me
    if me and table.wants_rematch(me):
        undecided = (friend for friend in friends if not table.wants_rematch(friend))
        return dict.fromkeys(undecided, Summons(Reason.REMATCH, f"rematch {table.match}"))
    last = table.latest.shared.book.rooted[-1:]
    has_closed_it = table.latest.verdict and any(event.author == table.own for event in last)
    if has_closed_it or (me and table.has_resigned(me)):
        return dict.fromkeys(friends, Summons(Reason.OVER, f"over {table.match}"))
    return {}


def _last_to_act(table: SharedTable) -> set[bytes]:
    """By their keys. A round with no move yet may have come of the last round, or of the roll."""
    stages, latest = table.course.stages, table.latest.shared
    books = [latest.book]
    if not latest.played.steps:
        books += [table.log[ROLL], *(stage.shared.book for stage in stages[-2:-1])]
    return {event.author for book in books for event in book.rooted[-1:]}
