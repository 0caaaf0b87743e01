"""The game in words, for the log, the status line, hints and screen readers."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from boneyard.core.inference import is_closed
from boneyard.core.match import best_sides
from boneyard.core.moves import Action, AnyStep, Move
from boneyard.core.phrases import Phrase, phrase, series
from boneyard.core.rules import AnyRules
from boneyard.core.scoring import Award, Why
from boneyard.core.tiles import spell
from boneyard.core.view import AnyView
from boneyard_web.games.kinds import look_of
from boneyard_web.games.last_bone import ONE_LEFT, is_warned_of
from boneyard_web.play.seat_names import AboutSeat, Name, side_name
from boneyard_web.ui.text import _, in_context, say, sentence
from boneyard_web.ui.widgets import number, signed

# A {tile}, or what was {drawn}, comes with its points.
_OPENED = AboutSeat(phrase("You opened with {tile}."), phrase("{Name} opened with {tile}."))
_PLAYED = AboutSeat(phrase("You played {tile}."), phrase("{Name} played {tile}."))
_PLAYED_THERE = AboutSeat(
    phrase("You played {tile} {where}."), phrase("{Name} played {tile} {where}.")
)
_STOPPED = AboutSeat(phrase("You ended your run."), phrase("{Name} ended the run."))
_PASSED_FIRST = AboutSeat(
    phrase("You passed on the first bone ({points} to {team})."),
    phrase("{Name} passed on the first bone ({points} to {team})."),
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
_WON_THE_BLOCK = AboutSeat(phrase("You won the block."), phrase("{Name} won the block."))
_SCORED_MORE = AboutSeat(
    phrase("You scored more: {more} against {less}."),
    phrase("{Name} scored more: {more} against {less}."),
)


def is_shown(award: Award, names: Sequence[Name]) -> bool:
    """The classic game gives its bonuses to people alone."""
    return not (award.held and names[award.seat].is_computer)


def describe(view: AnyView, step: AnyStep, names: Sequence[Name]) -> str:
    told = tell(view, [step], names)
    return f"{told} {ONE_LEFT.of(names[step.seat])}" if is_warned_of(view, step) else told


def in_brief(turn: Sequence[AnyStep], names: Sequence[Name]) -> str:
    """What a seat did, to follow its name. It does not say where a tile went."""
    move = turn[-1].move
    if isinstance(move, Action):
        deed = _("drew") if move is Action.DRAW else _("passed")
    else:
        deed = _("drew, {tile}", tile=spell(move.tile)) if turn[1:] else spell(move.tile)
    awards = [award for step in turn for award in step.awards if is_shown(award, names)]
    points = sum(award.points for award in awards if award.seat == turn[-1].seat)
    return _("{what} ({notes})", what=deed, notes=signed(points)) if points else deed


def ending(view: AnyView, names: Sequence[Name]) -> str:
    """How the round came to its end, and who scored more if that is another side."""
    told = [way_out(view, names)]
    if (outcome := view.outcome) and is_upset(view.rules, outcome.winner, outcome.points):
        best = best_sides(view.rules, outcome.winner, outcome.points)
        if len(best) == 1:
            more, less = (number(outcome.points[side or 0]) for side in (*best, outcome.winner))
            told.append(_SCORED_MORE.of(side_name(view.rules, names, *best), more=more, less=less))
    return " ".join(told)


def way_out(view: AnyView, names: Sequence[Name]) -> str:
    rules, outcome = view.rules, view.outcome
    if outcome is None:
        return _("The game was given up.") if rules.is_classic else _("The match was resigned.")
    if outcome.reason == "out":
        return _WENT_OUT.of(names[view.steps[-1].seat])
    if outcome.reason == "empty":
        return sentence(rules.shape.stock_is_empty)
    if outcome.winner is not None and is_upset(rules, outcome.winner, outcome.points):
        return _WON_THE_BLOCK.of(side_name(rules, names, outcome.winner))
    if rules.is_classic or not is_closed(view):
        return _("Blocked: nobody can play.")
    since_a_tile = takewhile(lambda step: isinstance(step.move, Action), reversed(view.steps))
    if any(step.move is Action.DRAW for step in since_a_tile):
        return _("Blocked: nothing left could fit, so all of it was drawn.")
    return _("Blocked: nothing left could fit.")


def is_upset(rules: AnyRules, winner: int | None, points: Sequence[int]) -> bool:
    """The side that went out, or took the block, is not alone with the best score."""
    return winner is not None and best_sides(rules, winner, points) != (winner,)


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


def tell(view: AnyView, turn: Sequence[AnyStep], names: Sequence[Name]) -> str:
    """A move and the draws that led to it, in one sentence."""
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
        told = _PAID_TO_PASS if last.awards else _PASSED
        if gift := next((award for award in last.awards if award.seat != last.seat), None):
            team = side_name(view.rules, names, view.rules.side(gift.seat))
            told, arguments["team"] = _PASSED_FIRST, team.phrase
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
