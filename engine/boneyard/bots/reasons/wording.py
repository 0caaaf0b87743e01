"""The coach's reasons that name a kind of tile."""

from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard.core.tiles import BONE, TRIANGLE


class Wording(NamedTuple):
    last_tile: Phrase
    nothing_fits: Phrase
    sheds_uniform: Phrase
    fewer_fit: Phrase


WORDING = {
    BONE: Wording(
        phrase("it is your last bone"),
        phrase("no bone in your hand fits"),
        phrase("it gets rid of a double, the hardest kind to play"),
        phrase("fewer of the bones that {name} may hold then fit"),
    ),
    TRIANGLE: Wording(
        phrase("it is your last tile"),
        phrase("no tile in your hand fits"),
        phrase("it gets rid of a triple, the hardest kind to place"),
        phrase("fewer of the tiles that {name} may hold then fit"),
    ),
}
