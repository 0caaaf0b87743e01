"""A shared table in words: its people, its terms, and its notes."""

from collections.abc import Iterable

from boneyard.core.phrases import Phrase, either, listed, phrase
from boneyard_web.friends.course import Stage
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import Note
from boneyard_web.friends.seats import chairs_by_seat, seats_for
from boneyard_web.friends.standing import Standing, round_to_show, standing_of
from boneyard_web.friends.summons import Chore, chore_at
from boneyard_web.friends.table import Player
from boneyard_web.friends.terms import Kind, Presence, Terms
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.play.seat_names import (
    RESIGNED,
    WINS,
    AboutSeat,
    Name,
    friend,
    names_at,
    side_name,
    you,
)
from boneyard_web.play.terms import house_rules_in_words, length_in_words
from boneyard_web.sealing.checks import Fault
from boneyard_web.ui.text import _, ngettext, say

# By names that are permanent, since messages hold them.
PHRASES = {
    "hello": phrase("Hello!"),
    "luck": phrase("Good luck!"),
    "nice": phrase("Nice move!"),
    "oops": phrase("Oops!"),
    "soon": phrase("Back soon."),
    "thanks": phrase("Good game!"),
}
_TOLD = {
    Kind.RESIGNED: RESIGNED,
    Kind.LEFT: AboutSeat(phrase("You left the table."), phrase("{Name} left the table.")),
    Kind.HANDED_OVER: AboutSeat(
        phrase("You asked for a computer to take {other}’s seat."),
        phrase("{Name} asked for a computer to take {other}’s seat."),
    ),
    Kind.RETURNED: AboutSeat(
        phrase("You are back at your seat."), phrase("{Name} is back at their seat.")
    ),
    Kind.CARRIED: AboutSeat(
        phrase("You took your seat to another device."),
        phrase("{Name} took their seat to another device."),
    ),
    Kind.REMATCH: AboutSeat(
        phrase("You asked for a rematch."), phrase("{Name} would like a rematch.")
    ),
    Kind.CLAIMED: AboutSeat(
        phrase("Another browser asked for your seat."),
        phrase("Another browser asked for {name}’s seat."),
    ),
    Kind.ALLOWED: AboutSeat(
        phrase("You allowed a request for {other}’s seat."),
        phrase("{Name} allowed a request for {other}’s seat."),
    ),
    Kind.REFUSED: AboutSeat(
        phrase("You refused a request for {other}’s seat."),
        phrase("{Name} refused a request for {other}’s seat."),
    ),
}
_RESIGNED_AMONG_MANY = AboutSeat(
    phrase("You resigned, and a computer took your seat."),
    phrase("{Name} resigned. A computer took the seat, and the round is dealt again."),
)
_WITHDREW = AboutSeat(phrase("You withdrew your request."), phrase("{Name} withdrew the request."))
_KEPT = AboutSeat(phrase("You kept your seat."), phrase("{Name} kept their seat."))
_TOOK_BACK = AboutSeat(
    phrase("You took your seat back, so the game returns to the round that you left."),
    phrase("{Name} took the seat back, so the game returns to the round that they left."),
)
_BACK_SOON = AboutSeat(
    phrase("You will play again from the next deal."),
    phrase("{Name} is back, and will play from the next deal."),
)
_APPEALED = AboutSeat(
    phrase("Your old browser asked to go back to the round that it left."),
    phrase("{Name}’s old browser asked to go back to the round that it left."),
)
_TOLD_OF_YOUR_SEAT = {
    Kind.HANDED_OVER: AboutSeat(
        phrase("You asked for a computer to take your seat."),
        phrase("{Name} asked for a computer to take your seat."),
    ),
    Kind.ALLOWED: AboutSeat(
        phrase("You allowed a request for your seat."),
        phrase("{Name} allowed a request for your seat."),
    ),
    Kind.REFUSED: AboutSeat(
        phrase("You refused a request for your seat."),
        phrase("{Name} refused a request for your seat."),
    ),
}
_CHORES: dict[Chore | None, Phrase] = {
    Chore.MOVE: phrase("Your turn"),
    Chore.SEND: phrase("Not sent yet"),
    Chore.START: phrase("Ready to start"),
    Chore.ANSWER: phrase("Needs your answer"),
}
_CHECKING = phrase("Checking the round…")
_WAITS = {
    Need.UPDATE: phrase("Waiting for {names} to update Boneyard."),
    Need.DEAL: phrase("The deal waits for {names} to open Boneyard."),
    Need.CALL: phrase("The first move waits for {names} to open Boneyard."),
    Need.COMPUTER: phrase("The computer plays from the page of {names}."),
    Need.DRAW: phrase("The drawn tile waits for the device of {names} to unlock it."),
    Need.LOCKS: phrase("The result waits for {names} to open Boneyard."),
}
_BY_LINK = phrase("Waiting for a link from {names}.")
_DEAL_BY_LINK = phrase("A sealed deal takes a few links each way. The next is from {names}.")
_FALSE_DEAL = AboutSeat(
    phrase("Your device dealt falsely."), phrase("{Name}’s device dealt falsely.")
)
_FAULTS = dict.fromkeys((Fault.LOCK, Fault.SHUFFLE, Fault.OPENING, Fault.OFFER), _FALSE_DEAL) | {
    Fault.MOVE: AboutSeat(
        phrase("Your device made a false move."), phrase("{Name}’s device made a false move.")
    ),
    Fault.CHALLENGE: AboutSeat(
        phrase("Your device stopped a fair round."), phrase("{Name}’s device stopped a fair round.")
    ),
}


