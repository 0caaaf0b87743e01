"""The chairs of a table that has not been dealt, and what its host can do with one."""

from collections.abc import Callable, Sequence
from functools import partial

from boneyard.core.levels import LEVELS
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import chairs_by_seat, seats_for
from boneyard_web.friends.terms import OPEN
from boneyard_web.friends.wording import name_of
from boneyard_web.screens.setup.choices import levels
from boneyard_web.screens.setup.seating import Chair, chairs_of
from boneyard_web.ui.emblems import badge, colours
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, in_context, say
from boneyard_web.ui.widgets import button, name_tag


def chairs_at(place: Place) -> list[Chair]:
    table = place.table

    def described(chair: Chair, occupant: str) -> Chair:
        if occupant == OPEN:
            label = say(in_context("a seat", "Open"))
            return chair._replace(label=label, occupant=_("for a friend"), is_open=True)
        if (player := table.player(occupant)) is None:
            return chair
        if table.is_dealt and not (table.is_playing(player) or table.is_over):
            return chair._replace(occupant=_("computer"))
        if occupant == table.terms.host:
            return chair._replace(occupant=_("host"))
        return chair._replace(
            occupant=_("you") if occupant == place.player and player.name else _("guest")
        )

    chairs = chairs_of(table.terms.rules, seats_for(table, place.player))
    return list(map(described, chairs, chairs_by_seat(table)))


def chair_card(
    place: Place,
    number: int,
    arrange: Callable[[Sequence[str], Sequence[str]], None],
    ask: Callable[[str, str, str, Click], None],
) -> Node:
    chairs, shown = place.table.chairs, chairs_at(place)
    occupant = chairs[number]

    def seat(newcomer: str) -> None:
        arrange(chairs, [newcomer if n == number else chair for n, chair in enumerate(chairs)])

    def swap(other: int) -> None:
        order = {number: other, other: number}
        arrange(chairs, [chairs[order.get(n, n)] for n in range(len(chairs))])

    def send_away() -> None:
        question = _("Take the seat from {name}?", name=name_of(place, occupant).phrase)
        cost = _("It will be open to anyone who has the link.")
        ask(question, cost, _("Take the seat"), partial(seat, OPEN))

    # With the host alone among computers, it would be no table for friends.
    is_spare = occupant in LEVELS or sum(chair not in LEVELS for chair in chairs) > 2
    computers = [
        button(label, partial(seat, level))
        for level, label in levels().items()
        if level != occupant
    ]
    others = [
        button(
            [badge(shown[n].emblem), name_tag(shown[n].label, (each.label for each in shown))],
            partial(swap, n),
            aria_label=_("Swap with seat {number}: {name}", number=n + 1, name=shown[n].label),
        )
        for n in range(len(chairs))
        if chairs[n] != occupant
    ]
    return el(
        "div.seat-card",
        _row(_("Computer"), computers) if is_spare and occupant in (OPEN, *LEVELS) else None,
        _row(_("Swap with"), others),
        button(_("Keep for a friend"), partial(seat, OPEN)) if occupant in LEVELS else None,
        None if occupant in (OPEN, *LEVELS, place.player) else button(_("Unseat…"), send_away),
        css=colours(shown[number].emblem),
    )


def _row(question: str, answers: Child) -> Node:
    asked = el("span.question", question)
    return el("div.choices", asked, el("div", answers), role="group", aria_label=question)
