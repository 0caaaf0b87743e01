"""A room's tables, and the ways to open one."""

from functools import partial

from boneyard_web.friends.links import table_route, watch_route
from boneyard_web.friends.place import Place
from boneyard_web.friends.summons import Chore, chore_at
from boneyard_web.friends.wording import state_in_words
from boneyard_web.rooms import notices
from boneyard_web.rooms.entries import Game, Notice, Phase
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.register import Member
from boneyard_web.rooms.wording import game_in_words, name_of, notice_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.rooms.cards import decline
from boneyard_web.screens.rooms.games import for_two, game_buttons, games_for_two
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button


def tables_card(context: Context, opened: OpenRoom, usual: Game) -> Node:
    def another() -> None:
        games = game_buttons(context, usual, _("Open a table"), open_table)
        context.dialogs.open(_("Open a table"), lambda: games, "sheet")

    open_table = partial(_open_table, context, opened, "")
    seats, known = context.rooms.seats_in(opened), opened.room.register.notices
    live = notices.live(opened.room, context.rooms.now())
    offered = (table for table, place in seats.items() if chore_at(place) is Chore.REMATCH)
    live += [known[table] for table in offered if table in known and known[table] not in live]
    rows = [_row(context, opened, notice, seats.get(notice.table)) for notice in live]
    label = [_("Open a table"), " ", el("small", game_in_words(usual))]
    return el(
        "section.card",
        el("h2", _("Tables")),
        # These come first, so that a new table moves nothing from under a finger.
        el(
            "div.opening",
            button(label, partial(open_table, usual), style="primary"),
            button(_("Another game"), another),
        ),
        el("ul.friends", rows) if rows else el("p.muted", _("No table is open.")),
        key="tables",
    )


def ask_to_challenge(context: Context, opened: OpenRoom, usual: Game, member: Member) -> None:
    challenge = partial(_open_table, context, opened, member.id)
    body: list[Child] = [games_for_two(usual, challenge)]
    if game := for_two(usual):
        label = [_("The usual game"), " ", el("small", game_in_words(game))]
        first = button(label, partial(challenge, game), style="primary", autofocus=True)
        body = [el("div.opening", first), el("p.muted", _("Or another:")), *body]
    title = _("Challenge {name}", name=name_of(opened.room, member.id).phrase)
    context.dialogs.open(title, lambda: body, "sheet")


def _open_table(context: Context, opened: OpenRoom, challenged: str, game: Game) -> None:
    """One that is waiting for just the same is gone back to."""

    async def route() -> str:
        return (await context.rooms.open_table(opened, game, challenged)).route

    room = opened.room
    for notice in notices.live(room, context.rooms.now()):
        is_same = (notice.phase, notice.game, notice.challenged) == (Phase.OPEN, game, challenged)
        if is_same and notices.is_at(room, notice) and context.tables.is_open(notice.table):
            context.host.go(table_route(notice.secret))
            return
    context.go_to_new_table(route)


def _row(context: Context, opened: OpenRoom, notice: Notice, seat: Place | None) -> Node:
    room, facts = opened.room, game_in_words(notice.game)
    if seat and seat.table.is_dealt:
        facts = f"{say(notice.game.terms.rules.title)} · {state_in_words(seat)}"
    elif seat is None and notices.is_at(room, notice):
        facts = _("Your seat is on another device. There, choose Play on another device.")
    elif notice.phase is Phase.PLAYING:
        facts = _("{game}, in play", game=notice.game.terms.rules.title)
    elif notice.game.size > 2:
        free = ngettext("{count} open seat", "{count} open seats", notice.open_chairs)
        facts = f"{facts} · {free}"
    told = el(
        "div", el("b", notice_in_words(room, notice)), el("p.muted", facts), id=f"t{notice.table}"
    )
    return el("li", told, _actions(context, opened, notice, seat), key=notice.table)


def _actions(context: Context, opened: OpenRoom, notice: Notice, seat: Place | None) -> Child:
    def link(label: str, route: str, style: str = "") -> Node:
        about = f"t{notice.table}"
        return el(f"a.button{style}", label, href=f"#{route}", aria_describedby=about, key=label)

    room, to_table = opened.room, table_route(notice.secret)
    if seat or notices.is_at(room, notice):
        return link(_("Go to it"), to_table)
    if notices.may_join(room, notice):
        no = button(_("Not now"), partial(decline, context, room, notice))
        join = link(_("Join"), to_table, ".primary")
        return el("span.answers", no, join) if notice.challenged else join
    return link(_("Watch"), watch_route(notice.secret)) if notice.phase is Phase.PLAYING else None
