"""The last choices for a new game, and who made them."""

from typing import NamedTuple

from boneyard.games.variants import HOUSE_RULE_KEYS
from boneyard_web.play.contest import GAMES, Setup
from boneyard_web.storage import schema as check
from boneyard_web.storage.preferences import read_name
from boneyard_web.storage.slots import read_seats, read_target
from boneyard_web.storage.store import Store

KIND = "choices:"
OLD_KIND = "setup:"  # the first release's, which does not say who chose


class Choices(NamedTuple):
    setup: Setup
    chooser: str | None  # the id of whoever was playing


def write_choices(choices: Choices) -> str:
    seats, target, house_rules = choices.setup
    chosen = dict.fromkeys(HOUSE_RULE_KEYS) | dict(house_rules)
    return check.write_document(seats=seats, target=target, **chosen, chooser=choices.chooser)


def read_choices(game: str, text: str) -> Choices:
    get = check.read_document(text).get
    keys = (key for key in HOUSE_RULE_KEYS if get(key) is not None)
    house_rules = tuple((key, check.token(get(key), "the house rule")) for key in keys)
    setup = Setup(read_seats(get("seats")), read_target(get("target")), house_rules)
    setup.applied_to(GAMES[game])  # refuses what the game does not offer
    return Choices(setup, None if get("chooser") is None else read_name(get("chooser")))


def last_choices(store: Store, game: str) -> Choices | None:
    def read(text: str) -> Choices:
        return read_choices(game, text)

    return store.read(KIND + game, read) or store.read(OLD_KIND + game, read)
