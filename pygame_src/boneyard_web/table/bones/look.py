"""The chain, and its Master Tile."""

from boneyard.chain.board import ARM_NAMES, Join
from boneyard.chain.rules import ChainRules, ChainView
from boneyard_web.markup import Node, el
from boneyard_web.scenes.chain import chain_scene, place_of
from boneyard_web.scenes.shapes import Piece, Scene
from boneyard_web.scenes.stage import Stage
from boneyard_web.table.look import Look
from boneyard_web.widgets import count
from boneyard_web.words import listed


class BoneLook(Look):
    def scene(self, view: ChainView, stage: Stage) -> Scene:
        return chain_scene(view, stage.aspect)

    def piece_for(self, view: ChainView, stage: Stage, play: Join) -> Piece:
        return place_of(view.board, play, stage.aspect)

    def whereabouts(self, view: ChainView, play: Join) -> str:
        return f"on the {play.inner} at the {ARM_NAMES[view.board.arm_of(play)]} end"

    def instrument(self, view: ChainView, _stage: Stage) -> Node:
        numbers = [end.number for end in view.board.ends]
        label = f"Open ends: {listed(numbers)}" if numbers else "No bone has been played"
        halves = [el("i", data_pips=number) for number in numbers] or [el("i"), el("i")]
        master = el("span.bone.master", halves, role="img", aria_label=f"Master Tile. {label}")
        ends = el("div.ends", el("small", "Open ends", aria_hidden="true"), master)
        rules, total = view.rules, None
        if isinstance(rules, ChainRules) and rules.counting.sums and not rules.counting.held:
            total = el("p.tally", "Count ", el("b", str(rules.counting.count(view.board))))
        return el("div.instrument", total, ends, data_ends=len(halves))

    def describe_board(self, view: ChainView) -> str:
        chain = view.board
        if chain.first is None:
            return "An empty table"
        ends = listed(f"{ARM_NAMES[end.arm]} {end.number}" for end in chain.ends)
        return f"A chain of {count(1 + sum(map(len, chain.arms)), 'bone')}. Open ends: {ends}"
