"""The Game menu, and the sheets that it opens."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from boneyard.core.phrases import Phrase, counted, phrase
from boneyard_web.board.commands import BOARD_KEYS_LISTED
from boneyard_web.games.narration import describe
from boneyard_web.games.panels import open_tiles
from boneyard_web.play.contest import slug
from boneyard_web.play.terms import house_rules_in_words
from boneyard_web.screens.table.commands import Do, Intent, InTurn, Open
from boneyard_web.screens.table.intents import another_game, exit_label
from boneyard_web.screens.table.period import look_switch
from boneyard_web.screens.table.scoring import score_sheet
from boneyard_web.screens.table.seats import roll
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Child, Command, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, unread_badge


def _game_menu(state: TableState) -> Node:
    game, device = state.game, state.device
    lesson = state.look.lesson(state.view.rules)
    messages = [_("Messages"), unread_badge(device.unread)]

    def item(label: Child, command: Command) -> Node:
        return button(label, InTurn(Do.CLOSE_DIALOG, command))

    own = (
        item(_("New"), Intent.NEW_GAME),
        another_game(state),
        item(_("Players and rules"), Open.PLAYERS),
        None if game.is_practice else item(_("Invite a friend"), Do.INVITE),
    )
    return el(
        "div.items",
        state.parts.menu or own,
        look_switch(state),
        el("hr"),
        item(_("Score sheet"), Open.SCORE_SHEET) if state.is_match else None,
        item(_("Moves so far"), Open.MOVES),
        item(_("Tiles not yet seen"), Open.UNSEEN),
        item(messages, Open.MESSAGES) if device.has_messages else None,
        el("hr"),
        item(_("This table’s rules"), Open.RULES) if state.view.rules.choices else _how_to(state),
        None if state.parts.menu else el("a.button", _("Take a lesson"), href=f"#lesson={lesson}"),
        item(_("Keys"), Open.KEYS) if device.has_keyboard else None,
        item(_("Fair deal"), Open.FAIR_DEAL) if state.parts.fairness else None,
        el("hr"),
        item(exit_label(state, _("Exit")), Intent.EXIT),
        data_arrows=True,
    )


def _how_to(state: TableState) -> Node:
    return el("a.button", _("How to play"), href=f"#rules-{slug(state.view.rules)}")


def _rules(state: TableState) -> Child:
    rules = state.view.rules
    intro = el("p", _("{game}, with these house rules:", game=rules.title))
    chosen = el("ul", (el("li", words) for words in house_rules_in_words(rules)))
    return [_reading([intro, chosen]), el("div.buttons", _how_to(state))]


def _keys(state: TableState) -> Node:
    keys = _onlookers_keys(state) if state.game.is_watched else _players_keys(state)
    keys.append(("?", _("This list")))
    rows = [el("tr", el("th", el("kbd", key), scope="row"), el("td", does)) for key, does in keys]
    return _reading(el("table.keys", el("tbody", rows)))


def _onlookers_keys(state: TableState) -> list[tuple[str, str]]:
    for_the_board = (each for each in state.handling.keys if each in BOARD_KEYS_LISTED)
    return [*_worded(for_the_board), ("N", _("Next round")), ("Q", _("Exit"))]


def _players_keys(state: TableState) -> list[tuple[str, str]]:
    cover = [("V", _("Show your hand")), ("C", _("Cover it again"))]
    return [
        *_worded(state.handling.keys),
        (_("Arrows"), _("Move among your tiles, or the places for one")),
        (_("Enter"), _("Choose the tile or the place")),
        ("D", _("Draw, or pick a tile")),
        ("P", _("Pass")),
        *([("H", _("Hint")), ("U", _("Undo"))] if state.offers_help else []),
        ("S", _("Sort your hand, or stop sorting it")),
        (", .", _("Move the tile that has the focus to the left, or right")),
        ("N", _("New game, or the next round")),
        ("Q", exit_label(state, _("Quit"))),
        *(cover if state.game.can_cover else []),
        *([("M", _("Messages"))] if state.device.has_messages else []),
    ]


def _worded(keys: Iterable[tuple[str | Phrase, Phrase]]) -> list[tuple[str, str]]:
    return [(key if isinstance(key, str) else say(key), say(does)) for key, does in keys]


def _moves(state: TableState) -> Node:
    moves = [el("li", describe(state.view, step, state.names)) for step in state.view.steps]
    return _reading(el("ol", moves) if moves else el("p.muted", _("No move has been made.")))


def _seats(state: TableState) -> Child:
    label = state.parts.players
    change = button(say(label), InTurn(Do.CLOSE_DIALOG, Open.PLAYERS)) if label else None
    return [_reading(roll(state)), change and el("div.buttons", change)]


def _unseen(state: TableState) -> Node:
    view = state.view
    held = counted("{count} tile, in other hands.", "{count} tiles, in other hands.")
    summary = (state.look.words.unseen if view.stock_size else held).given(count=len(view.unseen))
    tiles = el("div.unseen", open_tiles(view.rules, view.unseen))
    return _reading([el("p.muted", say(summary)), tiles])


def _reading(content: Child) -> Node:
    """Content with no control of its own, which the keyboard must still be able to scroll."""
    return el("div.scroll", content, tabindex=0)


class Sheet(NamedTuple):
    title: Phrase
    body: Callable[[TableState], Child]
    style: str = "sheet"


SHEETS = {
    Open.GAME_MENU: Sheet(phrase("Game"), _game_menu, "menu"),
    Open.RULES: Sheet(phrase("This table’s rules"), _rules),
    Open.KEYS: Sheet(phrase("Keys"), _keys),
    Open.SCORE_SHEET: Sheet(phrase("Score sheet"), lambda state: _reading(score_sheet(state))),
    Open.MOVES: Sheet(phrase("Moves so far"), _moves),
    Open.SEATS: Sheet(phrase("At the table"), _seats),
    Open.UNSEEN: Sheet(phrase("Tiles not yet seen"), _unseen),
}
