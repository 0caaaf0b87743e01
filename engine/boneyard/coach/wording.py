"""The coach's reasons that name a kind of tile, or a number."""

from typing import NamedTuple

from boneyard.core.phrases import Phrase, counted, phrase
from boneyard.core.tiles import BONE, TRIANGLE


class Wording(NamedTuple):
    last_tile: Phrase
    nothing_fits: Phrase
    stops_everyone: Phrase
    stops_the_next: Phrase
    sheds_uniform: Phrase
    room_for_own: Phrase
    room_for_unseen: Phrase


WORDING = {
    BONE: Wording(
        phrase("it is your last bone"),
        phrase("no bone in your hand fits"),
        phrase("nobody else can then have a bone that fits"),
        phrase("the play so far shows that {name} then has no bone that fits"),
        phrase("it sheds a double, which matches only one number"),
        counted(
            "it leaves room for {count} of your bones", "it leaves room for {count} of your bones"
        ),
        counted(
            "it leaves room for only {count} bone that you have not seen",
            "it leaves room for only {count} bones that you have not seen",
        ),
    ),
    TRIANGLE: Wording(
        phrase("it is your last tile"),
        phrase("no tile in your hand fits"),
        phrase("nobody else can then have a tile that fits"),
        phrase("the play so far shows that {name} then has no tile that fits"),
        phrase("it sheds a triple, which matches only one number"),
        counted(
            "it leaves room for {count} of your tiles", "it leaves room for {count} of your tiles"
        ),
        counted(
            "it leaves room for only {count} tile that you have not seen",
            "it leaves room for only {count} tiles that you have not seen",
        ),
    ),
}

_WEAK_SUITS = (
    phrase("it leaves a blank, and the play so far shows that {name} holds no blanks"),
    phrase("it leaves a one, and the play so far shows that {name} holds no ones"),
    phrase("it leaves a two, and the play so far shows that {name} holds no twos"),
    phrase("it leaves a three, and the play so far shows that {name} holds no threes"),
    phrase("it leaves a four, and the play so far shows that {name} holds no fours"),
    phrase("it leaves a five, and the play so far shows that {name} holds no fives"),
    phrase("it leaves a six, and the play so far shows that {name} holds no sixes"),
)


def weak_suit(number: int, name: str) -> Phrase:
    if number < len(_WEAK_SUITS):
        return _WEAK_SUITS[number].given(name=name)
    reason = phrase("it leaves an end of {number}, and the play so far shows that {name} has none")
    return reason.given(number=number, name=name)
