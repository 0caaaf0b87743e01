"""What a play does wrong by the player's own train."""

from collections.abc import Iterator

from boneyard.bots.reasons.clauses import Clause
from boneyard.bots.reasons.faults.sequel import Sequel
from boneyard.bots.reasons.trains import facts_of
from boneyard.core.phrases import phrase


def about_the_train(made: Sequel, better: Sequel) -> Iterator[Clause]:
    own, other = (facts_of(each.view, each.move) for each in (made, better))
    stays = made.view.seat in made.board.marked and not own.lays_two
    yield stays and other.unmarks, phrase("it leaves the marker on your train")
    is_shorter = own.run + own.is_own < other.run + other.is_own
    yield is_shorter, phrase("fewer of your bones can then go on your own train")
