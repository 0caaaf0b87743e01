"""The ends of a chain, as the facts take them."""

from collections.abc import Iterable

from boneyard.bots.instinct.facts import Outline
from boneyard.bots.models.chain import ChainModel, Ends


def tally(numbers: Iterable[int]) -> int:
    return sum(1 << 4 * number for number in numbers)


def outline_of(model: ChainModel, position: Ends) -> Outline:
    ends, counts = position.ends, bool(model.counting.sums) and not model.points_are_held
    fitting = [bit for bit in model.bones if bit & position.fits] if counts else []
    best = {bit: max(join[1] for join in position.joins(bit)) for bit in fitting}
    five, ten, fifteen, twenty = (
        sum(bit for bit, points in best.items() if points >= least) for least in (5, 10, 15, 20)
    )
    return Outline(
        fits=position.fits,
        shown=tally([number for number, _, _ in ends]),
        doubled=tally([number for number, worth, _ in ends if worth > number]),
        idle=tally([number for number, worth, _ in ends if worth < number]),
        at_spinner=tally([number for number, _, at_spinner in ends if at_spinner]),
        awaits_spinner=int(position.awaits_spinner),
        total=sum(worth for _, worth, _ in ends) * counts,
        scoring=(five, ten, fifteen, twenty),
    )
