"""A turn at every game and size of table, with all that can come on the screen during one."""

from dataclasses import replace
from functools import partial

from playwright.sync_api import expect

from boneyard.core.deals import shuffled
from boneyard.core.moves import Action
from boneyard.core.round import Round
from boneyard.core.tiles import spell
from boneyard.games.chain.voids import voids
from boneyard_web.play.contest import GAMES
from tests.e2e.sights import LONG_NAMES
from tests.e2e.tabletop import button, sit, status, tile
from tests.ui.positions import first, plays, seated
from tests.ui.stored import altered

TABLES = [(game, players) for game, rules in GAMES.items() for players in rules.player_counts]


def _is_as_dealt(played):
    return played.turn == 0 and len(played.hands[0]) == played.rules.hand_size


def _has_a_choice(played):
    """Some way into the round, with a tile that fits and one that does not."""
    fitting = {play.tile for play in plays(played)}
    is_late = len(played.steps) > 2 * played.rules.players
    return played.turn == 0 and is_late and 1 < len(fitting) < len(played.hands[0])


def _is_stuck(played):
    return played.turn == 0 and played.steps and isinstance(played.legal_moves[0], Action)


def _in_a_match(played, *names):
    """With scores from an earlier round, where there can be any."""
    contest, rules = seated(played, *names), played.rules
    if not (rules.goal.counts_rounds or (rules.target or 0) >= 100):
        return contest
    return altered(contest, match=replace(contest.match, earlier=((45,) * rules.players,)))


def turn_at(game, players, **options):
    """A tour, like those of sights.py."""

    seat = partial(sit, **options)

    def tour(page):
        seat(page, seated(first(game, _is_as_dealt, players)))
        yield "the hand as dealt"
        played = first(game, _has_a_choice, players)
        fitting = {play.tile for play in plays(played)}
        seat(page, _in_a_match(played))
        yield "a choice"
        tile(page, spell(min({*played.hands[0]} - fitting))).click()
        yield "a refusal"
        button(page, "Hint").click()
        if page.get_by_role("dialog").count():
            button(page, "Show the hint").click()
        expect(page.locator("[data-tile][aria-pressed=true], .moves .primary")).to_have_count(1)
        expect(status(page).locator(".remark")).to_be_visible()
        yield "a hint, with its tile picked up"
        seat(page, _in_a_match(first(game, _is_stuck, players)))
        yield "nothing fits"
        seat(page, _in_a_match(played, *LONG_NAMES[:players]))
        yield "the cover"
        seat(page, _in_a_match(first(game, lambda p: p.outcome, players)), route="scores")
        # As after a reload, or else a classic game would be dealt again.
        page.evaluate("(game) => history.replaceState('visited', '', `#${game}`)", game)
        page.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
        expect(page.locator(".result")).to_be_visible()
        yield "the result"

    return tour


def fullest_rails(page):
    """Teams, a boneyard and a count all at once, and seats that lack many numbers."""
    rules = GAMES["fives"].at_table(4, teams="yes")
    played = Round.dealt(rules, shuffled(rules, 1))
    while played.turn or len(played.steps) < 12:
        played = played.after(played.legal_moves[0])
    sit(page, _in_a_match(played))
    yield "All Fives in teams"

    def lacks_many(p):
        return p.turn == 0 and all(voids(p.view(0), seat)[3:] for seat in (1, 2, 3))

    for game in ("cuban", "block"):
        sit(page, _in_a_match(first(game, lacks_many, 4)))
        yield f"{game}, with many passes"
