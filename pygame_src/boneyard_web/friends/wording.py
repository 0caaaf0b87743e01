"""A shared table in words: its people, its terms, and its notes."""

from collections.abc import Iterable

from boneyard.core.phrases import listed, phrase
from boneyard_web.friends.place import Place
from boneyard_web.friends.position import is_over
from boneyard_web.friends.seats import chairs_by_seat, mover, seats_for
from boneyard_web.friends.standing import Standing, is_my_turn, standing_of
from boneyard_web.friends.table import Kind, Note, Player, Terms
from boneyard_web.play.seat_names import RESIGNED, AboutSeat, Name, friend, names_at
from boneyard_web.play.terms import house_rules_in_words, length_in_words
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
        phrase("You handed {other}’s seat to a computer."),
        phrase("{Name} handed {other}’s seat to a computer."),
    ),
    Kind.RETURNED: AboutSeat(
        phrase("You took your seat back."), phrase("{Name} took their seat back.")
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
        phrase("You let another browser have {other}’s seat."),
        phrase("{Name} let another browser have {other}’s seat."),
    ),
    Kind.REFUSED: AboutSeat(
        phrase("You refused a request for {other}’s seat."),
        phrase("{Name} refused a request for {other}’s seat."),
    ),
}
_RESIGNED_AMONG_MANY = AboutSeat(
    phrase("You resigned, and a computer took your seat."),
    phrase("{Name} resigned, and a computer took the seat."),
)
_TOLD_OF_YOUR_SEAT = {
    Kind.HANDED_OVER: AboutSeat(
        phrase("You handed your seat to a computer."),
        phrase("{Name} handed your seat to a computer."),
    ),
    Kind.ALLOWED: AboutSeat(
        phrase("You let another browser have your seat."),
        phrase("{Name} let another browser have your seat."),
    ),
    Kind.REFUSED: AboutSeat(
        phrase("You refused a request for your seat."),
        phrase("{Name} refused a request for your seat."),
    ),
}


def names_by_seat(place: Place) -> tuple[Name, ...]:
    return names_at(place.table.terms.rules, seats_for(place.table, place.player))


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
    if note.is_said:
        return say(PHRASES.get(note.text, phrase("…"))) if note.kind is Kind.PHRASE else note.text
    told = _TOLD_OF_YOUR_SEAT if note.about and note.about == place.player else _TOLD
    if note.kind is Kind.RESIGNED and place.table.terms.size > 2:
        return _RESIGNED_AMONG_MANY.of(name_of(place, note.author))
    other = name_of(place, note.about).phrase
    return told.get(note.kind, _TOLD[note.kind]).of(name_of(place, note.author), other=other)


def terms_in_words(terms: Terms) -> list[str]:
    rules, told = terms.rules, [ngettext("{count} player", "{count} players", terms.size)]
    if terms.target:
        told.append(length_in_words(rules, terms.target))
    return told + house_rules_in_words(rules)


def state_in_words(place: Place) -> str:
    """A few words, for a list of tables."""
    table, standing, moving = place.table, standing_of(place), mover(place.table)
    if standing is Standing.CANCELLED:
        return _("Cancelled")
    if standing is Standing.SEATED:
        return _("Waiting for the deal") if table.is_full else _("Waiting for players")
    if standing is Standing.REPLACED:
        return _("A computer has your seat")
    if place.me is None:
        return _("Waiting for approval") if place.is_claiming else _("You have no seat")
    if is_over(table):
        return _("Rematch?") if any(map(table.wants_rematch, table.players)) else _("Finished")
    if is_my_turn(place):
        return _("Your turn")
    if isinstance(moving, Player):
        return _("{Name}’s turn", **name_of(place, moving.id).arguments)
    return _("The computer’s turn")
