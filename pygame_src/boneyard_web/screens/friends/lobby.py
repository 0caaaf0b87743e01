"""A table with friends, for one who is not playing at it: yet, or any more, or at all."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from boneyard_web.friends import deeds
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import Standing, standing_of
from boneyard_web.friends.table import Player
from boneyard_web.friends.terms import OPEN, Kind, Presence
from boneyard_web.friends.wording import name_of, terms_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.friends.arranging import chair_card, chairs_at
from boneyard_web.screens.friends.banner import has_no_relay, urgent
from boneyard_web.screens.friends.chat import Chat
from boneyard_web.screens.friends.naming import NameField
from boneyard_web.screens.friends.relay_panel import relay_panel
from boneyard_web.screens.friends.sheet import TableSheet, privacy, way_out
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.setup.seating import little_table
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, home_link, icon, icon_button, messages_button


class _Page(NamedTuple):
    heading: str
    words: str
    body: Child = None
    buttons: Child = None


class Lobby(Screen):
    name = "lobby"

    def __init__(self, context: Context, opened: OpenTable, move_on: Callable[[], None]) -> None:
        super().__init__(context)
        self._opened, self._move_on = opened, move_on
        self._name = NameField(context, opened)
        self._sheet, self._chat = TableSheet(context, opened, self._name), Chat(context, opened)
        self._chosen: int | None = None
        context.tables.watch(opened, self._changed)

    @property
    def title(self) -> str:
        place = self._opened.place
        return say(place.table.terms.rules.title) if place else _("A table with friends")

    @property
    def situation(self) -> object:
        place = self._opened.place
        return standing_of(place), self._chosen, place and (place.is_claiming, place.table.chairs)

    def open_messages(self) -> None:
        if self._opened.place and self._opened.place.me:
            self._chat.open()

    def leave(self) -> None:
        self._name.settle()
        self.context.tables.stop_watching(self._changed)

    def render(self) -> Node:
        opened, place = self._opened, self._opened.place
        page = self._page(place) if place else self._unknown()
        terms = el("p.terms", " · ".join(terms_in_words(place.table.terms))) if place else None
        heading = el(
            "div.invitation",
            el("h2", page.heading),
            terms,
            el("p", page.words or None),
            role="status",
        )
        trouble = self.context.saves.trouble
        table = self._table(place) if place else None
        questions = el(
            "div.questions",
            heading,
            urgent(self.context, opened),
            el("p.trouble", trouble, role="alert") if trouble else None,
            table,
            page.body,
            data_seated=bool(table),
        )
        return el(
            "main.page.new-match.lobby",
            el(
                "header",
                home_link(),
                el("h1", self.title, tabindex=-1, data_rest=True),
                self._tools(),
            ),
            el(
                "form.setup",
                el("div.scroll", questions, tabindex=0),
                el("div.buttons", page.buttons) if page.buttons else None,
                submit=self._submit,
            ),
            key=opened.id,
            data_link=opened.link() if place else None,
        )

    def _tools(self) -> Child:
        place = self._opened.place
        if place is None:
            return None
        if place.me is None:
            rules = f"#rules-{place.table.terms.game}"
            return el("a.button.quiet", _("How to play"), href=rules)
        return [
            messages_button(self._chat.unread, self._chat.open)
            if self.context.has_messages
            else None,
            icon_button("people", _("This table"), self._sheet.open),
        ]

    def _table(self, place: Place) -> Child:
        if standing_of(place) is Standing.CANCELLED:
            return None
        rules = place.table.terms.rules
        if not self._opened.can_deal:
            return little_table(rules, chairs_at(place))
        chosen, ask = self._chosen, self.context.dialogs.ask
        card = None if chosen is None else chair_card(place, chosen, self._arrange, ask)
        return [little_table(rules, chairs_at(place), self._chosen, self._choose), card]

    def _page(self, place: Place) -> _Page:
        host = name_of(place, place.table.terms.host)
        match standing_of(place):
            case Standing.INVITED:
                sit = el("button.primary", _("Sit down"), type="submit", data_join=True)
                heading = _("{Name} invites you to {game}", game=self.title, **host.arguments)
                was_seated = any(
                    p.id == place.player and p.presence is Presence.GONE
                    for p in place.table.players
                )
                words = _("The host has taken your seat away.") if was_seated else ""
                return _Page(
                    heading, words, [self._name.render(), el("p.small-print", privacy())], sit
                )
            case Standing.SEATED:
                return self._hosting(place) if host.is_you else self._waiting(place)
            case Standing.CANCELLED:
                anew = el("a.button.primary", _("Invite a friend"), href="#friends")
                return _Page(_("This table was cancelled"), "", None, anew)
            case Standing.NO_ROOM:
                return self._no_room(place)
            case _:
                return self._replaced(place)

    def _unknown(self) -> _Page:
        courier = self._opened.courier
        if not (courier.has_caught_up or has_no_relay(self._opened)):
            return _Page(_("Looking for the table…"), "", relay_panel(courier))
        words = _(
            "This link does not hold the whole game. Ask a player to send theirs, with Nudge."
        )
        return _Page(_("This table has not been found"), words, relay_panel(courier))

    def _hosting(self, place: Place) -> _Page:
        context, opened, missing = self.context, self._opened, place.table.chairs.count(OPEN)
        if not opened.can_deal:
            words = _("Open it there, or cancel this table and invite again.")
            cancel = button(way_out(place), self._sheet.ask_to_remove)
            return _Page(
                _("Only the browser that made this table can deal it"), words, None, cancel
            )
        heading = ngettext("Invite {count} friend", "Invite {count} friends", missing)
        copy = self._sender(sending.copy)
        buttons = [
            button([icon("qr"), _("QR code")], self._sender(sending.show_link)),
            icon_button("copy", _("Copy link"), copy) if context.host.can_share else None,
            self._sharer(_("Send link") if context.host.can_share else _("Copy link")),
        ]
        body = [self._name.render(), el("p.small-print", privacy())]
        words = _("Play begins when the table is full.")
        return _Page(heading if missing else _("Dealing…"), words, body, buttons)

    def _waiting(self, place: Place) -> _Page:
        table, host = place.table, name_of(place, place.table.terms.host)
        missing = table.chairs.count(OPEN)
        heading = ngettext(
            "Waiting for {count} more player", "Waiting for {count} more players", missing
        )
        words = _("You have a seat. Play begins when the table is full.")
        if place.player not in table.roll.seating or not missing:
            heading = _("Waiting for {name}", name=host.phrase)
            words = _("The host’s page must be open to deal. Nudge gives you a link to send them.")
        leave = button(way_out(place), self._sheet.ask_to_remove)
        return _Page(heading, words, self._name.render(), [leave, self._sharer(_("Nudge"))])

    def _no_room(self, place: Place) -> _Page:
        table = place.table
        heading = _("This game is over") if table.is_over else _("This table is full")
        if place.is_claiming:
            words = _("You have asked for your seat. An opponent at the table can allow it.")
            return _Page(heading, words, None, self._sharer(_("Nudge")))
        is_refused = any(note.author == table.holder for note in table.roll.told(Kind.CLAIMED))
        is_refused &= table.holder not in table.speakers
        words = (
            _("The table would not give you that seat.")
            if is_refused
            else _("Is one of these seats yours? Open its private link, or ask the table for it.")
        )
        seated = (player for player in table.players if player.id in table.chairs)
        claims = el("div.claims", (self._claimer(place, player) for player in seated))
        return _Page(heading, words, claims)

    def _claimer(self, place: Place, player: Player) -> Node:
        label = _("Ask for {name}’s seat", name=name_of(place, player.id).phrase)
        claim = partial(self.context.tables.claim, self._opened, player)
        return button(label, partial(self.context.if_room, claim), key=player.id)

    def _replaced(self, place: Place) -> _Page:
        remove = button(way_out(place), self._sheet.ask_to_remove)
        if place.me and place.table.has_resigned(place.me):
            return _Page(_("You resigned"), _("A computer plays on in your seat."), None, remove)
        back = button(
            _("Take it back"), partial(self._opened.act, deeds.take_back), style="primary"
        )
        heading = _("A computer has your seat") if place.me else _("Another browser has your seat")
        if place.table.imposed_on_me:
            return _Page(
                heading, _("Take it back, and your round goes on as you left it."), None, back
            )
        if not deeds.take_back(place.table):
            return _Page(heading, _("You will play again from the next deal."))
        return _Page(heading, _("The table went on while you were away."), None, back)

    def _sharer(self, label: str) -> Node:
        symbol = icon("share" if self.context.host.can_share else "copy")
        return button([symbol, label], self._sender(sending.share), style="primary")

    def _sender(self, send: Callable[[Context, OpenTable], None]) -> Click:
        def with_the_name() -> None:
            self._name.settle()
            send(self.context, self._opened)

        return with_the_name

    def _submit(self) -> None:
        if standing_of(self._opened.place) is Standing.INVITED:
            self.context.if_room(partial(self.context.tables.sit, self._opened, self._name.name))
        else:
            self._name.settle()

    def _choose(self, number: int) -> None:
        self._chosen = None if number == self._chosen else number
        self.context.host.reveal(".seat-card")

    def _arrange(self, shown: Sequence[str], chairs: Sequence[str]) -> None:
        """Unless a guest has come or gone since they were `shown`."""
        self._chosen = None
        self._opened.act(lambda t: deeds.arrange(t, chairs) if t.chairs == shown else [])

    def _changed(self) -> None:
        place = self._opened.place
        if standing_of(place) is Standing.PLAYING:
            self._move_on()
        elif place and place.is_kept and place.is_spent:
            self._opened.note(Place.with_end_seen)
