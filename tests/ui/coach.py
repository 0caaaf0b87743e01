"""A coach with set opinions, for tests of what the page does with them."""

import pytest

from boneyard.coach.verdicts import Rated, Verdict
from boneyard.core.phrases import phrase
from boneyard_web.storage.skill import SKILL
from tests.ui.positions import own_turns, plays, worked
from tests.ui.stored import everything


def better_than(played, move):
    return next(other for other in plays(played) if other != move)


def judged_of(saves, player):
    return [each for each in everything(saves, SKILL) if each.player == saves.roster.find(player)]


@pytest.fixture
def slips(monkeypatch):
    """A round, and two positions in it at which the player gave away 10% and then 40%."""
    end = worked("no double dealt")
    lesser, worse, *_ = (p for p in own_turns("no double dealt") if plays(p)[1:])
    losses = {len(lesser.steps): 0.1, len(worse.steps): 0.4}

    def judge(view, move, _names):
        yield None
        then = end.rewound(len(view.steps))
        assert (view, move) == (then.view(view.seat), end.moves[len(view.steps)])
        if not (loss := losses.get(len(view.steps))):
            return Verdict(only := Rated(move, 0.5), (only,))
        best, made = (
            Rated(better_than(then, move), 0.8),
            Rated(move, 0.8 - loss, True),
        )
        rest = (made._replace(move=m) for m in view.legal_moves if m not in (move, best.move))
        levels = 0.2, 0.1, 0
        return Verdict(made, (best, *rest, made), levels, phrase("it keeps a way out"))

    monkeypatch.setattr("boneyard_web.screens.analysis.judge", judge)
    return end, lesser, worse
