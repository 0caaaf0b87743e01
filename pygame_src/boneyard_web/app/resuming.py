"""Going back to a game that is waiting."""

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Contest, Setup, lone_player, slug
from boneyard_web.screens.context import Context
from boneyard_web.screens.waiting import route_to
from boneyard_web.ui.names import GUEST, shown
from boneyard_web.ui.text import _


def resume(context: Context, rules: AnyRules, game_id: str) -> Contest | None:
    saves, before = context.saves, context.saves.options.player
    if contest := saves.shelf.resume(slug(rules), game_id):
        readdress(context, contest)
    if (player := saves.options.player) != before:
        context.dialogs.notify(_("Now playing: {name}.", name=shown(player or GUEST)))
    return contest


def resume_for(context: Context, rules: AnyRules, setup: Setup) -> Contest | None:
    """Those who have a game waiting are never dealt another over it."""
    game_id = context.saves.shelf.waiting_for(slug(rules), setup.seats)
    if contest := resume(context, rules, game_id) if game_id else None:
        context.dialogs.notify(
            _("This match was waiting for you.")
            if contest.match.target
            else _("This game was waiting for you.")
        )
    return contest


def about_waiting(rules: AnyRules, setup: Setup) -> str:
    player, is_match = lone_player(setup.seats), rules.target is not None
    if player is None and is_match:
        return _("These players have a match waiting, and this opens it.")
    if player is None:
        return _("These players have a game waiting, and this opens it.")
    if is_match:
        return _("{name} has a match waiting, and this opens it.", name=shown(player or GUEST))
    return _("{name} has a game waiting, and this opens it.", name=shown(player or GUEST))


def readdress(context: Context, contest: Contest) -> None:
    """So that a reload opens this game, and no other that is waiting."""
    route = contest.terms.game if context.saves.shelf.opens_first(contest) else route_to(contest)
    if route != context.route:
        context.rename(route)
