"""Games that travel as links."""

import re
from dataclasses import replace
from urllib.parse import quote

import pytest

from boneyard.core.deals import shuffled
from boneyard.core.house_rules import Choice, HouseRule
from boneyard.core.phrases import phrase
from boneyard.core.round import Round
from boneyard.records.writer import write_round
from boneyard_web.play.contest import GAMES
from boneyard_web.play.packing import Number, put_moves, take_moves
from boneyard_web.sharing import codes
from boneyard_web.sharing.codes import read_code, write_code
from boneyard_web.sharing.links import deal_route, read_route, review_route, seat_of
from tests.engine.tables import TABLES, after, begun, random_game
from tests.ui.fakes import played_out
from tests.ui.stored import dealt, finished

GAME = finished().round
ROUTE = review_route(GAME)
START = len("review=")


def every_table():
    for rules in TABLES.values():
        for leader in (None, rules.players - 1) if rules.takes_leader else [None]:
            yield rules, leader


def test_every_game_at_every_table_reads_back():
    lettered = 0
    for seed, (rules, leader) in enumerate(every_table()):
        played = Round.dealt(rules, shuffled(rules, seed), leader)
        assert read_route(deal_route(played)) == played
        while played.legal_moves:
            played = played.after(played.legal_moves[seed % len(played.legal_moves)])
        lettered += bool(re.search("@[WENS]", write_round(played)))
        route = review_route(played)
        assert re.fullmatch("review=([0-9A-Za-z]{160}-)*[0-9A-Za-z]{1,160}", route)
        assert (
            30
            <= len(route.removeprefix("review=").replace("-", ""))
            <= (400 if rules.engine else 240)
        )
        assert read_route(route) == played
    assert lettered


def test_an_arm_that_was_named_without_need_is_kept():
    start = dealt().round
    opened = after(Round.dealt(start.rules, sorted(start.deal), 0), "0-0")
    stuck = after(opened, "draw " * 12 + "pass 0-3@E")
    assert read_route(deal_route(stuck)).board == stuck.board
    assert stuck.board.arms[1]


def test_a_dominoes_link_is_short():
    assert max(len(review_route(finished(seed).round)) for seed in range(30)) <= 80


def test_a_record_in_a_link():
    position = played_out(dealt(3, "deltas"), moves=9).round
    assert read_route("play=" + quote(f"# Zoë’s\n{write_round(position)}")) == position


@pytest.mark.parametrize("tail", ["", ".", ").", "%22", "&utm_source=chat"])
def test_the_seat_and_what_chat_programs_add(tail):
    assert read_route(ROUTE + tail) == read_route(review_route(GAME, 1) + tail) == GAME
    assert (seat_of(ROUTE + tail), seat_of(review_route(GAME, 1) + tail)) == (0, 1)


def test_a_link_cut_off_anywhere_says_so():
    for end in range(START, len(ROUTE)):
        with pytest.raises(ValueError, match="cut off") as caught:
            read_route(ROUTE[:end])
    assert f"{len(ROUTE) - START - 1} of {len(ROUTE) - START} characters" in str(caught.value)


@pytest.mark.parametrize("tail", ["&seat=1", "&amp;seat=1", "%26seat%3D1", "&SEAT=1"])
def test_an_earlier_releases_link_cut_off_in_its_seat_says_so(tail):
    assert seat_of(ROUTE + tail) == 1
    for end in range(1, len(tail)):
        with pytest.raises(ValueError, match="cut off"):
            read_route(ROUTE + tail[:end])


def test_one_wrong_character_is_found_wherever_it_is():
    for place in range(START, len(ROUTE)):
        wrong = "y" if ROUTE[place] == "x" else "x"
        with pytest.raises(ValueError, match=f"altered at character {place - START + 1} of"):
            read_route(ROUTE[:place] + wrong + ROUTE[place + 1 :])


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (ROUTE.lower(), "altered in more than one place"),
        (ROUTE + "and", f"should end at character {len(ROUTE) - START}"),
        (ROUTE[:20] + "%20" + ROUTE[20:], "character 14 of its code is ' '"),
        (ROUTE + "&seat=2", "seat 2 in a game for 2"),
        (ROUTE + "&seat=me", "seat is 'me'"),
        (ROUTE + "&seat1", "seat is 'seat1'"),
        (review_route(GAME.rewound(4)), "not over after move 4"),
        ("review=" + "a" * 1001, "too long"),
        ("play=" + "%20" * 70_000, "too long"),
        ("play=game%3Adominoes%0", "cut off in an escape, after 17 characters"),
        ("play=" + quote(write_round(GAME).replace("moves:", "moves: pass")), "line 4, move 1"),
        ("play=" + quote("format: 3\n" + write_round(GAME)), "format 3 is newer"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_link_names_its_cause(route, cause):
    with pytest.raises(ValueError, match=cause):
        read_route(route)


def test_a_link_from_a_later_release(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(codes, "_tag", lambda rules: 20)
        of_a_new_game = write_code(GAME)
    for code in of_a_new_game, write_code(GAME, version=codes.FORMAT + 1):
        with pytest.raises(ValueError, match="newer than this release"):
            read_route(f"review={code}")


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_moves_are_packed_and_read_with_no_hand_known(rules):
    start, *_, end = random_game(rules, 1)
    put_moves(number := Number(), rules, end.moves)
    watched = begun(start)
    for move in take_moves(number, rules):
        watched = watched.after(watched.parse(move))
    assert (watched.moves, number.value) == (end.moves, 0)


def test_every_variant_and_house_rule_has_a_tag_of_its_own():
    tables = {(r.game, r.name, r.choices): codes._tag(r) for r in codes._all_rules()}
    assert len(set(tables.values())) == len(tables)
    assert tables.keys() > {(r.game, r.name, r.choices) for r in TABLES.values()}


def test_two_house_rules_whose_choices_have_one_name_are_told_apart(monkeypatch):
    yes_or_no = Choice("no", phrase("No")), Choice("yes", phrase("Yes"), lambda rules: rules)
    both = tuple(HouseRule(key, phrase(key), yes_or_no) for key in ("one", "other"))
    rules = replace(GAMES["block"], house_rules=both)
    monkeypatch.setattr("boneyard_web.sharing.codes.VARIANTS", [rules])
    for key in "one", "other":
        played = Round.dealt(rules.at_table(**{key: "yes"}), rules.tiles)
        assert read_code(write_code(played)).rules.choices == ((key, "yes"),)
