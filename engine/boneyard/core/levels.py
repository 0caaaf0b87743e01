"""The computer's levels, weakest first. Saves name them, and need not load a bot to do so."""

LEVELS = ("easy", "medium", "expert")
