"""Which screen is showing, and the routes that lead to each."""
