"""The last setup of each game, and who chose it."""

from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database.kind import Kind, NewId, Race
from boneyard_web.database.schema import Document
from boneyard_web.play.contest import GAMES, Setup
from boneyard_web.storage.players import read_id
from boneyard_web.storage.seats import (
    read_game,
    read_house_rules,
    read_seats,
    read_target,
    with_new_ids,
    write_seats,
)


class Chosen(NamedTuple):
    game: str
    setup: Setup
    chooser: str  # the id of whoever was playing


class _Setups(Kind[Chosen]):
    name, title, race = "choices", phrase("The choices for a new game"), Race.LAST

    def name_of(self, chosen: Chosen) -> str:
        return chosen.game

    def write(self, chosen: Chosen) -> Document:
        setup = chosen.setup._asdict() | {"seats": write_seats(chosen.setup.seats)}
        return {"game": chosen.game, **setup, "chooser": chosen.chooser}

    def read(self, document: Document) -> Chosen:
        get, game = document.get, read_game(document.get("game"))
        house_rules = read_house_rules(get("house_rules"))
        setup = Setup(read_seats(get("seats")), read_target(get("target")), house_rules)
        rules = setup.applied_to(GAMES[game])  # refuses what the game does not offer
        return Chosen(game, setup._replace(house_rules=rules.choices), read_id(get("chooser")))

    def with_ids(self, chosen: Chosen, new_id: NewId) -> Chosen:
        setup = chosen.setup._replace(seats=with_new_ids(chosen.setup.seats, new_id))
        return Chosen(chosen.game, setup, new_id(chosen.chooser))


SETUPS = _Setups()
