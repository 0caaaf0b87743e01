"""What Play again deals, wherever it is offered."""

from collections.abc import Callable
from functools import partial

from boneyard_web.play.contest import Contest, Setup
from boneyard_web.play.ladder import OPPONENTS
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, ngettext
from boneyard_web.ui.widgets import button


def rematch_of(saves: Saves, ended: Contest) -> Contest:
    """A contest on those terms, to describe them by. It is never played."""
    setup = saves.shelf.rematch(ended)
    return ended if setup == ended.setup else Contest.dealt(ended.rules, setup)


def play_again_button(rematch: Contest, play: Callable[[Setup], None]) -> Node:
    """The strongest opponent stands for them all."""
    people = ngettext("{count} person", "{count} people", len(rematch.people))
    if rematch.is_against_computers:
        people = _("against {names}", names=OPPONENTS[rematch.strongest_opponent].name)
    label = el("span.rematch", _("Play again"), " ", el("small", people))
    return button(label, partial(play, rematch.setup), style="primary", data_rest=True)
