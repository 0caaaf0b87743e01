"""What can be said against a move, beside a better one. No clause names that one, or its tile."""
