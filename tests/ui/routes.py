"""Every screen, and addresses that lead to them, for tests that wander at random."""

import pkgutil
from importlib import import_module

from boneyard_web import app, screens
from boneyard_web.friends.links import table_route
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.anyone.screen import Anyone
from boneyard_web.screens.rooms.screen import RoomScreen
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.sharing.links import deal_route, review_route
from tests.ui.party import dealt_party
from tests.ui.positions import CLASSICS, worked
from tests.ui.puzzles import names_in

_PARTY, _ROUND = dealt_party("fives"), worked("no double dealt")
ROUTES = [*GAMES, *CLASSICS * 6, "", "scores", "history", "rules", "nonsense"]
ROUTES += ["friends", "invite=partners", _PARTY.route(0), dealt_party("draw", seed=1).route()]
ROUTES += ["daily", "calendar", "puzzles", f"puzzle={names_in('2')[0]}", "lessons", "lesson=fives"]
ROUTES += ["pad", review_route(_ROUND), deal_route(_ROUND), table_route(b"a lost table....")]


def shuffled_routes(source):
    """Without end. Each comes once before any comes again."""
    while True:
        yield from source.sample(ROUTES, len(ROUTES))


def every_screen():
    """Less those that need a relay, which test_company_monkey.py wanders through."""
    return _all_of(Screen) - {Anyone, RoomScreen}


def every_kind_of_table():
    return _all_of(TableKind)


def _all_of(base):
    for package in screens, app:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    return {each for each in base.__subclasses__() if each.__module__.startswith("boneyard_web")}
