"""A guided hand for each game."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from boneyard.core.goals import SIX_LOVE
from boneyard.core.moves import Action
from boneyard.core.tiles import pips, spell
from boneyard.games.triangles.grid import corners
from boneyard_web.games.commands import Attempt
from boneyard_web.games.kinds import look_of
from boneyard_web.play.contest import GAMES, slug
from boneyard_web.play.ladder import OPPONENTS
from boneyard_web.screens import lessons
from boneyard_web.screens.lessons.scripts import LESSONS
from boneyard_web.ui.emblems import EMBLEMS
from tests.bots.test_reasons import sentences
from tests.catalogues import FOLDER
from tests.ui.player import dialog, log, make, offered, open_tab, result, status
from tests.ui.positions import storage_with
from tests.ui.puzzles import previews
from tests.ui.tree import click, find, find_all, text_of

RULES_PAGE = Path(__file__).parents[2] / "web" / "rules.html"
BUTTONS = {Action.DRAW: "Draw|Pick Tile", Action.PASS: "Pass"}


def turns(name):
    """The position before each of the player's moves and at the end, by what is said of it."""
    lesson, played, stops = LESSONS[name], LESSONS[name].dealt(), []
    for word in lesson.moves.split():
        stops += [played] * (played.turn == 0)
        played = played.after(played.parse(word))
    return dict(zip((each.code for each in lesson.words), [*stops, played], strict=True))


def ends(played):
    return sorted(end.number for end in played.board.ends)


def holds(played, seat):
    return {number for tile in played.hands[seat] for number in tile}


def then(played, move):
    return played.after(played.parse(move))


def scored(played, move):
    return sum(award.points for award in then(played, move).steps[-1].awards)


def paid(played):
    """To the player's side, as the round ended."""
    last = played.awards[sum(len(step.awards) for step in played.steps[:-1]) :]
    return {award.why.value: award.points for award in last if award.why not in ("ends", "tile")}


def left(played, *seats):
    return sum(pips(played.hands[seat]) for seat in seats)


def free_edges(played):
    """The numbers on each edge that only one triangle has."""
    edges = Counter(
        frozenset(pair)
        for placed in played.board.placements
        for pair in combinations(zip(corners(placed.cell), placed.numbers, strict=True), 2)
    )
    return [sorted(number for _corner, number in edge) for edge, n in edges.items() if n == 1]


def lays(played):
    return [str(move) for move in played.legal_moves if not isinstance(move, Action)]


