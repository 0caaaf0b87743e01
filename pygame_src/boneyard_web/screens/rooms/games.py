"""Choosing a game for a room: its usual one, or that of one table."""

from collections.abc import Callable
from functools import partial

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import GAMES, Setup, slug
from boneyard_web.rooms.entries import Game
from boneyard_web.screens.context import Context
from boneyard_web.screens.setup.form import SetupForm
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import say
from boneyard_web.ui.widgets import button

Choose = Callable[[Game], object]


def game_of(rules: AnyRules, setup: Setup) -> Game:
    return Game(slug(rules), len(setup.seats), setup.target, setup.applied_to(rules).choices)


def for_two(game: Game) -> Game | None:
    """With its house rules, unless two cannot play it."""
    if 2 not in game.terms.rules.player_counts:
        return None
    return game._replace(size=2)


def game_buttons(context: Context, usual: Game | None, verb: str, choose: Choose) -> Node:
    """Each leads on to that game's rules, starting from the room's own."""
    ask = partial(ask_for_rules, context, usual, verb, choose)
    return el("div.game-choice", (button(say(r.title), partial(ask, r)) for r in GAMES.values()))


def games_for_two(usual: Game, choose: Choose) -> Node:
    games = (
        usual if name == usual.name else game_of(r, Setup.usual(r)) for name, r in GAMES.items()
    )
    fitting = filter(None, map(for_two, games))
    return el(
        "div.game-choice", (button(say(g.terms.rules.title), partial(choose, g)) for g in fitting)
    )


def ask_for_rules(
    context: Context, usual: Game | None, verb: str, choose: Choose, rules: AnyRules
) -> None:
    def done(setup: Setup) -> None:
        context.dialogs.close()
        choose(game_of(rules, setup))

    setup = usual.setup if usual and usual.name == slug(rules) else Setup.usual(rules)
    if rules.is_classic:
        done(setup)
    else:
        form = SetupForm(context, rules, setup, done, has_seating=False)
        context.dialogs.open(say(rules.title), lambda: form.render(verb), "wide.inviting")
