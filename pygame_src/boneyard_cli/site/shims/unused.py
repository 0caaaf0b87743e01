"""Stands in for a module that the library imports, but only for what the page never asks."""
