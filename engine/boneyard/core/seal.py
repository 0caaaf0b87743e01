"""A deal's fingerprint, shown from the start, proves at the end that the deal never changed."""

import hashlib
import os
from collections.abc import Sequence

from boneyard.core.tiles import Tile, spell


def new_salt() -> str:
    """Without a salt, a player could test guesses at the last few hidden tiles."""
    return os.urandom(16).hex()


def _sealed_text(salt: str, deal: Sequence[Tile]) -> str:
    return " ".join([salt, *map(spell, deal)])


def fingerprint(salt: str, deal: Sequence[Tile]) -> str:
    return hashlib.sha256(_sealed_text(salt, deal).encode()).hexdigest()


def check_command(salt: str, deal: Sequence[Tile]) -> str:
    return f"printf %s '{_sealed_text(salt, deal)}' | sha256sum"
