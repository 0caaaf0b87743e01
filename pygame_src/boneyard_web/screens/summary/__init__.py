"""The end of a match: the race, the rating, luck, and the costliest moves."""
