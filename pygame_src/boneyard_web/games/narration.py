"""The game in words, for the log, the status line, hints and screen readers."""

from collections.abc import Sequence
from typing import NamedTuple

from boneyard.core.moves import Action, AnyStep, Move
from boneyard.core.phrases import Phrase, phrase, series
from boneyard.core.scoring import Award, Why
from boneyard.core.tiles import spell
from boneyard.core.view import AnyView
from boneyard_web.games.kinds import look_of
from boneyard_web.play.seat_names import AboutSeat, Name
from boneyard_web.ui.text import _, in_context, say, sentence
from boneyard_web.ui.widgets import signed

# A {tile}, or what was {drawn}, comes with its points.
_OPENED = AboutSeat(phrase("You opened with {tile}."), phrase("{Name} opened with {tile}."))
_PLAYED = AboutSeat(phrase("You played {tile}."), phrase("{Name} played {tile}."))
_PLAYED_THERE = AboutSeat(
    phrase("You played {tile} {where}."), phrase("{Name} played {tile} {where}.")
)
_STOPPED = AboutSeat(phrase("You ended your run."), phrase("{Name} ended the run."))
_PASSED_FIRST = AboutSeat(
    phrase("You passed on the first bone ({points} to the other team)."),
    phrase("{Name} passed on the first bone ({points} to the other team)."),
)
_SEEN = in_context("one that is drawn", "{tile}")  # some languages give it an article
_PICKED = AboutSeat(phrase("You picked {drawn}."), phrase("{Name} picked {drawn}."))
_DREW = AboutSeat(phrase("You drew {drawn}."), phrase("{Name} drew {drawn}."))
_PASSED = AboutSeat(phrase("You passed."), phrase("{Name} passed."))
_PAID_TO_PASS = AboutSeat(phrase("You passed ({points})."), phrase("{Name} passed ({points})."))
_AFTER_DRAWING = {
    _PLAYED: AboutSeat(
        phrase("You drew {drawn} and played {tile}."),
        phrase("{Name} drew {drawn} and played {tile}."),
    ),
    _PLAYED_THERE: AboutSeat(
        phrase("You drew {drawn} and played {tile} {where}."),
        phrase("{Name} drew {drawn} and played {tile} {where}."),
    ),
    _PASSED: AboutSeat(
        phrase("You drew {drawn} and passed."), phrase("{Name} drew {drawn} and passed.")
    ),
    _PAID_TO_PASS: AboutSeat(
        phrase("You drew {drawn} and passed ({points})."),
        phrase("{Name} drew {drawn} and passed ({points})."),
    ),
}
FEATS = {
    Why.PASE_CORRIDO: phrase("pase corrido"),
    Why.CAPICUA: phrase("capicúa"),
    Why.CARROCA: phrase("carroça"),
    Why.LA_E_LO: phrase("lá-e-lô"),
    Why.CRUZADA: phrase("cruzada"),
}
_WENT_OUT = AboutSeat(phrase("You went out."), phrase("{Name} went out."))


def is_shown(award: Award, names: Sequence[Name]) -> bool:
    """The classic game gives its bonuses to people alone."""
    return not (award.held and names[award.seat].is_computer)


def describe(view: AnyView, step: AnyStep, names: Sequence[Name]) -> str:
    return _tell(view, [step], names)


def recap(view: AnyView, names: Sequence[Name], seat: int) -> list[tuple[int, str]]:
    """The turns since that seat's last, or else that one: whose each was, and one sentence."""
    told: list[tuple[int, str]] = []
    end, most = len(view.steps), look_of(view.rules).turns_recalled
    while (
        end and len(told) < most and not (told and seat in (view.steps[end - 1].seat, told[0][0]))
    ):
        turn = view.steps[end - 1 - view.steps[end - 1].draws : end]
        told.insert(0, (turn[0].seat, _tell(view, turn, names)))
        end -= len(turn)
    return told


def ending(view: AnyView, names: Sequence[Name]) -> str:
    """How the round came to its end."""
    if view.outcome is None:
        return _("The game was given up.")
    if view.outcome.reason == "out":
        return _WENT_OUT.of(names[view.steps[-1].seat])
    if view.outcome.reason == "empty":
        return sentence(view.rules.shape.stock_is_empty)
    return _("Blocked: nobody can play.")


class AboutMove(NamedTuple):
    """A sentence about a move that is yet to be made, for each kind of move."""

    pick: Phrase
    draw: Phrase
    pass_: Phrase
    stop: Phrase
    play: Phrase  # with the {tile}
    play_there: Phrase  # and {where} it goes, for a tile that has a choice of places

    def of(self, move: Move, view: AnyView, names: Sequence[Name], **arguments: object) -> str:
        if move is Action.DRAW:
            words = self.pick if view.rules.drawing.ends_turn else self.draw
        elif isinstance(move, Action):
            words = self.pass_ if move is Action.PASS else self.stop
        elif sum(not isinstance(m, Action) and m.tile == move.tile for m in view.legal_moves) > 1:
            where = look_of(view.rules).whereabouts(view, move, names)
            words = self.play_there.given(tile=spell(move.tile), where=where)
        else:
            words = self.play.given(tile=spell(move.tile))
        return say(words.given(**arguments))


def _tell(view: AnyView, turn: Sequence[AnyStep], names: Sequence[Name]) -> str:
    last, name = turn[-1], names[turn[-1].seat]
    draws = [step for step in turn if step.move is Action.DRAW]
    drawn = _with_points(view, _drawn(view, draws), draws, names) if draws else ""
    if last.move is Action.DRAW:
        return (_PICKED if view.rules.drawing.ends_turn else _DREW).of(name, drawn=drawn)
    look, points = look_of(view.rules), signed(sum(award.points for award in last.awards))
    arguments = {"drawn": drawn, "points": points}
    if last.move is Action.STOP:
        told = _STOPPED
    elif isinstance(last.move, Action):
        is_a_gift = any(award.seat != last.seat for award in last.awards)
        told = _PASSED_FIRST if is_a_gift else _PAID_TO_PASS if last.awards else _PASSED
    else:
        told = _OPENED if last is view.steps[0] and view.rules.has_opening_tile else _PLAYED
        arguments["tile"] = _with_points(view, spell(last.move.tile), [last], names)
        if look.is_out_of_the_way(last):
            told, arguments["where"] = _PLAYED_THERE, look.whereabouts(view, last.move, names)
    return (_AFTER_DRAWING[told] if draws else told).of(name, **arguments)


def _drawn(view: AnyView, draws: Sequence[AnyStep]) -> object:
    words = look_of(view.rules).words
    if draws[1:]:
        return words.tiles.given(count=len(draws))
    return _SEEN.given(tile=spell(draws[0].drawn)) if draws[0].drawn else words.a_tile


def _with_points(
    view: AnyView, what: object, steps: Sequence[AnyStep], names: Sequence[Name]
) -> object:
    awards = [award for step in steps for award in step.awards if is_shown(award, names)]
    if not awards:
        return what
    points = signed(sum(award.points for award in awards))
    worth = phrase("bonus {points}", points=points) if awards[0].held else points
    feats = [FEATS[award.why] for award in awards if award.why in FEATS]
    notes = series([*look_of(view.rules).figures(steps[0]), *feats, worth])
    return phrase("{what} ({notes})", what=what, notes=notes)
