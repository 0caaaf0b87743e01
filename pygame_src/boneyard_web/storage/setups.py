"""The last setup of each game, and who chose it."""

from typing import NamedTuple

from boneyard.games.variants import HOUSE_RULE_KEYS
from boneyard_web.play.contest import GAMES, Setup
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.saved_game import read_seats, read_target, write_seats
from boneyard_web.storage.store import Store

KIND = "choices:"
OLD_KIND = "setup:"  # the first release's, which does not say who chose


class StoredSetup(NamedTuple):
    setup: Setup
    chooser: str | None  # the id of whoever was playing


def write_setup(stored: StoredSetup) -> str:
    seats, target, house_rules = stored.setup
    chosen = dict.fromkeys(HOUSE_RULE_KEYS) | dict(house_rules)
    return check.write_document(
        seats=write_seats(seats), target=target, **chosen, chooser=stored.chooser
    )


def read_setup(game: str, text: str) -> StoredSetup:
    get = check.read_document(text).get
    keys = (key for key in HOUSE_RULE_KEYS if get(key) is not None)
    house_rules = tuple((key, check.token(get(key), "the house rule")) for key in keys)
    setup = Setup(read_seats(get("seats")), read_target(get("target")), house_rules)
    setup.applied_to(GAMES[game])  # refuses what the game does not offer
    return StoredSetup(setup, None if get("chooser") is None else read_name(get("chooser")))


def last_setup(store: Store, game: str) -> StoredSetup | None:
    def read(text: str) -> StoredSetup:
        return read_setup(game, text)

    return store.read(KIND + game, read) or store.read(OLD_KIND + game, read)
