"""The chairs of a table that has not been dealt, and what its host can do with one."""

from collections.abc import Callable, Sequence
from functools import partial

from boneyard.core.levels import LEVELS
from boneyard.core.phrases import listed
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import chairs_by_seat, seats_for
from boneyard_web.friends.terms import OPEN
from boneyard_web.friends.wording import name_of, names_by_seat
from boneyard_web.screens.setup.choices import choices
from boneyard_web.screens.setup.opponents import name_card
from boneyard_web.screens.setup.seating import Chair, chairs_of
from boneyard_web.ui.emblems import badge, colours
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, in_context, say
from boneyard_web.ui.widgets import button, name_tag


def chairs_at(place: Place, picked: int | None = None) -> list[Chair]:
    """`picked` is the one in which a guest is about to sit."""
    table = place.table

    def described(number: int, chair: Chair, occupant: str) -> Chair:
        if occupant == OPEN:
            label = say(in_context("a seat", "Open"))
            whose = say(in_context("a seat", "for you")) if number == picked else _("for a friend")
            return chair._replace(label=label, occupant=whose, is_open=True)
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
    return list(map(described, range(len(chairs)), chairs, chairs_by_seat(table)))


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
    is_spare = occupant in LEVELS or place.table.chairs_for_people > 2
    computers = [
        button(name_card(level), partial(seat, level), style="opponent")
        for level in LEVELS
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


def team_choice(place: Place, chair: int, choose: Callable[[int], None], onward: Click) -> Child:
    """For a guest in that chair, while another team has room."""
    chairs, rules = place.table.chairs, place.table.terms.rules
    free = {rules.side(n): n for n in reversed(range(len(chairs))) if chairs[n] == OPEN}
    free[rules.side(chair)] = chair
    if not (rules.teams and len(free) > 1):
        return None
    names = names_by_seat(place)

    def team(side: int) -> str:
        seats = range(side, len(chairs), rules.sides)
        mates = [names[n].phrase for n in seats if chairs[n] not in (OPEN, place.player)]
        return _("With {names}", names=listed(mates)) if mates else _("The other team")

    teams = {side: team(side) for side in sorted(free)}
    return choices(
        "team", _("Your team"), teams, rules.side(chair), lambda s: choose(free[s]), onward
    )


def _row(question: str, answers: Child) -> Node:
    asked = el("span.question", question)
    return el("div.choices", asked, el("div", answers), role="group", aria_label=question)
