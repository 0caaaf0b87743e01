"""A seat that was claimed is no way out of a match, and no way into another's seat."""

import pytest

from boneyard_web.friends import deeds
from boneyard_web.friends.duties import Deed
from boneyard_web.friends.events import ROLL, Told
from boneyard_web.friends.summons import Chore, chore_at, summonses
from boneyard_web.friends.terms import Kind
from boneyard_web.waking.post import Reason
from tests.ui.company import banner, cards, device, exchange, heading, notice, place_of, rest, use
from tests.ui.party import claimed, come_back, moved_seat, standing
from tests.ui.player import dialog
from tests.ui.tree import click, find, text_of

pytestmark = pytest.mark.usefixtures("small_budget")


def appealed(seed=0):
    party, ann, old, new = moved_seat(seed, target=500)
    left = old.shared.tip.id
    party.play_round()
    before = ann.shared.tip.id
    come_back(party, old)
    return party, (ann, old, new), left, before


@pytest.mark.parametrize("seed", range(3))
def test_the_old_browser_cannot_undo_a_round_by_itself(seed):
    _party, (ann, old, new), left, before = appealed(seed)
    assert (ann.shared.tip.id, new.shared.tip.id, old.shared.tip.id) == (before, before, left)
    assert ann.table.appeal_to_judge == old.table.own_appeal is not None
    assert (chore_at(ann.place), chore_at(old.place)) == (Chore.ANSWER, None)
    assert [summons.reason for summons in summonses(old.place).values()] == [Reason.ASKED]


def test_nor_a_match_that_it_has_lost():
    party, ann, old, _new = moved_seat(target=1)
    before = party.play_out().people[0].table.latest
    come_back(party, old)
    assert (ann.table.latest.verdict, ann.table.is_over) == (before.verdict, True)


def test_with_consent_everyone_is_back_at_the_round_that_it_left():
    party, (ann, old, new), left, _before = appealed()
    new.sign(Deed(ROLL, Told(99, Kind.ALLOWED, old.table.own_appeal.id, old.id)))
    party.exchange()
    assert ann.shared.tip.id != left
    ann.tell(deeds.answer_appeal, allowed=True)
    party.exchange()
    assert (ann.shared.tip.id, new.table.me, old.table.own_appeal) == (left, None, None)
    assert len({standing(each.table) for each in party.people}) == 1


def test_a_refusal_is_final_so_that_the_opponent_has_no_way_out_either():
    party, (ann, old, new), _left, before = appealed()
    consent = deeds.answer_appeal(ann.table, allowed=True)
    ann.tell(deeds.answer_appeal, allowed=False)
    ann.sign(Deed(ROLL, *consent))
    party.exchange()
    assert (new.shared.tip.id, ann.table.appeal_to_judge) == (before, None)
    assert (old.table.own_appeal.is_lost, summonses(old.place)) == (True, {})


def test_a_rematch_ends_the_question():
    party, ann, old, new = moved_seat()
    new.tell(deeds.resign)
    party.exchange()
    for each in ann, new:
        each.tell(deeds.ask_for_rematch)
    come_back(party, old)
    assert (ann.table.match, ann.table.appeal_to_judge) == (2, None)
    assert old.table.own_appeal.is_lost


@pytest.mark.parametrize("seed", range(4))
def test_until_an_opponent_has_answered_its_move_the_claim_is_simply_undone(seed):
    party, ann, old, new = moved_seat(seed)
    left = old.shared.tip.id
    while ann.shared.people.index(new.id) not in ann.shared.movers:
        party.step()
    come_back(party, old)
    assert (ann.shared.tip.id, ann.table.appeals) == (left, [])


@pytest.mark.parametrize("answer", ["Go back", "Play on"])
def test_each_page_says_what_is_asked_and_what_came_of_it(answer):
    party, *_ = moved_seat(target=500)
    party.play_round()
    ann, old, new = apps = [device(party.route(number)) for number in range(3)]
    exchange(*apps)
    assert heading(old) == "Another browser has your seat"
    use(old, "Take it back")
    exchange(*apps)
    assert "Bob’s old browser asks to go back" in banner(ann)
    assert "old browser" not in notice(ann)
    assert "To come back to this round, Ann must agree." in banner(old)
    use(ann, answer)
    if answer == "Go back":
        assert "will be undone" in dialog(ann)
        click(find(ann, "dialog"), answer)
        rest(ann, 0)
    exchange(*apps)
    assert "old browser" not in banner(ann)
    if answer == "Go back":
        assert (place_of(new).me, "Another browser" in banner(old)) == (None, False)
        assert "the game has returned to its round" in text_of(new)
    else:
        assert place_of(new).me
        assert heading(old) == "Another browser has your seat"
        use(old, "Forget it here", "Forget it")
        assert cards(old) == []


def test_an_opponent_who_has_changed_browser_too_is_still_asked():
    party, ann, old, new = moved_seat(target=500)
    new_ann = claimed(party, ann, new)
    party.play_round()
    playing = new.shared.tip.id
    come_back(party, old)
    assert old.table.own_appeal
    assert new_ann.table.appeal_to_judge
    assert new.shared.tip.id == new_ann.shared.tip.id == playing
    new_ann.tell(deeds.answer_appeal, allowed=False)
    party.exchange()
    assert old.table.has_lost_appeal
    assert new.shared.tip.id == new_ann.shared.tip.id == playing
