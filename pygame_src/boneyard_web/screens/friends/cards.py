"""A table with friends as a card, for the home screen and the list of tables."""

from collections.abc import Callable
from functools import partial

from boneyard_web.friends.links import table_route
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import chairs_by_seat
from boneyard_web.friends.standing import is_my_turn, round_to_show
from boneyard_web.friends.terms import OPEN
from boneyard_web.friends.wording import names_by_seat, state_in_words
from boneyard_web.screens.waiting import side, sides_of
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import say
from boneyard_web.ui.widgets import button


def table_card(place: Place, go: Callable[[str], None]) -> Node:
    table = place.table
    if place.me and table.is_dealt and table.terms.target:
        sides = sides_of(round_to_show(place))
    else:
        seats = zip(names_by_seat(place), chairs_by_seat(table), strict=True)
        names = sorted((n for n, chair in seats if chair != OPEN), key=lambda n: not n.is_you)
        sides = el("span.sides", (side(name, None, names) for name in names))
    state = el("small.badge" if is_my_turn(place) else "small", state_in_words(place))
    heading = el("span", el("strong", say(table.terms.rules.title)), " ", state)
    return button(
        [heading, sides],
        partial(go, table_route(place.secret)),
        style="game-card",
        key=table.terms.id,
    )
