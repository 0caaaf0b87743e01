"""The seats round a little table, and the card that says who takes one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Seat
from boneyard_web.play.seat_names import LEVEL_NAMES, Name, names_at, side_name
from boneyard_web.screens.setup.choices import choices
from boneyard_web.screens.setup.draft import Draft
from boneyard_web.screens.setup.opponents import ladder_choice
from boneyard_web.ui.emblems import Emblem, badge, colours
from boneyard_web.ui.markup import Click, Node, aria, el
from boneyard_web.ui.names import shown
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import abridged, field, icon, name_tag

# Rows and columns of a grid of nine, clockwise from the bottom. The table is in the middle.
_PLACES = ("3/2", "3/1", "2/1", "1/1", "1/2", "1/3", "2/3", "3/3")


class Chair(NamedTuple):
    label: str
    occupant: str
    emblem: Emblem
    team: Name | None
    is_open: bool = False


def chairs_of(rules: AnyRules, seats: Sequence[Seat]) -> list[Chair]:
    names = names_at(rules, seats)
    return [
        Chair(
            shown(seat.name) or name.label,
            say(LEVEL_NAMES[seat.level]) if seat.level else _("person"),
            name.emblem,
            side_name(rules, names, rules.side(number)) if rules.teams else None,
        )
        for number, (seat, name) in enumerate(zip(seats, names, strict=True))
    ]


def little_table(
    rules: AnyRules,
    chairs: Sequence[Chair],
    chosen: int | None = None,
    choose: Callable[[int], None] | None = None,
    *,
    is_for_a_guest: bool = False,  # who can choose only an open chair, to sit in it
) -> Node:
    """Without `choose`, it is only to be looked at."""

    way = -1 if rules.is_anticlockwise else 1

    def chair(number: int) -> Node:
        label, occupant, emblem, team, is_open = chairs[number]
        heard = _("Seat {number}: {name}", number=number + 1, name=label)
        mark = el("span.badge", team.label, css=colours(team.emblem)) if team else None
        click = partial(choose, number) if choose and (is_open or not is_for_a_guest) else None
        is_chosen = aria(number == chosen) if click else None
        return el(
            "button.chair" if click else "div.chair",
            el("span.marks", badge(emblem), mark),
            el(
                "span.plate",
                name_tag(label, (each.label for each in chairs)),
                el("small", occupant),
            ),
            click=click,
            css={"place": _PLACES[way * round(number * len(_PLACES) / len(chairs))]},
            type="button" if click else None,
            role=None if click else "img",
            aria_label=", ".join([heard, occupant, *([team.label] if team else [])]),
            aria_expanded=None if is_for_a_guest else is_chosen,
            aria_pressed=is_chosen if is_for_a_guest else None,
            data_open=is_open,
        )

    advice = _("Choose an open seat") if is_for_a_guest else _("Choose a seat to change it")
    return el(
        "div.little-table",
        el("p", icon("turn"), advice if choose else None),
        map(chair, range(len(chairs))),
        role="group",
        aria_label=_("Seats, in the order of play"),
        data_arrows=True,
        data_chairs=len(chairs),
        data_anticlockwise=rules.is_anticlockwise,
    )


def seat_card(draft: Draft, number: int, go_on_from: Callable[[int], None]) -> Node:
    """`go_on_from` is given the first seat that may still want a name."""
    seat, sit = draft.seats[number], partial(draft.sit, number)
    labels = {"person": _("Person"), "computer": _("Computer")}
    newcomers = {"person": draft.person_for(number), "computer": draft.computer}
    question = _("Seat {number}", number=number + 1)
    occupant = "person" if seat.is_here else "computer"
    onward = partial(go_on_from, number)

    def set_level(level: str) -> None:
        sit(Seat(level=level))

    return el(
        "div.seat-card",
        choices("occupant", question, labels, occupant, lambda kind: sit(newcomers[kind]), onward),
        _name_field(draft, number, partial(go_on_from, number + 1)) if seat.is_here else None,
        # A lone computer's level is the table's, which is asked for anyway.
        ladder_choice("level", _("Level"), draft.rules, seat.level, set_level, onward)
        if seat.level and draft.levels[1:]
        else None,
        css=colours(names_at(draft.table, draft.seats)[number].emblem),
    )


def _name_field(draft: Draft, number: int, onward: Click) -> list[Node]:
    name = el(
        "input",
        value=draft.seats[number].name,
        change=lambda typed: draft.sit(number, Seat(typed)),
        keys={"Enter": onward},
        key=str(number),  # so that a screen reader hears the focus move to the next seat's
        placeholder=_("Optional"),
        list="known-players",
        autocomplete="off",
        dir="auto",
    )
    return [
        field(abridged(_("Name for seat {number}", number=number + 1), _("Name")), name),
        el("datalist", (el("option", value=known) for known in draft.known), id="known-players"),
        el("small.muted", _("Each name has its own scores and history.")),
    ]
