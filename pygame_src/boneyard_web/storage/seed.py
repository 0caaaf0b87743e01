"""This browser's own random value, from which its players' ids are made, and the ids in use.

So two tabs give a player the same id, even if one has not heard of the other, or cannot read.
"""

import os
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import count

from boneyard_web.ports import LocalStorage
from boneyard_web.ui.names import fold

KEY = "boneyard:seed"


class Seed:
    """It is stored as the value, and then `ID=DIGEST` for each player, which gives no name away."""

    def __init__(self, storage: LocalStorage) -> None:
        self._storage = storage
        self.value = (storage.get(KEY) or "").partition(" ")[0] or os.urandom(16).hex()
        self.note({})

    def note(self, names: Mapping[str, str]) -> None:
        """They are given by id."""
        noted = self._noted() | {each: self._digest(name) for each, name in names.items()}
        text = " ".join([self.value, *map("=".join, noted.items())])
        if self._storage.get(KEY) != text:
            self._storage.set(KEY, text)

    def ids_for(self, name: str) -> Iterator[str]:
        """First any that is noted under that name, and then those that nobody has had."""
        noted = self._noted()
        yield from (each for each, digest in noted.items() if digest == self._digest(name))
        made = (id_from(self.value, number, fold(name)) for number in count())
        yield from (each for each in made if each not in noted)

    def _noted(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in (self._storage.get(KEY) or "").split()[1:])
        return {each: digest for each, _sign, digest in pairs if each.isascii() and each.isalnum()}

    def _digest(self, name: str) -> str:
        return id_from(self.value, "named", fold(name))


def id_from(*words: object) -> str:
    return sha256(" ".join(map(str, words)).encode(errors="surrogatepass")).hexdigest()[:16]
