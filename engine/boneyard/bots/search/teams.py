"""The lookahead for two teams that hold every bone. Each play tells of the hand that made it."""

from collections.abc import Generator, Hashable, Iterator
from math import sqrt
from random import Random
from typing import NamedTuple, cast

from boneyard.bots.models import weights as tuned
from boneyard.bots.models.model import Model, Outlook
from boneyard.bots.search.aim import outlook_of
from boneyard.bots.search.lookahead import Trials
from boneyard.bots.search.playout import Choice
from boneyard.bots.search.sampler import World
from boneyard.bots.search.shared_board import SharedBoardLookahead
from boneyard.bots.search.team_playout import Lay, Scene, TeamPlayouts
from boneyard.core.moves import Action, Move
from boneyard.core.scoring import lightest_side
from boneyard.games.chain.board import Chain, Join
from boneyard.games.chain.feats import Feats
from boneyard.games.chain.rules import ChainRules, ChainView

_TURN_WORK = 3
_CLUE_WORK = 6
_LEEWAY = 450  # of merit: a play that lags by this is taken to be six times less likely
_MERIT_PER_DOUBT = 20

# The bar for a deal's likelihood rises and falls so that about one deal in four clears it.
_RISE, _FALL = 1.18, 0.95


class _Clue(NamedTuple):
    scene: Scene
    lay: Lay
    laid_since: int  # by the same seat, this bone included


def is_plain_partners(rules: ChainRules) -> bool:
    """Two teams hold every bone, and play on two ends for nothing but the pips that are left."""
    return (
        (rules.players, rules.sides, rules.arms) == (4, 2, 2)
        and rules.players * rules.hand_size == len(rules.tiles)
        and rules.is_for_points
        and not rules.counting.sums
        and rules.feats == Feats()
        and rules.block is not None
        and rules.block.scorer is lightest_side
    )


class TeamLookahead(SharedBoardLookahead):
    def __init__(self, view: ChainView, random: Random, model: Model) -> None:
        super().__init__(view, random, model)
        self._team = TeamPlayouts(cast(ChainRules, view.rules), tuned.CHAIN_IN_TEAMS)
        self._plays: dict[int, list[_Clue]] = {seat: [] for seat in self.belief.hands}
        self._likelihoods: dict[tuple[int, int], float] = {}
        self._bar, self._likeliest = 1.0, 0.0
        self._lays: dict[Hashable, Lay] = {}
        self._merits: dict[Move, int] = {}

    def prepare(self) -> Iterator[None]:
        yield from super().prepare()
        self.scene = _, seat, in_play, suspected, led, _ = self._read_the_plays()
        hand = self._bits.mask(self.view.hand)
        for trials in super().candidates():
            self._merits[trials.move] = 0
            if isinstance(trials.move, Join):
                lay = self._lays[trials.choice] = self._lay(self.view.board, trials.move)
                [merit] = self._team.merits([lay], hand, in_play ^ hand, seat, suspected, led)
                self._merits[trials.move] = merit

    def candidates(self) -> list[Trials]:
        return sorted(super().candidates(), key=lambda trials: -self._merits[trials.move])

    def doubt(self, trials: Trials, _rank: int) -> int:
        return (max(self._merits.values()) - self._merits[trials.move]) // _MERIT_PER_DOUBT

    @property
    def _playout_work(self) -> int:
        return super()._playout_work + self._team.turns * _TURN_WORK

    def _play_out(self, world: World, choice: Choice) -> Generator[None, None, Outlook]:
        if self._endgame:
            return (yield from super()._play_out(world, choice))
        result = self._team.play(self.scene, world.hands, self._lays.get(choice))
        return outlook_of(result, self._side)

    def _is_plausible(self, world: World) -> bool:
        """By lot, as likely as the others were to play as they did from these hands."""
        likelihood, needed = 1.0, self.random.random() * self._bar
        for seat in self._plays:
            likelihood *= self._likelihood(seat, world.hands[seat])
            if likelihood <= needed:
                self._bar *= _FALL
                return False
        self._likeliest = max(self._likeliest, likelihood)
        self._bar = min(self._likeliest, self._bar * _RISE)
        return True

    def _likelihood(self, seat: int, left: int) -> float:
        if known := self._likelihoods.get((seat, left)):
            return known
        likelihood = 1.0
        for (pair, _, in_play, suspected, led, _), made, laid_since in self._plays[seat]:
            hand = left | laid_since
            lays = pair[hand & pair.fits]
            if len(lays) > 1:
                self._other_work += _CLUE_WORK
                merits = self._team.merits(lays, hand, in_play ^ hand, seat, suspected, led)
                own, odds = merits[lays.index(made)], 0.0
                for merit in merits:  # like exp, but gentler, and the same to the bit everywhere
                    gap = (merit - own) / _LEEWAY
                    gap += sqrt(1 + gap * gap)
                    odds += gap * gap
                likelihood /= odds
        self._likelihoods[seat, left] = likelihood
        return likelihood

    def _lay(self, board: Chain, play: Join) -> Lay:
        before, after = ([end.number for end in b.ends] for b in (board, board.joined(play)))
        lays = self._team.pair(before)[self._bits[play.tile]]
        return next(lay for lay in lays if lay[1] is self._team.pair(after))

    def _read_the_plays(self) -> Scene:
        view, pair = self.view, self._team.pair(())
        in_play, suspected, led = self._bits.mask(view.rules.tiles), [-1] * 4, [0] * 4
        for step in view.steps:
            seat = step.seat
            if isinstance(step.move, Action):
                suspected[seat] &= ~pair.fits
                continue
            scene = Scene(pair, seat, in_play, tuple(suspected), tuple(led))
            lay = bit, pair, _, _, _, _, _, leads, _, _ = self._lay(step.board, step.move)
            if seat != view.seat and not (view.forced_opening and step is view.steps[0]):
                clues = [*self._plays[seat], _Clue(scene, lay, 0)]
                self._plays[seat] = [c._replace(laid_since=c.laid_since | bit) for c in clues]
            in_play ^= bit
            led[seat] |= leads
        return Scene(pair, view.seat, in_play, suspected, led, self.start.passes)
