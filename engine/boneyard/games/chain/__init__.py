"""Games of bones, laid end to end."""
