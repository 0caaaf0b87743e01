"""The player's own tiles: as large as fit, then in more rows, then scrolling."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from boneyard.core.tiles import Tile, spell
from boneyard_web.board.shapes import FINGER
from boneyard_web.games.words import noun
from boneyard_web.ui.markup import Node, aria, el
from boneyard_web.ui.widgets import count, face, icon_button, signed

if TYPE_CHECKING:
    from boneyard_web.screens.table.screen import Table

_GAP, _ROW_GAP = 4, 9
_MARGIN = 8
# These follow the layouts in web/styles/39-shapes.css.
_SHORT, _WIDE = 500, 860
_BESIDE_WHEN_SHORT, _BESIDE_WHEN_WIDE = 190, 330


class Rack(NamedTuple):
    tile_width: int
    slot_width: int
    slot_height: int
    columns: int
    scrolls: bool


def rack_for(tiles: int, *, bones: bool, window: tuple[float, float]) -> Rack:
    width, height = window
    is_short = height <= _SHORT < width
    room = width - _MARGIN
    if is_short or width >= _WIDE:
        room -= _BESIDE_WHEN_SHORT if is_short else max(_BESIDE_WHEN_WIDE, width * 0.2 + 50)
    tallness = 2 if bones else 0.88
    largest = max(height * (0.068 if bones else 0.105), 34 if bones else 50)
    most_height = 68 if is_short else max(height * 0.22, 68)
    most_rows = max(1, int((most_height + _ROW_GAP) // ((58 if bones else FINGER) + _ROW_GAP)))

    def rack(rows: int, *, scrolls: bool = False) -> Rack:
        columns = ceil(max(tiles, 1) / rows)
        across = FINGER + 12 * (not bones) if scrolls else room / columns
        down = (most_height + _ROW_GAP) / rows - _ROW_GAP
        tile = int(min(across - _GAP, largest, down / tallness))
        slot = max(tile + _GAP, FINGER), max(ceil(tile * tallness), FINGER)
        return Rack(tile, *slot, columns, scrolls)

    fitting = [
        rack(rows) for rows in range(1, most_rows + 1) if ceil(tiles / rows) * FINGER <= room
    ]
    # A further row takes its room from the board, so it is only for tiles that are hard to read.
    readable = (each for each in fitting if each.tile_width >= (36 if bones else 54))
    largest_of_all = max(fitting, key=lambda each: each.tile_width, default=None)
    return next(readable, largest_of_all) or rack(most_rows, scrolls=True)


def in_order(table: "Table") -> list[Tile]:
    hand = table.dealer.view.hand
    return sorted(hand) if table.app.saves.options.sort else list(hand)


def hand(table: "Table", rest: Tile | None) -> Node:
    """`rest` is the tile to which the focus comes when it has nowhere else to be."""
    view, host = table.dealer.view, table.app.host
    rack = rack_for(len(view.hand), bones=len(view.rules.tiles[0]) == 2, window=host.window())
    tiles = el(
        "div.tiles",
        (_tile(table, tile, rests=tile == rest) for tile in in_order(table)),
        role="group",
        aria_label=f"Your hand: {count(len(view.hand), noun(view.rules))}",
        data_arrows=True,
        click=table.handling.put_back,
        key=table.dealer.contest.salt,  # so that each new hand is dealt in
    )
    more = icon_button("next", "More tiles", partial(host.scroll_on, ".tiles"))
    sizes = {"w": rack.tile_width, "slot-w": rack.slot_width, "slot-h": rack.slot_height}
    css = {name: f"{size}px" for name, size in sizes.items()} | {"columns": rack.columns}
    return el("div.hand", tiles, more if rack.scrolls else None, css=css, data_scrolls=rack.scrolls)


def _tile(table: "Table", tile: Tile, *, rests: bool) -> Node:
    handling, view, typed = table.handling, table.dealer.view, table.handling.digits.so_far
    marks = handling.assist and table.dealer.may_move
    plays = handling.plays(tile) if marks else []
    points = max(map(handling.points, plays), default=0)
    label = spell(tile) + (", fits" if plays else "") + (f", {points} points" if points else "")
    dealt = view.hand.index(tile) if len(view.steps) <= 1 else 0
    return el(
        "button.tile",
        face(handling.held(tile), aria_hidden="true"),
        el("span.points", data_text=signed(points)) if points else None,
        key=spell(tile),
        click=partial(handling.choose, tile),
        css={"order": dealt},
        type="button",
        aria_label=label,
        aria_pressed=aria(tile == handling.chosen),
        data_tile=spell(tile),
        data_playable=bool(plays),
        data_idle=marks and not plays,
        data_typed=bool(typed) and all(n in tile for n in typed),
        data_rest=rests,
    )
