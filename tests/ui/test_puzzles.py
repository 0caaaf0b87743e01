"""Puzzles: those that ship, and a player's own mistakes."""

import re
from collections import Counter
from pathlib import Path

import pytest

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard.records.writer import write_round
from boneyard_web.games.commands import Attempt
from boneyard_web.play.contest import GAMES, slug
from boneyard_web.screens.puzzles import collection, sets
from boneyard_web.screens.puzzles.catalogue import GRADES, THEMES, by_game, catalogue
from boneyard_web.screens.puzzles.progress import Progress
from boneyard_web.sharing.links import review_route
from boneyard_web.storage import solved
from boneyard_web.storage.mistakes import MISTAKES, Mistake
from tests.bots.second_search import second_search
from tests.bots.themes import REASONS, theme_of
from tests.ui.coach import better_than
from tests.ui.player import dialog, log, make, open_tab, play_on, press, result, status
from tests.ui.positions import seated, storage_with
from tests.ui.puzzles import previews, puzzle
from tests.ui.stored import (
    backup,
    everything,
    restore,
    results_in,
    rounds_in,
    run,
    set_aside_in,
    tab,
)
from tests.ui.tree import click, find, find_all, text_of

NAMES = list(catalogue())
RELEASED = (Path(__file__).parents[1] / "records" / "released-puzzles.txt").read_text().split()
# No one true fact sets their answers apart, so they are explained by their figures alone.
TOO_DEEP_FOR_A_REASON = {"jsku", "cF5E", "Ki13", "vScH"}


def puzzle_named(saves, name):
    return run(saves, sets.puzzle_named(saves, name))


def mistakes_left(saves):
    return run(saves, sets.unsolved_mistakes(saves)).get("dominoes", [])


def is_unsolved(saves, name):
    if name in catalogue():
        return name not in solved.solved_by(saves, saves.options.player)
    return name in mistakes_left(saves)


def next_of(app):
    return find(app, "a.next").attributes["href"].removeprefix("#puzzle=")


def opened(name, storage=None, hours_later=0):
    app = open_tab(storage or storage_with(), "puzzles")
    app.host.epoch += hours_later * 3600
    app.arrive(f"puzzle={name}")
    return app


def miss(app, name, *, gives_up):
    asked = puzzle_named(app.saves, name)
    if gives_up:
        click(app, "Answer")
    else:
        make(app, better_than(asked.position, asked.answers[0]))


def is_solved_by_its_answer(app, name):
    asked = puzzle_named(app.saves, name)
    make(app, asked.answers[0])
    is_solved = not is_unsolved(app.saves, name)
    assert banner(app).startswith("Solved!" if is_solved else "Right, this time.")
    return is_solved


def banner(app):
    return text_of(find_all(app, "div.banner"))


def test_every_puzzle_that_was_solved_with_the_last_release_still_counts():
    saves = tab()[0]
    solved.add(saves, solved.Solved(saves.roster.id(""), frozenset(RELEASED), {}))
    assert sum(Progress(saves, game).solved for game in GAMES) == len(RELEASED) == 324
    assert Progress(saves, "fives").in_all == len(by_game()["fives"]) + 3


def test_every_game_has_a_set():
    assert len(collection.LINES.strip().splitlines()) == len(NAMES)
    assert list(by_game()) == list(GAMES)
    assert min(map(len, by_game().values())) >= 24
    for game in ("dominoes", "fives", "partners", "dominican"):
        grades = Counter(entry.grade for entry in by_game()[game])
        assert min(grades[grade] for grade in GRADES) >= 12, game
    assert Path(collection.__file__).stat().st_size <= 95 * len(NAMES)


@pytest.mark.parametrize("game", GAMES)
def test_each_has_one_answer_and_the_theme_of_the_reason_for_it(game):
    puzzles = [puzzle(entry.name) for entry in by_game()[game]]
    assert len({each.position.deal for each in puzzles}) == len(puzzles)
    assert set(REASONS) == set(THEMES)
    for each in puzzles:
        view, [answer] = each.position.view(each.position.turn), each.answers
        assert slug(view.rules) == game
        assert answer in view.legal_moves != (answer,)
        assert each.best > each.other
        assert 0 < each.entry.missed < 100
        assert each.entry.theme == theme_of(view, answer)
        assert (each.entry.theme == "ahead") == (each.name in TOO_DEEP_FOR_A_REASON)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.long] * bool(i % 60)) for i, n in enumerate(NAMES)]
)
def test_a_second_search_finds_the_same_answer(name):
    assert (second_search(puzzle(name).position).move,) == puzzle(name).answers


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("name", [entries[0].name for entries in by_game().values()])
def test_the_answer_is_explained_and_can_be_played_out(name):
    app, asked = opened(name), puzzle(name)
    before = len(log(app))
    press(app, "h")
    assert "no hint" in status(app)
    make(app, asked.answers[0])
    app.host.settle()
    assert re.match("Solved! (Play|Pick|Draw)", banner(app))
    assert (len(log(app)), is_unsolved(app.saves, name)) == (before + 1, False)
    click(app, "Play it out")
    play_on(app)
    assert find(result(app), "a", "Next puzzle")
    assert (results_in(app.saves), rounds_in(app.saves)) == ([], [])


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_miss_or_a_look_at_the_answer_leaves_it_to_come_round_again(gives_up):
    app, asked = opened(name := NAMES[0]), puzzle(NAMES[0])
    before = log(app)
    if gives_up:
        click(app, "Answer")
    else:
        make(app, better_than(asked.position, asked.answers[0]))
        assert (log(app), status(app)) == (before, "There is a better move: try again.")
        make(app, asked.answers[0])
    assert "Solved" not in banner(app)
    assert find(app, "a", "Next puzzle").attributes["href"] != f"#puzzle={name}"
    rest = frozenset(entry.name for entry in by_game()["dominoes"]) - {name}
    solved.add(app.saves, solved.Solved(app.saves.roster.find(""), rest, {}))
    app.arrive("puzzles")
    assert "comes round again within 12 hours" in text_of(app)
    app.host.epoch += 12 * 3600
    assert next_of(app) == name
    app.arrive(f"puzzle={name}")
    make(app, asked.answers[0])
    assert find(find(app, "div.banner"), "a", "All puzzles")
    app.arrive("puzzles=dominoes")
    assert "You have solved them all." in text_of(app)


