"""The last choices for a new game, and who made them."""

from typing import NamedTuple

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
    return check.write_document(**choices.setup._asdict(), chooser=choices.chooser)


def read_choices(game: str, text: str) -> Choices:
    get = check.read_document(text).get
    blocked = None if get("blocked") is None else check.token(get("blocked"), "the house rule")
    setup = Setup(read_seats(get("seats")), read_target(get("target")), blocked)
    GAMES[game].at_table(len(setup.seats), blocked)
    return Choices(setup, None if get("chooser") is None else read_name(get("chooser")))


def last_choices(store: Store, game: str) -> Choices | None:
    def read(text: str) -> Choices:
        return read_choices(game, text)

    return store.read(KIND + game, read) or store.read(OLD_KIND + game, read)
