"""What the home screen shows of the daily deal."""

from boneyard_web.daily.attempts import attempt_at, streak, streak_on
from boneyard_web.daily.days import route_of, today_for
from boneyard_web.daily.unfinished import Unfinished
from boneyard_web.daily.week import game_of
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import shown
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, name_tag


def daily_note(context: Context) -> Child:
    """Today's game, under the streak that it would keep. Once it is played, just the streak."""
    saves, today = context.saves, today_for(context.host)
    attempt = attempt_at(saves, today, player := saves.options.player)
    run = _("Streak {days}", days=(days := streak(saves, today, player)))
    if streak_on(saves, today, player):
        return el("span", run)
    is_begun = attempt and attempt.moves
    note = el("span.badge", _("Resume")) if is_begun else el("span", say(game_of(today).title))
    return [el("span.live-streak", run, " "), note] if days else note


def daily_card(context: Context, deal: Unfinished) -> Node:
    """For the games in progress. To open another player's makes them the player."""
    host, (day, player, counts) = context.host, deal

    def resume() -> None:
        if player:
            context.saves.plans.choose_player(player)
            context.dialogs.notify(_("Now playing: {name}.", name=shown(player)))
        host.go(route_of(day))

    title = _("Yesterday’s deal") if counts else _("Daily deal")
    whose = player and [el("span.badge", name_tag(player)), " "]
    heading = el("span", whose, el("strong", title), " ", el("small", say(game_of(day).title)))
    about = host.day_in_words(day.isoformat(), dateStyle="long")
    if counts and not player:
        about = _("It still counts for your streak.")
    return button(
        [heading, el("span", " ", about)],
        resume,
        style="game-card",
        key=f"daily {day} {player or ''}",
        data_player=player,
        data_pressing=counts and not player,
    )
