"""Who sits where, and to what target: a screen before a match, and a dialog at the table."""

from collections.abc import Callable
from functools import partial

from boneyard.core.house_rules import HouseRule
from boneyard.core.levels import LEVELS
from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import MAX_TARGET, Seat, Setup, slug
from boneyard_web.play.seat_names import LEVEL_NAMES, team_of
from boneyard_web.screens.context import Context
from boneyard_web.screens.screen import Screen
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import GUEST, fault_in, fold, same, tidy
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import field, figure, page, select


class SetupForm:
    def __init__(
        self,
        rules: AnyRules,
        setup: Setup,
        known: list[str],
        done: Callable[[Setup], None],
        *,
        has_fixed_size: bool = False,
    ) -> None:
        self._rules, self._done, self._has_fixed_size = rules, done, has_fixed_size
        self._known = known  # the names of this device's players
        self._seats = list(setup.seats)
        self._target = str(setup.target or "")
        self._house_rules = dict(setup.house_rules)
        self._fault = ""

    def render(self, submit: str, note: Callable[[tuple[Seat, ...]], str] | None = None) -> Node:
        """`note` says what saving would do, given the seats as they now stand in the form."""
        remark = note(tuple(self._seats)) if note else ""
        return el(
            "form.stack.setup",
            el("div.row", self._count_field(), self._target_field()),
            map(self._seat_row, range(len(self._seats))),
            el("datalist", (el("option", value=name) for name in self._known), id="known-players"),
            el("small.muted", _("Each name has its own scores and history.")),
            (self._house_rule_field(rule) for rule in self._rules.house_rules if rule.choices[1:]),
            el(
                "div.buttons",
                el("p.error", self._fault, role="alert") if self._fault else None,
                el("p.muted", remark) if remark else None,
                el("button.primary", submit, type="submit"),
            ),
            submit=self._submit,
            novalidate=True,
        )

    def _count_field(self) -> Child:
        counts = self._rules.player_counts
        if len(counts) == 1 or self._has_fixed_size:
            return None
        options = [(str(players), str(players)) for players in counts]
        return field(_("Players"), select(options, str(len(self._seats)), self._set_count))

    def _target_field(self) -> Child:
        if self._rules.target is None or self._has_fixed_size:
            return None
        change = partial(setattr, self, "_target")
        return field(
            _("Play to"), el("input", value=self._target, inputmode="numeric", change=change)
        )

    def _house_rule_field(self, rule: HouseRule) -> Node:
        options = [(choice.name, say(choice.label)) for choice in rule.choices]
        chosen, change = self._house_rules, partial(self._house_rules.__setitem__, rule.key)
        return field(say(rule.label), select(options, chosen.get(rule.key, rule.names[0]), change))

    def _seat_row(self, index: int) -> Node:
        seat, label = self._seats[index], _("Seat {number}", number=index + 1)
        if self._rules.teams:
            team = team_of(self._rules, index)
            label = _("Seat {number}, team {letter}", number=index + 1, letter=team)
        computers = ((level, _("Computer: {level}", level=LEVEL_NAMES[level])) for level in LEVELS)
        occupants = [("", _("Person")), *computers]
        occupant = field(label, select(occupants, seat.level or "", partial(self._sit, index)))
        name = el(
            "input",
            value=seat.name,
            change=partial(self._name, index),
            placeholder=_("Optional"),
            list="known-players",
            autocomplete="off",
            dir="auto",
        )
        label_of_name = figure(_("Name for seat {number}", number=index + 1), _("Name"))
        return el("div.row", occupant, None if seat.level else field(label_of_name, name))

    def _set_count(self, players: str) -> None:
        level = next((seat.level for seat in self._seats if seat.level), "medium")
        self._seats = (self._seats + [Seat(level=level)] * int(players))[: int(players)]

    def _sit(self, index: int, level: str) -> None:
        self._seats[index] = Seat(level=level or None)

    def _name(self, index: int, name: str) -> None:
        self._seats[index] = Seat(name)

    def _submit(self) -> None:
        seats = tuple(seat._replace(name=self._spelt(seat.name)) for seat in self._seats)
        self._fault = self._find_fault(seats)
        if not self._fault:
            chosen = self._rules.at_table(len(seats), **self._house_rules).choices
            self._done(Setup(seats, int(self._target) if self._target else None, chosen))

    def _spelt(self, typed: str) -> str:
        """A player's name, in whatever letter case, is that player."""
        name = tidy(typed)
        return next((known for known in (*self._known, GUEST) if name and same(known, name)), name)

    def _find_fault(self, seats: tuple[Seat, ...]) -> str:
        names, target = [seat.name for seat in seats if seat.name], self._target.strip()
        if all(seat.level for seat in seats):
            return _("At least one seat needs a person.")
        if fault := next(filter(None, map(fault_in, names)), ""):
            return fault
        if len(set(map(fold, names))) < len(names):
            return _("Two seats have the same name.")
        is_sound = target.isdecimal() and len(target) < 6 and 1 <= int(target) <= MAX_TARGET
        if self._rules.target and not self._has_fixed_size and not is_sound:
            return _("The target is a whole number from 1 to {most}.", most=MAX_TARGET)
        return ""


class NewMatch(Screen):
    name = "newmatch"

    def __init__(
        self, context: Context, rules: AnyRules, setup: Setup, start: Callable[[Setup], None]
    ) -> None:
        super().__init__(context)
        self._rules = rules
        self._form = SetupForm(rules, setup, context.saves.players(), start)

    @property
    def title(self) -> str:
        return say(self._rules.title)

    def render(self) -> Node:
        how = el("a.button.quiet", _("How to play"), href=f"#rules-{slug(self._rules)}")
        about = el("div.row.about", el("p", say(self._rules.summary)), how)
        return page(self.title, about, el("section.card", self._form.render(_("Deal"))))
