"""The ends of a chain, as the facts take them."""

from collections.abc import Iterable

from boneyard.bots.instinct.facts import Outline
from boneyard.bots.models.chain import GRADES, ChainModel, Ends


def tally(numbers: Iterable[int]) -> int:
    return sum(1 << 4 * number for number in numbers)


def outline_of(model: ChainModel, position: Ends) -> Outline:
    ends, every = position.ends, sum(model.bones)
    five, ten, fifteen, twenty = (
        position.scoring >> grade * len(model.bones) & every for grade in range(len(GRADES))
    )
    return Outline(
        fits=position.fits,
        shown=tally([number for number, _, _ in ends]),
        doubled=tally([number for number, worth, _ in ends if worth > number]),
        idle=tally([number for number, worth, _ in ends if worth < number]),
        at_spinner=tally([number for number, _, at_spinner in ends if at_spinner]),
        awaits_spinner=int(position.awaits_spinner),
        total=sum(worth for _, worth, _ in ends) * model.ends_score,
        scoring=(five, ten, fifteen, twenty),
    )
