"""What is said of bones, in any game."""

from boneyard.core.phrases import counted, phrase
from boneyard_web.games.look import Vocabulary

BONE_WORDS = Vocabulary(
    a_tile=phrase("a bone"),
    tiles=counted("{count} bone", "{count} bones"),
    your_hand=counted("Your hand: {count} bone", "Your hand: {count} bones"),
    lead_any=phrase("Lead any bone."),
    stock=phrase("Boneyard"),
    unseen=counted(
        "{count} tile, in other hands or the boneyard.",
        "{count} tiles, in other hands or the boneyard.",
    ),
    guidance=phrase("Play a bone that fits an end."),
)
