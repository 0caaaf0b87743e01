"""Each kind of board boiled down to bit masks, on which a round can be played out fast."""