# What each sentence would have a player believe, by words that only it has.
CLAIMS = {
    "dots are pips": lambda p: ends(p) == [5, 5],
    "is a double": lambda p: str(p.moves[0]) == "5-5" and lays(p) == ["6-2"] and len(ends(p)) == 2,
    "no 5 and no blank": lambda p: ends(p) == [0, 5] and not holds(p, 0) & {0, 5},
    "you must play it": lambda p: p.steps[-1].drawn == (0, 1) and len(p.legal_moves) == 1,
    "earn a bonus": lambda p: then(p, "1-4").steps[-1].awards == ((0, 10, "ends", True),),
    "had no 5 and no 1": lambda p: (
        p.steps[-2].move == "draw" and ends(p.rewound(len(p.moves) - 2)) == [1, 5]
    ),
    "passed on 5 and 2": lambda p: (p.moves[-1], ends(p)) == ("pass", [2, 5]),
    "goes out, and wins": lambda p: then(p, "4-3").outcome.winner == 0,
    "other hand, and your bonuses": lambda p: p.points[0] == left(p, 1) + 10,
    "scores the pips left in the other hand.": lambda p: p.points[0] == left(p, 1) > 0,
    "then its place": lambda p: len(lays(p)) == 1,
    "needs a free edge": lambda p: (
        not lays(p) and [3, 3] not in free_edges(p) and [3, 4] not in free_edges(p)
    ),
    "takes your whole turn": lambda p: (
        p.steps[-1].seat == 1 and [3, 3] in free_edges(then(p, *lays(p)))
    ),
    "edge that you needed": lambda p: [3, 3] in free_edges(p) and len(p.hands[0]) == 1,
    "place every tile wins": lambda p: p.outcome.winner == 0 and not p.hands[0],
    "which costs 5": lambda p: not lays(p) and scored(p, "draw") == -5 and p.points[0] == 2 + 3 + 3,
    "up to three times": lambda p: (
        scored(p, *lays(p)) == 6
        and "draw" in then(p, "draw").legal_moves
        and "draw" not in then(then(p, "draw"), "draw").legal_moves
    ),
    "your last tile fits": lambda p: then(p, *lays(p)).outcome.reason == "out",
    "adds 25, and the numbers": lambda p: paid(p) == {"going out": 25, "hands": left(p, 1)},
    "Lead 5-5, for 10": lambda p: scored(p, "5-5") == 10,
    "10 + 6": lambda p: (
        sorted(end.number * end.halves for end in p.board.ends) == [6, 10]
        and (ends(then(p, "5-4"))[-1], scored(p, "5-4")) == (6, 10)
    ),
    "two more arms": lambda p: ends(p) == [1, 5, 5, 6] and scored(p, "5-3") == 10,
    "fits in two places": lambda p: len(lays(p)) == 2 and scored(p, "1-5") == 10,
    "ends make 8": lambda p: (sum(ends(p)), p.points[1], scored(p, "6-3")) == (8, 0, 5),
    "to the nearest 5": lambda p: (
        left(p, 1) % 5 and paid(p) == {"hands": round(left(p, 1) / 5) * 5}
    ),
    "led sixes": lambda p: (
        (p.steps[0].seat, str(p.moves[0]), p.rules.side(2)) == (2, "6-6", 0)
        and 6 in ends(then(p, "1-3"))
    ),
    "passed on 6 and 3": lambda p: (
        (p.steps[3].seat, p.moves[3]) == (1, "pass")
        and ends(p.rewound(3)) == ends(then(p, "4-6")) == [3, 6]
        and Action.DRAW not in p.rules.drawing.actions
    ),
    "one bone left": lambda p: len(p.hands[2]) == 1 and 6 in ends(then(p, "0-0")),
    "the other team’s pips": lambda p: p.points[::2] == (left(p, 1, 3),) * 2,
    "a capicúa": lambda p: paid(p) == {"capicua": 25, "hands": left(p, 0, 1, 2, 3)},
    "six-love": lambda p: p.points == (1, 0, 1, 0) and p.rules.goal is SIX_LOVE,
    "a lá-e-lô": lambda p: paid(p) == {"la-e-lo": 3},
    "from the engine": lambda p: p.board.engine == 12,
    "is marked and open": lambda p: p.moves[-1] == "pass" and "12-3@1" in lays(p),
    "Mexican train": lambda p: "12-9@M" in lays(p) and "9-10@M" in lays(then(p, "12-9@M")),
    "you go again": lambda p: then(p, "5-5@0").turn == 0,
    "must be covered": lambda p: p.board.uncovered == 0 and lays(p) == ["5-8@0"],
    "the lowest total wins": lambda p: p.points == (0, left(p, 1)) and p.rules.goal.sign < 0,
    "each of its four sides": lambda p: p.board.foot == (9, 4, 4),
    "until all four": lambda p: {lay[0] for lay in lays(p)} == {"9"} and (5, 5) in p.hands[0],
    "calls for a chicken foot": lambda p: not p.board.foot and then(p, "5-5").board.foot,
    "as its toes": lambda p: p.board.foot[:2] == (5, 3) and lays(p) == ["5-3"],
    "each toe is a new end": lambda p: not p.board.foot and {3, 4, 6} < {*p.board.open_numbers},
    "double blank counts 50": lambda p: (p.hands[1], p.points) == (((0, 0),), (0, 50)),
}


