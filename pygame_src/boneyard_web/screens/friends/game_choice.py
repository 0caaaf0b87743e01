"""The games to which friends can be invited."""

from collections.abc import Callable
from functools import partial

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import GAMES, Setup
from boneyard_web.screens.context import Context
from boneyard_web.screens.setup.form import SetupForm
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button


def game_choice(context: Context, invite: Callable[[AnyRules, Setup], None]) -> Node:
    def choose(rules: AnyRules) -> None:
        setup = context.saves.plans.next_setup(rules)
        if rules.is_classic:
            invite(rules, setup)
        else:
            form = SetupForm(context, rules, setup, partial(invite, rules), has_seating=False)
            title = say(rules.title)
            context.dialogs.open(title, lambda: form.render(_("Invite")), "wide.inviting")

    games = (button(say(rules.title), partial(choose, rules)) for rules in GAMES.values())
    return el("div.game-choice", games)
