"""The chain, and its Master Tile."""

from boneyard.games.chain.board import ARM_NAMES, Join
from boneyard.games.chain.rules import ChainRules, ChainView
from boneyard_web.board.shapes import Piece, Scene
from boneyard_web.board.stage import Stage
from boneyard_web.games.bones.scene import chain_scene, place_of
from boneyard_web.games.look import Look
from boneyard_web.games.words import listed
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.widgets import count


class BoneLook(Look):
    def scene(self, view: ChainView, stage: Stage) -> Scene:
        return chain_scene(view, stage.aspect)

    def piece_for(self, view: ChainView, stage: Stage, play: Join) -> Piece:
        return place_of(view.board, play, stage.aspect)

    def whereabouts(self, _view: ChainView, play: Join) -> str:
        return f"on the {play.inner}" + (f" to the {ARM_NAMES[play.arm]}" if play.arm else "")

    def instrument(self, view: ChainView, _stage: Stage) -> Node:
        rules, ends, total = view.rules, view.board.ends, None
        if isinstance(rules, ChainRules) and rules.counting.sums and not rules.counting.held:
            total = el("p.tally", "Count ", el("b", str(rules.counting.total(view.board))))
        # Where the count is shown, so is how each end goes into it: twice, once or not at all.
        marks = total and any(view.board.arms)
        halves = [el("i", data_pips=e.number, data_halves=e.halves if marks else 1) for e in ends]
        label = f"Open ends: {listed(end.number for end in ends)}" if ends else "Nothing is played"
        master = el("span.bone.master", halves, role="img", aria_label=f"Master Tile. {label}")
        caption = el("small", "Open ends", aria_hidden="true")
        instrument = "div.instrument.counted" if total else "div.instrument"
        return el(instrument, total, el("div.ends", caption, master), data_ends=len(ends))

    def describe_board(self, view: ChainView) -> str:
        chain = view.board
        if chain.first is None:
            return "An empty table"
        ends = listed(f"{ARM_NAMES[end.arm]} {end.number}" for end in chain.ends)
        return f"A chain of {count(1 + sum(map(len, chain.arms)), 'bone')}. Open ends: {ends}"
