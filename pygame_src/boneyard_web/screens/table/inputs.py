"""From keys and gestures to commands."""

from collections.abc import Callable

from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.tiles import Tile, spell
from boneyard_web.board.commands import BOARD_KEYS
from boneyard_web.board.gestures import Aim
from boneyard_web.board.shapes import Piece
from boneyard_web.games.commands import (
    Arrange,
    Attempt,
    Choose,
    Focus,
    Hand,
    Hover,
    Refuse,
    Select,
    Selection,
)
from boneyard_web.games.digits import Digits
from boneyard_web.screens.table.commands import Do, Intent, Open
from boneyard_web.screens.table.intents import why_wait
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Command

_KEYS: dict[str, Command] = {
    "d": Attempt(Action.DRAW),
    "p": Attempt(Action.PASS),
    "e": Attempt(Action.STOP),
    "h": Intent.HINT,
    "u": Intent.UNDO,
    "s": Do.SORT,
    "v": Intent.UNCOVER,
    "c": Do.COVER,
    "n": Intent.NEW_GAME,
    "q": Intent.EXIT,
    "?": Open.KEYS,
}
_ONLOOKERS_KEYS = ("q", "?", *BOARD_KEYS)
_SEPARATORS = (" ", "-", "Enter")
_TOO_FEW = phrase("{numbers} is not enough: type all the numbers of a tile")
# Many people press Enter from habit, and it must find no tile that they did not name.
_OFF_THE_TILES = Focus(".tiles")


class KeyInput:
    def __init__(self, numbers_on_a_tile: int) -> None:
        self._digits = Digits(numbers_on_a_tile)

    def press(self, state: TableState, key: str, when: float) -> list[Command] | None:
        """None leaves the key to the browser."""
        game = state.game
        if key == "n" and game.is_finished:
            return [Do.DEAL_AGAIN]
        if game.is_watched and key not in _ONLOOKERS_KEYS:
            is_a_players = key in _KEYS or key.isdecimal()
            return [why_wait(game)] if is_a_players else None
        if key in _KEYS:
            return [_KEYS[key]]
        digits, numbers = self._digits, state.selection.typed
        if numbers and key == "Enter" and not (digits.may_go_on or digits.is_whole(numbers)):
            return [Hand.PUT_BACK, Refuse(_TOO_FEW.given(numbers=spell(numbers)))]
        if numbers and key in _SEPARATORS:
            digits.end_number()
            return state.handling.typed(numbers, is_whole=digits.is_whole(numbers))
        if not (len(key) == 1 and key in "0123456789"):
            return state.handling.press(key) or None
        if game.is_covered or game.is_finished:
            return [why_wait(game)]
        numbers = digits.add(numbers, int(key), when, state.view.rules.highest) or ()
        typed = state.handling.typed(numbers, is_whole=digits.is_whole(numbers)) if numbers else []
        return [_OFF_THE_TILES, *typed]


class GestureInput:
    """Asks the handling of the moment what each gesture comes to."""

    def __init__(self, state: Callable[[], TableState], perform: Callable[..., None]) -> None:
        self._state, self._perform = state, perform

    def choose(self, tile: Tile) -> None:
        self._perform(Choose(tile))

    def take_up(self, tile: Tile) -> None:
        self._perform(*self._state().handling.take_up(tile))

    def lift(self, tile: Tile) -> bool:
        self._perform(*self._state().handling.lift(tile))
        return self._state().selection.chosen == tile

    def slide(self, tile: Tile, place: int | None) -> None:
        selection = self._state().selection
        selection = selection if selection.chosen == tile else Selection()
        sliding = None if place is None else Arrange(tile, place)
        self._perform(Select(selection._replace(sliding=sliding)))

    def arrange(self, tile: Tile, place: int) -> None:
        self._perform(Hand.PUT_BACK, Arrange(tile, place))

    def hover(self, aim: Aim | None) -> None:
        self._perform(Hover(aim))

    def tap(self, aim: Aim) -> None:
        self._perform(*self._state().handling.tap(aim))

    def drop(self, aim: Aim | None) -> None:
        self._perform(*self._state().handling.drop(aim))

    def turn(self) -> None:
        self._perform(Hand.TURN)

    def place_at(self, aim: Aim) -> Piece | None:
        return self._state().handling.place_at(aim)
