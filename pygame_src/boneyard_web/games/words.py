"""The game in words, for the log, the status line and screen readers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from boneyard.core.moves import Action, AnyStep
from boneyard.core.rules import AnyRules
from boneyard.core.scoring import Award, Why
from boneyard.core.tiles import spell
from boneyard.core.view import AnyView
from boneyard_web.play.contest import Seat
from boneyard_web.ui.names import fold, tidy
from boneyard_web.ui.widgets import count, sentence, signed

_HEXAGONS = ("a hexagon", "a double hexagon", "a triple hexagon")


class Name(NamedTuple):
    label: str  # standing alone: "Computer"
    phrase: str  # within a sentence: "the computer"
    is_computer: bool = False

    @property
    def subject(self) -> str:
        """At the start of a sentence. A person's own name stays as it was typed."""
        own = self.label == self.phrase and self != YOU
        return self.phrase if own else self.phrase[:1].upper() + self.phrase[1:]

    @property
    def possessive(self) -> str:
        return "your" if self == YOU else f"{self.phrase}’s"

    def does(self, verb: str) -> str:
        return f"{self.subject} {verb}{'' if self == YOU else 's'}"


YOU = Name("You", "you")


def names_at(rules: AnyRules, seats: Sequence[Seat]) -> list[Name]:
    """No two are alike. One who plays alone is "You", and no other seat has their name either."""
    people = [number for number, seat in enumerate(seats) if seat.level is None]
    own = {n: tidy(seats[n].name) or f"Player {n + 1}" for n in people}
    known = {n: Name(name, name) for n, name in own.items()}
    if len(people) == 1:
        partners = (n for n in range(len(seats)) if rules.side(n) == rules.side(people[0]))
        known = dict.fromkeys(partners, Name("Partner", "your partner", is_computer=True)) | known
    bots = [n for n in range(len(seats)) if n not in known]
    for place, seat in enumerate(bots, start=1):
        label = f"Bot {place}" if len(bots) > 1 else "Computer"
        known[seat] = Name(label, label if len(bots) > 1 else "the computer", is_computer=True)
    names = _told_apart([known[seat] for seat in range(len(seats))])
    return [YOU if [seat] == people else name for seat, name in enumerate(names)]


def _told_apart(names: list[Name]) -> list[Name]:
    """Those that are alike get their seat's number."""
    numbered: set[int] = set()
    while True:  # a number may make a name like one that was typed with it
        shown = [_numbered(name, n) if n in numbered else name for n, name in enumerate(names)]
        forms = [{fold(name.label), fold(name.phrase)} for name in (*shown, YOU)]
        uses = Counter(form for each in forms for form in each)
        alike = {seat for seat in range(len(names)) if any(uses[form] > 1 for form in forms[seat])}
        if alike <= numbered:
            return shown
        numbered |= alike


def _numbered(name: Name, seat: int) -> Name:
    label = f"{name.label} (seat {seat + 1})"
    return Name(label, label, name.is_computer)


def side_name(rules: AnyRules, names: Sequence[Name], side: int) -> Name:
    members = names[side :: rules.sides]
    if len(members) == 1:
        return members[0]
    if YOU in names:
        return (
            Name("Your team", "your team") if YOU in members else Name("Their team", "their team")
        )
    return Name(" & ".join(m.label for m in members), f"{members[0].possessive} team")


def noun(rules: AnyRules) -> str:
    return "bone" if rules.shape.numbers == 2 else "tile"


def stock_noun(rules: AnyRules) -> str:
    return "boneyard" if rules.shape.numbers == 2 else "sack"


def listed(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def is_shown(award: Award, names: Sequence[Name]) -> bool:
    """The classic game gives its bonuses to people alone."""
    return not (award.held and names[award.seat].is_computer)


def _figures(step: AnyStep) -> Iterator[str]:
    for award in step.awards:
        if award.why is Why.BRIDGE:
            yield "a bridge"
        elif award.why is Why.HEXAGON and not isinstance(step.move, Action):
            yield _HEXAGONS[len(step.board.rings_closed_by(step.move.cell)) - 1]


def describe(view: AnyView, step: AnyStep, names: Sequence[Name]) -> str:
    return f"{names[step.seat].subject} {_deed(view, [step], names)}."


def recap(view: AnyView, names: Sequence[Name]) -> str:
    """The latest turn in one sentence, however many draws it took."""
    if not view.steps:
        return ""
    *_, (seat, turn) = ((seat, list(run)) for seat, run in groupby(view.steps, lambda s: s.seat))
    runs = (list(run) for _, run in groupby(turn, lambda step: step.move is Action.DRAW))
    return f"{names[seat].subject} {listed(_deed(view, run, names) for run in runs)}."


def ending(view: AnyView, names: Sequence[Name]) -> str:
    """How the round came to its end."""
    if view.outcome is None:
        return "The game was given up."
    if view.outcome.reason == "out":
        return f"{names[view.steps[-1].seat].subject} went out."
    if view.outcome.reason == "empty":
        return sentence(f"the {stock_noun(view.rules)} is empty")
    return "Blocked: nobody can play."


def _deed(view: AnyView, steps: Sequence[AnyStep], names: Sequence[Name]) -> str:
    rules, step = view.rules, steps[0]
    if step.move is Action.PASS:
        deed = "passed"
    elif step.move is Action.DRAW:
        verb = "picked" if rules.drawing.ends_turn else "drew"
        what = spell(step.drawn) if step.drawn else f"a {noun(rules)}"
        deed = f"{verb} {count(len(steps), noun(rules)) if steps[1:] else what}"
    else:
        verb = "opened with" if step is view.steps[0] and not rules.starters else "played"
        deed = f"{verb} {spell(step.move.tile)}"
    awards = [award for step in steps for award in step.awards if is_shown(award, names)]
    if not awards:
        return deed
    figures = [f"{figure}, " for figure in _figures(step)]
    points = signed(sum(award.points for award in awards))
    return f"{deed} ({''.join(figures)}{'bonus ' if awards[0].held else ''}{points})"
