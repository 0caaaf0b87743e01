"""A table with friends as a card, for the home screen and the list of tables."""

from functools import partial

from boneyard_web.friends.links import table_route
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import chairs_by_seat
from boneyard_web.friends.standing import round_to_show
from boneyard_web.friends.summons import chore_at, unread_notes
from boneyard_web.friends.terms import OPEN
from boneyard_web.friends.wording import names_by_seat, state_in_words
from boneyard_web.play.seat_names import labels, names_at
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.waiting import side, sides_of
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import say
from boneyard_web.ui.widgets import button, icon, icon_button, name_tag, number, unread_badge


def table_card(context: Context, place: Place) -> Node:
    def send() -> None:
        sending.share(context, context.tables.at(place.secret))

    table, notes = place.table, unread_notes(place, has_messages=context.has_messages)
    unread = sum(note.kind.is_said for note in notes) if place.me else 0
    heading = el(
        "span",
        el("strong", say(table.terms.rules.title)),
        " ",
        el("span.unread", icon("message"), unread_badge(unread), " ") if unread else None,
        el("small.badge" if chore_at(place) else "small", state_in_words(place)),
    )
    opener = button(
        [heading, _sides(place)],
        partial(context.host.go, table_route(place.secret)),
        style="game-card",
        data_pressing=bool(chore_at(place)),
    )
    symbol = "share" if context.host.can_share else "copy"
    has_link = place.is_unsent and not table.roll.is_between_strangers
    sender = icon_button(symbol, sending.label(context), send) if has_link else None
    return el("div.table-card", opener, sender, key=table.terms.id)


def _sides(place: Place) -> Node:
    table, rules = place.table, place.table.terms.rules
    contest = round_to_show(place) if place.me and table.is_dealt else None
    names = names_at(rules, contest.seats) if contest else names_by_seat(place)
    if not (contest and table.terms.target):
        seats = zip(names, chairs_by_seat(table), strict=True)
        seated = sorted((n for n, chair in seats if chair != OPEN), key=lambda n: not n.is_you)
        return el("span.sides", (side(name, None, seated) for name in seated))
    if not rules.teams:
        return sides_of(contest)

    def team(which: int) -> Node:
        first, *mates = sorted(names[which :: rules.sides], key=lambda name: not name.is_you)
        tags = [[" · ", name_tag(mate.label, labels(names))] for mate in mates]
        plate = el("span.mates", name_tag(first.label, labels(names)), tags)
        total = el("b", number(contest.match.totals[which]))
        return el("span", " ", badge(first.emblem), plate, " ", total)

    ours = rules.side(contest.own_seat)
    return el("span.sides", map(team, sorted(range(rules.sides), key=lambda n: n != ours)))
