"""Matches, more seats, people who share a device, and what each may see."""

import re
from itertools import accumulate
from pathlib import Path

import pytest

from boneyard.core.tiles import spell
from boneyard_web.play.contest import GAMES
from tests.ui.player import (
    choose,
    dialog,
    hand,
    hi_score,
    log,
    moves,
    offered,
    open_tab,
    play_on,
    press,
    reload,
    result,
    saved,
    sit,
    status,
)
from tests.ui.positions import (
    RACES,
    arranged,
    first,
    fork,
    plays,
    random_play,
    seated,
    short_target,
    storage_with,
)
from tests.ui.setups import set_up
from tests.ui.stored import results_in
from tests.ui.tree import click, draw, fill, find, find_all, name_of, submit, text_of, walk

WEB = Path(__file__).parents[2] / "web"
MATCHES = [game for game, rules in GAMES.items() if rules.target]


def named_tiles(tree):
    """Every tile that is spelt, in any text or attribute, or that is pictured."""
    spelt, pictured = [], []
    for node in walk(tree):
        spelt += [*node.attributes.values(), node.key or ""]
        spelt += [child for child in node.children if isinstance(child, str)]
        if node.children and "Master Tile" not in node.attributes.get("aria-label", ""):
            marks = [c.attributes for c in node.children if not isinstance(c, str)]
            pictured.append(" ".join(m.get("data-pips", m.get("data-number", "")) for m in marks))
    words = re.findall(r"(?<![\w,.(-])\d+(?:-\d+)+(?![\d.j])", " ".join({*spelt})) + pictured
    return {tuple(sorted(map(int, re.findall(r"\d+", word)))) for word in {*words}}


def without_board(app):
    """The board's description lists the numbers that its gaps need, which look like tiles."""
    tree = draw(app)
    find(find(tree, id="board"), "canvas").attributes.pop("aria-label")
    return tree


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_link_and_illustrated_rules(game):
    assert f'href="#{game}"' in (WEB / "home.html").read_text("utf-8")
    rules = (WEB / "rules.html").read_text("utf-8")
    section = re.search(rf'id="rules-{game}".*?</section>', rules, re.DOTALL)[0]
    assert str(GAMES[game].title) in section
    assert re.search("data-pips|data-number", section)


@pytest.mark.parametrize("people", [1, 2])
@pytest.mark.parametrize("game", GAMES)
def test_the_page_never_names_a_hidden_tile(game, people):
    players = max(GAMES[game].player_counts)
    app = sit(seated(next(random_play(game, people, players)), *["Ann", "Bo"][:people]))
    shown_to = []

    def check():
        page = without_board(app)
        played, tiles = app.saves.shelf.load(game).round, hand(page)
        seat = 0 if people == 1 else played.turn if tiles else None
        assert seat is None or seat < people
        own = () if seat is None else played.hands[seat]
        hidden = {*played.stock, *(tile for held in played.hands for tile in held)} - {*own}
        named = named_tiles(page)
        assert named >= {*own}
        assert not named & hidden
        assert not {piece.tile for piece in app.screen.stage.scene.pieces} & hidden
        shown_to.append(seat)

    play_on(app, each=check)
    assert {*shown_to} == ({0} if people == 1 else {None, 0, 1})


def test_under_the_cover_no_key_or_dialog_gives_a_hand_away():
    app = sit(before := seated(played := fork(), "Ann", "Bo"))
    for keys in ("35", "24", "00", "d", "p", "h", "u"):
        press(app, keys)
        app.host.settle()
        assert not re.search("not in your hand|fit", status(app))
        assert (hand(app), offered(app), saved(app)) == ([], [], before)
    choose(app, "Tiles not yet seen")
    assert named_tiles(find(app, "dialog")) >= {*played.hands[0], *played.hands[1]}


def test_the_cover_returns_between_turns_and_after_a_reload():
    app = sit(seated(fork(), "Ann", "Bo"))
    click(app, "Show my hand")
    assert "3-5" in hand(app)
    assert hand(reload(app)) == []
    press(app, "31")
    assert hand(app) == []
    assert "Bo" in text_of(find(app, role="alert"))


@pytest.mark.parametrize("by_key", [False, True])
def test_a_hand_can_be_covered_again_with_all_that_would_give_it_away(by_key):
    app = sit(before := seated(played := fork(), "Ann", "Bo"))
    press(app, "dvv")
    assert "Show your hand" not in status(app)
    press(app, "h")
    app.host.settle()
    assert "%" in status(app)
    press(app, "cc") if by_key else click(app, "Cover")
    assert not named_tiles(without_board(app)) & {*played.hands[0]}
    assert (app.screen.stage.scene.places, saved(app).round) == ((), before.round)
    click(app, "Show my hand")
    assert len(hand(app)) == 5


