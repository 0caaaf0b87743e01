"""ntfy.sh takes 250 messages a day from an address. All but moves must keep to a part of them."""

import re
from collections.abc import Callable
from enum import Enum

from boneyard_web.ports import Host

_KEY = "boneyard-spent:"  # a key under "boneyard:" would be taken for an old release's save
_NOTED = re.compile(r"([0-9]{1,9}) ([0-9]{1,9})")
_DAY = 24 * 3600  # ntfy counts afresh from midnight, UTC


class Purpose(Enum):
    """Each has its count, and goes on until that reaches its limit."""

    REMINDING = "passing", 20
    PAIRING = "passing", 40
    REFILLING = "refills", 40
    WAKING = "wakes", 70  # of a room's members


def is_rationed(relay: str) -> bool:
    return relay.startswith("http")


class Allowance:
    def __init__(self, host: Host, now: Callable[[], int]) -> None:
        self._storage, self._now = host.local_storage, now
        self._noted: dict[str, str] = {}  # for where storage is denied

    def covers(self, relay: str, purpose: Purpose) -> bool:
        name, most = purpose.value
        return not is_rationed(relay) or self._spent(f"{_KEY}{name}:{relay}") < most

    def spend(self, relay: str, purpose: Purpose, messages: int = 1) -> None:
        if is_rationed(relay):
            key = f"{_KEY}{purpose.value[0]}:{relay}"
            self._noted[key] = f"{self._now() // _DAY} {self._spent(key) + messages}"
            self._storage.set(key, self._noted[key])

    def _spent(self, key: str) -> int:
        found = _NOTED.fullmatch(self._storage.get(key) or self._noted.get(key, ""))
        return int(found[2]) if found and int(found[1]) == self._now() // _DAY else 0
