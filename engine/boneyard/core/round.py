"""The true state of one round. It is immutable: a move makes a new one."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Generic, Literal, Self

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action, Move
from boneyard.core.notation import Written, read_move
from boneyard.core.refusals import IllegalMoveError, NotationError, SetupError
from boneyard.core.rules import AnyRules, B, P, Rules
from boneyard.core.scoring import Award, Outcome, Settlement, Why
from boneyard.core.tiles import Tile, is_uniform, opening_rank, pips, spell
from boneyard.core.view import Step, View


def shuffled(rules: AnyRules, seed: int | None = None) -> tuple[Tile, ...]:
    source = random.SystemRandom() if seed is None else random.Random(seed)
    return tuple(source.sample(rules.tiles, len(rules.tiles)))


def check_deal(rules: AnyRules, deal: Sequence[Tile]) -> None:
    dealt, whole = Counter(deal), Counter(rules.tiles)
    faults = [
        f"{spell(tile)} is {'dealt more than once' if tile in whole else 'not in the set'}"
        for tile in list(dealt - whole)[:3]
    ]
    if missing := [spell(tile) for tile in whole - dealt]:
        more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
        faults.append(f"{', '.join(missing[:3])}{more} {'are' if missing[1:] else 'is'} missing")
    if faults:
        raise SetupError(f"the deal is not the whole set of {len(whole)}: {'; '.join(faults)}")


def check_leader(rules: AnyRules, leader: int | None) -> None:
    if leader is None:
        return
    if not rules.takes_leader:
        raise SetupError(f"{rules.title} has no leader: the rules say who opens")
    if type(leader) is not int or not 0 <= leader < rules.players:
        raise SetupError(f"the leader is a seat from 0 to {rules.players - 1}, not {leader!r}")


@dataclass(frozen=True)
class Round(Generic[B, P]):
    rules: Rules[B, P]
    deal: tuple[Tile, ...]
    leader: int | None
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    board: B
    turn: int | None
    steps: tuple[Step[B, P], ...] = ()
    awards: tuple[Award, ...] = ()
    outcome: Outcome | None = None

    @classmethod
    def dealt(cls, rules: Rules[B, P], deal: Sequence[Tile], leader: int | None = None) -> Self:
        check_deal(rules, deal)
        check_leader(rules, leader)
        deal, size = tuple(deal), rules.hand_size
        hands = tuple(deal[seat * size : (seat + 1) * size] for seat in range(rules.players))
        rest = deal[rules.players * size :]
        board = rules.new_board(rest[: rules.starters])
        start = cls(rules, deal, leader, hands, rest[rules.starters :], board, leader or 0)
        if start._must_open_with is None:
            return start
        return replace(start, turn=deal.index(start._must_open_with) // size)

    @property
    def moves(self) -> tuple[P | Action, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def points(self) -> tuple[int, ...]:
        return self.outcome.points if self.outcome else self._paid(self.awards, None)

    @cached_property
    def legal_moves(self) -> tuple[P | Action, ...]:
        if self.turn is None:
            return ()
        actions = [action for action in Action if self._refusal(action) is None]
        # Sorted, because the order of a set differs between native Python and WebAssembly.
        return (*sorted(self._plays, key=str), *actions)

    def after(self, move: Move | Written | str) -> Self:
        """The one way in which a round changes."""
        if self.turn is None:
            raise IllegalMoveError("the game is over")
        if not isinstance(move, Action | Written):
            move = read_move(str(move), len(self.deal[0]))
        if isinstance(move, Written):
            return self._after_play(self.turn, self._fit(self.turn, move))
        if refusal := self._refusal(move):
            raise IllegalMoveError(refusal)
        return self._after_draw(self.turn) if move is Action.DRAW else self._after_pass(self.turn)

    def after_all(self, moves: Iterable[Move | str]) -> Self:
        played = self
        for move in moves:
            played = played.after(move)
        return played

    def rewound(self, moves: int) -> Self:
        """This round as it stood after so many moves."""
        return self.dealt(self.rules, self.deal, self.leader).after_all(self.moves[:moves])

    def view(self, seat: int) -> View[B, P]:
        if type(seat) is not int or not 0 <= seat < self.rules.players:
            raise SetupError(f"the seats are 0 to {self.rules.players - 1}, not {seat!r}")
        hidden = set(self.stock).union(*self.hands).difference(self.hands[seat])
        return View(
            rules=self.rules,
            seat=seat,
            hand=self.hands[seat],
            hand_sizes=tuple(map(len, self.hands)),
            stock_size=len(self.stock),
            board=self.board,
            unseen=tuple(sorted(hidden)),
            steps=tuple(
                replace(step, drawn=None) if step.drawn and step.seat != seat else step
                for step in self.steps
            ),
            forced_opening=self._forced_opening,
            turn=self.turn,
            legal_moves=self.legal_moves if seat == self.turn else (),
            awards=self.awards,
            points=self.points,
            outcome=self.outcome,
            open_hands=self.hands if self.outcome else None,
        )

    @property
    def _forced_opening(self) -> bool:
        return self.leader is None and not self.rules.starters

    @property
    def _must_open_with(self) -> Tile | None:
        if self.steps or not self._forced_opening:
            return None
        return max((tile for hand in self.hands for tile in hand), key=opening_rank)

    @cached_property
    def _plays(self) -> list[P]:
        opener = self._must_open_with
        return self.rules.plays(self.board, [opener] if opener else self.hands[self.turn or 0])

    @property
    def _moment(self) -> Moment:
        this_turn = takewhile(lambda s: s.seat == self.turn and s.drawn, reversed(self.steps))
        return Moment(bool(self._plays), len(self.stock), len(list(this_turn)))

    def _refusal(self, action: Action) -> str | None:
        return self._opening_rule() or self.rules.drawing.refusal(action, self._moment)

    def _opening_rule(self) -> str | None:
        tile = self._must_open_with
        if tile is None:
            return None
        uniform = "highest double" if len(tile) == 2 else "highest triple"
        kind = uniform if is_uniform(tile) else f"heaviest {self.rules.noun}"
        return f"the game must open with the {kind}, {spell(tile)}"

    def _fit(self, seat: int, written: Written) -> P:
        tile = tuple(sorted(written.numbers))
        if tile not in self.rules.tiles:
            highest = self.rules.tiles[-1][-1]
            raise NotationError(
                f"there is no {spell(written.numbers)}: the numbers end at {highest}"
            )
        if tile not in self.hands[seat]:
            raise IllegalMoveError(f"{spell(tile)} is not in your hand")
        if tile != self._must_open_with and (rule := self._opening_rule()):
            raise IllegalMoveError(rule)
        return self.rules.fit(self.board, written)

    def _after_play(self, seat: int, play: P) -> Self:
        forced = self._must_open_with is not None
        awards = tuple(self.rules.awards(self.board, play, seat, forced=forced))
        hand = tuple(tile for tile in self.hands[seat] if tile != play.tile)
        step = Step(seat, play, self.board, awards)
        moved: Self = replace(self._with(step, hand), board=self.rules.lay(self.board, play))
        if hand:
            return moved
        settlement = self.rules.going_out.settle(moved._pips_by_side(), self.rules.side(seat))
        return moved._ended("out", settlement)

    def _after_draw(self, seat: int) -> Self:
        drawing, tile = self.rules.drawing, self.stock[0]
        step: Step[B, P] = Step(seat, Action.DRAW, self.board, self._fee(seat, Action.DRAW), tile)
        moved: Self = replace(self._with(step, (*self.hands[seat], tile)), stock=self.stock[1:])
        if drawing.last_tile_ends_round and not moved.stock:
            return moved._ended("empty", Settlement(None))
        return moved if drawing.ends_turn else replace(moved, turn=seat)

    def _after_pass(self, seat: int) -> Self:
        step: Step[B, P] = Step(seat, Action.PASS, self.board, self._fee(seat, Action.PASS))
        moved: Self = self._with(step, self.hands[seat])
        if moved.moves[-self.rules.players :] != (Action.PASS,) * self.rules.players:
            return moved
        return moved._ended("blocked", self.rules.block.settle(self._pips_by_side()))

    def _fee(self, seat: int, action: Action) -> tuple[Award, ...]:
        cost = self.rules.drawing.cost(action, self._moment)
        return (Award(seat, -cost, Why(action)),) if cost else ()

    def _with(self, step: Step[B, P], hand: tuple[Tile, ...]) -> Self:
        return replace(
            self,
            hands=(*self.hands[: step.seat], hand, *self.hands[step.seat + 1 :]),
            turn=(step.seat + 1) % self.rules.players,
            steps=(*self.steps, step),
            awards=self.awards + step.awards,
        )

    def _ended(self, reason: Literal["out", "blocked", "empty"], settlement: Settlement) -> Self:
        awards = self.awards + settlement.awards
        outcome = Outcome(reason, settlement.winner, self._paid(awards, settlement.winner))
        return replace(self, turn=None, awards=awards, outcome=outcome)

    def _pips_by_side(self) -> list[int]:
        sides = self.rules.sides
        return [sum(map(pips, self.hands[side::sides])) for side in range(sides)]

    def _paid(self, awards: Iterable[Award], winner: int | None) -> tuple[int, ...]:
        by_side = [0] * self.rules.sides
        for award in awards:
            side = self.rules.side(award.seat)
            if not award.held or side == winner:
                by_side[side] += award.points
        return tuple(by_side[self.rules.side(seat)] for seat in range(self.rules.players))


AnyRound = Round[Any, Any]
