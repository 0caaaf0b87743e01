"""What the coach has found in a match. It takes the same room before it is known as after."""

from collections.abc import Callable
from functools import partial

from boneyard.core.moves import Action
from boneyard_web.games.figures import amount, rounded
from boneyard_web.games.panels import open_tiles
from boneyard_web.screens.review.summary import LUCK
from boneyard_web.screens.summary.inquest import Inquest, Slip
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, icon


def luck(inquest: Inquest, rounds: int) -> Node:
    """A mark for each round, pointing up or down. None shows until all are known."""

    def mark(number: int) -> Node:
        grade = inquest.fortunes.get(number)
        if grade is None:
            return el("li", aria_hidden="true")
        told = _("Round {number}: {luck}", number=number, luck=LUCK[grade])
        return el("li", el("span.hidden", told), data_grade=grade, title=told)

    words = _("The coach is looking…")
    key = [el("span", _("helped"), data_luck="good"), el("span", _("hurt"), data_luck="bad")]
    if inquest.costliest is not None:
        words = say(LUCK[inquest.fortune])
    return el(
        "section.fortunes",
        el("p", words, role="status"),
        el("ol", map(mark, range(1, rounds + 1)), aria_label=_("Luck, round by round")),
        el("small", _("Luck by round:"), key, aria_hidden="true"),
    )


def costliest_moves(inquest: Inquest, rounds: int, review: Callable[[Slip], None]) -> Node:
    """None is offered until all are known, so that none gives way to another under a thumb."""
    listed: Child = _progress(inquest, rounds)
    if inquest.costliest:
        listed = el("ol", (el("li", _move(each, review)) for each in inquest.costliest))
    elif inquest.costliest is not None:
        listed = el("p", icon("check"), _("No clear mistake in the whole match."))
    return el("section.costliest", el("h2", _("Your costliest moves")), listed)


def _progress(inquest: Inquest, rounds: int) -> Node:
    done = len(inquest.fortunes)
    words = _("Judging round {number} of {rounds}", number=min(done + 1, rounds), rounds=rounds)
    share = f"{(done + inquest.through_round) / rounds:.2f}"
    return el(
        "p.judging",
        el("b", words),
        el("progress", value=share, aria_label=_("Moves judged")),
        el("span", _("They follow once every round has been judged.")),
    )


def _move(slip: Slip, review: Callable[[Slip], None]) -> Node:
    rules, mistake = slip.played.rules, slip.mistake
    move = slip.played.moves[mistake.turn - 1]
    best, made = (rounded(rules, sum(figures)) for figures in (mistake.best, mistake.made))
    where = _("Round {round}, move {move}", round=slip.number, move=mistake.turn)
    cost = amount(rules, made - best, with_sign=True)
    tile = None if isinstance(move, Action) else open_tiles(rules, [move.tile])
    label = [el("span.where", where), " ", tile, " ", el("b", cost), icon("next")]
    return button(label, partial(review, slip))
