"""The cards on the home screen for games in progress: who against, and how each stands."""

from collections.abc import Callable
from functools import partial

from boneyard_web.play.contest import Contest, slug
from boneyard_web.play.seat_names import Name, names_at, side_name
from boneyard_web.play.terms import progress_in_words
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, name_tag, number


def game_card(contest: Contest, go: Callable[[str], None]) -> Node:
    match, game = contest.match, slug(contest.rules)
    measure = _("Tiles left")
    if match.target is not None:
        measure = progress_in_words(match.rules, len(match.points_by_round), match.target)
    heading = el("span", el("strong", say(contest.rules.title)), " ", el("small", measure))
    return button([heading, sides_of(contest)], partial(go, game), style="game-card", key=game)


def sides_of(contest: Contest) -> Node:
    """The player's first, each with its total, or else with the tiles that it has left."""
    rules, match, seat = contest.rules, contest.match, contest.people[0]
    figures = match.totals if match.target else contest.round.view(seat).hand_sizes
    names = names_at(rules, contest.seats)
    sides = [(rules.side(seat) + step) % rules.sides for step in range(rules.sides)]
    return el("span.sides", (side(side_name(rules, names, n), figures[n]) for n in sides))


def side(name: Name, figure: int | None) -> Node:
    shown = None if figure is None else el("b", number(figure))
    return el("span", " ", badge(name.emblem), name_tag(name.label), " ", shown)
