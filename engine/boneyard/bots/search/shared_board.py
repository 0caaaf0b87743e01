"""The lookahead for games in which every seat has the same places to play, one tile a turn."""

from collections.abc import Generator, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, cast

from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import CERTAIN, Estimator, Model, Outlook, Position, Weights
from boneyard.bots.search.aim import lead_of, outlook_of
from boneyard.bots.search.belief import Belief
from boneyard.bots.search.endgame import Endgame
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.bots.search.playout import Choice, Playouts, Result, Situation, merit, suspect
from boneyard.bots.search.sampler import World
from boneyard.core.moves import Action
from boneyard.core.view import AnyView

_CLUES = 3  # how many of the latest plays by others are weighed


class _Clue(NamedTuple):
    """A play by another seat, from tiles that it still holds and those that it has laid since."""

    seat: int
    position: Position
    bit: int
    place: Any
    laid_since: int
    in_play: int
    suspected: int


class SharedBoardLookahead(Lookahead):
    start: Situation

    def __init__(self, view: AnyView, random: Random, model: Model) -> None:
        super().__init__(view, random, Belief(view))
        self.model = model
        self.budget = self.model.budget
        self._bits = bits_of(view.rules.tiles)
        self._playouts = Playouts(view.rules, self.model)
        self._policies = [self.model.weights] * view.rules.players
        self._endgame: Endgame | None = None
        self._clues: list[_Clue] = []

    def prepare(self) -> Iterator[None]:
        view, rules = self.view, self.view.rules
        yield from super().prepare()
        yield from self._follow_the_play()
        stock_is_dead = view.stock_size <= rules.drawing.frozen
        pass_is_free = not rules.drawing.cost(Action.PASS, view.draws)
        # With a large stock unseen, play with open hands would be a poor guide.
        if stock_is_dead and pass_is_free and sum(view.hand_sizes) <= self.model.solvable:
            self._endgame = Endgame(rules, self._playouts, self.start, self.model.weights)

    def candidates(self) -> list[Trials]:
        view, start = self.view, self.start
        feared = self.belief.unseen & start.suspected[view.rules.next_seat(view.seat)]
        hand = self._bits.mask(view.hand)
        options = start.position.options(hand, self.belief.unseen, feared, self.model.weights)
        by_place = {(option[1], option[3]): option for option in options}
        choices = {
            move: by_place[self._bits[move.tile], self.model.place(view.board, move)]
            for move in view.legal_moves
            if not isinstance(move, Action)
        }
        ranked = sorted(choices, key=lambda move: merit(choices[move]), reverse=True)
        plays = [Trials(move, choices[move]) for move in ranked]
        return plays + [Trials(move, move) for move in view.legal_moves if isinstance(move, Action)]

    def in_hindsight(
        self, world: World, side: int, *, draws: bool
    ) -> Generator[None, None, Outlook]:
        """Each seat's style varies, so widely that the results are no surer than real ones."""
        rules, random, choice = self.view.rules, self.random.random, Action.DRAW if draws else None
        styles = [[int((8 * random() - 3) * weight) for weight in each] for each in self._policies]
        yield None
        if rules.sides > 2:  # an estimate is only of the seat to move
            return outlook_of(
                cast(Result, self._playouts.play(self.start, world, choice, styles)), side
            )
        chance, lead = own = self._follow_policies(world, choice, styles, self.model.estimator)
        return own if side == self._side else Outlook(CERTAIN - chance, -lead)

    @property
    def _playout_work(self) -> int:
        return self._playouts.turns * self.model.turn_work

    def _play_out(self, world: World, choice: Choice) -> Generator[None, None, Outlook]:
        if self._endgame:
            return outlook_of((yield from self._endgame.solve(world.hands, choice)), self._side)
        return self._follow_policies(world, choice, self._policies, self.model.estimator)

    def _follow_policies(
        self,
        world: World,
        choice: Choice | None,
        policies: Sequence[Weights],
        estimator: Estimator | None,
    ) -> Outlook:
        horizon = estimator.horizon(len(world.stock)) if estimator else 0
        end = self._playouts.play(self.start, world, choice, policies, horizon)
        if isinstance(end, Result):
            return outlook_of(end, self._side)
        now, world, points = end
        chance, lead = cast(Estimator, estimator).estimate(
            now.position, world.hands, now.in_play, now.seat
        )
        return Outlook(chance, lead + lead_of(points, self._side))

    def _is_plausible(self, world: World) -> bool:
        """By lot: a play is less likely from a hand that had others which look better."""
        luck = self.random.random()
        for seat, position, bit, place, laid_since, in_play, suspected in self._clues:
            self._other_work += self.model.turn_work
            hand = world.hands[seat] | laid_since
            unseen = in_play ^ hand
            options = position.options(hand, unseen, unseen & suspected, self.model.weights)
            made = next(merit(o) for o in options if o[1] == bit and o[3] == place)
            luck *= 1 + min(2, sum([option[0] > made for option in options]))
            if luck >= 1:
                return False
        return True

    def _follow_the_play(self) -> Iterator[None]:
        view, rules, bits = self.view, self.view.rules, self._bits
        plays = [step.move for step in view.steps if not isinstance(step.move, Action)]
        in_play = bits.mask((*view.hand, *view.unseen, *(play.tile for play in plays)))
        position = self.model.position(view.steps[0].board if view.steps else view.board)
        suspected, passes = [-1] * rules.players, 0
        clues: list[_Clue] = []
        for step in view.steps:
            seat, move = step.seat, step.move
            if isinstance(move, Action):
                suspected[seat] = suspect(suspected[seat], position.fits, step.draws)
            else:
                bit, place = bits[move.tile], self.model.place(step.board, move)
                clues = [
                    c._replace(laid_since=c.laid_since | bit) if c.seat == seat else c
                    for c in clues[-_CLUES:]
                ]
                was_forced = view.forced_opening and step is view.steps[0]
                if seat != view.seat and not (was_forced or step.draws):
                    feared = suspected[rules.next_seat(seat)]
                    clues.append(_Clue(seat, position, bit, place, bit, in_play, feared))
                position, in_play = position.after(place), in_play ^ bit
            if move is Action.DRAW:  # now nobody can tell which tiles it held before
                clues = [clue for clue in clues if clue.seat != seat]
            passes = passes + 1 if move is Action.PASS else 0
            yield None
        at_stake = [0] * rules.sides
        for award in view.awards:
            at_stake[rules.side(award.seat)] += award.points * award.held
        self._clues = clues[-_CLUES:]
        self.start = Situation(
            position, view.seat, in_play, tuple(suspected), tuple(at_stake), view.draws, passes
        )
