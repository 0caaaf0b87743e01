"""Handling bones: one tap plays, unless the choice of end matters."""

from boneyard.chain.board import ARM_NAMES, Join
from boneyard.chain.rules import ChainRules, ChainView
from boneyard.tiles import Tile, spell
from boneyard_web.markup import Node, el
from boneyard_web.scenes.chain import chain_scene, place_of
from boneyard_web.scenes.shapes import Piece, Scene
from boneyard_web.scenes.stage import Stage
from boneyard_web.table.handling import Handling, Target
from boneyard_web.widgets import count
from boneyard_web.words import listed


class BoneHandling(Handling):
    guidance = "Tap a bone that fits an end."
    keys = (
        ("3 5", "Play that bone. The first digit names the end that it joins"),
        ("Esc", "Take back a digit, or put a bone back"),
    )

    _joining: int | None = None  # the end named by a first digit, while its arm is asked for

    @staticmethod
    def scene(view: ChainView, stage: Stage) -> Scene:
        return chain_scene(view, stage.aspect)

    @staticmethod
    def piece_for(view: ChainView, stage: Stage, play: Join) -> Piece:
        return place_of(view.board, play, stage.aspect)

    @staticmethod
    def whereabouts(view: ChainView, play: Join) -> str:
        return f"on the {play.inner} at the {ARM_NAMES[view.board.arm_of(play)]} end"

    @staticmethod
    def instrument(view: ChainView, _stage: Stage) -> Node:
        numbers = [end.number for end in view.board.ends]
        label = f"Open ends: {listed(numbers)}" if numbers else "No bone has been played"
        halves = [el("i", data_pips=number) for number in numbers] or [el("i"), el("i")]
        master = el("span.bone.master", halves, role="img", aria_label=f"Master Tile. {label}")
        ends = el("div.ends", el("small", "Open ends", aria_hidden="true"), master)
        rules, total = view.rules, None
        if isinstance(rules, ChainRules) and rules.counting.sums and not rules.counting.held:
            total = el("p.tally", "Count ", el("b", str(rules.counting.count(view.board))))
        return el("div.instrument", total, ends, data_ends=len(halves))

    @staticmethod
    def describe_board(view: ChainView) -> str:
        chain = view.board
        if chain.first is None:
            return "An empty table"
        ends = listed(f"{ARM_NAMES[end.arm]} {end.number}" for end in chain.ends)
        return f"A chain of {count(1 + sum(map(len, chain.arms)), 'bone')}. Open ends: {ends}"

    def choose(self, tile: Tile) -> None:
        again, plays = tile == self.chosen, self.plays(tile)
        self.put_back()
        if len(plays) == 1:
            self.table.attempt(plays[0])
        elif self.table.dealer.may_move and not plays:
            self._refuse_tile(tile)
        elif not again:
            self._offer(tile)

    def put_back(self) -> None:
        super().put_back()
        self._joining = None

    def prompt(self) -> str:
        if self.table.stage.carried is not None:
            return "Drop it at an end."
        return "Choose an end." if len(self.targets()) > 1 else "Tap it again to play it."

    def targets(self) -> list[Target]:
        plays = [play for play in self.plays(self.chosen) if self._joining in (None, play.inner)]
        if self.table.stage.carried is not None:  # a dragged bone may go to any arm that fits
            chain = self.view.board
            arms = (p._replace(arm=end.arm) for p in plays for end in chain.showing(p.inner))
            plays = list(dict.fromkeys(arms)) or plays
        return [self._target(play) for play in plays]

    def _target(self, play: Join) -> Target:
        chain, label = self.view.board, f"Lead {spell(play.tile)}"
        if chain.first is not None:
            ends = listed(end.number for end in chain.joined(play).ends)
            label = f"Play {spell(play.tile)} {self.whereabouts(self.view, play)}, leaving {ends}"
        piece = self.piece_for(self.view, self.table.stage, play)
        return Target(piece, play, label, points=self.points(play))

    def _typed_whole(self, numbers: tuple[int, ...]) -> None:
        tile = tuple(sorted(numbers))
        named = [play for play in self.plays(tile) if play.inner == numbers[0]]
        if len(named) == 1:
            self.table.attempt(named[0])
        else:
            self.choose(tile)
            self._joining = numbers[0] if named else None

    def _refuse_tile(self, tile: Tile) -> None:
        self.table.attempt(spell(tile))  # the engine has the reason

    def _miss(self, _point: complex) -> None:
        self.put_back()

    @property
    def _reach(self) -> float:
        # Once dragged as far as the table, a bone is meant for the nearest end, however far.
        return 70 if self.table.stage.carried is None else float("inf")

    def _is_on(self, target: Target, point: complex) -> bool:
        return target.piece.box.holds(point)
