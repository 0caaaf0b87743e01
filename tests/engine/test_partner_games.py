"""The partner games of the Caribbean and Brazil, ruling by ruling."""

import pytest

import boneyard
from boneyard.core.deals import shuffled
from boneyard.core.match import Match
from boneyard.core.refusals import IllegalMoveError
from boneyard.games.variants import find_rules
from tests.engine.tables import after, earned, legal, table

NAMES = ("cuban", "dominican", "jamaican", "brazilian")
every_game = pytest.mark.parametrize("name", NAMES)


def blocked(name, *left, **house_rules):
    """Seat 0 lays 6-6 and nobody can follow. Each seat is left with the bone that is named."""
    others = ("0-0", "0-1", "1-1")
    hands = [f"6-6 {left[0]}", *(f"{a} {b}" for a, b in zip(others, left[1:], strict=True))]
    return table(name, *hands, moves="6-6 pass pass pass pass", **house_rules)


def out(name, seat, **house_rules):
    """That seat goes out at once, and leaves the others 3, 7 and 9 pips in their order."""
    hands = ["1-2", "3-4", "4-5"]
    hands.insert(seat, "5-6")
    return table(name, *hands, leader=seat, moves="5-6", **house_rules)


def following(played, earlier=()):
    match = Match(played, 1000, earlier)
    return match.next_round(shuffled(match.next_rules, 1)).round


@pytest.mark.parametrize(
    ("name", "bones", "hand", "target"),
    [
        ("cuban", 55, 10, 100),
        ("dominican", 28, 7, 200),
        ("jamaican", 28, 7, 6),
        ("brazilian", 28, 7, 6),
    ],
)
def test_the_set_the_hand_and_the_target(name, bones, hand, target):
    rules, view = find_rules("dominoes", name), boneyard.new_game("dominoes", name).view(0)
    assert (len(rules.tiles), rules.target, rules.is_anticlockwise) == (bones, target, True)
    assert (view.hand_sizes, view.stock_size) == ((hand,) * 4, bones - 4 * hand)
    assert [rules.side(seat) for seat in range(4)] == [0, 1, 0, 1]


@every_game
def test_nobody_draws_and_one_who_can_play_must(name):
    played = table(name, "6-6 0-1", "1-2 2-3", "5-6 3-3", "4-4 4-5", moves="6-6")
    assert legal(played) == ["pass"]
    with pytest.raises(IllegalMoveError, match="cannot pass while"):
        after(played, "pass pass")


@every_game
def test_the_highest_double_opens_the_first_round(name):
    played = table(name, "5-6 0-1", "1-2 2-3", "3-3 4-5", "2-2 4-6")
    assert (played.turn, legal(played)) == (2, ["3-3"])


@every_game
@pytest.mark.parametrize("seat", range(4))
def test_the_seat_that_went_out_wins_for_its_team_and_leads_any_bone(name, seat):
    played = out(name, seat)
    points = played.outcome.points
    assert played.outcome.winner == seat % 2
    assert points[seat] == points[seat - 2] > 0 == points[seat - 1] == points[seat - 3]
    led = following(played)
    assert (led.turn, len(led.legal_moves)) == (seat, led.rules.hand_size)


@pytest.mark.parametrize(
    ("name", "points"), [("cuban", 12), ("dominican", 19), ("jamaican", 1), ("brazilian", 1)]
)
def test_what_the_winners_score(name, points):
    assert out(name, 0).outcome.points == (points, 0, points, 0)


@pytest.mark.parametrize("name", ["cuban", "jamaican", "brazilian"])
class TestABlock:
    def test_goes_to_the_lightest_single_hand_though_its_team_holds_more(self, name):
        played = blocked(name, "0-2", "0-3", "5-5", "0-4")
        assert (played.outcome.reason, played.outcome.winner) == ("blocked", 0)
        played = blocked(name, "2-3", "5-5", "1-4", "0-2")
        assert (played.outcome.winner, following(played).leader) == (1, 3)
        assert played.outcome.points[1] == (11 if name == "cuban" else 1)

    def test_goes_to_the_lower_seat_of_partners_who_tie(self, name):
        assert following(blocked(name, "5-5", "0-4", "4-5", "0-2")).leader == 1

    def test_goes_to_nobody_if_opponents_tie_and_then_the_highest_double_opens(self, name):
        played = blocked(name, "2-2", "0-4", "4-5", "5-5")
        assert (played.outcome.winner, played.outcome.points) == (None, (0,) * 4)
        assert (following(played).leader, len(following(played).legal_moves)) == (None, 1)


@pytest.mark.parametrize(("next_hand", "winner"), [("0-5", 1), ("2-4", 0), ("3-4", 0)])
def test_a_dominican_block_is_between_the_blocker_and_the_next_seat(next_hand, winner):
    played = blocked("dominican", "1-5", next_hand, "0-2", "0-3", bonuses="no")
    everything = 6 + sum(map(int, next_hand.split("-"))) + 3 + 5
    assert (played.outcome.winner, played.outcome.points[winner]) == (winner, everything)
    assert following(played).leader == winner


