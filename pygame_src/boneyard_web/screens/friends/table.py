"""The table with friends. Their moves and the computers' reach it through the log."""

from collections.abc import Callable
from functools import partial

from boneyard.core.phrases import listed, phrase
from boneyard_web.friends.course import Stage
from boneyard_web.friends.keeper import SharedKeeper
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import Standing, stage_to_show, standing_of
from boneyard_web.friends.terms import Presence
from boneyard_web.friends.wording import (
    name_of,
    names_by_seat,
    names_of,
    verdict_in_words,
    wait_in_words,
)
from boneyard_web.play.dealer import Change
from boneyard_web.play.seat_names import AboutSeat, names_at, stand_ins_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.friends.banner import about_waking, urgent
from boneyard_web.screens.friends.fittings import Fittings
from boneyard_web.screens.friends.waking import waking_offer
from boneyard_web.screens.friends.way_back import way_back
from boneyard_web.screens.table.commands import Do, Open
from boneyard_web.screens.table.intents import NO_UNDO_BETWEEN_PEOPLE
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts
from boneyard_web.ui.markup import Child, Click, Handler, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import banner, button, icon_button

_SEALED = phrase(
    "The deal is sealed. Two devices shuffle the tiles under locks, so nobody chooses it, and no "
    "device can read another person’s hand. At the end, every device checks the deal and each move."
)
_UNSEALED = phrase(
    "This round was dealt before the update, so every device could work out its deal. "
    "The next will be sealed."
)
_RUNS = AboutSeat(
    phrase("Your device plays for {computer}, and holds that hand."),
    phrase("{Name}’s device plays for {computer}, and holds that hand."),
)


