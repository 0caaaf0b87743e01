"""A puzzle as it is offered: its position, its theme and its grade."""

from functools import lru_cache

from boneyard_web.games.panels import open_tiles
from boneyard_web.games.sketch import sketch
from boneyard_web.ports import Language
from boneyard_web.screens.puzzles.catalogue import GRADES, THEMES, Entry
from boneyard_web.screens.puzzles.progress import State
from boneyard_web.screens.puzzles.sets import puzzle_of
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, catalogue, say
from boneyard_web.ui.widgets import icon


def next_card(entry: Entry) -> Node:
    go = el("a.button.primary.next", _("Next puzzle"), icon("next"), href=f"#puzzle={entry.name}")
    return el(
        "div.puzzle", go, el("p.caption", _caption(entry)), _picture(entry, catalogue.language)
    )


def card(entry: Entry, state: State) -> Node:
    marks = {
        State.SOLVED: el("small.mark", icon("check"), _("Solved")),
        State.RESTING: el("small.mark", icon("history"), _("Missed")),
    }
    link = el("a.caption", _caption(entry), " ", marks.get(state), href=f"#puzzle={entry.name}")
    picture = _picture(entry, catalogue.language)
    return el("li.puzzle", link, picture, key=entry.name, data_puzzle=entry.name)


def _caption(entry: Entry) -> Child:
    return [
        el("b", f"{entry.number}. {say(THEMES[entry.theme])}"),
        " ",
        el("small", say(GRADES[entry.grade])),
    ]


@lru_cache(maxsize=128)
def _picture(entry: Entry, _language: Language) -> Node:
    """It replays the round, which is too slow for each time that the page is drawn."""
    position = puzzle_of(entry).position
    view = position.view(position.turn or 0)
    return el("div.position", sketch(view), open_tiles(view.rules, view.hand))
