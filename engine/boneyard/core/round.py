"""The true state of one round. It is immutable: a move makes a new one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Generic, Literal, Self

from boneyard.core.deals import check_deal, check_leader, hands_of
from boneyard.core.drawing import Moment
from boneyard.core.moves import Action, B, Occasion, P, Step
from boneyard.core.notation import read_move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.refusals import IllegalMoveError, NotationError, SetupError
from boneyard.core.rules import Rules
from boneyard.core.scoring import Award, Outcome, Settlement, Why
from boneyard.core.tiles import Tile, is_uniform, opening_rank, pips, spell
from boneyard.core.view import View


@dataclass(frozen=True)
class Round(Generic[B, P]):
    """One deal, as far as it has been played."""

    rules: Rules[B, P]
    deal: tuple[Tile, ...]
    leader: int | None
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    board: B
    turn: int | None
    draws: int = 0  # so far in this turn
    steps: tuple[Step[B, P], ...] = ()
    awards: tuple[Award, ...] = ()
    outcome: Outcome | None = None
    winning_seat: int | None = None  # the outcome names only its side

    @classmethod
    def dealt(cls, rules: Rules[B, P], deal: Sequence[Tile], leader: int | None = None) -> Self:
        check_deal(rules, deal)
        check_leader(rules, leader)
        deal, size = tuple(deal), rules.hand_size
        hands, rest = hands_of(rules, deal), deal[rules.players * size :]
        leader = rules.first_leader if leader is None else leader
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

    def parse(self, notation: str) -> P | Action:
        """Read a move. Whether it is legal is for `after` to say."""
        self._mover()
        written = read_move(notation, self.rules.shape)
        if isinstance(written, Action):
            return written
        if max(written.numbers) > self.rules.highest:
            reason = phrase("there is no {tile}: the numbers end at {highest}")
            raise NotationError(
                reason.given(tile=spell(written.numbers), highest=self.rules.highest)
            )
        return self.rules.read_play(self.board, written)

    def after(self, move: P | Action) -> Self:
        """The one way in which a round changes."""
        seat = self._mover()
        if not isinstance(move, Action):
            return self._after_play(seat, self._fit(seat, move))
        if refusal := self._refusal(move):
            raise IllegalMoveError(refusal)
        if move is Action.STOP:
            return self._with(self._step(seat, move), self.hands[seat])
        return self._after_draw(seat) if move is Action.DRAW else self._after_pass(seat)

    def as_listed(self, move: P | Action) -> P | Action:
        """The same move as `legal_moves` has it, which names a place only where that matters."""
        made = self.after(move).moves[-1]
        bare = str(made).partition("@")[0]
        return made if made in self.legal_moves else self.after(self.parse(bare)).moves[-1]

    def after_all(self, moves: Iterable[P | Action]) -> Self:
        return reduce(lambda played, move: played.after(move), moves, self)

    def rewound(self, moves: int) -> Self:
        """This round as it stood after so many moves."""
        return self.dealt(self.rules, self.deal, self.leader).after_all(self.moves[:moves])

    def view(self, seat: int) -> View[B, P]:
        if type(seat) is not int or not 0 <= seat < self.rules.players:
            reason = phrase("the seats are 0 to {last}, not {seat}")
            raise SetupError(reason.given(last=self.rules.players - 1, seat=repr(seat)))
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
            draws=self.draws,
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
        opener, seat = self._must_open_with, self.turn or 0
        return self.rules.plays(self.board, [opener] if opener else self.hands[seat], seat)

    @property
    def _moment(self) -> Moment:
        return Moment(bool(self._plays), len(self.stock), self.draws)

    def _mover(self) -> int:
        if self.turn is None:
            raise IllegalMoveError(phrase("the game is over"))
        return self.turn

    def _refusal(self, action: Action) -> Phrase | None:
        return self._opening_rule() or self.rules.refusal(self.board, action, self._moment)

    def _opening_rule(self) -> Phrase | None:
        tile, shape = self._must_open_with, self.rules.shape
        if tile is None:
            return None
        rule = shape.opens_with_uniform if is_uniform(tile) else shape.opens_with_heaviest
        return rule.given(tile=spell(tile))

    def _fit(self, seat: int, play: P) -> P:
        if play.tile not in self.hands[seat]:
            raise IllegalMoveError(phrase("{tile} is not in your hand", tile=spell(play.tile)))
        if play.tile != self._must_open_with and (rule := self._opening_rule()):
            raise IllegalMoveError(rule)
        return self.rules.fit(self.board, play, seat)

    def _after_play(self, seat: int, play: P) -> Self:
        awards = tuple(self.rules.awards(self.board, play, self._occasion(seat)))
        hand = tuple(tile for tile in self.hands[seat] if tile != play.tile)
        moved: Self = self._with(Step(seat, play, self.board, self.draws, awards), hand)
        return moved if hand else moved._ended("out", moved._settlement(seat, is_out=True))

    def _after_draw(self, seat: int) -> Self:
        tile = self.stock[0]
        step = replace(self._step(seat, Action.DRAW), drawn=tile)
        moved: Self = replace(self._with(step, (*self.hands[seat], tile)), stock=self.stock[1:])
        if self.rules.drawing.last_tile_ends_round and not moved.stock:
            return moved._ended("empty", Settlement(None))
        return moved

    def _after_pass(self, seat: int) -> Self:
        moved: Self = self._with(self._step(seat, Action.PASS), self.hands[seat])
        if not self.rules.is_blocked(moved.steps):
            return moved
        layers = (step.seat for step in reversed(self.steps) if not isinstance(step.move, Action))
        return moved._ended("blocked", self._settlement(next(layers, seat), is_out=False))

    def _step(self, seat: int, action: Action) -> Step[B, P]:
        cost = self.rules.drawing.cost(action, self._moment)
        fee = [Award(seat, -cost, Why(action))] if cost else []
        given = self.rules.awards_for_pass(self._occasion(seat)) if action is Action.PASS else []
        return Step(seat, action, self.board, self.draws, (*fee, *given))

    def _occasion(self, seat: int) -> Occasion:
        return Occasion(seat, len(self.hands[seat]), self.steps, self._must_open_with is not None)

    def _with(self, step: Step[B, P], hand: tuple[Tile, ...]) -> Self:
        if isinstance(step.move, Action):
            board = self.rules.without_playing(self.board, step.move, step.seat)
        else:
            board = self.rules.lay(self.board, step.move, step.seat)
        goes_on = self.rules.goes_on(step, board)
        return replace(
            self,
            board=board,
            hands=(*self.hands[: step.seat], hand, *self.hands[step.seat + 1 :]),
            turn=step.seat if goes_on else self.rules.next_seat(step.seat),
            draws=self.draws + 1 if goes_on and step.move is Action.DRAW else 0,
            steps=(*self.steps, step),
            awards=self.awards + step.awards,
        )

    def _settlement(self, last: int, *, is_out: bool) -> Settlement:
        return self.rules.settle([pips(hand) for hand in self.hands], last, is_out=is_out)

    def _ended(self, reason: Literal["out", "blocked", "empty"], settlement: Settlement) -> Self:
        awards = self.awards + settlement.awards
        outcome = Outcome(reason, settlement.winner, self._paid(awards, settlement.winner))
        return replace(
            self, turn=None, awards=awards, outcome=outcome, winning_seat=settlement.seat
        )

    def _paid(self, awards: Iterable[Award], winner: int | None) -> tuple[int, ...]:
        by_side = [0] * self.rules.sides
        for award in awards:
            side = self.rules.side(award.seat)
            if not award.held or side == winner:
                by_side[side] += award.points
        return tuple(by_side[self.rules.side(seat)] for seat in range(self.rules.players))


AnyRound = Round[Any, Any]
