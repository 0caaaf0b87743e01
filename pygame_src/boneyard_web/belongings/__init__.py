"""All that is stored, taken as a whole: its kinds, whose it is, and how two lots merge."""
