"""One package for each kind of board, and the list of all variants."""