class FriendsTable(TableKind):
    is_stored = True

    def __init__(
        self,
        context: Context,
        opened: OpenTable,
        place: Place,
        fittings: Fittings,
        move_on: Callable[[], None],
    ) -> None:
        self._opened, self._move_on = opened, move_on
        self._keeper = SharedKeeper(context.saves.store, opened, place)
        self._sheet, self._chat = fittings.sheet, fittings.chat
        super().__init__(context, self._keeper)
        context.tables.watch(opened, self._table_changed)

    @property
    def situation(self) -> object:
        table = self._keeper.place.table
        asked = table.requests, table.appeal_to_judge
        return asked, table.players, [*map(table.wants_rematch, table.players)]

    def parts(self) -> Parts:
        context, opened, game = self.context, self._opened, self.game
        nudge = partial(sending.share, context, opened)
        resign = None if game.is_over else button(_("Resign"), self._sheet.ask_to_resign)
        fair = button(_("Fair deal"), self._explain_the_deal)
        place = self._keeper.place
        return shared_parts(context, opened, place, stage_to_show(place))._replace(
            menu=[button(_("This table"), self._sheet.open), fair, resign],
            buttons=[
                icon_button("people", _("Table"), Open.PLAYERS),
                icon_button("bell", _("Nudge"), nudge),
            ],
            banner=urgent(context, opened, self._sheet) or self._remark(),
            onward=self._onward(nudge) if game.is_over else None,
            link=opened.link(),
            unread=self._chat.unread,
            no_hint=phrase("There are no hints when friends play each other."),
            no_undo=NO_UNDO_BETWEEN_PEOPLE,
            players=phrase("This table"),
            waiting=self._waiting() if self.dealer.is_up_to_date else "",
        )

    def deal_again(self) -> None:
        if self.game.is_finished:
            self._keeper.go_on()
            self.dealer.hear()

    def open_messages(self) -> None:
        self._chat.open()

    def open_players(self) -> None:
        self._sheet.open()

    def changed(self, _change: Change) -> None:
        self._note_ending()

    def leave(self) -> None:
        super().leave()
        self.context.tables.stop_watching(self._table_changed)

    def _waiting(self) -> str:
        opened, place = self._opened, self._keeper.place
        if not place.is_unsent or opened.is_in_mid_turn:
            return wait_in_words(place, by_link=opened.has_no_relay)
        if opened.has_no_relay and not place.table.latest.shared.played.steps:
            return _("A sealed deal takes a few links each way. The next is yours.")
        return _("Not sent yet.") if opened.is_overdue else _("Sending…")

    def _remark(self) -> Child:
        context, opened, game = self.context, self._opened, self.game
        if game.is_over:
            return self._about_rematch()
        has_moved = any(step.seat == game.view.seat for step in game.view.steps)
        offer = waking_offer(context, opened) if has_moved and game.turn == "friend" else None
        start, rules = stage_to_show(self._keeper.place).start, game.view.rules
        if start.number in start.voids and not (has_moved or game.is_finished):
            stand_ins = stand_ins_in_words(rules, names_at(rules, self._keeper.contest.seats))
            redealt = banner(f"{about_voids((start.number,))} {stand_ins}".strip())
            return about_waking(context, opened) or redealt
        return offer or about_waking(context, opened)

    def _explain_the_deal(self) -> None:
        shared = stage_to_show(self._keeper.place).shared
        words = [el("p", say(_UNSEALED if shared.unsealed else _SEALED))]
        for seat, runner in enumerate(shared.runners):
            if not shared.unsealed and shared.chairs[seat] not in shared.start.present:
                names = names_by_seat(self._keeper.place)
                runs = names[shared.chairs.index(shared.start.present[runner])]
                words.append(el("p", _RUNS.of(runs, computer=names[seat].phrase)))
        self.context.dialogs.open(_("Fair deal"), lambda: el("div.stack", words), "sheet")

    def _table_changed(self) -> None:
        if standing_of(self._opened.place) is not Standing.PLAYING:
            self._move_on()
            return
        self._keeper.update()
        self.dealer.hear()
        self._note_ending()

    def _note_ending(self) -> None:
        if self.game.is_over and self._keeper.place.is_spent:
            self._opened.note(Place.with_end_seen)

    def _onward(self, nudge: Click) -> Node:
        place = self._keeper.place
        others = (each for each in place.table.players if each.id != place.player)
        click: Handler
        if all(other.presence is Presence.GONE for other in others):
            label, click = _("Remove table"), self._sheet.ask_to_remove
        elif place.me and place.table.wants_rematch(place.me):
            label, click = _("Nudge"), nudge
        else:
            label, click = _("Rematch"), Do.DEAL_AGAIN
        return button(label, click, style="primary", data_rest=True)

    def _about_rematch(self) -> Child:
        place = self._keeper.place
        table, me = place.table, place.me
        others = [p for p in table.players if p != me and p.presence is not Presence.GONE]
        willing = [other for other in others if table.wants_rematch(other)]
        if me and table.wants_rematch(me) and (rest := [p for p in others if p not in willing]):
            present = [each for each in rest if each.presence is Presence.HERE]
            words = _("A rematch waits for {names}.", names=names_of(place, present or rest))
            return about_waking(self.context, self._opened) or banner(words)
        if willing:
            name = name_of(place, willing[0].id)
            return banner(_("{Name} would like a rematch.", **name.arguments))
        return None


def shared_parts(context: Context, opened: OpenTable, place: Place, stage: Stage) -> Parts:
    """Those that a player and an onlooker have alike."""
    back = way_back(context, opened)
    return Parts(
        way_back=back,
        way_out=back.route,
        verdict=verdict_in_words(place, stage),
        is_forfeit=bool(stage.verdict and stage.verdict.fault),
        remark=about_voids(stage.start.voids),
        overtaken=None,
    )


def about_voids(rounds: tuple[int, ...]) -> str:
    if not rounds:
        return ""
    return ngettext(
        "Round {numbers} was dealt again, as a seat changed hands.",
        "Rounds {numbers} were dealt again, as a seat changed hands.",
        len(rounds),
        numbers=listed(rounds),
    )
