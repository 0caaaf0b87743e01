"""The lookahead for trains. A round is long, so a few trials count for less than a good plan."""

from collections.abc import Generator, Iterator
from itertools import takewhile
from random import Random

from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import Outlook
from boneyard.bots.search.aim import outlook_of
from boneyard.bots.search.belief import Belief, ProvenHand
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.bots.search.sampler import World
from boneyard.bots.search.train_playout import BONE_WORTH, Choice, TrainPlayouts
from boneyard.core.moves import Action, Move
from boneyard.games.trains.rules import TrainRules, TrainView

W = dict(own=0, spare=100, pip=20, unmark=600, bare=-100, run=100, doubt=100, cover=200, fit=0, budget=200_000)


class TrainLookahead(Lookahead):
    def __init__(self, view: TrainView, random: Random) -> None:
        super().__init__(view, random, Belief(view, ProvenHand))
        rules = view.rules
        assert isinstance(rules, TrainRules)
        self.budget = W["budget"] // rules.players + 1
        self._bits = bits_of(rules.tiles)
        idle = takewhile(lambda s: s.move is Action.PASS and s.seat in s.board.marked, view.steps[::-1])
        self._playouts = TrainPlayouts(rules, view.board, view.seat, 0 if view.stock_size else len(list(idle)))
        self._merits: dict[Move, int] = {}

    def prepare(self) -> Iterator[None]:
        yield from super().prepare()
        for move in self.view.legal_moves:
            self._merits[move] = self._merit(move)
            yield None

    def candidates(self) -> list[Trials]:
        ranked = sorted(self._merits, key=self._merits.__getitem__, reverse=True)
        return [Trials(m, m if isinstance(m, Action) else (self._bits[m.tile], m.train)) for m in ranked]

    def doubt(self, trials: Trials, rank: int) -> int:
        return (max(self._merits.values()) - self._merits[trials.move]) * W["doubt"] // 1000

    @property
    def _playout_work(self) -> int:
        return self._playouts.work

    def _play_out(self, world: World, choice: Choice) -> Generator[None, None, Outlook]:
        yield None
        return outlook_of(self._playouts.play(world, choice), self._side)

    def _merit(self, move: Move) -> int:
        view, seat = self.view, self.view.seat
        hand, after, shed = self._bits.mask(view.hand), view.board, 0
        if not isinstance(move, Action):
            hand ^= self._bits[move.tile]
            after, shed = view.rules.lay(after, move, seat), sum(move.tile) + BONE_WORTH
        run = self._playouts.plan(hand, after.end(seat))
        merit = W["run"] * (run.worth + shed) + W["pip"] * shed
        if after.uncovered is not None:
            merit += W["cover"] if hand & self._playouts.suits[after.end(after.uncovered)] else W["bare"]
        if seat in after.marked:
            merit -= W["unmark"] * bool(run.bones)
        if not isinstance(move, Action) and move.train == seat:
            merit += W["own"]
        spare = hand ^ run.mask
        merit += W["fit"] * any(spare & self._playouts.suits[after.end(t)] for t in (-1, *after.marked) if t != seat)
        return merit