@pytest.mark.parametrize("game", GAMES)
def test_each_wrong_move_is_explained_with_its_cost_and_the_answer_is_kept_back(game):
    asked = puzzle(max(by_game()[game], key=lambda entry: entry.figures.count(",")).name)
    app, [answer] = opened(asked.name), asked.answers
    for move in asked.wrong:
        app.screen.perform(Attempt(move))
        named = "that" if isinstance(move, Action) else spell(move.tile)
        assert re.fullmatch(rf"Not {named}.*: .+\. It (gives away|takes your).*\d.*", banner(app))
        if not isinstance(answer, Action) and named != spell(answer.tile):
            assert spell(answer.tile) not in re.findall(r"\d+(?:-\d+)+", banner(app))


@pytest.mark.parametrize("gives_up", [False, True])
@pytest.mark.parametrize("is_own", [False, True])
def test_a_miss_outlasts_a_reload_a_second_tab_and_a_backup(slips, is_own, gives_up):
    end = slips[0]
    (app := open_tab(storage := storage_with(seated(end)), review_route(end))).host.settle()
    name = mistakes_left(app.saves)[0] if is_own else next_of(open_tab(storage, "puzzles"))
    other_tab = opened(name, storage)
    miss(opened(name, storage), name, gives_up=gives_up)
    other_tab.host.advance(0)
    assert not is_solved_by_its_answer(other_tab, name)
    restore(tab(restored := storage_with())[0], backup(tab(storage)[0]))
    for device in (storage, restored):
        listing = open_tab(device, "puzzles")
        offer = find(listing, "a", "Solve: Your mistakes") if is_own else find(listing, "a.next")
        assert offer.attributes["href"] != f"#puzzle={name}"
        assert "does not count" in banner(opened(name, device))
        for hours in (0, 11.9):
            assert not is_solved_by_its_answer(opened(name, device, hours), name)
        assert is_solved_by_its_answer(opened(name, device, 12), name)


def test_a_miss_is_a_players_own_and_unsolves_nothing():
    name, storage = NAMES[0], storage_with(player="Ann")
    miss(app := opened(name, storage), name, gives_up=True)
    app.saves.plans.choose_player("Bo")
    assert is_solved_by_its_answer(opened(name, storage), name)
    miss(opened(name, storage), name, gives_up=True)
    assert is_solved_by_its_answer(opened(name, storage), name)


def test_a_set_whose_last_puzzles_are_all_missed_says_when_they_come_round(slips):
    end = slips[0]
    (app := open_tab(storage := storage_with(seated(end)), review_route(end))).host.settle()
    for name in mistakes_left(app.saves):
        miss(table := opened(name, storage), name, gives_up=True)
    assert not find_all(table, "a", "Next puzzle")
    listing = open_tab(storage, "puzzles")
    assert "comes round again within 12 hours" in text_of(listing)
    assert not find_all(listing, "a", "Solve: Your mistakes")


def test_a_players_own_mistakes_come_back_until_they_are_solved(slips):
    end, lesser, _worse = slips
    app = open_tab(storage := storage_with(seated(end)), review_route(end))
    app.host.settle()
    assert "2 from your reviews" in text_of(open_tab(storage, "puzzles"))
    first, second = mistakes_left(app.saves)
    made = end.moves[len(lesser.steps)]
    for hours, tries, left in ((0, [made], [first, second]), (12, [], [second])):
        table = opened(first, storage, hours)
        for move in (*tries, better_than(lesser, made)):
            make(table, move)
        assert "It wins 80% of the time, and your move then 70%." in banner(table)
        assert mistakes_left(table.saves) == left
    file = backup(table.saves)
    open_tab(storage, review_route(end)).host.settle()
    restore(fresh := tab()[0], file)
    assert set_aside_in(fresh) == []
    assert mistakes_left(tab(storage)[0]) == mistakes_left(fresh) == [second]