@pytest.mark.parametrize(("opening", "bonus"), [("6-6", 25), ("5-6", 50)])
def test_a_pass_as_the_second_move_pays_the_openers_at_once(opening, bonus):
    hands = ("0-0 0-1", f"{opening} 2-3", "1-1 1-2", "2-2 0-2")
    played = table("dominican", *hands, leader=1, moves=f"{opening} pass")
    assert played.points == (0, bonus, 0, bonus)
    assert after(played, "pass").points == played.points


def test_a_pase_corrido_and_a_capicua_add_up():
    hands = ("6-6 5-6 4-5 4-6", "0-0 0-1 0-2 0-3", "1-1 1-2 1-3 2-2", "2-3 3-3 0-4 1-4")
    played = table("dominican", *hands, moves="6-6 pass pass pass 6-5")
    assert (earned(played), played.points[2]) == ({"pase corrido": 25}, 50)
    hands = ("5-5 5-6 4-5", "0-0 0-1 0-2", "1-1 1-2 1-3", "2-2 2-3 4-6")
    played = table("dominican", *hands, moves="5-5 pass pass pass 5-6 pass pass 6-4 4-5")
    assert earned(played) == {"capicua": 25}
    hands = ("4-5 5-6 4-6", "0-0 0-1 0-2", "1-1 1-2 1-3", "2-2 2-3 3-3")
    lap = "pass pass pass"
    played = table("dominican", *hands, leader=0, moves=f"4-5 {lap} 5-6 {lap} 6-4")
    assert earned(played) == {"pase corrido": 25, "capicua": 25}
    assert played.outcome.points == (50 + 25 + 50 + 27, 0, 152, 0)


def test_a_dominican_bonus_is_kept_by_the_team_that_loses_the_round():
    played = blocked("dominican", "5-5", "0-2", "4-5", "4-4")
    assert (played.outcome.winner, played.outcome.points) == (1, (25, 32, 25, 32))


def test_a_match_ends_only_with_a_round_though_a_bonus_passes_the_target():
    hands = ("6-6 5-5", "0-0 0-2", "0-1 4-5", "1-1 4-4")
    match = Match(table("dominican", *hands, moves="6-6 pass"), 200, ((190, 199, 190, 199),))
    assert (match.totals[0], match.is_over) == (215, False)
    match = match.at(after(match.round, "pass pass pass"))
    assert (match.totals[:2], match.winners) == ((215, 231), (1,))


class TestSixLove:
    WON, LOST = (1, 0, 1, 0), (0, 1, 0, 1)

    def test_six_rounds_in_a_row_win(self):
        assert not Match(out("jamaican", 0), 6, (self.WON,) * 4).is_over
        match = Match(out("jamaican", 0), 6, (self.WON,) * 5)
        assert (match.totals, match.winners) == ((6, 0, 6, 0), (0,))

    def test_a_win_by_the_other_team_wipes_both_and_the_highest_double_opens(self):
        played = out("jamaican", 1)
        match = Match(played, 6, (self.WON,) * 5)
        assert (played.outcome.points, match.totals) == (self.LOST, (0, 0, 0, 0))
        assert following(played, match.earlier).leader is None

    def test_the_count_starts_again_after_a_wipe_and_a_tied_block_keeps_it(self):
        earlier = (self.WON, self.LOST, self.LOST, (0,) * 4)
        assert Match(out("jamaican", 3), 6, earlier).totals == (0, 2, 0, 2)

    def test_first_to_six_wipes_nothing(self):
        played = out("jamaican", 1, love="no")
        assert Match(played, 6, (self.WON,) * 5).totals == (5, 1, 5, 1)
        assert following(played, (self.WON,) * 5).leader == 1
        assert Match(played, 6, (self.WON, self.LOST) * 5).winners == (1,)


@pytest.mark.parametrize(
    ("last", "chain", "feat", "points"),
    [
        ("4-6", "1-2 2-3 3-0 0-4", "batida", 1),
        ("4-4", "1-2 2-3 3-0 0-4", "carroca", 2),
        ("1-4", "1-2 2-3 3-0 0-4", "la-e-lo", 3),
        ("4-4", "4-2 2-3 3-0 0-4", "cruzada", 4),
        ("4-6", "4-2 2-3 3-0 0-4", "batida", 1),
    ],
)
def test_the_ways_to_go_out_in_brazil(last, chain, feat, points):
    left = (last, "5-5", "5-6", "6-6")
    hands = (f"{first} {kept}" for first, kept in zip(chain.split(), left, strict=True))
    played = table("brazilian", *hands, leader=0, moves=chain)
    played = played.after(played.legal_moves[0])
    assert (earned(played), played.outcome.points) == ({feat: points}, (points, 0, points, 0))
