"""Mexican Train: bones laid in a line for each seat, and in one more for all."""
