"""Every screen, and addresses that lead to them, for tests that wander at random."""

import pkgutil
from importlib import import_module

from boneyard_web import screens
from boneyard_web.friends.links import table_route
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.puzzles.sets import names_in
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.set_piece import SetPiece
from boneyard_web.sharing.links import deal_route, review_route
from tests.ui.company import SECRET, dealt_table
from tests.ui.positions import CLASSICS, worked

_TABLE, _ROUND = dealt_table("fives"), worked("no double dealt")
ROUTES = [*GAMES, *CLASSICS * 6, "", "scores", "history", "rules", "nonsense"]
ROUTES += ["friends", "invite=partners", table_route(SECRET, _TABLE, _TABLE.players[0].id)]
ROUTES += ["daily", "calendar", "puzzles", f"puzzle={names_in('2')[0]}", "lessons", "lesson=fives"]
ROUTES += [review_route(_ROUND), deal_route(_ROUND), table_route(b"a lost table....")]


def shuffled_routes(source):
    """Without end. Each comes once before any comes again."""
    while True:
        yield from source.sample(ROUTES, len(ROUTES))


def every_screen():
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return set(kinds) - {Screen, SetPiece}
