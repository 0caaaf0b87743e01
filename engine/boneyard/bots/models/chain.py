"""The chain for playouts. Only its ends matter, so each set of ends is worked out just once."""

from boneyard.bots.models import weights as tuned
from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import Estimator, Option, Squeezes, Weights
from boneyard.core.scoring import nothing, one_point
from boneyard.core.tiles import is_uniform
from boneyard.games.chain.board import ARMS, Chain, Join
from boneyard.games.chain.rules import ChainRules

# What the weights are for, in their order. A bone covers one number and leaves another open.
FEATURES = (
    "pip shed",
    "double shed",
    "point scored",
    "feared bone that then fits",
    "own bone that then fits",
    "holds more of the number left open",
    "holds no more of the number covered",
    "own bone of the number covered",
    "holds the double of the number covered",
    "unseen double of the number left open",
    "unseen double of the number covered",
)
# And then these, which have a weight only where the ends score.
COUNTING_FEATURES = (
    "five that a feared bone would then score",
    "an own bone would then score",
    "no own bone then fits",
)

GRADES = 5, 10, 15, 20  # of score. A graded mask has a set of bones for each, side by side.

_USUAL_HIGHEST = 6

# An open end: its number, what it counts, and whether a bone here covers a side of the spinner.
_End = tuple[int, int, bool]

# The ends after a play, its points, its pips and whether it is a double; then the masks of the
# suit and the double of the number covered, and of the number left open. Plain tuples unpack fast.
_Join = tuple["Ends", int, int, bool, int, int, int, int]


class Ends:
    __slots__ = ("_joins", "_model", "awaits_spinner", "ends", "fits", "scoring")

    def __init__(self, model: "ChainModel", ends: tuple[_End, ...], awaits_spinner: bool) -> None:
        self._model, self.ends, self.awaits_spinner = model, ends, awaits_spinner
        self._joins: dict[int, list[_Join]] = {}
        self.fits = 0 if ends else sum(model.bones)
        self.scoring = 0  # graded: the bones that would score at least so much
        total = sum([worth for _, worth, _ in ends])
        for number, worth, _ in ends:
            self.fits |= model.suits[number]
            self.scoring |= model.scoring_on(number, total - worth)

    def options(self, hand: int, unseen: int, feared: int, weights: Weights) -> list[Option]:
        (pip, double, point, fear, own, follow, last, kept, own_double, lets_in, shuts_out,
         threat, promise, stuck) = weights  # fmt: skip
        options: list[Option] = []
        playable = hand & self.fits
        if playable == hand and self._model.pays_for_going_out and hand.bit_count() == 1:
            return self._going_out(hand)
        while playable:
            bit = playable & -playable
            playable ^= bit
            rest = hand ^ bit
            joins = self._joins.get(bit) or self._work_out(bit)
            if not (playable or options or joins[1:]):
                return [(0, bit, joins[0][1], joins[0][0])]  # no choice: no need to judge
            for after, points, pips, is_double, suit, its_double, new_suit, new_double in joins:
                fits = after.fits
                merit = (
                    pip * pips
                    + point * points
                    + fear * (feared & fits).bit_count()
                    + own * (rest & fits).bit_count()
                    + (kept * (rest & suit).bit_count() if rest & suit else last)
                )
                if is_double:
                    merit += double
                if rest & new_suit:
                    merit += follow
                if rest & its_double:
                    merit += own_double
                if unseen & new_double:
                    merit += lets_in
                if unseen & its_double:
                    merit += shuts_out
                if threat:
                    merit += threat * (feared * self._model.each_grade & after.scoring).bit_count()
                    merit += promise if rest & after.scoring else 0 if rest & fits else stuck
                options.append((merit, bit, points, after))
        return options

    def after(self, place: "Ends") -> "Ends":
        return place

    def joins(self, bit: int) -> list[_Join]:
        """Each different way to lay a bone that fits."""
        return self._joins.get(bit) or self._work_out(bit)

    def _going_out(self, bit: int) -> list[Option]:
        ends = [number for number, _, _ in self.ends]
        prize = self._model.feats.for_going_out(self._model.bones[bit], ends)
        return [(0, bit, join[1] + (prize[1] if prize else 0), join[0]) for join in self.joins(bit)]

    def _work_out(self, bit: int) -> list[_Join]:
        bone = self._model.bones[bit]
        low, high = bone
        if self.ends:
            joins = [self._join(end, bone) for end in dict.fromkeys(self.ends) if end[0] in bone]
        else:
            ends = [self._end(low, low == high), self._end(high, low == high)]
            joins = [self._reach(ends, low + high, low, high)]
        self._joins[bit] = joins
        return joins

    def _join(self, end: _End, bone: tuple[int, ...]) -> _Join:
        inner, _, at_spinner = end
        outer = sum(bone) - inner
        ends = list(self.ends)
        ends.remove(end)
        if at_spinner and end not in ends:  # its last side is covered, so two more arms open
            ends += [(inner, 0, False)] * 2
        ends.append(self._end(outer, inner == outer))
        return self._reach(ends, sum([worth for _, worth, _ in ends]), inner, outer)

    def _end(self, number: int, is_double: bool) -> _End:
        halves = min(1 + is_double, self._model.counting.double_halves)
        return number, number * halves, is_double and self.awaits_spinner

    def _reach(self, ends: list[_End], count: int, inner: int, outer: int) -> _Join:
        model = self._model
        return (
            model.ends(ends, self.awaits_spinner and inner != outer),
            count if count in model.counting.sums else 0,
            inner + outer,
            inner == outer,
            model.suits[inner],
            model.doubles[inner],
            model.suits[outer],
            model.doubles[outer],
        )