@pytest.mark.parametrize("auto_draw", [False, True])
@pytest.mark.parametrize("name", LESSONS)
def test_each_names_every_move_takes_no_other_and_ends_in_a_win(name, auto_draw):
    app = open_tab(storage_with(auto_draw=auto_draw), f"lesson={name}")
    played, said = LESSONS[name].dealt(), []
    for word in LESSONS[name].moves.split():
        app.host.settle()
        due = played.as_listed(played.parse(word))
        if played.turn == 0:
            said.append(text_of(find(app, "div.banner")))
            assert re.search(BUTTONS.get(due) or spell(due.tile), said[-1])
            for other in (move for move in played.legal_moves if move != due):
                app.screen.perform(Attempt(other))
                assert (len(log(app)), "for now" in status(app)) == (len(played.steps), True)
                app.press("Escape")
            make(app, due)
        played = played.after(due)
    names = {"Name": "Sol", "name": "Sol", "partner": "Luna"}
    words = [str(each.given(**names)) for each in LESSONS[name].words]
    assert [*said, text_of(find(result(app), "p.moral"))] == words
    assert "data-won" in result(app).attributes
    assert not find_all(app, "button", "Review")
    assert find(result(app), "a.primary").attributes["href"] == f"#{LESSONS[name].game}"
    assert {key.partition(":")[0] for key in app.host.storage.texts} == {"option"}
    assert find(open_tab(app.host.storage, "lessons"), "a", f"Again: {played.rules.title}")


@pytest.mark.parametrize("name", LESSONS)
def test_all_that_is_said_is_true_where_it_is_said(name):
    for said, played in turns(name).items():
        [is_true] = (claim for words, claim in CLAIMS.items() if words in said)
        assert is_true(played), said


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_by_the_rules_of_the_game_that_offered_it_and_leads_back_there(game):
    name = look_of(GAMES[game]).lesson(GAMES[game])
    assert slug(LESSONS[name].dealt().rules) == game
    card = re.search(f'(?s)id="rules-{game}".*?</section>', RULES_PAGE.read_text("utf-8"))[0]
    assert f'href="#lesson={name}"' in card


def test_show_me_points_out_the_move():
    app = open_tab(storage_with(), "lesson=trains")
    click(app, "Show me")
    assert "12-5@0" in offered(app)
    assert app.screen.state.hint.move.train == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_game_offers_its_lesson_and_none_forces_it(game):
    name = look_of(GAMES[game]).lesson(GAMES[game])
    app = open_tab(storage_with(), game)
    assert (name in LESSONS, dialog(app)) == (True, "")
    if GAMES[game].is_classic:
        click(app, "Game")
    assert find(app, "a", href=f"#lesson={name}")
    again = open_tab(storage_with(learned=frozenset({f"lesson:{name}"})), game)
    assert not find_all(again, "a", href=f"#lesson={name}")


def test_a_lesson_that_is_not_there_names_those_that_are():
    assert "choose dominoes, block" in dialog(open_tab(storage_with(), "lesson=chess"))


def test_a_lesson_in_the_rules_keeps_the_previews_of_scores():
    assert previews(open_tab(storage_with(), "lesson=fives"))


def test_no_lesson_spells_out_a_name_or_runs_two_numbers_together():
    written = sentences("**/*.py", folder=Path(lessons.__file__).parent)
    names = {str(each.name) for each in (*OPPONENTS.values(), *EMBLEMS)}
    assert [text for text in written if names & set(re.findall(r"\w+", text))] == []
    texts = set(written)
    for path in FOLDER.glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        texts |= {str(catalogue[text].string) for text in written}
    number = r"(\d|\{(?![Nn]ame|partner)\w+\})"
    assert [text for text in texts if re.search(f"{number}[:;.]? {number}", text)] == []
