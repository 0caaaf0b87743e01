"""Stands in for hashlib, which sets up every hash that there is as it is imported."""

from _sha2 import sha256  # type: ignore[import-not-found]

__all__ = ["sha256"]
