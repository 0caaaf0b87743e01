"""House rules, from set-up to the table, its history and its invitations."""

import pytest

from boneyard.core.deals import misdealt_seat
from boneyard.core.match import Match
from boneyard.core.round import Round
from boneyard_web.friends.format_1.deals import deal_of
from boneyard_web.friends.format_1.table import OldTable, Player, Seating
from boneyard_web.friends.links import MAX_ROUTE
from boneyard_web.friends.terms import Terms
from boneyard_web.play.contest import GAMES, Seat, slug
from boneyard_web.sharing.links import deal_route
from tests.engine.tables import TABLES, random_game
from tests.ui.company import device, place_of
from tests.ui.fakes import open_app
from tests.ui.party import Party, dealt_party
from tests.ui.player import choose, dialog, hand, saved
from tests.ui.positions import storage_with
from tests.ui.setups import answer, answered, chairs
from tests.ui.stored import contest_at, rounds_in, tab
from tests.ui.tree import click, find, find_all, submit, text_of

HAND, TEAMS, SET = "Bones in a hand", "Four play as two teams", "The set"
CHANGED = {name: rules for name, rules in TABLES.items() if rules.choices}


def side_effect(app):
    return text_of(find(app, "p.side-effect"))


@pytest.mark.parametrize("name", [name for name, rules in CHANGED.items() if rules.target])
def test_each_is_offered_played_shown_remembered_and_put_in_an_invitation(name):
    rules = CHANGED[name]
    [rule] = (rule for rule in rules.house_rules if rule.key in dict(rules.choices))
    choice, game = rules.choice_of(rule), slug(rules)
    app = open_app(game)
    answer(app, str(rule.label), choice.name)
    submit(app)
    assert saved(app).rules.choices == rules.choices
    choose(app, "This table’s rules")
    assert str(choice.in_words) in dialog(app)
    assert tab(app.host.storage)[0].plans.setup(game).house_rules == rules.choices
    host = device(game)
    answer(host, str(rule.label), choice.name)
    click(host, "Invite")
    host.host.settle()
    guest = device(find(host, data_link=True).attributes["data-link"].partition("#")[2])
    assert str(choice.in_words) in text_of(find(guest, "p.terms"))


def test_the_later_of_two_choices_that_clash_stands_and_the_page_says_so():
    app = open_app("draw")
    answer(app, TEAMS, "yes")
    assert (len(chairs(app)), side_effect(app)) == (4, "4 now play.")
    answer(app, HAND, "9")
    assert (answered(app, TEAMS), len(chairs(app))) == (["No"], 3)
    assert side_effect(app) == "“Four play as two teams” is now off. 3 now play."
    answer(app, "Players", 4)
    assert answered(app, HAND) == ["Usual"]
    answer(app, HAND, "7")
    assert (side_effect(app), len(chairs(app))) == ("", 4)


def test_a_long_match_of_trains_has_a_round_for_each_double_of_its_set():
    app = open_app("train")
    answer(app, "Players", 8)
    answer(app, "How long", 13)
    answer(app, SET, "9")
    assert (answered(app, "How long"), len(chairs(app))) == (["Long 10 rounds"], 4)
    assert not find_all(open_app("jamaican"), aria_label="How long")


@pytest.mark.parametrize(
    ("game", "question", "name", "keeps"),
    [
        ("cuban", "The winners score", "all", True),
        ("block", HAND, "5", False),
        ("train", SET, "9", False),
    ],
)
def test_before_a_first_move_only_a_change_of_scoring_keeps_the_deal(game, question, name, keeps):
    app = open_app(game)
    submit(app)
    before = saved(app).round.deal
    choose(app, "Players and rules")
    answer(app, question, name)
    assert ("Changes apply to this deal." if keeps else "This deals again.") in dialog(app)
    submit(app)
    assert (saved(app).round.deal == before) == keeps
    assert len(hand(app)) == saved(app).rules.hand_size


def test_practice_offers_only_what_leaves_its_moves_as_they_are():
    app = open_app(deal_route(next(random_game(GAMES["cuban"], 1))))
    choose(app, "Players and rules")
    assert "The winners score" in dialog(app)
    assert "five doubles" not in dialog(app)


@pytest.mark.parametrize("name", TABLES)
def test_a_finished_round_is_kept_with_its_house_rules(name):
    rules = TABLES[name]
    *_, end = random_game(rules, 1)
    seats = (Seat(), *[Seat(level="easy")] * (rules.players - 1))
    contest = contest_at(Match(end, rules.target), seats)
    [kept] = rounds_in(tab(storage_with(contest))[0])
    assert (kept.replayed().moves, kept.rules.sides) == (end.moves, rules.sides)
    assert kept.rules.choices == rules.choices


@pytest.mark.parametrize(("seed", "is_misdealt"), [(0, False), (1, False), (85, True)])
def test_friends_deal_again_only_where_a_hand_has_five_doubles(seed, is_misdealt):
    def hands(**rules):
        people = dealt_party("dominican", seed=seed, **rules).people
        return [[*p.table.findings.known(p.shared, n).values()] for n, p in enumerate(people)]

    def has_five_doubles(dealt):
        return any(sum(low == high for low, high in each) >= 5 for each in dealt)

    usual, strict = hands(), hands(redeal="yes")
    assert [len(each) for each in strict] == [7] * 4
    assert (has_five_doubles(usual), has_five_doubles(strict)) == (is_misdealt, False)
    assert (strict != usual) == is_misdealt


def test_a_table_of_format_1_deals_again_only_where_a_hand_has_five_doubles():
    ids = tuple(f"{number:016x}" for number in range(4))
    terms = Terms(ids[0], "dominican", 4, 200, (), ids[0], "0" * 32)
    table = OldTable(terms, tuple(Player(each, each) for each in ids), Seating(0, ids), "0" * 32)
    strict = table._replace(terms=table.terms._replace(house_rules=(("redeal", "yes"),)))
    rules, again = strict.terms.rules, 0
    for number in range(1, 600):
        usual, deal = deal_of(table, 1, number), deal_of(strict, 1, number)
        Round.dealt(rules, deal)
        assert (deal == usual) == (misdealt_seat(rules, usual) is None)
        again += deal != usual
    assert again


def test_eight_friends_play_trains_through_a_change_of_engine_within_a_link():
    party = Party("train", 8, target=2)
    assert party.people[0].table.terms.rules.players == 8
    party.seat().play_round()
    engines = [stage.match.round.board.engine for stage in party.people[0].table.course.stages]
    assert engines == [12, 11]
    route = party.play_out().route()
    assert len(route) < MAX_ROUTE / 2
    table = place_of(device(party.route(0))).table
    assert (table.is_over, table.latest.match.round.board.engine) == (True, 11)
    assert table.latest.match.points_by_round == party.people[0].table.latest.match.points_by_round
