"""Handling triangles: pick one up, turn it, and place it."""

from boneyard.core.tiles import Tile, spell
from boneyard.games.triangles.board import Placement, turnings
from boneyard.games.triangles.grid import Cell
from boneyard_web.board.gestures import Aim
from boneyard_web.board.shapes import Tone
from boneyard_web.games.handling import Handling, Target
from boneyard_web.games.triangles.look import TriangleLook
from boneyard_web.games.triangles.scene import cell_at, piece_of
from boneyard_web.games.words import listed
from boneyard_web.ui import sounds
from boneyard_web.ui.keys import ARROWS
from boneyard_web.ui.markup import Node, aria, el
from boneyard_web.ui.widgets import button, icon

_ZOOM_KEYS = {"+": 1.25, "=": 1.25, "-": 0.8}


class TriangleHandling(Handling):
    look = TriangleLook()
    guidance = "Tap a tile, then where it fits."
    keys = (
        ("0 1 4", "Pick up that tile"),
        ("R", "Turn the tile"),
        ("Esc", "Put it back"),
        ("Shift + arrows", "Move the board"),
        ("+ −", "Zoom"),
        ("F", "Fit the whole board"),
    )

    _turns = 0
    _aim: Aim | None = None

    def choose(self, tile: Tile) -> None:
        # A click on the hand puts a tile back. With Assist, it also takes up the one clicked.
        if self._was_taken_up(tile if self.assist else self.chosen):
            self.put_back()
        else:
            self.take_up(tile)

    def lift(self, tile: Tile) -> bool:
        turns = self._turns if tile == self.chosen else 0
        lifted = super().lift(tile)
        self._turns = turns
        if lifted and self.table.dealer.may_move:
            self.table.app.sound(sounds.WHISTLE)
        return lifted

    def put_back(self) -> None:
        super().put_back()
        self._aim = None

    def held(self, tile: Tile) -> tuple[int, ...]:
        ways = turnings(tile)
        return ways[self._turns % len(ways)] if tile == self.chosen else tile

    def turn(self) -> None:
        if self.chosen:
            self._turns += 1
            self.hover(self._aim)
            self.table.say("")

    def hover(self, aim: Aim | None) -> None:
        self._aim = aim
        super().hover(aim)
        if self.chosen and aim and not self.table.stage.outline:
            self.table.stage.outline = piece_of(self._held_over(cell_at(aim.point)), Tone.OUTLINE)

    def prompt(self) -> str:
        if self.assist or not self.chosen:
            places = len(self.plays(self.chosen))
            return f"Choose one of {places} lit places." if places > 1 else "Choose the lit place."
        return f"Turn it and place it. It reads {spell(self.held(self.chosen))}."

    def buttons(self) -> list[Node]:
        label = [icon("turn"), el("span", "Turn")]
        return [button(label, self._turn_or_explain, aria_disabled=aria(not self.chosen), key="r")]

    def _targets(self) -> list[Target]:
        plays = self.plays(self.chosen)
        if self.assist:
            return [self._target(play, is_lit=True) for play in plays]
        gaps = self.view.board.gaps if plays else {}
        advised = self.table.coach.move
        offers = (self._held_over(cell) for cell in gaps)
        return [
            self._target(advised, is_lit=True)
            if isinstance(advised, Placement) and (advised.tile, advised.cell) == (p.tile, p.cell)
            else self._target(p, is_lit=False)
            for p in offers
        ]

    def press(self, key: str) -> bool:
        stage = self.table.stage
        if key in ARROWS:
            stage.pan(ARROWS[key] * -60)
        elif key in _ZOOM_KEYS:
            stage.zoom(_ZOOM_KEYS[key])
        elif key == "f":
            stage.fit()
        elif key == "r":
            self._turn_or_explain()
        else:
            return super().press(key)
        return True

    def _turn_or_explain(self) -> None:
        if self.chosen:
            self.turn()
        else:
            self.table.say("Pick up a tile first.")

    def _held_over(self, cell: Cell) -> Placement:
        return Placement(self.held(self.chosen or ()), cell)

    def _target(self, play: Placement, *, is_lit: bool) -> Target:
        needs = listed("open" if n is None else n for n in self.view.board.gaps[play.cell])
        where = self.look.whereabouts(self.view, play)
        label = f"Place {spell(play.numbers)} {where}, where the corners are {needs}"
        return Target(piece_of(play), play, label, is_lit, self.points(play) if is_lit else 0)

    def _typed_whole(self, numbers: tuple[int, ...]) -> None:
        self.choose(tuple(sorted(numbers)))

    def _refuse_tile(self, tile: Tile) -> None:
        self.table.refuse(f"{spell(tile)} fits nowhere on the board")

    def _miss(self, point: complex) -> None:
        play = self._held_over(cell_at(point))
        if self.assist and play.cell in self.view.board.gaps:
            self.table.refuse(f"the corners of {spell(play.tile)} do not match there")
        else:
            self.table.attempt(play)

    def tap(self, aim: Aim) -> None:
        self.hover(aim)  # a finger leaves the outline where it was refused, to be turned there
        super().tap(aim)
