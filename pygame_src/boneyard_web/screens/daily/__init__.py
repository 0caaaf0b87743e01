"""The daily deal's table, and its calendar."""
