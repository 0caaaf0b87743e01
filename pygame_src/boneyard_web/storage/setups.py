"""The last setup of each game, and who chose it."""

from typing import NamedTuple

from boneyard_web.play.contest import GAMES, Setup
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.saved_game import read_house_rules, read_seats, read_target, write_seats
from boneyard_web.storage.store import Store

KIND = "choices:"
OLD_KIND = "setup:"  # the first release's, which does not say who chose


class StoredSetup(NamedTuple):
    setup: Setup
    chooser: str | None  # the id of whoever was playing


def write_setup(stored: StoredSetup) -> str:
    seats, target, house_rules = stored.setup
    return check.write_document(
        seats=write_seats(seats), target=target, **dict(house_rules), chooser=stored.chooser
    )


def read_setup(game: str, text: str) -> StoredSetup:
    get = check.read_document(text).get
    setup = Setup(read_seats(get("seats")), read_target(get("target")), read_house_rules(get))
    rules = setup.applied_to(GAMES[game])  # refuses what the game does not offer
    setup = setup._replace(house_rules=rules.choices)
    return StoredSetup(setup, None if get("chooser") is None else read_name(get("chooser")))


def last_setup(store: Store, game: str) -> StoredSetup | None:
    def read(text: str) -> StoredSetup:
        return read_setup(game, text)

    return store.read(KIND + game, read) or store.read(OLD_KIND + game, read)
