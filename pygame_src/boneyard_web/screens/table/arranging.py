"""Putting the hand in an order of the player's own."""

from collections.abc import Sequence

from boneyard.core.tiles import Tile, spell
from boneyard_web.games.commands import Arrange, Focus, Say
from boneyard_web.games.handling import tile_button
from boneyard_web.screens.table.commands import Reveal
from boneyard_web.screens.table.state import TableState
from boneyard_web.storage.arrangements import save_arrangement
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.markup import Command
from boneyard_web.ui.text import _


def shift(tiles: Sequence[Tile], tile: Tile, step: int) -> list[Command]:
    """By a key, so the tile keeps the focus, and its new place is said."""
    place = min(max(tiles.index(tile) + step, 0), len(tiles) - 1)
    words = _(
        "{tile} is now number {place} of {all}.", tile=spell(tile), place=place + 1, all=len(tiles)
    )
    return [Arrange(tile, place), Say(words), Focus(tile_button(tile)), Reveal(tile_button(tile))]


def laid_out(state: TableState, tiles: tuple[Tile, ...], saves: Saves) -> TableState:
    save_arrangement(saves.store, state.game, tiles)
    return state._replace(arrangement=tiles)


def with_sorting_switched(state: TableState, saves: Saves) -> TableState:
    """A second press brings back the player's own order."""
    saves.preferences.change(sort=not state.is_sorted)
    tiles = state.before_sorting if state.is_sorted else ()
    return laid_out(state._replace(before_sorting=state.arrangement), tiles, saves)
