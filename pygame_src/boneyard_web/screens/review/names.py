"""What the seats are called in a review. Only the one who played a seat is "You" there."""

from collections.abc import Sequence

from boneyard.core.round import AnyRound
from boneyard_web.play.contest import Seat
from boneyard_web.play.seat_names import Name, emblems_at, names_at
from boneyard_web.ui.names import shown
from boneyard_web.ui.text import _


def names_in(
    played: AnyRound, seat: int, seats: Sequence[Seat] | None, *, is_own: bool
) -> tuple[Name, ...]:
    """Without `seats`, as from a link, all are named by where they sat."""
    rules = played.rules
    if seats:
        names = names_at(rules, seats)
        return tuple(
            _by_name(name, seats[n], n) if name.is_you and not (is_own and n == seat) else name
            for n, name in enumerate(names)
        )

    def name(other: int) -> Name:
        called = label = _numbered(other)
        if other != seat and rules.side(other) == rules.side(seat):
            label = _("Partner")
        # The others may have been computers, which get no classic bonus, so none is shown for them.
        emblem = emblems_at(rules.players, seat)[other]
        return Name(label, called, is_computer=other != seat, emblem=emblem)

    return tuple(map(name, range(rules.players)))


def _by_name(you: Name, seat: Seat, number: int) -> Name:
    called = shown(seat.name) or _numbered(number)
    return Name(called, called, emblem=you.emblem)


def _numbered(seat: int) -> str:
    return _("Player {number}", number=seat + 1)
