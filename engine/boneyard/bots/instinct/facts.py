"""The facts by which a play is judged: all are known to the seat that makes it.

The fitting in tests/benchmarks/instinct.py compiles these very functions, so they keep to numbers
and tuples. A set of bones is a bit mask, and a tally has four bits for each number.
"""

from typing import NamedTuple

Facts = tuple[float, ...]


class Tells(NamedTuple):
    """What a seat's moves have shown of its hand."""

    size: int
    may_hold: int
    newer: int  # how many of its bones it drew, and kept, when it last kept any
    older_may_be: int  # the rest have lived through more draws and passes
    opened: int = 0  # a tally of the numbers that it has left open
    covered: int = 0
    spared: int = 0  # that were open when it played elsewhere


class Outline(NamedTuple):
    """The ends of the chain."""

    fits: int
    shown: int  # a tally of their numbers
    doubled: int  # of those that count twice
    idle: int  # of the spinner's arms that are not begun
    at_spinner: int  # of its sides that are not covered
    awaits_spinner: int
    total: int
    scoring: tuple[int, int, int, int]  # the bones that would score at least 5, 10, 15 and 20


class Sight(NamedTuple):
    """Just after a play, from the seat that made it."""

    hand: int
    unseen: int
    stock: int  # how many may still be drawn
    outline: Outline
    linked: int  # own bones that share both of their numbers with others in the hand


def after_being_stuck(tells: Tells, fits: int, drawn: int, kept: int) -> Tells:
    """After a turn that began with no bone that fits. One that was drawn may then be played."""
    size, may_hold, newer, older, opened, covered, spared = tells
    if kept:
        may_hold, newer, older = -1, kept, may_hold
    return Tells(size + drawn, may_hold & ~fits, newer, older & ~fits, opened, covered, spared)


def after_playing(tells: Tells, bone: int, inner: int, outer: int, shown: int) -> Tells:
    """`bone` is 0 if it has just been drawn, and `shown` is the tally of the ends before it."""
    size, may_hold, newer, older, opened, covered, spared = tells
    if bone and newer and (not bone & older or newer == size):
        newer -= 1
    if shown:
        covered += 1 << 4 * inner
        spared |= shown & ~(15 << 4 * inner)
    else:
        opened += 1 << 4 * inner
    opened += 1 << 4 * outer
    return Tells(size - 1, may_hold if newer else older, newer, older, opened, covered, spared)


def linked(hand: int, suits: tuple[int, ...]) -> int:
    alone = 0
    for suit in suits:
        if (hand & suit).bit_count() == 1:
            alone |= suit
    return hand & ~alone


def of_the_suit(sight: Sight, number: int, suit: int, double: int) -> Facts:
    hand, unseen, _, outline, links = sight
    own, others, place = (hand & suit).bit_count(), (unseen & suit).bit_count(), 4 * number
    shown = outline.shown >> place & 15
    return (
        number / 4 - 1,
        float(shown > 0),
        float(shown > 1),
        float(outline.doubled >> place & 15),
        (outline.idle >> place & 15) / 2,
        (outline.at_spinner >> place & 15) / 2,
        own / 2,
        float(own == 0),
        float(hand & double != 0),
        (links & suit).bit_count() / 2,
        (hand & suit & outline.fits).bit_count() / 2,
        (hand & suit & outline.scoring[0]).bit_count() / 1,
        others / 3,
        float(others == 0),
        float(unseen & double != 0),
        (unseen & suit & outline.fits).bit_count() / 2,
    )


def of_a_seat_in_the_suit(tells: Tells, unseen: int, number: int, suit: int) -> Facts:
    """For the player's own seat, `unseen` takes in its hand: this is what it has given away."""
    place = 4 * number
    return (
        _likely_held(tells, unseen, suit),
        float(tells.may_hold & unseen & suit == 0),
        (tells.opened >> place & 15) / 1,
        (tells.covered >> place & 15) / 1,
        float(tells.spared >> place & 15 > 0),
    )


def of_the_table(sight: Sight, suits: tuple[int, ...], doubles: tuple[int, ...]) -> Facts:
    hand, unseen, stock, outline, _ = sight
    five, ten, fifteen, twenty = outline.scoring
    playable = (hand & outline.fits).bit_count()
    own_pips = unseen_pips = reach = own_doubles = 0
    for number in range(len(suits)):
        suit, double = suits[number], doubles[number]
        own_pips += number * ((hand & suit).bit_count() + (hand & double != 0))
        unseen_pips += number * ((unseen & suit).bit_count() + (unseen & double != 0))
        own_doubles += hand & double != 0
        reach += hand & suit != 0
    return (
        own_pips / len(suits) / 4,
        unseen_pips / len(suits) / max(unseen.bit_count(), 1) * 4 - 3.5,
        own_doubles / 2,
        reach / 4,
        playable / 2,
        float(playable == 0),
        (unseen & outline.fits).bit_count() / 6,
        stock / 6,
        float(stock == 0),
        float(outline.awaits_spinner),
        outline.total / 10,
        float(hand & five != 0) + float(hand & ten != 0) + float(hand & fifteen != 0),
        (unseen & five).bit_count() / 2,
        ((unseen & ten).bit_count() + (unseen & fifteen).bit_count()) / 2,
        (unseen & twenty).bit_count() / 2,
    )


def of_a_seat(tells: Tells, unseen: int, outline: Outline) -> Facts:
    five, ten, fifteen, twenty = outline.scoring
    return (
        tells.size / 4,
        1 / tells.size,
        tells.newer / 4,
        (tells.may_hold & unseen).bit_count() / 16,
        _chance_of_none(tells, unseen, outline.fits),
        4
        - _chance_of_none(tells, unseen, five)
        - _chance_of_none(tells, unseen, ten)
        - _chance_of_none(tells, unseen, fifteen)
        - _chance_of_none(tells, unseen, twenty),
    )


def _likely_held(tells: Tells, unseen: int, bones: int) -> float:
    newer, older = tells.may_hold & unseen, tells.older_may_be & unseen
    return tells.newer * _share(bones, newer) + (tells.size - tells.newer) * _share(bones, older)


def _share(bones: int, pool: int) -> float:
    return (bones & pool).bit_count() / max(pool.bit_count(), 1)


def _chance_of_none(tells: Tells, unseen: int, bones: int) -> float:
    """Roughly, as if no other hand took any."""
    chance = 1.0
    for taken in range(tells.size if bones & unseen else 0):
        pool = unseen & (tells.older_may_be if taken < tells.size - tells.newer else tells.may_hold)
        chance *= max((pool & ~bones).bit_count() - taken, 0) / max(pool.bit_count() - taken, 1)
    return chance
