"""A table with friends, for one who is not playing at it: yet, or any more, or at all."""

from collections.abc import Callable, Sequence
from functools import partial

from boneyard_web.friends import deeds, joining
from boneyard_web.friends.links import watch_route
from boneyard_web.friends.onlooker import is_ready_to_watch, look_away, look_on
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import Standing, can_be_watched, standing_of
from boneyard_web.friends.terms import OPEN
from boneyard_web.friends.wording import name_of, terms_in_words
from boneyard_web.rooms import wording as in_room
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import invitations, sending
from boneyard_web.screens.friends.arranging import chair_card, chairs_at, team_choice
from boneyard_web.screens.friends.banner import about_waking, urgent
from boneyard_web.screens.friends.fittings import Fittings
from boneyard_web.screens.friends.lobby_page import Page
from boneyard_web.screens.friends.relay_panel import relay_panel
from boneyard_web.screens.friends.sheet import privacy, way_out
from boneyard_web.screens.friends.unseated import Unseated, why_unseated
from boneyard_web.screens.friends.waking import lobby_switch
from boneyard_web.screens.friends.way_back import way_back
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.setup.seating import little_table
from boneyard_web.ui.markup import Child, Click, Command, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import back_link, button, icon, icon_button, messages_button, switch


class Lobby(Screen):
    name = "lobby"

    def __init__(
        self, context: Context, opened: OpenTable, fittings: Fittings, move_on: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self._opened, self._move_on = opened, move_on
        self._name, self._sheet, self._chat = fittings.name, fittings.sheet, fittings.chat
        self._unseated = Unseated(context, opened, self._sheet)
        self._chosen: int | None = None  # by the host to change it, or by a guest to sit in it
        self._name.paused = self._changed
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

    def perform(self, *_commands: Command) -> None:
        """From a dialog of the game, which was open as the seat was lost."""
        self.context.dialogs.close()

    def leave(self) -> None:
        self._name.paused = tuple
        self._name.settle()
        self.context.tables.stop_watching(self._changed)
        look_away(self.context.tables, self._opened)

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
        trouble, back = self.context.saves.trouble, way_back(self.context, opened)
        table = self._table(place) if place else None
        questions = el(
            "div.questions",
            heading,
            urgent(self.context, opened, self._sheet) or about_waking(self.context, opened),
            el("p.trouble", trouble, role="alert") if trouble else None,
            table,
            page.body,
            data_seated=bool(table),
        )
        return el(
            "main.page.new-match.lobby",
            el(
                "header",
                back_link(back.route, say(back.label)),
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
        if place.me is None or place.table.roll.is_between_strangers:
            rules = f"#rules-{place.table.terms.game}"
            return el("a.button.quiet", _("How to play"), href=rules)
        return [
            messages_button(self._chat.unread, self._chat.open)
            if self.context.has_messages
            else None,
            icon_button("people", _("This table"), self._sheet.open),
        ]

    def _table(self, place: Place) -> Child:
        table, rules = place.table, place.table.terms.rules
        if table.is_cancelled or table.roll.is_between_strangers:
            return None
        if self._opened.can_deal:
            chosen, ask = self._chosen, self.context.dialogs.ask
            card = None if chosen is None else chair_card(place, chosen, self._arrange, ask)
            return [little_table(rules, chairs_at(place), chosen, self._choose), card]
        chair = self._own_chair(place)
        if chair is None or table.chairs.count(OPEN) <= (place.me is None):
            return little_table(rules, chairs_at(place, chair))
        seats = little_table(rules, chairs_at(place, chair), chair, self._take, is_for_a_guest=True)
        return [seats, team_choice(place, chair, self._take, self._submit)]

    def _own_chair(self, place: Place) -> int | None:
        """A guest's, or the one in which they are about to sit."""
        chairs = place.table.chairs
        if place.table.is_dealt or place.is_claiming:
            return None
        if place.me:
            return chairs.index(place.me.id)
        free = [number for number, chair in enumerate(chairs) if chair == OPEN]
        return self._chosen if self._chosen in free else next(iter(free), None)

    def _page(self, place: Place) -> Page:
        standing = standing_of(place)
        if place.table.roll.is_between_strangers:
            return self._between_strangers(place)
        if standing is Standing.CANCELLED:
            anew = el("a.button.primary", _("Invite a friend"), href="#friends")
            return Page(_("This table was cancelled"), "", None, anew)
        if place.is_claiming:
            return self._unseated.claiming(place)
        if self._opened.is_watched and can_be_watched(place):
            return Page(_("Catching up with the game…"), "")
        is_host = place.player == place.table.terms.host
        pages: dict[Standing, Callable[[Place], Page]] = {
            Standing.INVITED: self._invited,
            Standing.SEATED: self._hosting if is_host else self._waiting,
            Standing.PLAYING: lambda _place: Page(_("Dealing…"), "", self._name.render()),
            Standing.NO_ROOM: partial(self._unseated.no_room, watch=self._watch),
            Standing.REPLACED: self._unseated.replaced,
        }
        return pages[standing](place)

    def _between_strangers(self, place: Place) -> Page:
        if place.me:
            return Page(_("Dealing…"), "")
        onward = el("a.button.primary", _("Play anyone"), href="#anyone")
        heading = _("This game is over") if place.table.is_over else _("This table is full")
        words = _("Games between strangers are private.")
        return Page(heading, words, None, onward if self.context.host.has_strangers else None)

    def _unknown(self) -> Page:
        courier = self._opened.courier
        if not (courier.has_caught_up or self._opened.has_no_relay):
            return Page(_("Looking for the table…"), "", relay_panel(courier))
        words = _(
            "This link does not hold the whole game. Ask a player to send theirs, with Nudge."
        )
        return Page(_("This table has not been found"), words, relay_panel(courier))

    def _invited(self, place: Place) -> Page:
        host = name_of(place, place.table.terms.host)
        heading = _("{Name} invites you to {game}", game=self.title, **host.arguments)
        claims = self._unseated.claims(place) if place.table.players[1:] else None
        body = self._name.render(), claims, el("p.small-print", privacy())
        sit = el("button.primary", _("Sit down"), type="submit", data_join=True)
        namesake = self._unseated.namesake(place, self._name.name)
        return Page(heading, why_unseated(place), body, [namesake, sit])

    def _hosting(self, place: Place) -> Page:
        context, opened, table = self.context, self._opened, place.table
        if not opened.can_deal:
            words = _("Open it there, or cancel this table and invite again.")
            cancel = button(way_out(place), self._sheet.ask_to_remove)
            return Page(_("Only the browser that made this table can deal it"), words, None, cancel)
        if table.is_full and table.starts_itself:
            return Page(_("Dealing…"), "", self._name.render())
        if table.is_full:
            start = partial(opened.act, deeds.start)
            starter = button(_("Start the game"), start, style="primary", data_start=True)
            words = _("You can still change the seats.")
            if table.terms.rules.teams:
                words = _("Check the teams first: partners sit opposite.")
            return Page(_("Everyone is here"), words, self._name.render(), starter)
        heading = ngettext(
            "Invite {count} friend", "Invite {count} friends", table.chairs.count(OPEN)
        )
        copy = self._sender(sending.copy)
        buttons = [
            button([icon("qr"), _("QR code")], self._sender(sending.show_link)),
            icon_button("copy", _("Copy link"), copy) if context.host.can_share else None,
            self._sharer(_("Send link") if context.host.can_share else _("Copy link")),
        ]
        body = [
            self._name.render(),
            self._start_switch(place),
            lobby_switch(context, opened),
            el("p.small-print", privacy()),
        ]
        told = invitations.about_invitation(context, opened.id)
        if room := context.has_rooms and context.rooms.with_table(opened):
            told = told or in_room.about_table(room, opened.id)
            if not in_room.needs_link(room, opened.id):
                back = way_back(context, opened)
                buttons = [
                    icon_button("qr", _("QR code"), self._sender(sending.show_link)),
                    icon_button("copy", _("Copy link"), copy),
                    el("a.button", say(back.label), href=f"#{back.route}", data_wide=True),
                ]
        return Page(
            *told or (heading, _("Your device deals, once the table is full.")), body, buttons
        )

    def _start_switch(self, place: Place) -> Child:
        def toggle() -> None:
            self._opened.act(lambda table: deeds.start_when_full(table, is_agreed=not is_on))

        is_on = place.table.roll.starts_when_full
        if place.table.starts_itself and not is_on:
            return None
        note = _("Otherwise you look over the seats first")
        return switch(_("Start when the table is full"), note, is_on, toggle)

    def _waiting(self, place: Place) -> Page:
        table, host = place.table, name_of(place, place.table.terms.host)
        missing = table.chairs.count(OPEN)
        heading = ngettext(
            "Waiting for {count} more player", "Waiting for {count} more players", missing
        )
        words = _("You have a seat. It is kept if you close this page.")
        if not missing:
            heading = _("Waiting for {name}", name=host.phrase)
            words = (
                _("The deal needs the host to open Boneyard.")
                if table.starts_itself
                else _("Everyone is here. The host starts the game.")
            )
        body = self._name.render(), lobby_switch(self.context, self._opened)
        leave = button(way_out(place), self._sheet.ask_to_remove)
        return Page(heading, words, body, [leave, self._sharer(_("Nudge"))])

    def _sharer(self, label: str) -> Node:
        return sending.sharer(self.context, label, self._sender(sending.share))

    def _sender(self, send: Callable[[Context, OpenTable], None]) -> Click:
        def with_the_name() -> None:
            self._name.settle()
            send(self.context, self._opened)

        return with_the_name

    def _submit(self) -> None:
        opened, place = self._opened, self._opened.place
        self._name.settle()
        if place and standing_of(place) is Standing.INVITED and not place.is_claiming:
            chair = self._own_chair(place)
            sit = partial(joining.sit, self.context.saves, opened, self._name.name, chair)
            self.context.if_room(sit)
        else:
            self._changed()

    def _watch(self) -> None:
        self.context.rename(watch_route(self._opened.secret))
        look_on(self._opened)
        self._changed()

    def _take(self, number: int) -> None:
        self._chosen = number
        self._opened.act(lambda table: deeds.move_to(table, number))

    def _choose(self, number: int) -> None:
        self._chosen = None if number == self._chosen else number
        self.context.host.reveal(".seat-card")

    def _arrange(self, shown: Sequence[str], chairs: Sequence[str]) -> None:
        """Unless a guest has come or gone since they were `shown`."""
        self._chosen = None
        self._opened.act(lambda t: deeds.arrange(t, chairs) if t.chairs == shown else [])

    def _changed(self) -> None:
        place = self._opened.place
        if standing_of(place) is Standing.PLAYING or is_ready_to_watch(self._opened):
            if not self._name.is_typing:  # or the next key would be taken for a move
                self._move_on()
        elif place and place.is_kept and place.is_spent:
            self._opened.note(Place.with_end_seen)
