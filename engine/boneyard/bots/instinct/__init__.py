"""What a play on the chain is worth at a glance, as a small network has learnt from self-play."""
