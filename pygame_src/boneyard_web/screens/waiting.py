"""The cards on the home screen for games in progress: who against, and how each stands."""

from collections.abc import Callable, Sequence
from functools import partial

from boneyard_web.play.contest import Contest, slug
from boneyard_web.play.seat_names import Name, labels, ladder_name, names_at, side_name
from boneyard_web.play.terms import progress_in_words
from boneyard_web.storage.shelf import Waiting
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.names import shown
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, icon, name_tag, number


def route_to(contest: Contest) -> str:
    """This very game, whoever is playing and whatever else they have waiting."""
    return f"{slug(contest.rules)}={contest.id}"


def game_card(waiting: Waiting, go: Callable[[str], None]) -> Node:
    contest, player = waiting
    match, measure = contest.match, _("Tiles left")
    if match.target is not None:
        measure = progress_in_words(match.rules, len(match.points_by_round), match.target)
    whose = player and [el("span.badge", name_tag(player)), " "]
    heading = el("span", whose, el("strong", say(contest.rules.title)), " ", el("small", measure))
    resume = el("b.resume", " ", el("span", _("Resume")), icon("next"))
    return button(
        [heading, sides_of(contest, player), resume],
        partial(go, route_to(contest)),
        style="game-card.resumable",
        key=contest.id,
        data_player=player,
        data_has_room=contest.rules.sides == 2,
    )


def sides_of(contest: Contest, other_player: str | None = None) -> Node:
    """The player's first, each with its total, or else with the tiles that it has left."""
    rules, match, seat = contest.rules, contest.match, contest.own_seat
    figures = match.totals if match.target else contest.round.view(seat).hand_sizes

    def at_home(name: Name) -> Name:
        if other_player and name.is_you:
            return name._replace(label=shown(other_player))
        return name._replace(label=(rules.is_classic and ladder_name(name)) or name.label)

    names = [at_home(name) for name in names_at(rules, contest.seats)]
    sides = [(rules.side(seat) + step) % rules.sides for step in range(rules.sides)]
    return el("span.sides", (side(side_name(rules, names, n), figures[n], names) for n in sides))


def side(name: Name, figure: int | None, names: Sequence[Name]) -> Node:
    score = None if figure is None else el("b", number(figure))
    return el("span", " ", badge(name.emblem), name_tag(name.label, labels(names)), " ", score)
