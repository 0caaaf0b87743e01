"""One round, as far as it is known here. It is immutable: a move or an event makes a new one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Generic, Self

from boneyard.core import deals
from boneyard.core.drawing import Moment
from boneyard.core.events import Awaited, Opening, Shown
from boneyard.core.moves import Action, B, Occasion, P, Step
from boneyard.core.notation import read_move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.refusals import FalseMoveError, IllegalMoveError, NotationError, SetupError
from boneyard.core.rules import Rules
from boneyard.core.scoring import Award, Outcome, Reason
from boneyard.core.tiles import FACE_DOWN, Tile, face_up, spell
from boneyard.core.view import View


@dataclass(frozen=True)
class Round(Generic[B, P]):
    """One deal, as far as it has been played.

    A tile of the deal, a hand or the stock that is not known here is FACE_DOWN. A move that
    depends on such tiles is taken on trust, and checked when they are shown.
    """

    rules: Rules[B, P]
    deal: tuple[Tile, ...]
    leader: int | None
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    board: B
    turn: int | None  # None unless a move is awaited
    opening: Opening | None = None  # where it is forced, once it is known
    draws: int = 0  # so far in this turn
    steps: tuple[Step[B, P], ...] = ()
    awards: tuple[Award, ...] = ()
    ending: Reason | None = None  # why play has stopped
    outcome: Outcome | None = None  # once it has, and the whole deal is known
    winning_seat: int | None = None  # the outcome names only its side

    @classmethod
    def dealt(cls, rules: Rules[B, P], deal: Sequence[Tile], leader: int | None = None) -> Self:
        deals.check_deal(rules, deal)
        deals.check_leader(rules, leader)
        leader = rules.first_leader if leader is None else leader
        hands, rest = deals.hands_of(rules, deal), tuple(deal[rules.players * rules.hand_size :])
        starters, stock = rest[: rules.starters], rest[rules.starters :]
        turn, opening = None, None
        if not rules.forces_opening(leader):
            turn = None if FACE_DOWN in starters else rules.first_turn(leader)
        elif not any(FACE_DOWN in hand for hand in hands):
            turn, _ = opening = rules.opening(hands)
        board = rules.new_board(face_up(starters))
        return cls(rules, tuple(deal), leader, hands, stock, board, turn, opening)

    @property
    def moves(self) -> tuple[P | Action, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def points(self) -> tuple[int, ...]:
        return self.outcome.points if self.outcome else self.rules.paid(self.awards, None)

    @property
    def awaits(self) -> Awaited | None:
        """None, once the round is settled."""
        if self.turn is not None:
            return Awaited.MOVE
        if self.ending:
            return None if self.outcome else Awaited.DEAL
        return Awaited.OPENING if self.rules.forces_opening(self.leader) else Awaited.STARTER

    @cached_property
    def legal_moves(self) -> tuple[P | Action, ...]:
        """Empty where they depend on a tile that is face down."""
        if self.turn is None or FACE_DOWN in self._playable:
            return ()
        actions = [action for action in Action if self._refusal(action) is None]
        # Sorted, because the order of a set differs between native Python and WebAssembly.
        return (*sorted(self._plays, key=str), *actions)

    def slots_of(self, seat: int) -> list[int]:
        """The slots of the deal that the seat may see: its hand, any starter, and its draws."""
        size = self.rules.hand_size
        dealt = self.rules.players * size
        drawers = (step.seat for step in self.steps if step.move is Action.DRAW)
        stock = dealt + self.rules.starters
        drawn = (slot for slot, drawer in enumerate(drawers, stock) if drawer == seat)
        return [*range(seat * size, (seat + 1) * size), *range(dealt, stock), *drawn]

    def owed_to(self, seat: int) -> list[int]:
        """Those of its slots that have yet to be shown here."""
        return [slot for slot in self.slots_of(seat) if self.deal[slot] == FACE_DOWN]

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

    def after(self, event: P | Action | Shown | Opening) -> Self:
        """The one way in which a round changes."""
        if isinstance(event, Shown):
            return self._after_showing(event)
        if isinstance(event, Opening):
            return self._after_opening(event)
        seat = self._mover()
        if not isinstance(event, Action):
            return self._after_move(seat, self._fit(seat, event))
        if refusal := self._refusal(event):
            raise IllegalMoveError(refusal)
        return self._after_move(seat, event)

    def as_listed(self, move: P | Action) -> P | Action:
        """The same move as `legal_moves` has it, which names a place only where that matters."""
        made = self.after(move).moves[-1]
        bare = str(made).partition("@")[0]
        return made if made in self.legal_moves else self.after(self.parse(bare)).moves[-1]

    def after_all(self, events: Iterable[P | Action | Shown | Opening]) -> Self:
        return reduce(lambda played, event: played.after(event), events, self)

    def rewound(self, moves: int) -> Self:
        """This round as it stood after so many moves, with all that has been shown since."""
        return self._replayed(self.deal, self.steps[:moves])

    def view(self, seat: int) -> View[B, P]:
        if type(seat) is not int or not 0 <= seat < self.rules.players:
            reason = phrase("the seats are 0 to {last}, not {seat}")
            raise SetupError(reason.given(last=self.rules.players - 1, seat=repr(seat)))
        hand = self.hands[seat]
        hidden = self._unlocated().union(self.stock, *self.hands).difference(hand, [FACE_DOWN])
        return View(
            rules=self.rules,
            seat=seat,
            hand=face_up(hand),
            hand_sizes=tuple(map(len, self.hands)),
            stock_size=len(self.stock),
            board=self.board,
            unseen=tuple(sorted(hidden)),
            steps=tuple(
                replace(step, drawn=None) if step.drawn and step.seat != seat else step
                for step in self.steps
            ),
            forced_opening=self.rules.forces_opening(self.leader),
            turn=self.turn,
            draws=self.draws,
            legal_moves=self.legal_moves if seat == self.turn else (),
            awards=self.awards,
            points=self.points,
            outcome=self.outcome,
            open_hands=self.hands if self.outcome else None,
        )

    @property
    def _must_open_with(self) -> Tile | None:
        return self.opening.tile if self.opening and not self.steps else None

    @property
    def _playable(self) -> tuple[Tile, ...]:
        opener = self._must_open_with
        return (opener,) if opener else self.hands[self.turn or 0]

    @cached_property
    def _plays(self) -> list[P]:
        return self.rules.plays(self.board, face_up(self._playable), self.turn or 0)

    def _unlocated(self) -> set[Tile]:
        """The tiles that those which are face down may be."""
        if all(self.deal):
            return set()
        laid = (move.tile for move in self.moves if not isinstance(move, Action))
        return set(self.rules.tiles).difference(self.deal, laid)

    def _may_hold(self, seat: int, tile: Tile) -> bool:
        hand = self.hands[seat]
        return tile in face_up(hand) or (FACE_DOWN in hand and tile in self._unlocated())

    def _mover(self) -> int:
        if self.turn is None:
            too_soon = phrase("the round cannot begin until its first tile is known")
            raise IllegalMoveError(phrase("the game is over") if self.ending else too_soon)
        return self.turn

    def _refusal(self, action: Action) -> Phrase | None:
        if opener := self._must_open_with:
            return self.rules.why_it_opens(opener)
        now = Moment(bool(self._plays), len(self.stock), self.draws)
        return self.rules.refusal(self.board, action, now)

    def _fit(self, seat: int, play: P) -> P:
        tile, opener = play.tile, self._must_open_with
        if not self._may_hold(seat, tile):
            raise IllegalMoveError(phrase("{tile} is not in your hand", tile=spell(tile)))
        if opener and tile != opener:
            raise IllegalMoveError(self.rules.why_it_opens(opener))
        return self.rules.fit(self.board, play, seat)

    def _after_move(self, seat: int, move: P | Action) -> Self:
        rules, hand, stock = self.rules, list(self.hands[seat]), self.stock
        occasion = Occasion(seat, len(hand), self.steps, self._must_open_with is not None)
        awards, drawn = rules.earnings(self.board, move, occasion, self.draws), None
        if move is Action.DRAW:
            drawn, stock = stock[0], stock[1:]
            hand.append(drawn)
        elif not isinstance(move, Action):
            hand.remove(move.tile if move.tile in hand else FACE_DOWN)
        step = Step(seat, move, self.board, self.draws, awards, drawn or None)
        board, steps = rules.board_after(step), (*self.steps, step)
        hands = (*self.hands[:seat], tuple(hand), *self.hands[seat + 1 :])
        turn, draws = rules.turn_after(step, board)
        ending = rules.ending(board, steps, [*map(len, hands)], len(stock))
        moved: Self = replace(
            self,
            hands=hands,
            stock=stock,
            board=board,
            turn=None if ending else turn,
            draws=draws,
            steps=steps,
            awards=self.awards + awards,
            ending=ending,
        )
        return moved._settled(ending) if ending and all(self.deal) else moved

    def _settled(self, ending: Reason) -> Self:
        winner, given, seat = self.rules.settlement(ending, self.steps, self.hands)
        awards = self.awards + given
        outcome = Outcome(ending, winner, self.rules.paid(awards, winner))
        return replace(self, awards=awards, outcome=outcome, winning_seat=seat)

    def _after_opening(self, opening: Opening) -> Self:
        if opening == self.opening:
            return self
        is_due = self.awaits is Awaited.OPENING and opening.seat in range(self.rules.players)
        if not is_due or self._seat_that_belies(opening) is not None:
            raise IllegalMoveError(_does_not_open(opening))
        return replace(self, opening=opening, turn=opening.seat)

    def _seat_that_belies(self, opening: Opening) -> int | None:
        """Its own, if that cannot hold the tile, or else one that is known to hold a higher."""
        if not self._may_hold(*opening):
            return opening.seat
        hands = [list(face_up(hand)) for hand in self.hands]
        hands[opening.seat].append(opening.tile)
        highest = self.rules.opening(hands)
        return None if highest == opening else highest.seat

    def _after_showing(self, shown: Shown) -> Self:
        deal = deals.turned_up(self.deal, shown)
        if deal == self.deal:
            return self
        return self._with_drawn(shown, deal) or self._replayed(deal, self.steps)

    def _with_drawn(self, shown: Shown, deal: tuple[Tile, ...]) -> Self | None:
        """A drawn tile that its seat has made no move with can belie none, so needs no replay."""
        tile, steps = shown.tiles[0], self.steps
        if self.ending or len(shown.tiles) > 1 or tile not in self._unlocated():
            return None
        for seat, last in {step.seat: number for number, step in enumerate(steps)}.items():
            if steps[last].move is Action.DRAW and self.slots_of(seat)[-1] == shown.slot:
                hand = (*self.hands[seat][:-1], tile)
                return replace(
                    self,
                    deal=deal,
                    hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]),
                    steps=(*steps[:last], replace(steps[last], drawn=tile), *steps[last + 1 :]),
                )
        return None

    def _replayed(self, deal: Sequence[Tile], steps: Sequence[Step[B, P]]) -> Self:
        """The same moves from a deal of which more may be known. Raises for the first false one."""
        rules, opening = self.rules, self.opening
        if (opening or steps) and (seat := deals.misdealt_seat(rules, deal)) is not None:
            raise FalseMoveError(seat, 0, deals.why_misdealt(rules, seat))
        played: Self = self.dealt(rules, deal, self.leader)
        if opening:
            if (seat := played._seat_that_belies(opening)) is not None:
                raise FalseMoveError(seat, 0, _does_not_open(opening))
            played = played.after(opening)
        for number, step in enumerate(steps, start=1):
            try:
                played = played.after(step.move)
            except IllegalMoveError as refusal:
                raise FalseMoveError(step.seat, number, refusal.reason) from refusal
        return played


AnyRound = Round[Any, Any]


def _does_not_open(opening: Opening) -> Phrase:
    reason = phrase("seat {seat} does not open the round with {tile}")
    return reason.given(seat=opening.seat, tile=spell(opening.tile))