def test_people_who_share_a_classic_game_have_no_hi_score():
    app = sit(seated(fork(), "Ann", "Bo"))
    play_on(app)
    assert "Hi-Score" not in text_of(app)
    assert hi_score(app, "Ann") == hi_score(app, "Bo") == hi_score(app) == 0


def figures(row):
    return tuple(int(text_of(c).split()[-1].replace("−", "-")) for c in find_all(row, "td"))


@pytest.mark.parametrize("game", RACES)
def test_a_match_runs_to_its_target_through_reloads(game):
    app, target = open_tab(storage_with(), game), short_target(game)
    fill(app, "Play to", str(target))
    submit(app)
    for seed in range(60):
        play_on(app, seed)
        app = reload(app)
        match = saved(app).match
        best = max(match.totals)
        is_won = best >= target and match.totals[: match.rules.sides].count(best) == 1
        assert ("match" in text_of(find(result(app), "h2"))) == is_won
        choose(app, "Score sheet")
        _, *rounds, totals = find_all(find(app, "dialog"), "tr")
        columns = list(zip(*match.points_by_round, strict=True))[: match.rules.sides]
        kept = [accumulate(column) if match.rules.teams else column for column in columns]
        assert [*map(figures, rounds)] == list(zip(*kept, strict=True))
        assert figures(totals) == tuple(map(sum, columns))
        click(app, "Close")
        if is_won:
            break
        click(app, "Next round")
        assert len(saved(app).match.points_by_round) == seed + 2
    assert len(results_in(app.saves)) == 1
    assert hi_score(app) == 0


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        *(("target", bad, "whole number") for bad in ("", "0", "-5", "1.5", "²", "9" * 5000)),
        ("seat_1", "easy", "person"),
        ("seat_1", "x" * 25, "at most"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_setup_names_its_fault_and_deals_nothing(field, value, cause):
    app = open_tab(storage_with(), "block")
    set_up(app, **{field: value})
    submit(app)
    assert cause in text_of(find(app, role="alert"))
    assert saved(app) is None


def test_a_person_alone_in_any_seat_has_the_hand():
    app = open_tab(storage_with(), "partners")
    set_up(app, seat_1="easy", seat_3="")
    submit(app)
    assert hand(app) == [spell(tile) for tile in saved(app).round.hands[2]]
    seats = find_all(app, data_seat=True)
    assert [seat.attributes["data-seat"] for seat in seats] == ["3", "0", "1"]
    assert [text_of(find(seat, "small.team")) for seat in seats] == ["Them", "Us", "Them"]


def test_the_seat_to_move_is_marked():
    for played in list(random_play("partners", 3))[1:9]:
        marked = find(sit(seated(played)), data_to_move=True)
        assert text_of(find(marked, "bdi")) == ["You", "Sol", "Luna", "Ivy"][played.turn]


def test_all_fives_shows_the_running_count():
    hands = "6-6 0-0 0-1 0-2 0-3 0-4 0-5", "3-6 1-1 1-2 1-3 1-4 1-5 2-2"
    for made, count in (("6-6", "6 + 6 = 12"), ("6-6 6-3", "3 + 6 + 6 = 15")):
        app = sit(seated(arranged("fives", *hands, moves=made)))
        assert text_of(find(app, "p.tally")) == f"Count {count}"
    assert "+15" in log(app)[-1]


@pytest.mark.parametrize("game", ["muggins", "fives"])
def test_arms_that_would_score_differently_are_asked_for_even_after_digits(game):
    played = first(game, lambda p: p.turn == 0 and any(move.arm for move in plays(p)))
    *_, move = (move for move in plays(played) if move.arm)
    arms = [str(other) for other in plays(played) if other[:2] == move[:2]]
    app = sit(seated(played))
    press(app, f"{move.inner}{move.outer}")
    assert sorted(offered(app)) == arms
    assert len({name_of(node) for node in find_all(app, data_move=True)}) == len(arms) > 1
    click(app, data_move=str(move))
    assert moves(app)[-1] == str(move)


@pytest.mark.parametrize("figure", ["bridge", "hexagon"])
def test_a_bridge_or_a_hexagon_is_shown_when_it_is_made(figure):
    played = first("scored", lambda p: p.awards and p.turn == 0 and p.awards[-1].why == figure)
    app = sit(seated(played))
    assert figure in status(app)
    assert figure in log(app)[-1]
    assert {"bridge": 3, "hexagon": 6}[figure] in map(len, app.screen.stage.scene.glows)


def test_giving_up_a_match_between_rounds_asks_first():
    app = sit(seated(first("block", lambda p: p.outcome), target=2000))
    press(app, "q")
    assert "loss" in dialog(app)


def test_a_tab_that_deals_second_sits_down_at_the_first_ones_match():
    first = open_tab(None, "block")
    second = open_tab(first.host.storage, "block")
    for app in first, second:
        submit(app)
    assert "This match was waiting for you" in text_of(second)
    assert second.screen.state.game.id == first.screen.state.game.id