def with_mistakes(end, many):
    """A device, and the names of its mistakes, oldest first."""
    (app := open_tab(storage_with(seated(end)), review_route(end))).host.settle()
    found, store = sorted(everything(app.saves, MISTAKES), key=MISTAKES.rank), app.saves.store
    with store.together():
        for n in range(1, many - len(found) + 1):
            later = found[0].order + 1000 * n
            found.append(found[0]._replace(name=f"later:{n}:0:0", order=later))
            store.add(MISTAKES, found[-1])
    return app, [each.name for each in found]


def test_every_one_of_hundreds_of_mistakes_comes_back(slips):
    app, names = with_mistakes(slips[0], many := sets.AT_ONCE + 5)
    app.arrive("puzzles")
    assert f"{many} from your reviews" in text_of(app)
    route, asked = find(app, "a", "Solve: Your mistakes").attributes["href"][1:], []
    while route != "puzzles=dominoes":
        app.arrive(route)
        asked.append(name := route.removeprefix("puzzle="))
        app.screen.perform(Attempt(puzzle_named(app.saves, name).answers[0]))
        route = find(find(app, "div.banner"), "a").attributes["href"][1:]
    assert (sorted(asked[:2]), asked[2:]) == (names[:2], names[2:])
    assert "from your reviews" not in text_of(open_tab(app.host.storage, "puzzles"))


def test_a_mistake_is_offered_however_many_older_ones_are_resting(slips):
    app, (*older, newest) = with_mistakes(slips[0], sets.AT_ONCE + 1)
    missed = dict.fromkeys(older, app.saves.now())
    solved.add(app.saves, solved.Solved(app.saves.roster.find(""), frozenset(), missed))
    app.arrive("puzzles")
    assert find(app, "a", "Solve: Your mistakes").attributes["href"] == f"#puzzle={newest}"


def test_what_is_solved_is_a_players_own_and_a_backup_adds_to_it():
    apps = [opened(name, storage_with(player="Ann")) for name in NAMES[:2]]
    for app, name in zip(apps, NAMES, strict=False):
        make(app, puzzle(name).answers[0])
    restore(saves := apps[0].saves, backup(apps[1].saves))
    total = len(by_game()["dominoes"])
    assert f"2 of {total} solved" in text_of(open_tab(apps[0].host.storage, "puzzles"))
    saves.plans.choose_player("Bo")
    assert Progress(saves, "dominoes").solved == 0


def test_a_puzzle_that_is_not_here_says_so():
    assert "no such puzzle" in dialog(opened("none"))


def test_mistakes_are_offered_under_their_own_game():
    app = open_tab(None, "")
    for game, entries in by_game().items():
        asked = puzzle(entries[0].name)
        record, answers = write_round(asked.position), (str(asked.answers[0]),)
        player = app.saves.roster.id("")
        mistake = Mistake(f"{game}:1:0:1", 1, player, record, answers, (1, 1), (0, 0))
        assert mistake.game == game
        if game in ("draw", "fives"):
            app.saves.store.add(MISTAKES, mistake)
    app.arrive("puzzles=dominican")
    assert "None in this game. You have some in Draw and All Fives." in text_of(app)
    assert not find_all(app, "a", "Solve: Your mistakes")
    find_all(app, "select")[0].handlers["change"]("draw")
    assert "1 from your reviews" in text_of(app)
    app.arrive(find(app, "a", "Solve: Your mistakes").attributes["href"][1:])
    assert banner(app) == "From your game of Draw. Find the best move for the score."
    click(app, "Answer")
    assert find(find(app, "div.banner"), "a").attributes["href"] == "#puzzles=draw"


def test_a_mistake_is_asked_against_the_opponent_that_it_was_made_against(slips):
    end = slips[0]
    (app := open_tab(storage_with(seated(end, level="easy")), review_route(end))).host.settle()
    app.arrive(f"puzzle={mistakes_left(app.saves)[0]}")
    assert [seat.level for seat in app.screen.state.game.setup.seats] == [None, "easy"]


@pytest.mark.parametrize("seat", range(4))
def test_names_go_round_from_the_players_seat(seat):
    name = next(e.name for e in by_game()["dominican"] if puzzle(e.name).position.turn == seat)
    names = opened(name).screen.state.names
    assert [each.label for each in names[seat:] + names[:seat]] == ["You", "Otto", "Luna", "Ivy"]


def test_no_preview_of_a_score_gives_the_answer_away():
    def scores(asked):
        view = asked.position.view(asked.position.turn)
        return view.awards_for(asked.answers[0])

    asked = next(filter(scores, (puzzle(entry.name) for entry in by_game()["fives"])))
    app = opened(asked.name)
    assert (app.saves.options.previews, previews(app)) == (True, [])
    click(app, "Answer")
    assert find(app, "button", "Play it out")
    assert app.screen.state.options.previews
