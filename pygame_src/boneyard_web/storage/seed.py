"""This browser's own random value, from which its players' ids are made.

So two tabs give a new player the same id, even if neither has heard of the other, or can save.
"""

import os
from hashlib import sha256

from boneyard_web.ports import LocalStorage

KEY = "boneyard:seed"


class Seed:
    def __init__(self, storage: LocalStorage) -> None:
        self._storage = storage
        self.value = storage.get(KEY) or os.urandom(16).hex()
        self.keep()

    def keep(self) -> None:
        if self._storage.get(KEY) is None:
            self._storage.set(KEY, self.value)


def id_from(*words: object) -> str:
    return sha256(" ".join(map(str, words)).encode(errors="surrogatepass")).hexdigest()[:16]
