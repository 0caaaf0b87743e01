"""Turns the sources and the pinned runtime into the files of the static site."""
