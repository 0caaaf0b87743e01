"""The guest's daily deals, and so their streak, go to the name that the guest has taken."""

from boneyard_web.daily.attempts import KIND, read_attempt, write_attempt
from boneyard_web.storage.players import key_for
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import GUEST


def hand_over_attempts(store: Store, player_id: str) -> None:
    for key in store.keys(KIND):
        day, _colon, whose = key.rpartition(":")
        if whose == key_for(GUEST) and (attempt := store.read(key, read_attempt)):
            named = attempt._replace(player=player_id)
            store.put(f"{day}:{key_for(player_id)}", write_attempt(named))
            store.put(key, None)
