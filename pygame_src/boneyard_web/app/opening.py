"""What a game's route opens: the game that is waiting, a new deal, or the form for a match."""

from collections.abc import Callable

from boneyard.core.rules import AnyRules
from boneyard_web.app.resuming import about_waiting, resume, resume_for
from boneyard_web.app.saved_table import SUMMARY, SavedTable, has_summary, summary_route
from boneyard_web.play.contest import Contest, Seat, Setup, company, lone_player, slug
from boneyard_web.play.ladder import LADDER
from boneyard_web.screens.context import Context
from boneyard_web.screens.first_name import FirstName, name_guest
from boneyard_web.screens.home import Home
from boneyard_web.screens.play_again import AGAIN
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.setup import screen as new_match
from boneyard_web.screens.summary import screen as summary
from boneyard_web.screens.table.screen import Table
from boneyard_web.screens.waiting import route_to
from boneyard_web.storage.saves import Saves

_FIRST = "first"  # in the route of Play now, which web/home.html has


def open_saved_table(
    context: Context, rules: AnyRules, game_id: str, show: Callable[[Screen], None], *, again: bool
) -> Screen:
    """Going back never deals: a game costs points to leave, so it must be asked for."""
    saves = context.saves

    def table_of(contest: Contest) -> Table:
        if not again:
            _plan_rematch(saves, contest)
        return Table(_kind_for(context, contest, show))

    if game_id == "new":
        return _set_up(context, rules, _for_another(saves, rules), show)
    is_going_back = again and context.came_from is not None
    if not is_going_back and (setup := _offered_at_home(saves, rules, game_id)):
        context.rename(slug(rules))
        saves.plans.plan(rules, setup)
        return _table_for(context, rules, setup, show)
    if game_id.startswith(SUMMARY):
        ended = resume(context, rules, game_id := game_id.removeprefix(SUMMARY))
        if ended and has_summary(ended):
            return _summary_of(context, ended, show)
    if game_id and (wanted := resume(context, rules, game_id)):
        return table_of(wanted)
    if game_id:  # it has gone
        context.rename(slug(rules))
    waiting = saves.shelf.load(slug(rules))
    returning = again or (context.came_from or "").startswith("review")
    if waiting and (returning or not waiting.is_over):
        return table_of(waiting)
    if is_going_back and rules.target is None:
        context.rename("")
        return Home(context)
    if rules.target is None:
        return _table_for(context, rules, saves.plans.next_setup(rules), show)
    return _set_up(context, rules, saves.plans.next_setup(rules), show)


def _offered_at_home(saves: Saves, rules: AnyRules, offer: str) -> Setup | None:
    """For the links that deal a match with no form: Play again, and a newcomer's Play now."""
    if offer not in (AGAIN, _FIRST):
        return None
    saves.shelf.load(slug(rules))  # or the games that wait would seem to be another tab's new deals
    if offer == AGAIN:
        last = saves.shelf.last_played(slug(rules))
        return saves.shelf.rematch(last) if last else None
    you, *others = (usual := Setup.usual(rules, saves.options.player)).seats
    return usual._replace(seats=(you, *[Seat(level=LADDER[0].level)] * len(others)))


def _for_another(saves: Saves, rules: AnyRules) -> Setup:
    """Beside a game between people, the player is likeliest to want the computer."""
    saves.shelf.load(slug(rules))  # or the games that wait would seem to be another tab's new deals
    last = saves.plans.next_setup(rules)
    return Setup.usual(rules, saves.options.player) if lone_player(last.seats) is None else last


def _plan_rematch(saves: Saves, contest: Contest) -> None:
    """A game is followed by one for the same people, though others have played meanwhile."""
    game, planned = slug(contest.rules), saves.plans.next_setup(contest.rules).seats
    others = (saved for saved in saves.games.of(game) if saved.id != contest.id)
    was_dealt = any(company(saves.roster.named(s.seats)) == company(planned) for s in others)
    has_several = contest.people[1:] or lone_player(planned) is None
    if was_dealt and has_several and company(planned) != company(contest.seats):
        saves.plans.remember_setup(game, contest.setup)


def _set_up(
    context: Context, rules: AnyRules, last: Setup, show: Callable[[Screen], None]
) -> Screen:
    first_name = FirstName(context.saves, last)

    def note(setup: Setup) -> str:
        name = first_name.given_in(setup) or ""
        is_waiting = context.saves.shelf.waiting_for(slug(rules), setup.seats, name)
        words = first_name.in_words(setup), about_waiting(rules, setup) if is_waiting else ""
        return " ".join(filter(None, words))

    def take_name(setup: Setup) -> None:
        if name := first_name.given_in(setup):
            name_guest(context, name)

    def invite(setup: Setup) -> None:
        take_name(setup)
        context.invite(rules, setup)

    def start(setup: Setup) -> None:
        take_name(setup)
        context.saves.plans.plan(rules, setup)
        show(_table_for(context, rules, setup, show))

    return new_match.NewMatch(
        context, rules, last, first_name, start=start, invite=invite, note=note
    )


def _summary_of(context: Context, contest: Contest, show: Callable[[Screen], None]) -> Screen:
    """It takes the table's place in the tab's history, so that Back leads out of the game."""

    def play(setup: Setup) -> None:
        context.saves.plans.plan(contest.rules, setup)
        show(_table_for(context, contest.rules, setup, show))

    context.rename(summary_route(contest))
    return summary.MatchSummary(context, contest, summary.Sequel(play, route_to(contest)))


def _kind_for(context: Context, contest: Contest, show: Callable[[Screen], None]) -> SavedTable:
    return SavedTable(context, contest, lambda ended: show(_summary_of(context, ended, show)))


def _table_for(
    context: Context, rules: AnyRules, setup: Setup, show: Callable[[Screen], None]
) -> Table:
    if theirs := resume_for(context, rules, setup):
        return Table(_kind_for(context, theirs, show))
    table = Table(kind := _kind_for(context, contest := Contest.dealt(rules, setup), show))
    kind.dealer.begin(contest)  # saved at once, so that a reload is no way to a better hand
    return table
