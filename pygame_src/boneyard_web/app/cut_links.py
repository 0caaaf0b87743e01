"""Telling a link that is cut off from one that was never ours."""

import re

from boneyard_web.play.contest import GAMES
from boneyard_web.screens.lessons import scripts
from boneyard_web.screens.lessons.strategy import courses
from boneyard_web.screens.puzzles import catalogue

_SCREENS = ("friends", "scores", "history", "daily", "calendar", "puzzles", "lessons", "rules")
_CODED = ("review", "deal", "play", "table", "watch", "room")  # each checks what follows


def is_cut_off(route: str) -> bool:
    """Whether it is no route, but the start of one."""
    route = re.sub("%[0-9A-Fa-f]?$", "", route)  # half of an escape
    if route.startswith("daily="):
        shape = re.sub("[0-9]", "0", route)
        return "daily=0000-00-00".startswith(shape) and shape != "daily=0000-00-00"
    name, _equals, value = route.partition("=")
    if name in _CODED:
        return not value
    routes = ["anyone", "pad", *_SCREENS, *GAMES, *_CODED, *(f"invite={game}" for game in GAMES)]
    if name == "lesson":
        routes += (f"lesson={each}" for each in (*scripts.LESSONS, *courses.STOPS))
    if name == "puzzle":
        routes += (f"puzzle={each}" for each in catalogue.catalogue())
    if name == "puzzles":
        routes += (f"puzzles={game}" for game in GAMES)
    return route not in ("", *routes) and any(whole.startswith(route) for whole in routes)
