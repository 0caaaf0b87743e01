"""The computer's levels, weakest first. Saves name them, and need not load a bot to do so."""

LEVELS = ("easy", "casual", "medium", "strong", "expert")

# What a review sets a player's choices beside. Stored figures go by these.
YARDSTICKS = ("random", "medium", "expert")
