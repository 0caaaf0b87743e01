"""All that is stored, as one file."""
