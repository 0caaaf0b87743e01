"""What the seats are called in a review."""

from collections.abc import Sequence

from boneyard.core.round import AnyRound
from boneyard_web.play.contest import Seat
from boneyard_web.play.seat_names import Name, emblems_at, names_at, you
from boneyard_web.ui.text import _, in_context, say


def names_in(played: AnyRound, seat: int, seats: Sequence[Seat] | None) -> tuple[Name, ...]:
    """Without `seats`, as from a link, the others are named by where they sat."""
    rules = played.rules
    if seats and seats[seat].is_here:
        return names_at(rules, seats)

    def name(other: int) -> Name:
        if rules.side(other) == rules.side(seat):
            return Name(_("Partner"), _("your partner"))
        if rules.players == 2:
            return Name(_("Opponent"), _("your opponent"))
        label = say(in_context("whoever sat there", "Seat {number}").given(number=other + 1))
        return Name(label, _("seat {number}", number=other + 1))

    # They may have been computers, which get no classic bonus, so none is shown for them.
    others = (name(other)._replace(is_computer=True) for other in range(rules.players))
    names = (you() if other == seat else each for other, each in enumerate(others))
    emblems = emblems_at(rules.players, seat)
    return tuple(name._replace(emblem=emblems[n]) for n, name in enumerate(names))