class ChainModel:
    estimator: Estimator | None = None
    budget = 160_000

    def __init__(self, rules: ChainRules) -> None:
        bits, numbers = bits_of(rules.tiles), range(rules.highest + 1)
        self.bones = {bit: bone for bone, bit in bits.items()}
        self.suits = [bits.mask(bone for bone in bits if number in bone) for number in numbers]
        self.doubles = [bits[number, number] for number in numbers]
        self.counting = rules.counting
        self.points_are_held = rules.counting.held
        self.feats = feats = rules.feats
        self.pays_for_going_out = bool(feats.out or feats.out_on_both_ends)
        every = sum(self.bones)
        first = {every ^ bits[bone]: feats.first_pass[is_uniform(bone)] for bone in bits}
        self.squeezes = Squeezes(feats.all_passed, first if any(feats.first_pass) else {})
        scores_pips = rules.target and rules.going_out.pays not in (nothing, one_point)
        self.weights: Weights = tuned.CHAIN_FOR_POINTS if scores_pips else tuned.CHAIN_FOR_THE_WIN
        self.ends_score = bool(rules.counting.sums) and not self.points_are_held
        if self.ends_score:
            self.weights = tuned.CHAIN_FOR_THE_COUNT
        # In a larger set, so much stays unseen that one's own hand counts for more.
        if rules.highest > _USUAL_HIGHEST:
            self.weights = tuned.CHAIN_OF_A_LARGE_SET
        self._has_spinner = rules.arms == len(ARMS)
        self.turn_work = 10 if self._has_spinner else 4
        self.solvable = 8 if self._has_spinner else 12
        self._known: dict[tuple[tuple[_End, ...], bool], Ends] = {}
        self.each_grade = sum(1 << grade * len(bits) for grade in range(len(GRADES)))
        self._scoring: dict[tuple[int, int], int] = {}

    def scoring_on(self, number: int, other_ends: int) -> int:
        """Graded: the bones that score on an end of that number, if the others come to so much."""
        if self.ends_score and (number, other_ends) not in self._scoring:
            graded = 0
            for outer, suit in enumerate(self.suits):
                is_double = outer == number
                total = other_ends + outer * min(1 + is_double, self.counting.double_halves)
                bone = self.doubles[number] if is_double else suit & self.suits[number]
                for grade, least in enumerate(GRADES if total in self.counting.sums else ()):
                    graded |= bone * (total >= least) << grade * len(self.bones)
            self._scoring[number, other_ends] = graded
        return self._scoring.get((number, other_ends), 0)

    def position(self, board: Chain) -> Ends:
        ends = [(end.number, self.counting.worth(end), end.at_spinner) for end in board.ends]
        return self.ends(ends, self._has_spinner and board.spinner is None)

    def place(self, board: Chain, play: Join) -> Ends:
        return self.position(board.joined(play))

    def ends(self, ends: list[_End], awaits_spinner: bool) -> Ends:
        key = tuple(sorted(ends)), awaits_spinner
        if key not in self._known:
            self._known[key] = Ends(self, *key)
        return self._known[key]
