"""The home screen's row of cards: whatever waits for the player, and then all else under way."""

from functools import partial

from boneyard_web.daily import days, unfinished
from boneyard_web.daily.attempts import ATTEMPTS
from boneyard_web.friends import place, summons
from boneyard_web.screens.context import Context
from boneyard_web.screens.daily import home as daily
from boneyard_web.screens.friends import cards as friend_cards
from boneyard_web.screens.invited import invitations_to_answer
from boneyard_web.screens.rooms import cards as room_cards
from boneyard_web.screens.waiting import game_card
from boneyard_web.storage.players import PLAYERS
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.storage.shelf import Waiting
from boneyard_web.ui.markup import Child, Node, aria, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button


class InProgress:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.tables: list[place.Place] = []
        self.cards: list[Node] = []
        self.leads = False  # whether the first card is the first thing for the player to do
        self._games: list[Waiting] = []
        self._deals: list[unfinished.Unfinished] = []
        self._read_for: tuple[int, str, str] | None = None
        self._is_spread = False  # over as many rows as it takes
        self._visit = str(context.host.clock())

    def refresh(self) -> None:
        context = self._context
        saves, host, tables = context.saves, context.host, context.followed_tables
        if context.is_taking_up:
            return  # the cards come all at once, so that none moves from under a finger
        version = saves.store.version(SAVED, ATTEMPTS, PLAYERS)
        if self._read_for != (now := (version, saves.options.player, host.today())):
            self._read_for, self._games = now, saves.shelf.in_progress()
            self._deals = unfinished.unfinished_deals(saves, days.today_for(host))
        self.tables = tables.in_progress() if tables else []
        playable, rest = self._most_pressing_first()
        self.cards = sorted([*playable, *rest], key=_is_anothers)
        self.leads = not all(map(_is_anothers, playable))

    def render(self) -> Child:
        if not (count := len(self.cards)):
            return None
        others = sum(map(_is_anothers, self.cards))
        show_others = partial(self._context.host.focus, ".game-card[data-player]")
        spread = button(
            _("Show fewer") if self._is_spread else _("Show all {count}", count=count),
            self._spread,
            aria_expanded=aria(self._is_spread),
            key="spread",
            data_count=count,  # the styles leave it out where so many fit
        )
        header = el(
            "header",
            el("h2", _("In progress"), tabindex=-1, data_rest=True),
            # The player's own come first, and may fill the row.
            button(_("Others’ games: {count}", count=others), show_others, key="others")
            if 0 < others < count and not self._is_spread
            else None,
            spread if count > 1 else None,
        )
        row = el(
            "div",
            self.cards,
            key=self._visit,  # a new row is at its start, where the most pressing card is
            data_spread=self._is_spread or None,
            data_leads=self.leads,
        )
        return [header, row]

    def _most_pressing_first(self) -> tuple[list[Node], list[Node]]:
        """Those that wait for a player on this device, and the rest."""
        context = self._context
        pressing, rest = invitations_to_answer(context), list[Node]()
        for table in self.tables:
            card = friend_cards.table_card(context, table)
            (pressing if summons.chore_at(table) else rest).append(card)
        rest += room_cards.room_cards(context) if context.has_rooms else []
        for deal in self._deals:
            is_pressing = deal.counts and not deal.other_player
            (pressing if is_pressing else rest).append(daily.daily_card(context, deal))
        return [*pressing, *(game_card(game, context.host.go) for game in self._games)], rest

    def _spread(self) -> None:
        self._is_spread = not self._is_spread


def _is_anothers(card: Node) -> bool:
    return "data-player" in card.attributes