def names_by_seat(place: Place) -> tuple[Name, ...]:
    """A person keeps their own, though a computer has their seat."""
    seats = seats_for(place.table, place.player)
    people = [seat._replace(level=None) if seat.is_friend else seat for seat in seats]
    return names_at(place.table.terms.rules, people)


def name_of(place: Place, player_id: str) -> Name:
    """As the table shows it, if they have a chair."""
    if player_id in (chairs := chairs_by_seat(place.table)):
        return names_by_seat(place)[chairs.index(player_id)]
    player = place.table.player(player_id)
    return friend(player.name if player else "")


def names_of(place: Place, players: Iterable[Player]) -> object:
    """For within a sentence."""
    return listed(name_of(place, player.id).phrase for player in players)


def note_in_words(place: Place, note: Note) -> str:
    if note.kind.is_said:
        return say(PHRASES.get(note.text, phrase("…"))) if note.kind is Kind.PHRASE else note.text
    told = _TOLD_OF_YOUR_SEAT if note.about and note.about == place.player else _TOLD
    if answer := _as_answer(place, note):
        return answer.of(name_of(place, note.author))
    if note.kind is Kind.RESIGNED and place.table.terms.size > 2:
        return _RESIGNED_AMONG_MANY.of(name_of(place, note.author))
    other = name_of(place, note.about).phrase
    return told.get(note.kind, _TOLD[note.kind]).of(name_of(place, note.author), other=other)


def _as_answer(place: Place, note: Note) -> AboutSeat | None:
    """Where its meaning hangs on the request that it answers."""
    table = place.table
    request = next((each for each in table.roll.notes if each.id == note.text), None)
    if request and note.kind is Kind.REFUSED and table.speakers.get(request.author) == note.author:
        return _WITHDREW
    if request and note.kind is Kind.RETURNED and request.kind is Kind.CLAIMED:
        answers = (table.roll.told(kind, note.id) for kind in (Kind.ALLOWED, Kind.REFUSED))
        if any(answers) or any(note.id == appeal.id for appeal in table.appeals):
            return _APPEALED
        return _TOOK_BACK if table.roll.told(Kind.ALLOWED, request.id) else _KEPT
    player = table.player(note.author)
    is_waiting = player and player.presence is Presence.AWAY and table.is_dealt
    if note.kind is Kind.RETURNED and is_waiting and note.text in table.line_up.marks:
        return _BACK_SOON
    return None


def terms_in_words(terms: Terms) -> list[str]:
    rules, told = terms.rules, [ngettext("{count} player", "{count} players", terms.size)]
    if terms.target:
        told.append(length_in_words(rules, terms.target))
    return told + house_rules_in_words(rules)


def title_of(place: Place) -> str:
    """For a notification."""
    table = place.table
    friends = [each for each in table.players if each.id in table.chairs and each != place.me]
    game = table.terms.rules.title
    return (
        _("{game}, with {names}", game=game, names=names_of(place, friends))
        if friends
        else say(game)
    )


def state_in_words(place: Place) -> str:
    """A few words, for a list of tables."""
    table, standing = place.table, standing_of(place)
    if (chore := chore_at(place)) in _CHORES:
        return say(_CHORES[chore])
    if standing is Standing.CANCELLED:
        return _("Cancelled")
    if standing is Standing.SEATED:
        if not table.is_ready:
            return _("Waiting for players")
        host = name_of(place, table.terms.host)
        return _("Dealing…") if host.is_you else _("Waiting for {name}", name=host.phrase)
    if appeal := table.own_appeal:
        return _("Another browser has your seat") if appeal.is_lost else _("Waiting for approval")
    if standing is Standing.REPLACED:
        return _("A computer has your seat") if place.me else _("Another browser has your seat")
    if place.me is None:
        return _("Waiting for approval") if place.is_claiming else _("You have no seat")
    if (wait := wait_at(table)) is None:
        return _rematch_in_words(place, place.me)
    if wait.need is Need.MOVE:
        return _("{Name}’s turn", **name_of(place, wait.players[0].id).arguments)
    if others := [player for player in wait.players if player != place.me]:
        return _("Waiting for {name}", name=either(name_of(place, p.id).phrase for p in others))
    return _("The computer’s turn") if wait.need is Need.COMPUTER else _("Dealing…")


def _rematch_in_words(place: Place, me: Player) -> str:
    table = place.table
    if table.wants_rematch(me):
        return _("You offered a rematch")
    offering = (name_of(place, each.id) for each in table.players if table.wants_rematch(each))
    name = next(offering, None)
    return _("{Name} offers a rematch", **name.arguments) if name else _result_in_words(place)


def _result_in_words(place: Place) -> str:
    contest, rules = round_to_show(place), place.table.terms.rules
    if len(contest.winners) != 1:
        return _("Finished")
    [winner], names = contest.winners, names_at(rules, contest.seats)
    is_ours = any(name.is_you for name in names[winner :: rules.sides])
    return WINS.of(you() if is_ours else side_name(rules, names, winner))


def wait_in_words(place: Place, *, by_link: bool) -> str:
    """For the status line, unless the table is simply waiting for a person's move."""
    if (wait := wait_at(place.table)) is None or wait.need is Need.MOVE:
        return ""
    names = [name_of(place, player.id).phrase for player in wait.players if player != place.me]
    if not names or (place.me in wait.players and wait.need is not Need.CALL):
        at_work = {Need.LOCKS: _CHECKING, Need.AUDIT: _CHECKING, Need.DEAL: phrase("Dealing…")}
        return say(at_work[wait.need]) if wait.need in at_work else ""
    is_any_one = wait.need in (Need.DEAL, Need.DRAW, Need.LOCKS)
    words = _WAITS[wait.need]
    if by_link and wait.need is not Need.UPDATE:
        words = _DEAL_BY_LINK if wait.need in (Need.DEAL, Need.CALL) else _BY_LINK
    return say(words.given(names=either(names) if is_any_one else listed(names)))


def verdict_in_words(place: Place, stage: Stage) -> str:
    """Of a round that has ended."""
    verdict, start = stage.verdict, stage.start
    if verdict and verdict.culprit is not None and verdict.fault:
        name = name_of(place, start.chairs[start.present[verdict.culprit]])
        return _FAULTS[verdict.fault].of(name)
    if not stage.is_scored:
        return ""
    if stage.shared.unsealed:
        return _("Unsealed: it was dealt before the update.")
    return _("Sealed deal, checked.")
